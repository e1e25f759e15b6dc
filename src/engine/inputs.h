/* Profile files of any kind, and folders of them, read into one profile. */
#ifndef HS_ENGINE_INPUTS_H
#define HS_ENGINE_INPUTS_H

#include "base/hash.h"
#include "engine/runtime.h"
#include "store/record.h"

typedef struct hs_input {
    hs_file file; /* with bytes only if it cannot be read twice */
    size_t given; /* the position of the path that it is, or was found in */
    bool is_in_folder;
    const hs_reader *reader;
    hs_digest digest;
    const char *name;          /* its path below the folder that was given, or else its last part */
    struct hs_upcoming *ahead; /* NULL unless it has been parsed ahead, and not read yet */
    /* Once read: */
    hs_profile_size size;
    bool is_passed_over; /* it is of an earlier build, and was merged then */
    bool is_skipped;     /* it is bad, and --skip-bad is given */
} hs_input;

typedef struct hs_inputs {
    /* Set by the caller; all but the arena may be zero. */
    hs_arena *arena;
    hs_strings ignored;     /* resolved paths that a folder's listing leaves out */
    const hs_record *base;  /* a file of another build is ignored if this record has merged it */
    bool replace_reference; /* together, so that what none of them is read for is dropped */
    bool takes_empty_files; /* otherwise reading ends with hs_inputs_check_each_gave */
    bool is_reference;      /* short names in it are left for the caller to translate */
    bool may_misfit;        /* the caller judges whether they fit the app */
    hs_tally *tally;        /* where to count the profiles; made if --min-share needs one */
    hs_strings *gaps;       /* as in hs_reading */

    hs_strings paths;         /* as given */
    hs_strings folders;       /* all that were listed */
    hs_strings found_ignored; /* those of `ignored` that a folder holds */
    bool has_empty_folder;    /* one of the paths stands for no file */
    HS_LIST(hs_input) files;  /* by name and digest, whatever the order of the paths */
    hs_profile held;          /* the union of those that say what is in use, bound */
    hs_profile additions;     /* that of those that only add, less what --min-share leaves out */
    hs_profile profile;       /* `held`, less what --min-share leaves out, and `additions` */
    hs_profile startup;       /* the union of those that are named as startup lists */
    hs_profile_size foreign;  /* what they hold that has no name in this app */
    size_t skipped;
} hs_inputs;

/* Finds the files, and their kinds and digests. */
bool hs_inputs_list(hs_inputs *inputs, const hs_strings *paths, hs_error *error);
/* Adds one that has been opened already. */
void hs_inputs_add(hs_inputs *inputs, const hs_file *file);
/* Leaves a task for later that does what needs no build, for the first file, if its reader can. */
void hs_inputs_parse_ahead(hs_inputs *inputs);
/* Reads them all, and sets the build's runtime. */
bool hs_inputs_read(hs_inputs *inputs, hs_build *build, hs_error *error);

/* Forgets what was read, and notes that it was merged before. Those that only add are spared. */
void hs_inputs_pass_over(hs_inputs *inputs);
/* Sets up *out for one file that has been opened, which may be empty, and reads it. */
bool hs_inputs_read_file(hs_inputs *out, hs_build *build, const hs_file *file, hs_error *error);

/* Gives its bytes, which it reads anew unless they were kept. */
bool hs_input_open(hs_file *out, hs_arena *arena, const hs_input *input, hs_error *error);
/* Whether its name says that it is a startup list. */
bool hs_input_is_startup_list(const hs_input *input);
/* Fails if a path gave no entry; under --skip-bad, if none gave any. */
bool hs_inputs_check_each_gave(const hs_inputs *inputs, hs_error *error);

#endif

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
    /* Once read: */
    hs_profile_size size;
    bool is_passed_over;
} hs_input;

typedef struct hs_inputs {
    hs_arena *arena;    /* this and the next three are set by the caller; the others may be zero */
    hs_strings ignored; /* resolved paths that a folder's listing leaves out */
    const hs_record *base;   /* what it has merged is passed over if it is of another build */
    bool takes_empty_files;  /* otherwise a path that gives no entry is an error */
    hs_strings paths;        /* as given */
    hs_strings folders;      /* all that were listed */
    HS_LIST(hs_input) files; /* by name and digest, whatever the order of the paths */
    hs_profile profile;      /* their union, bound */
    hs_profile_size foreign; /* what they hold that has no name in this app */
} hs_inputs;

/* Finds the files, and their kinds and digests. */
bool hs_inputs_list(hs_inputs *inputs, const hs_strings *paths, hs_error *error);
/* Adds one that has been opened already. */
void hs_inputs_add(hs_inputs *inputs, const hs_file *file);
/* Reads them all, and settles the build's runtime. */
bool hs_inputs_read(hs_inputs *inputs, hs_build *build, hs_error *error);

#endif

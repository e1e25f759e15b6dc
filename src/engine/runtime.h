/* What the engine needs from a runtime, from a reader of profiles and from a writer of them.
 * A runtime is a folder that defines an hs_runtime, and a row in runtimes/table.c. */
#ifndef HS_ENGINE_RUNTIME_H
#define HS_ENGINE_RUNTIME_H

#include "base/file.h"
#include "base/json.h"
#include "engine/settings.h"
#include "profile/tally.h"

typedef struct hs_runtime hs_runtime;
struct hs_inputs;
struct hs_products;

/* The app that a job binds to. It may have none. */
typedef struct hs_build {
    hs_arena *arena;
    const hs_settings *settings;
    const hs_runtime *runtime; /* NULL until an app, a profile or a record has shown it */
    /* What has settled the runtime. While it is NULL, the apps alone have chosen one, and another
     * that takes the same apps may still replace it. */
    const char *runtime_cause;
    HS_LIST(hs_file) apps;
    hs_file mapping;              /* with no path if there is none */
    hs_bytes outline;             /* empty until carrying needs it */
    struct hs_matching *matching; /* NULL unless a record is being matched beside the job */
    bool has_own_mapping;         /* set by `open` if it took the mapping from the app */
    bool has_translated;          /* its mapping has given the reference source names */
    struct hs_build *old;         /* that of --old-app, once it is open */
    bool is_conversion;           /* then a writer may copy the ids of builds from the inputs */
    bool is_library;      /* set by `open` for code that no binary reference can be made for */
    bool has_told_losses; /* a writer has said what it leaves out, which it does only once */
    void *state;          /* the runtime's own */
} hs_build;

/* The parts of an entry's name that patterns select by. */
typedef enum hs_part { HS_PART_ASSEMBLY, HS_PART_TYPE, HS_PART_METHOD, HS_PART_COUNT } hs_part;

/* An entry's name as people write it: `com.example.Main` and `onCreate`. */
typedef struct hs_name_parts {
    hs_text parts[HS_PART_COUNT]; /* empty for a part that it lacks */
    hs_text group;                /* its package or namespace, for summaries */
    hs_text prefix;               /* optional: any name that starts so has the same group */
} hs_name_parts;

/* Writes the type and the method with a dot between them. */
static inline void hs_name_write_dotted(hs_buffer *out, const hs_name_parts *name)
{
    hs_text type = name->parts[HS_PART_TYPE], method = name->parts[HS_PART_METHOD];
    hs_buffer_text(out, type);
    hs_buffer_string(out, type.size && method.size ? "." : "");
    hs_buffer_text(out, method);
}

/* One file on its way into the model. */
typedef struct hs_reading {
    const hs_file *file;
    hs_build *build; /* open, and of the reader's runtime */
    /* The reader adds to it and seals it. Its arena is the reader's scratch space too, and is freed
     * with the file once the entries have been copied. */
    hs_profile profile;
    hs_profile_size held;    /* what the reader put in the build's `state`, not in `profile` */
    hs_profile_size foreign; /* what cannot even be named, because the app lacks it */
    /* An earlier run has merged it, and this one loses nothing without it. So a reader that could
     * take it by name may fail it as of another build, and it is then passed over. */
    bool is_dispensable;
    bool is_of_another_build; /* set with a failure, if that is its cause */
    hs_tally *tally;          /* where a reader counts what it leaves in `state`; may be NULL */
    hs_tally *counts;         /* set by a reader whose file stands for many profiles */
    const void *parsed;       /* what the reader's `parse_ahead` gave; may be NULL */
    hs_strings *gaps; /* where a reader lists what a recording lacks; if NULL, it warns instead */
} hs_reading;

/* What a reader knows its files by. Where several readers know a file, the first of these wins,
 * and then the earlier runtime in the table. */
typedef enum hs_recognition {
    HS_BY_MAGIC,     /* a magic number of the format's own */
    HS_BY_CONTAINER, /* that of a container, such as zip, which other formats use too */
    HS_BY_HEADING,   /* text that may say in a heading what it is */
    HS_BY_SYNTAX,    /* the look of its first lines */
    HS_BY_GUESS,     /* the same, where a list of names can look alike */
    HS_BY_DEFAULT,   /* nothing: it is the fallback, and takes what no other reader knows */
} hs_recognition;

typedef struct hs_reader {
    const char *name;          /* as JSON has it */
    const char *title;         /* for messages: "a list of methods" */
    const hs_runtime *runtime; /* NULL if `read` sets the build's, or only refuses the file */

    hs_recognition recognition;
    /* By content, and from the first few kilobytes where it can. NULL for the fallback. */
    bool (*recognise)(hs_bytes bytes);
    /* A message names the file. */
    bool (*read)(hs_reading *reading, hs_error *error);
    /* The part of `read` that needs no build, for another thread to do while the app or earlier
     * files are read. It prints nothing. Returns NULL for a file that is bad, draws a warning or
     * unpacks to a lot, and leaves that to `read`. May be NULL. */
    const void *(*parse_ahead)(hs_arena *arena, hs_bytes bytes);
    /* For `show`: sets keys of `facts` to what the file says of itself, with or without an app.
     * A value is a scalar, or an array of scalars or of objects of scalars. May be NULL. */
    bool (*describe)(json_t *facts, hs_reading *reading, hs_error *error);

    /* Set for a sidecar, a file that only accompanies a profile. In a folder of profiles it is
     * passed over, whether it is known by this suffix or by its content. */
    const char *sidecar_suffix;
    bool describes_entries; /* `describe` reads them as `read` does, which saves a second pass */
    bool needs_app;         /* its names cannot be read without the app */
    bool is_tied_to_build;  /* it shows which build it was recorded on, so a record notes it */
    bool has_counts;        /* of calls or samples, by which it chooses the hot methods */
    bool only_adds;         /* it lists what a profile missed, so it never replaces the reference */
    bool reads_apps;        /* its file may be an app, whose embedded profile it then reads */
} hs_reader;

/* A format of `convert`. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): fields are in a row's order */
typedef struct hs_writer {
    const char *name;
    const hs_runtime *runtime;
    bool needs_app;
    int variant; /* for a `write` that serves several */
    /* If it needs the app or writes the runtime's reference, `profile` is bound to the build and
     * lacks what is HS_ABSENT. */
    bool (*write)(hs_bytes *out, const struct hs_writer *writer, const hs_profile *profile,
                  hs_build *build, hs_error *error);
    bool is_partial; /* it keeps only a part of the profile */
    /* For a format whose content depends on the path that it is written to. May be NULL. */
    bool (*wrap)(hs_bytes *content, hs_arena *arena, const char *path, hs_error *error);
} hs_writer;

/* How a folder can stand for an app: the runtime picks its files from it. */
typedef struct hs_app_folder {
    bool (*takes)(const hs_file *file);
    const char *file_title; /* completes "a folder with no ... in it" */
    const char *hint;       /* for that error; only the default runtime's is shown */
} hs_app_folder;

/* How a runtime follows code from one build to the next. An outline describes a build's code, in a
 * form of the runtime's own, and a record keeps it. A record with no entries may pass on that of
 * another runtime, so an outline should start with a magic number. These are called only if there
 * are apps. */
typedef struct hs_carrier {
    /* The build's outline. Returns `earlier`, which may be empty, if that is of the same build. */
    hs_bytes (*outline)(hs_build *build, hs_bytes earlier);
    /* Why the old build cannot be matched with this one, or NULL if it can. `old_app` is what
     * describe_app said of it. May be NULL. */
    const char *(*find_obstacle)(const hs_build *build, hs_bytes old_outline,
                                 const json_t *old_app);
    /* Matches an old outline with the build's. It fails only if the old one is damaged. */
    bool (*match)(void **matches, hs_build *build, hs_bytes old_outline, hs_error *error);
    /* The name in this build of an entry of the old one; empty if its code is gone. */
    hs_text (*find_successor)(void *matches, hs_kind kind, hs_text name);
    /* Appends the names of the entry's parts: code of its own that is now outside its successor.
     * May be NULL. */
    void (*list_parts)(hs_texts *out, void *matches, hs_kind kind, hs_text name);
    /* A hash of the code that has a name in the old build, or in this one; 0 if there is none. With
     * it, an entry whose change is reverted gets its name back. May be NULL. */
    uint64_t (*hash_code)(void *matches, bool is_old, hs_text name);
    /* The names that were found outlast this. May be NULL. */
    void (*free_matches)(void *matches);
    /* `outline` and `match` change nothing but the build's arena, and so can run beside the job. */
    bool can_work_ahead;
} hs_carrier;

/* Whose names a profile has, as far as a build with a mapping can tell. */
typedef enum hs_naming {
    HS_SOURCE_NAMES,
    HS_SHORT_NAMES,          /* those that a minifier gave to some build */
    HS_SHORT_NAMES_OF_BUILD, /* and this build defines nearly all of them */
} hs_naming;

/* For a runtime whose apps may be minified. All but the first are called only with a mapping. */
typedef struct hs_minifier {
    /* If so many of the names are short that they cannot be source names, one of them; otherwise
     * empty. */
    hs_text (*find_short_name)(const hs_profile *profile);
    /* `outline` is that of the profile's record, and may be empty. */
    hs_naming (*tell_naming)(const hs_profile *profile, hs_bytes outline, hs_build *build);
    /* Replaces the content of `out` with the source names for a name in the build. A method that
     * the minifier merged has several, its own first. There are none if the build lacks the name.
     */
    void (*list_source_names)(hs_texts *out, hs_build *build, hs_kind kind, hs_text name);
    /* The same build as if it had no mapping. */
    hs_build *(*without_mapping)(hs_build *build);
} hs_minifier;

/* A line of a list. */
typedef struct hs_list_line {
    bool is_rule;    /* and not a comment or blank */
    hs_text name;    /* of the one entry that it names; empty for a wildcard rule */
    hs_text comment; /* what follows the rule, with the blanks before it */
} hs_list_line;

/* For a runtime whose lists people also write by hand, with comments and wildcards. */
typedef struct hs_rule_syntax {
    hs_list_line (*split_line)(hs_arena *arena, hs_text line);
    /* Fills `out` with what a list's wildcard rules match, with the flags that they give: among the
     * entries of a profile, or in the app if `among` is NULL. */
    bool (*match_wildcards)(hs_profile *out, const hs_file *list, const hs_profile *among,
                            hs_build *build, hs_error *error);
    /* Whether a fresh profile with that file name is also the startup list. */
    bool (*names_startup_list)(const char *name);
    /* Whether the tool that reads the startup list accepts the entry, and "text" writes it. */
    bool (*fits_startup_list)(const hs_entry *entry);
} hs_rule_syntax;

/* What can be wrong with a required rule. */
#define HS_RULE_IS_MISSING "is missing"
#define HS_RULE_IS_UNMATCHED "is listed, but matches nothing in the app"

struct hs_runtime {
    const char *name;  /* as records have it */
    const char *title; /* for messages */
    /* Completes "--app takes ...". NULL if an earlier runtime has the same `recognise_app`. */
    const char *app_title;
    const hs_reader *const *readers; /* up to a NULL */
    const hs_writer *writers; /* up to one with no name; the first is "text", for methods.txt */

    bool (*recognise_app)(hs_bytes bytes);
    /* Sets `state`. Called once, before the functions below, whether or not there are apps. */
    bool (*open)(hs_build *build, hs_error *error);
    /* Sets each entry's presence; the order of the entries stays. Called only if there are apps. */
    void (*bind)(hs_profile *profile, hs_build *build);
    /* The result points into the name or into `scratch`, which is emptied first. */
    hs_name_parts (*split_name)(const hs_entry *entry, hs_buffer *scratch);
    /* A new JSON array of what identifies the apps, such as checksums. No paths. */
    json_t *(*describe_app)(hs_build *build);

    /* All that follows is optional. */

    const char *reference_file, *reference_format; /* the binary reference in --out */
    const char *format_help; /* lines for `convert --help`, on its formats other than text */
    bool takes_mapping;
    bool compiles_only_bound; /* its binary reference cannot hold what is HS_UNCHECKED */
    const hs_app_folder *app_folder;
    const hs_carrier *carrier;
    const hs_minifier *minifier;
    const hs_rule_syntax *rules;

    /* *lack is NULL if the profile holds a required rule, and otherwise says what is wrong, as
     * words that follow the rule. `wildcards` are the profile's rules that no app was there to
     * expand. It is HS_USAGE if `rule` is none. */
    bool (*find_lack)(const char **lack, hs_build *build, const char *rule, const hs_profile *bound,
                      const hs_texts *wildcards, hs_error *error);
    /* Whether its lists can hold the name as one line. Without it, they can hold any. */
    bool (*is_name)(hs_arena *scratch, hs_kind kind, hs_text name);
    /* Gives a record's entries what the app can add to their names, as readers do with fresh ones.
     * Called only if there are apps. */
    bool (*complete)(hs_profile *profile, hs_build *build, hs_error *error);
    /* Sets `code_bytes` in each bound method. Code that has several names counts for the first. It
     * is called only if there are apps, and not for a library. */
    void (*measure)(hs_profile *bound, hs_build *build);
    /* Moves what readers have left in `state` into an empty profile, bound to the build. */
    bool (*collect)(hs_profile *profile, hs_build *build, hs_error *error);
    /* Adds the files that `export` writes beyond the usual ones. */
    bool (*add_exports)(struct hs_products *products, hs_build *build, const hs_profile *bound,
                        hs_error *error);

    /* The rest are called without an open build. */

    /* Whether a file that recognise_app knows really holds code. Without it, all do. */
    bool (*has_code)(hs_arena *arena, const hs_file *file);
    /* The other path at which a build may leave the same app, or NULL. */
    const char *(*other_app_path)(hs_arena *arena, const char *path);
    /* Appends text that changes whenever the apps' code does, much faster than `open` could. With
     * it, a repeated update is answered from its receipt. False if it cannot tell. */
    bool (*stamp_app)(hs_buffer *out, const hs_file *apps, size_t count,
                      const hs_settings *settings);
    /* For each of a folder's names that a recorder leaves beside its profiles, sets kinds[i] to a
     * noun for it, such as "log". A folder of profiles is read without those. */
    void (*find_byproducts)(const char **kinds, hs_arena *arena, const char *folder,
                            const hs_strings *names);
    /* Converting between binary formats with no app, and so without going through names. */
    bool (*can_transcode)(const struct hs_inputs *inputs, const hs_writer *writer);
    bool (*transcode)(hs_bytes *out, const struct hs_inputs *inputs, const hs_writer *writer,
                      hs_error *error);
};

/* All of them, up to a NULL. The first is the default, and has the fallback reader. */
extern const hs_runtime *const hs_runtimes[];

#endif

/* What the engine needs from a runtime, from a reader of profiles and from a writer of them.
 * engine/table.c lists them all. */
#ifndef HS_ENGINE_RUNTIME_H
#define HS_ENGINE_RUNTIME_H

#include "base/file.h"
#include "base/json.h"
#include "engine/settings.h"
#include "profile/tally.h"

typedef struct hs_runtime hs_runtime;

/* The app that a job binds to. It may have none. */
typedef struct hs_build {
    hs_arena *arena;
    const hs_settings *settings;
    const hs_runtime *runtime; /* NULL until an app, a profile or a record has shown it */
    HS_LIST(hs_file) apps;
    hs_file mapping;    /* with no path if there is none */
    bool is_conversion; /* what inputs say of the build that they came from may be written again */
    void *state;        /* the runtime's own */
} hs_build;

/* An entry's name as people write it: `com.example.Main` and `onCreate`. */
typedef struct hs_name_parts {
    hs_text parts[HS_PART_COUNT]; /* empty for a part that it lacks */
    hs_text group;                /* its package or namespace, for summaries */
} hs_name_parts;

/* A format of `convert`. */
typedef struct hs_writer {
    const char *name;
    const hs_runtime *runtime;
    bool needs_app;
    int variant; /* for a `write` that serves several */
    /* If it needs the app or writes the runtime's reference, `profile` is bound to the build and
     * lacks what is HS_ABSENT. */
    bool (*write)(hs_bytes *out, const struct hs_writer *writer, const hs_profile *profile,
                  hs_build *build, hs_error *error);
} hs_writer;

/* Functions that say so may be NULL. */
struct hs_runtime {
    const char *name; /* as records have it */
    const char *title;
    const hs_writer *writers; /* up to one with no name; the first is "text", for methods.txt */
    const char *reference_file, *reference_format; /* NULL if it has no binary reference */

    bool (*recognise_app)(hs_bytes bytes);
    /* Sets `state`. Called once, before the functions below, whether or not there are apps. */
    bool (*open)(hs_build *build, hs_error *error);
    /* Sets each entry's presence; the order of the entries stays. Called only if there are apps. */
    void (*bind)(hs_profile *profile, hs_build *build);
    /* Gives a record's entries what the app can add to their names, as readers do with fresh ones.
     * Called only if there are apps. May be NULL. */
    bool (*complete)(hs_profile *profile, hs_build *build, hs_error *error);
    /* Fills an empty profile with what readers have left in `state`, and forgets that. May be NULL.
     */
    bool (*collect)(hs_profile *profile, hs_build *build, hs_error *error);
    /* The result points into the name or into `scratch`, which is emptied first. */
    hs_name_parts (*split_name)(const hs_entry *entry, hs_buffer *scratch);
    /* Whether its lists can hold the name as one line. NULL if they can hold any. */
    bool (*is_name)(hs_arena *scratch, hs_kind kind, hs_text name);
    /* A new JSON array of what identifies the apps, such as checksums. No paths. */
    json_t *(*describe_app)(hs_build *build);
};

/* One file on its way into the model. */
typedef struct hs_reading {
    const hs_file *file;
    hs_build *build; /* open, and of the reader's runtime */
    /* The reader adds to it and seals it. Its arena is the reader's scratch space too, and is freed
     * with the file once the entries have been copied. */
    hs_profile profile;
    hs_profile_size held;     /* what was left in the build's `state` instead */
    hs_profile_size foreign;  /* what cannot even be named, because the app lacks it */
    bool is_of_another_build; /* set with a failure, if that is its cause */
    hs_tally *tally;          /* where a reader counts what it leaves in `state`; may be NULL */
    hs_tally *counts;         /* set by a reader whose file stands for many profiles */
} hs_reading;

typedef struct hs_reader {
    const char *name;          /* as JSON has it */
    const char *title;         /* "an ART profile" */
    const hs_runtime *runtime; /* NULL if `read` settles it, or only refuses the file by name */
    bool is_tied_to_build;     /* it can only be read with the app that it was recorded on */
    /* By content, and from the first few kilobytes where it can. */
    bool (*recognise)(hs_bytes bytes);
    /* A message names the file. */
    bool (*read)(hs_reading *reading, hs_error *error);
    /* For `show`: sets keys of `facts` to what the file says of itself, with or without an app.
     * A value is a scalar, or an array of scalars or of objects of scalars. May be NULL. */
    bool (*describe)(json_t *facts, hs_reading *reading, hs_error *error);
    bool needs_app;  /* to tell the names in it */
    bool has_counts; /* of calls or samples, by which it chooses the hot methods */
} hs_reader;

#endif

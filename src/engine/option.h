/* A named value that a flag or a key of hotset.yaml sets in a struct. */
#ifndef HS_ENGINE_OPTION_H
#define HS_ENGINE_OPTION_H

#include "base/text.h"

/* In hotset.yaml, paths are relative to the file. */
typedef enum hs_option_kind {
    HS_OPTION_SWITCH,
    HS_OPTION_NUMBER,
    HS_OPTION_PERCENT, /* up to 100 */
    HS_OPTION_CHOICE,  /* one of the words between the bars of `value` */
    HS_OPTION_TEXT,
    HS_OPTION_PATH,
    HS_OPTION_STORE, /* "git", "none" or a path */
    HS_OPTION_TEXTS,
    HS_OPTION_PATHS,
    HS_OPTION_EMITS, /* each FORMAT=PATH */
} hs_option_kind;

/* The type of the field that each kind sets. */
#define HS_FIELD_SWITCH bool
#define HS_FIELD_NUMBER uint32_t
#define HS_FIELD_PERCENT uint32_t
#define HS_FIELD_CHOICE const char *
#define HS_FIELD_TEXT const char *
#define HS_FIELD_PATH const char *
#define HS_FIELD_STORE const char *
#define HS_FIELD_TEXTS hs_strings
#define HS_FIELD_PATHS hs_strings
#define HS_FIELD_EMITS hs_strings

/* A table of these ends with one that has no name. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): fields are in a row's order */
typedef struct hs_option {
    const char *name; /* without the dashes */
    hs_option_kind kind;
    size_t offset;
    const char *value; /* what --help calls its value; NULL for a switch */
    const char *help;
    char letter; /* its short form; may be 0 */
} hs_option;

typedef struct hs_assignment {
    const hs_option *option;
    const char *value; /* checked already; NULL only empties a list */
} hs_assignment;

typedef HS_LIST(hs_assignment) hs_assignments;

const hs_option *hs_option_find(const hs_option *table, hs_text name);
bool hs_option_is_list(const hs_option *option);
/* Fails with HS_USAGE, and a message that says what the option takes. */
bool hs_option_check(const hs_option *option, const char *value, hs_error *error);

/* A value as it is kept: a path has slashes, whichever system it was typed on. */
const char *hs_option_respell(hs_arena *arena, const hs_option *option, const char *value);

/* The two parts of an HS_OPTION_EMITS value that has been checked. */
hs_text hs_emit_format(const char *emit);
const char *hs_emit_path(const char *emit);

/* What its field in `fields` holds, as a user would give it: nothing for a NULL text, and several
 * values for a list. */
hs_strings hs_option_values(hs_arena *arena, const hs_option *option, const void *fields);

/* Sets the fields of `fields`. A list that is assigned to at all loses what it held before. */
void hs_assignments_apply(void *fields, hs_arena *arena, const hs_assignments *assignments);

#endif

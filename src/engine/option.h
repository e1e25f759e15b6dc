/* A named value that a flag or a key of hotset.yaml sets in a struct. */
#ifndef HS_ENGINE_OPTION_H
#define HS_ENGINE_OPTION_H

#include "base/text.h"

/* Each with the type of its field. In hotset.yaml, paths are relative to the file. */
typedef enum hs_option_kind {
    HS_OPTION_SWITCH,  /* bool */
    HS_OPTION_NUMBER,  /* uint32_t */
    HS_OPTION_PERCENT, /* uint32_t, up to 100 */
    HS_OPTION_CHOICE,  /* const char *: one of the words between the bars of `value` */
    HS_OPTION_TEXT,    /* const char * */
    HS_OPTION_PATH,    /* const char * */
    HS_OPTION_STORE,   /* const char *: "git", "none" or a path */
    HS_OPTION_TEXTS,   /* hs_strings */
    HS_OPTION_PATHS,   /* hs_strings */
    HS_OPTION_EMITS,   /* hs_strings, each FORMAT=PATH */
} hs_option_kind;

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

/* Sets the fields of `fields`. A list that is assigned to at all loses what it held before. */
void hs_assignments_apply(void *fields, hs_arena *arena, const hs_assignments *assignments);

#endif

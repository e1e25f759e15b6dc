/* A file of rules as it is written: every line of it, comments and mistakes too. */
#ifndef HS_COMMANDS_CHECK_SHEET_H
#define HS_COMMANDS_CHECK_SHEET_H

#include "formats/art/text.h"

/* All text points into the file. */
typedef struct hs_sheet_line {
    hs_text text, ending;
    hs_text code;    /* the rule, without the blanks and comment around it */
    hs_text comment; /* from its `#` on */
    hs_rule rule;
    hs_rule_problem problem;
    size_t repeats; /* the number of the first line that names the same; 0 if it is this one */
} hs_sheet_line;

typedef struct hs_sheet {
    hs_file file;
    HS_LIST(hs_sheet_line) lines; /* line N is item N - 1 */
    bool has_fatal_problem;
} hs_sheet;

/* Fails only if the file is not text. */
bool hs_sheet_read(hs_sheet *out, hs_arena *arena, const hs_file *file, hs_error *error);
/* Adds the exact rules to `profile` and seals it, and appends the others to `patterns`. */
void hs_sheet_collect(hs_profile *profile, hs_rule_lines *patterns, const hs_sheet *sheet);

static inline hs_kind hs_sheet_kind_of(const hs_rule *rule)
{
    return rule->kind == HS_RULE_CLASS ? HS_CLASS : HS_METHOD;
}

/* What a line is sorted by; `order` is "line" or "name". */
hs_text hs_sheet_sort_key(const hs_sheet_line *line, const char *order);

#endif

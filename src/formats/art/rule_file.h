/* A file of rules as it is written: every line of it, comments and mistakes too. */
#ifndef HS_FORMATS_ART_RULE_FILE_H
#define HS_FORMATS_ART_RULE_FILE_H

#include "formats/art/text.h"

/* All text points into the file. */
typedef struct hs_written_line {
    hs_text text, ending;
    hs_text code;    /* the rule, without the blanks and comment around it */
    hs_text comment; /* from its `#` on */
    hs_rule rule;
    hs_rule_problem problem;
    size_t repeats; /* the number of the first line that names the same; 0 if it is this one */
} hs_written_line;

typedef struct hs_rule_file {
    hs_file file;
    HS_LIST(hs_written_line) lines; /* line N is item N - 1 */
    bool has_fatal_problem;
} hs_rule_file;

/* Fails only if the file is not text. */
bool hs_rule_file_read(hs_rule_file *out, hs_arena *arena, const hs_file *file, hs_error *error);
/* Adds the exact rules to `profile` and seals it, and appends the others to `patterns`. */
void hs_rule_file_collect(hs_profile *profile, hs_rule_lines *patterns, const hs_rule_file *rules);

static inline hs_kind hs_rule_entry_kind(const hs_rule *rule)
{
    return rule->kind == HS_RULE_CLASS ? HS_CLASS : HS_METHOD;
}

/* What a line is sorted by; `order` is "line" or "name". */
hs_text hs_written_line_sort_key(const hs_written_line *line, const char *order);

#endif

/* Text profiles, such as baseline-prof.txt, to and from the model. */
#ifndef HS_FORMATS_ART_TEXT_H
#define HS_FORMATS_ART_TEXT_H

#include "base/lines.h"
#include "formats/art/rule.h"
#include "formats/dex/symbols.h"

typedef struct hs_rule_line {
    hs_rule rule;
    size_t number;
} hs_rule_line;

typedef HS_LIST(hs_rule_line) hs_rule_lines;

/* Warns of a problem with the line last read, if it has one. After a few it only counts them. */
void hs_rule_warn(size_t *count, const hs_lines *lines, hs_rule_problem problem);
void hs_rule_warn_of_rest(size_t count, const hs_lines *lines);

/* Adds the exact rules to `profile` and seals it; names point into the file. Rules that need an app
 * to be expanded go to `patterns`. It warns about lines whose form can never match anything. */
bool hs_art_read_text(hs_profile *profile, hs_rule_lines *patterns, const hs_file *file,
                      hs_error *error);
/* The same, but it prints nothing, and returns false where that would warn or fail. */
bool hs_art_read_flawless_text(hs_profile *profile, hs_rule_lines *patterns, hs_bytes bytes);

/* Adds what the patterns match to `profile` and seals it. `idle` gets those that match nothing,
 * unless they are for code that D8 has yet to make. */
bool hs_art_expand(hs_profile *profile, hs_rule_lines *idle, const hs_rule_lines *patterns,
                   hs_symbols *symbols, hs_error *error);

typedef enum hs_art_text_form {
    HS_TEXT_BASELINE, /* valid as a baseline-prof.txt: no caches, none that profgen refuses */
    HS_TEXT_STARTUP,  /* valid as a startup-prof.txt, with only the methods flagged S */
    HS_TEXT_PROFMAN,  /* everything */
} hs_art_text_form;

/* A rule a line, sorted by their bytes. Returns how many methods the form leaves out. */
size_t hs_art_write_text(hs_buffer *out, const hs_profile *profile, hs_art_text_form form);

#endif

/* A file of rules, read as profgen does: each error is shown, and one is enough to refuse it. */
#ifndef HS_COMPAT_PROFGEN_RULES_H
#define HS_COMPAT_PROFGEN_RULES_H

#include "compat/profgen/profgen.h"
#include "formats/art/text.h"

typedef struct hs_profgen_rules {
    hs_arena *arena;
    hs_lines lines;
    hs_rule_lines patterns; /* of the lines taken so far */
    size_t errors, warnings, with_caches;
} hs_profgen_rules;

bool hs_profgen_rules_open(hs_profgen_rules *out, const hs_profgen *job, hs_error *error);
/* Parses the line that `lines` is at. True if it is an exact rule. */
bool hs_profgen_rules_take(hs_rule *out, hs_profgen_rules *rules, hs_text line);
/* Fails with HS_FINDINGS if a line was refused. */
bool hs_profgen_rules_finish(const hs_profgen_rules *rules, hs_error *error);

#endif

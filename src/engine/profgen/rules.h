/* A file of rules, read as profgen does: each error is shown, and one is enough to refuse it. */
#ifndef HS_ENGINE_PROFGEN_RULES_H
#define HS_ENGINE_PROFGEN_RULES_H

#include "art/text.h"
#include "engine/profgen/profgen.h"

typedef struct hs_profgen_rules {
    hs_arena *arena;
    hs_lines lines;
    hs_rule_lines patterns; /* those that have been passed */
    size_t count;           /* of sound rules, patterns too */
    size_t errors, warnings, with_caches;
} hs_profgen_rules;

bool hs_profgen_rules_open(hs_profgen_rules *out, const hs_profgen *job, hs_error *error);
/* The next exact rule. False at the end of the file. */
bool hs_profgen_rules_next(hs_rule *out, hs_profgen_rules *rules);
/* Warns if the rule last read is misspelt. One that matches something cannot be. */
void hs_profgen_rules_check(hs_profgen_rules *rules, const hs_rule *rule);
/* Fails with HS_FINDINGS if a line was refused. */
bool hs_profgen_rules_finish(const hs_profgen_rules *rules, hs_error *error);

#endif

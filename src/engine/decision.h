/* A decision as decision.json has it, and as a person reads it. */
#ifndef HS_ENGINE_DECISION_H
#define HS_ENGINE_DECISION_H

#include "engine/inputs.h"
#include "profile/merge.h"

typedef struct hs_grounds {
    const char *revision, *base; /* each may be NULL */
    hs_question question;
    const hs_profile *added;
    const hs_inputs *fresh;
} hs_grounds;

/* It belongs to the build's arena. */
json_t *hs_decision_make(const hs_grounds *grounds, hs_build *build);
bool hs_decision_compiles(const json_t *decision);
/* What a reason means, as words that can follow "since". */
const char *hs_decision_explain(const char *reason);

/* A few lines: the verdict and why, what was read, the numbers, and where the new methods are. */
void hs_decision_summarise(hs_buffer *out, const json_t *decision);

#endif

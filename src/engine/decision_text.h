/* A decision as a person reads it. */
#ifndef HS_ENGINE_DECISION_TEXT_H
#define HS_ENGINE_DECISION_TEXT_H

#include "engine/decision.h"

/* What a reason means, as words that can follow "since". */
const char *hs_decision_explain(const char *reason);
/* A few lines: the verdict and why, what was read, the numbers, and where the new methods are. */
void hs_decision_summarise(hs_buffer *out, const hs_decision *decision);
/* A line for each record. */
void hs_decision_write_adopted(hs_buffer *out, const char *indent, const hs_placements *adopted);

#endif

/* The part of a summary that says what the run itself has changed. */
#ifndef HS_COMMANDS_SUMMARY_EFFECT_H
#define HS_COMMANDS_SUMMARY_EFFECT_H

#include "engine/decision.h"

/* For a decision that has an effect. It ends with a blank line. */
void hs_summary_write_effect(hs_buffer *out, const hs_decision *decision);

#endif

/* What a run itself changes: the `effect` of decision.json. */
#ifndef HS_COMMANDS_UPDATE_EFFECT_H
#define HS_COMMANDS_UPDATE_EFFECT_H

#include "commands/update/job.h"
#include "profile/merge.h"

/* It belongs to the arena. NULL if the run has nothing to compare with. */
json_t *hs_effect_describe(const hs_job *job, const hs_start *start, const hs_merge *merge);

#endif

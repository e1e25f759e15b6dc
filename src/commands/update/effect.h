/* What a run itself changes: the `effect` of decision.json. */
#ifndef HS_COMMANDS_UPDATE_EFFECT_H
#define HS_COMMANDS_UPDATE_EFFECT_H

#include "commands/update/job.h"
#include "profile/merge.h"

typedef struct hs_effect hs_effect;

/* Works it out beside the job, which may change none of the profiles until it has finished. */
hs_effect *hs_effect_start(const hs_job *job, const hs_start *start, const hs_merge *merge);
/* The result belongs to `arena`. It is NULL if the run has nothing to compare with. */
json_t *hs_effect_finish(hs_effect *all, hs_arena *arena);

#endif

/* Noting, during an update, where entries came from and why others left: what `explain` tells. */
#ifndef HS_COMMANDS_UPDATE_ORIGINS_H
#define HS_COMMANDS_UPDATE_ORIGINS_H

#include "commands/update/job.h"

/* Gives each entry that has no origin this revision, and the input that brought it. */
void hs_origins_note_seen(hs_profile *seen, const hs_job *job);
/* Says of each entry that had not been listed yet that it is from this revision on. */
void hs_origins_note_entered(hs_profile *compiled, const hs_job *job);

typedef struct hs_outcome {
    const hs_profile *reference, *pending; /* before the run, carried and bound */
    const hs_profile *compiled;            /* what a compile keeps */
} hs_outcome;

/* Fills `gone` in the job's record, once it has decided: a line for each entry that was renamed or
 * that a compile would not keep, under its name before this revision. `own` is the revision's
 * earlier record, or NULL. */
bool hs_origins_note_gone(hs_job *job, const hs_outcome *outcome, const hs_record *own,
                          bool is_own_passed_over, hs_error *error);

#endif

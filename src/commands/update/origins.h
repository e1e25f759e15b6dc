/* Noting, during an update, where entries came from and why others left: what `explain` tells. */
#ifndef HS_COMMANDS_UPDATE_ORIGINS_H
#define HS_COMMANDS_UPDATE_ORIGINS_H

#include "commands/update/job.h"

/* Gives each entry that has no origin this revision, and the input that brought it. */
void hs_origins_note_seen(hs_profile *seen, const hs_job *job, const hs_inputs *fresh);
/* Notes this revision as the one that listed each entry which was not listed before. */
void hs_origins_note_entered(hs_profile *compiled, const hs_job *job);

/* Fills a new record's `gone`, once the job has decided. An entry gets a line if it was renamed, or
 * if it is not in `compiled`, which is what a compile keeps. The line has its name before this
 * revision. */
bool hs_origins_note_gone(hs_profile *gone, const hs_job *job, const hs_start *start,
                          const hs_profile *compiled, hs_error *error);

/* The startup list as a record keeps it. It has no `gone`, so an entry that the app lacks is marked
 * with this revision as the one at which it left. */
hs_profile hs_origins_note_startup_lost(const hs_reference *startup, const hs_job *job);

#endif

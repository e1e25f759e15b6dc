/* Noting, during an update, where entries came from and why others left: what `explain` tells. */
#ifndef HS_COMMANDS_UPDATE_ORIGINS_H
#define HS_COMMANDS_UPDATE_ORIGINS_H

#include "commands/update/job.h"

/* Gives each entry that has no origin this revision, and the input that brought it. */
void hs_origins_note_seen(hs_profile *seen, const hs_job *job, const hs_inputs *fresh);
/* The same for the parts that carrying has just found. */
void hs_origins_note_parts(hs_profile *pending, const hs_job *job);
/* Notes this revision as the one that listed each entry which was not listed before. */
void hs_origins_note_entered(hs_profile *compiled, const hs_job *job);

/* Once the job has decided: the entries that are stale or go, with their causes. `compiled` is what
 * a compile keeps. */
bool hs_origins_list_losses(hs_profile *out, const hs_job *job, const hs_start *start,
                            const hs_profile *compiled, hs_error *error);
/* Fills a new record's `gone` with those, and with the entries that were renamed. A line has the
 * entry's name before this revision. */
void hs_origins_note_gone(hs_profile *gone, const hs_job *job, const hs_start *start,
                          const hs_profile *losses);

/* The startup list as a record keeps it. It has no `gone`, so an entry that the app lacks is marked
 * with this revision as the one at which it left. */
hs_profile hs_origins_note_startup_lost(const hs_reference *startup, const hs_job *job);

#endif

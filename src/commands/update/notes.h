/* What an update says besides its decision, whose numbers do not show it. */
#ifndef HS_COMMANDS_UPDATE_NOTES_H
#define HS_COMMANDS_UPDATE_NOTES_H

#include "commands/update/job.h"
#include "profile/merge.h"

/* What a skip leaves undone. */
void hs_tell_what_waits(const hs_job *job, const hs_start *start, const hs_merge *merge,
                        const hs_merge *of_startup);
/* How many of a library's rules are taken on trust. */
void hs_tell_of_synthetic(const hs_build *build, const hs_profile *bound);

#endif

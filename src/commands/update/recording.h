/* Knowing a recording again that --merge follow has taken before. */
#ifndef HS_COMMANDS_UPDATE_RECORDING_H
#define HS_COMMANDS_UPDATE_RECORDING_H

#include "commands/update/job.h"

/* Whether the job follows its fresh files, and they are those that the record last followed.
 * Traces are no part of a recording, and alone they leave it as it is. `record` may be NULL. */
bool hs_recording_is_last_followed(const hs_job *job, const hs_record *record);
/* The entries of a list that traces have added to the job's recording. They are followed with it,
 * since a trace of a build that has them does not list them again. */
hs_profile hs_recording_list_traced(const hs_job *job, const hs_reference *list);

/* A recording that stays in the sources is given to every update. Once code has been renamed it has
 * the old names, and to follow it again would drop all that was carried. So this passes over the
 * job's fresh profiles, which have been read, if they are such a one. It sets the job's `followed`.
 */
void hs_recording_follow_or_pass_over(hs_job *job, const hs_start *start);

#endif

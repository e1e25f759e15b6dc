/* Knowing a recording again that --merge follow has taken before. */
#ifndef HS_COMMANDS_UPDATE_RECORDING_H
#define HS_COMMANDS_UPDATE_RECORDING_H

#include "commands/update/job.h"

/* Whether the job's fresh files are those that the record, which may be NULL, last followed. */
bool hs_recording_is_last_followed(const hs_job *job, const hs_record *record);

/* Sets the job's `followed`. A recording that stays in the sources is given to every update. Once
 * code has been renamed it has the old names, and to follow it again would drop all that was
 * carried. Returns whether that is so. */
bool hs_recording_note(hs_job *job, const hs_start *start);

#endif

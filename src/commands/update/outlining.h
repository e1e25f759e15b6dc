/* Making the build's outline beside the job, which saves waiting for it later. */
#ifndef HS_COMMANDS_UPDATE_OUTLINING_H
#define HS_COMMANDS_UPDATE_OUTLINING_H

#include "commands/update/job.h"

/* For a job that has chosen its base. Sets `outlining` if the outline is likely to be needed. */
void hs_outlining_start(hs_job *job);
/* If `outlining` is set, waits for the outline, and gives it to the build. */
void hs_outlining_wait(hs_job *job);
/* The same, and gives it to the store and the new record too. */
void hs_outlining_finish(hs_job *job);

#endif

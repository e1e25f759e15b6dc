/* The five steps of docs/decision.md. They write to memory only. */
#ifndef HS_COMMANDS_UPDATE_DECIDE_H
#define HS_COMMANDS_UPDATE_DECIDE_H

#include "commands/update/job.h"

/* Sets the job's results from what the store holds now. It may be called again. */
bool hs_job_decide(hs_job *job, hs_error *error);

#endif

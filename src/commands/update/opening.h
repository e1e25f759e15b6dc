/* Opening a job: all that it does before it looks for a run of the same inputs. */
#ifndef HS_COMMANDS_UPDATE_OPENING_H
#define HS_COMMANDS_UPDATE_OPENING_H

#include "commands/update/job.h"

/* Opens the store, the app and the inputs. The job may not move afterwards. */
bool hs_job_open(hs_job *out, hs_stores *stores, const hs_settings *settings, hs_error *error);

#endif

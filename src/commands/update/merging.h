/* Merging fresh profiles with one list, in the way that the settings ask for. */
#ifndef HS_COMMANDS_UPDATE_MERGING_H
#define HS_COMMANDS_UPDATE_MERGING_H

#include "commands/update/job.h"
#include "profile/merge.h"

/* `fresh` is one of the job's two sets of inputs. With --expire-after, it also ages the list. */
bool hs_job_merge(hs_merge *out, hs_job *job, hs_reference *list, const hs_inputs *fresh,
                  hs_error *error);

#endif

/* A target's reference and startup list on their way into an update, and out of it. */
#ifndef HS_COMMANDS_UPDATE_LISTS_H
#define HS_COMMANDS_UPDATE_LISTS_H

#include "commands/update/job.h"

/* Fills in the lists of `start` from the --reference file, or else from its base, which is NULL or
 * carried already. Entries that the patterns leave out count as lost. */
bool hs_job_bind_lists(hs_start *start, hs_job *job, hs_error *error);
/* Sets `products`, once there is a decision. */
bool hs_job_make_products(hs_job *job, const hs_start *start, const hs_lists *result,
                          hs_error *error);

#endif

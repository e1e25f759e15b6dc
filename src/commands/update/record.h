/* The record that an update leaves. */
#ifndef HS_COMMANDS_UPDATE_RECORD_H
#define HS_COMMANDS_UPDATE_RECORD_H

#include "commands/update/job.h"
#include "profile/merge.h"

/* What a record tells of the run's changes. */
typedef struct hs_account {
    hs_profile gone;
    hs_bytes change_list;
    hs_bytes encoded_reference; /* may be empty */
} hs_account;

/* For a job that has its decision. If the reference has changed, the store starts on its file. */
hs_bytes hs_job_encode_reference(const hs_job *job, const hs_start *start, const hs_lists *result);
/* Sets the account's first two fields. It changes none of the profiles. */
bool hs_job_make_account(hs_account *out, const hs_job *job, const hs_start *start,
                         const hs_merge *merge, hs_error *error);
/* Sets the job's `record`, all but its receipt. `result` is the lists after the decision. If --base
 * passed over the revision's own record, its entries are added to the new record and to `result`,
 * unless a recording has replaced them. */
bool hs_job_make_record(hs_job *job, hs_lists *result, const hs_start *start, const hs_merge *merge,
                        const hs_account *account, hs_error *error);

#endif

/* The update of one target, up to the point where something is written. */
#ifndef HS_COMMANDS_UPDATE_JOB_H
#define HS_COMMANDS_UPDATE_JOB_H

#include "commands/update/receipt.h"
#include "engine/filter.h"
#include "engine/inputs.h"
#include "engine/products.h"
#include "engine/target.h"

typedef struct hs_job {
    hs_target target;
    hs_build build;
    hs_filter *filter;
    hs_file reference_file; /* with no path, unless --reference is given */
    hs_inputs fresh;
    bool has_read_fresh;
    hs_digest digest;   /* of the inputs and settings */
    hs_profile carried; /* what carrying has renamed or lost, for the record's `gone` */
    hs_receipt_key receipt_key;
    bool is_settled; /* by a receipt: the app has not been opened, and nothing is left to decide */
    uint64_t own_sequence; /* of the revision's record when the job decided; 0 for none */

    json_t *decision;
    bool is_repeat;    /* the revision's record has this digest already */
    hs_record *record; /* what to store; NULL for nothing */
    hs_products products;
} hs_job;

/* Opens the store, the app and the inputs. The job may not move afterwards. */
bool hs_job_open(hs_job *out, hs_stores *stores, const hs_settings *settings, hs_error *error);
/* Sets the last four fields from what the store holds now. It may be called again. */
bool hs_job_decide(hs_job *job, hs_error *error);
/* Whether another process has written the revision's record since then. */
bool hs_job_is_overtaken(bool *out, const hs_job *job, hs_error *error);

#endif

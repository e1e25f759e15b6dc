/* The update of one target: what it has opened, and what it has decided to write. */
#ifndef HS_COMMANDS_UPDATE_JOB_H
#define HS_COMMANDS_UPDATE_JOB_H

#include "commands/update/receipt.h"
#include "engine/base_record.h"
#include "engine/filter.h"
#include "engine/inputs.h"
#include "engine/reference.h"
#include "engine/target.h"

typedef struct hs_job {
    hs_target target;
    hs_build build;
    hs_filter *filter;
    hs_file reference_file; /* with no path, unless --reference is given */
    hs_inputs fresh;
    hs_base base;
    hs_receipt_key receipt_key;
    hs_digest digest; /* of the inputs, settings, app and mapping */
    bool has_read_fresh;
    bool has_base;           /* `base` has been chosen for the store as the job last saw it */
    bool is_done_by_receipt; /* so the app has not been opened, and nothing is left to decide */

    /* The results. */
    bool is_rerun;          /* the revision's record has a run of these inputs */
    bool is_repeat;         /* and there is nothing to adopt, so that run's decision stands */
    const char *run_digest; /* `digest`, unless this is a rerun */
    const hs_record *own;   /* the revision's record when the job decided; NULL for none */
    const hs_decision *decision;
    hs_record *record; /* what to store; NULL for nothing */
    hs_products products;
} hs_job;

/* What an update starts from, carried and bound to its build. */
typedef struct hs_start {
    const hs_record *base; /* NULL if there is none */
    const hs_record *own;  /* the revision's record, or NULL. It has entries only with --base */
    hs_profile carried;    /* the base's entries that carrying renamed or lost */
    hs_reference reference;
    size_t excluded; /* how many entries of the reference the patterns leave out */
} hs_start;

/* Whether the revision has a record, and --base has chosen another. */
static inline bool hs_start_passes_over_own(const hs_start *start)
{
    return start->own && (!start->base || strcmp(start->base->revision, start->own->revision) != 0);
}

/* Whether the update makes entries older. One that has read nothing says nothing about what is
 * still in use, and a rerun's profiles have been counted. */
static inline bool hs_job_ages(const hs_job *job)
{
    return job->build.settings->expire_after && job->fresh.held.entries.count && !job->is_rerun;
}

/* Opens the store, the app and the inputs. The job may not move afterwards. */
bool hs_job_open(hs_job *out, hs_stores *stores, const hs_settings *settings, hs_error *error);

/* The record of the job's own revision. *out is NULL if there is none. */
bool hs_job_read_own(hs_record **out, const hs_job *job, hs_record_depth depth, hs_error *error);
/* Sets `base`, unless it is set. */
bool hs_job_choose_base(hs_job *job, hs_error *error);
/* For a revision that has a record: whether records have arrived that it must take in. */
bool hs_job_can_adopt(bool *out, hs_job *job, hs_error *error);
/* Whether another process has written that record since the job decided. */
bool hs_job_is_overtaken(bool *out, const hs_job *job, hs_error *error);

/* Binds the --reference file, or else the reference of `record`, which is NULL or carried already.
 * Entries that the patterns leave out count as lost; *excluded is how many. */
bool hs_job_bind_reference(hs_reference *out, size_t *excluded, hs_job *job,
                           const hs_record *record, hs_error *error);
/* Sets `products`, once there is a decision. */
bool hs_job_make_products(hs_job *job, const hs_reference *reference, hs_error *error);

#endif

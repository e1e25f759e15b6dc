/* The update of one target: what it has opened, and what it has decided to write. */
#ifndef HS_COMMANDS_UPDATE_JOB_H
#define HS_COMMANDS_UPDATE_JOB_H

#include "commands/update/previous.h"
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
    hs_inputs fresh_startup; /* --fresh-startup; once read, with the startup lists among `fresh` */
    hs_base base;
    hs_receipt_key receipt_key;
    hs_digest digest;               /* of the inputs, settings, app and mapping */
    struct hs_outlining *outlining; /* NULL unless the outline is being made beside the job */
    bool has_read_fresh;
    bool has_base;           /* `base` has been chosen for the store as the job last saw it */
    bool is_done_by_receipt; /* so the app has not been opened, and nothing is left to decide */

    /* The results. */
    bool is_rerun;          /* the revision's record has a run of these inputs */
    const char *run_digest; /* `digest`, unless this is a rerun */
    const hs_run *repeated; /* that run, if there is nothing to adopt, so its decision stands */
    const hs_record *own;   /* the revision's record when the job decided; NULL for none */
    hs_followed followed;   /* for the record */
    const hs_decision *decision;
    hs_record *record; /* what to store; NULL for nothing */
    hs_products products;
} hs_job;

/* A target's two lists. */
typedef struct hs_lists {
    hs_reference reference, startup;
} hs_lists;

/* What an update starts from, carried and bound to its build. */
typedef struct hs_start {
    const hs_record *base; /* NULL if there is none */
    const hs_record *own;  /* the revision's record, or NULL. It has entries only with --base */
    hs_profile carried;    /* the base's entries that carrying renamed or lost */
    hs_previous previous;
    hs_lists lists;
    size_t excluded; /* how many entries of the reference the patterns leave out */
} hs_start;

/* Whether the revision has a record, and --base has chosen another. */
static inline bool hs_start_passes_over_own(const hs_start *start)
{
    return start->own && (!start->base || strcmp(start->base->revision, start->own->revision) != 0);
}

static inline bool hs_job_may_record(const hs_job *job)
{
    return !job->build.settings->no_record && !job->build.settings->dry_run;
}

/* Whether the update takes its fresh profiles for the whole truth. */
static inline bool hs_job_follows(const hs_job *job)
{
    return hs_settings_follow(job->build.settings) && job->fresh.held.entries.count;
}

/* After how many updates an entry expires; 0 for never. */
static inline uint32_t hs_job_age_limit(const hs_job *job)
{
    return hs_settings_follow(job->build.settings) ? 0 : job->build.settings->expire_after;
}

/* Whether the update makes entries older. One that has read nothing says nothing about what is
 * still in use, and a rerun's profiles have been counted. */
static inline bool hs_job_ages(const hs_job *job)
{
    return hs_job_age_limit(job) && job->fresh.held.entries.count && !job->is_rerun;
}

/* The record of the job's own revision. *out is NULL if there is none. */
bool hs_job_read_own(hs_record **out, const hs_job *job, hs_record_depth depth, hs_error *error);
/* Sets `base`, unless it is set. */
bool hs_job_choose_base(hs_job *job, hs_error *error);
/* For a revision that has a record: whether records have arrived that it must take in. */
bool hs_job_can_adopt(bool *out, hs_job *job, hs_error *error);
/* Whether another process has written that record since the job decided. */
bool hs_job_is_overtaken(bool *out, const hs_job *job, hs_error *error);
/* Once its outputs are staged for good, makes room for the writing of its record. */
void hs_job_release(hs_job *job);

#endif

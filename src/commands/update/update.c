/* The order of a run's writes: stage the outputs, print, write the store, publish the outputs. A
 * run that dies after the third has recorded its digest, so the retry repeats its verdict. */
#include "commands/update/update.h"

#include "base/path.h"
#include "commands/update/decide.h"
#include "commands/update/opening.h"
#include "engine/base_record.h"
#include "engine/overwrite.h"
#include "store/repeated.h"

typedef struct run {
    hs_stores stores;
    hs_job *jobs;
    size_t count;
    hs_outputs *outputs;
} run;

static bool will_record(const hs_job *job)
{
    return job->record && hs_job_may_record(job);
}

static void spare_files(hs_spared *spared, const hs_inputs *inputs)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        hs_spared_add(spared, inputs->files.items[i].file.path);
}

static bool check_inputs_are_spared(const run *all, hs_error *error)
{
    hs_overwrite read = hs_overwrite_new(all->stores.arena);
    for (const hs_job *job = all->jobs; job < all->jobs + all->count; job++) {
        hs_overwrite_add(&read, &job->build);
        hs_spared_add_all(&read.profiles, &job->fresh.paths);
        hs_spared_add_all(&read.profiles, &job->fresh_startup.paths);
    }
    for (const hs_job *job = all->jobs; job < all->jobs + all->count; job++) {
        /* A folder may hold any target's outputs, but a target may not replace what it read there.
         */
        read.found = (hs_spared){{all->stores.arena}};
        spare_files(&read.found, &job->fresh);
        spare_files(&read.found, &job->fresh_startup);
        if (!hs_overwrite_check_products(&read, &job->build, &job->products, error))
            return false;
    }
    return true;
}

static bool stage_all(run *all, hs_error *error)
{
    hs_outputs_discard(all->outputs);
    for (const hs_job *job = all->jobs; job < all->jobs + all->count; job++)
        if (!job->build.settings->dry_run &&
            !hs_products_stage(all->outputs, &job->products, error))
            return false;
    return true;
}

static hs_records records_for(const run *all, const hs_store *store)
{
    hs_records found = {0};
    for (const hs_job *job = all->jobs; job < all->jobs + all->count; job++)
        if (job->target.store == store && will_record(job))
            HS_PUSH(all->stores.arena, &found, job->record);
    return found;
}

/* The retry of a killed run records nothing, but needs the lock to finish that run's write. */
static bool needs_lock(const run *all, const hs_store *store)
{
    for (const hs_job *job = all->jobs; job < all->jobs + all->count; job++)
        if (job->target.store == store && hs_job_may_record(job) &&
            (job->record || hs_store_is_untidy(store)))
            return true;
    return false;
}

static bool lock_and_catch_up(run *all, hs_error *error)
{
    hs_stores_sort(&all->stores);
    for (size_t i = 0; i < all->stores.all.count; i++) {
        hs_store *store = all->stores.all.items[i].store;
        if (needs_lock(all, store) && !hs_store_lock(store, error))
            return false;
    }
    bool has_changed = false;
    for (hs_job *job = all->jobs; job < all->jobs + all->count; job++) {
        bool is_overtaken = false;
        if (will_record(job) && !hs_job_is_overtaken(&is_overtaken, job, error))
            return false;
        job->has_base = job->has_base && !is_overtaken;
        if (is_overtaken && !hs_job_decide(job, error))
            return false;
        has_changed = has_changed || is_overtaken;
    }
    return !has_changed || stage_all(all, error);
}

static hs_updated result_of(const run *all, const hs_job *job)
{
    hs_updated result = {job->decision, job->repeated != NULL, will_record(job)};
    for (size_t i = 0; i < job->products.files.count; i++)
        if (hs_outputs_changes(all->outputs, job->products.files.items[i].path))
            HS_PUSH(all->stores.arena, &result.written, job->products.files.items[i].path);
    return result;
}

/* With no decision of an earlier run, nothing shows that such a file is not a recording. */
static void note_unread_outputs(const hs_job *job, const hs_strings *written)
{
    hs_arena *arena = job->build.arena;
    const char *decision = hs_path_join(arena, job->build.settings->out, HS_DECISION_FILE);
    if (hs_file_kind_of(decision) != HS_FILE_MISSING)
        return;
    for (size_t i = 0; i < written->count; i++) {
        const char *path = hs_path_resolve(arena, written->items[i]);
        if (hs_strings_have(&job->fresh.found_ignored, path) ||
            hs_strings_have(&job->fresh_startup.found_ignored, path))
            hs_note("%s is among the fresh profiles, but is an output: it is replaced unread",
                    written->items[i]);
    }
}

static bool write_all(run *all, hs_update_teller *tell, void *context, hs_error *error)
{
    if (!stage_all(all, error) || !lock_and_catch_up(all, error) ||
        !hs_outputs_publish_streams(all->outputs, error))
        return false;
    hs_updated *results = HS_NEW(all->stores.arena, hs_updated, all->count);
    for (size_t i = 0; i < all->count; i++) {
        results[i] = result_of(all, &all->jobs[i]);
        note_unread_outputs(&all->jobs[i], &results[i].written);
        hs_job_release(&all->jobs[i]);
    }
    if (!tell(context, results, error))
        return false;
    for (size_t i = 0; i < all->stores.all.count; i++) {
        hs_store *store = all->stores.all.items[i].store;
        hs_records found = records_for(all, store);
        if (found.count && !hs_store_write(store, found.items, found.count, error))
            return false;
    }
    for (const hs_job *job = all->jobs; job < all->jobs + all->count; job++)
        if (job->repeated && hs_job_may_record(job))
            hs_repeated_note(job->target.store, job->own, job->repeated);
    return hs_outputs_publish(all->outputs, error);
}

bool hs_update(hs_arena *arena, const hs_settings_list *targets, hs_update_teller *tell,
               void *context, hs_error *error)
{
    run all = {
        {arena}, HS_NEW(arena, hs_job, targets->count), targets->count, hs_outputs_new(arena)};
    if (!hs_products_check_paths(arena, targets->items, targets->count, error))
        return false;
    for (size_t i = 0; i < all.count; i++)
        if (!hs_job_open(&all.jobs[i], &all.stores, &targets->items[i], error) ||
            !hs_job_decide(&all.jobs[i], error))
            return all.count > 1 && hs_fail_in(error, "target %s", targets->items[i].target);
    bool is_written = check_inputs_are_spared(&all, error) && write_all(&all, tell, context, error);
    hs_stores_unlock(&all.stores);
    return is_written;
}

#include "store/exchange.h"

#include "store/pruned.h"
#include "store/tree.h"

typedef struct side {
    hs_store *store;
    hs_edits edits;
    hs_intake intake;
    /* These describe the current revision. */
    const char *stamp; /* empty if it has no record */
    bool is_live;      /* it has one that is not pruned */
} side;

typedef struct plan {
    hs_arena *arena;
    side ours, theirs;
    const char *target, *revision, *path; /* the current ones */
} plan;

static void replace(plan *job, side *destination, hs_edit edit)
{
    HS_PUSH(job->arena, &destination->edits, edit);
    if (edit.kind == HS_EDIT_REMOVE)
        destination->intake.removed++;
    else if (*destination->stamp)
        destination->intake.changed++;
    else
        destination->intake.added++;
}

/* Copies the record from `source` to `destination`. If `source` has no live record, removes the
 * destination's. */
static void take(plan *job, side *destination, const side *source)
{
    if (source->is_live)
        replace(job, destination, (hs_edit){HS_EDIT_COPY, job->path, .source = source->store});
    else if (*destination->stamp)
        replace(job, destination, (hs_edit){HS_EDIT_REMOVE, job->path});
}

static bool reconcile(plan *job, hs_arena *scratch, hs_error *error)
{
    hs_record *ours, *theirs;
    if (!hs_store_load(&ours, job->ours.store, scratch, job->target, job->revision, HS_RECORD_WHOLE,
                       error) ||
        !hs_store_load(&theirs, job->theirs.store, scratch, job->target, job->revision,
                       HS_RECORD_WHOLE, error))
        return false;
    /* Uniting a record with its own earlier state would bring back what a compile has dropped. */
    if (hs_record_continues(ours, theirs)) {
        take(job, &job->theirs, &job->ours);
    } else if (hs_record_continues(theirs, ours)) {
        take(job, &job->ours, &job->theirs);
    } else {
        /* Unite into the shared record, so that clones do not keep swapping the order of its
         * runs. */
        if (!hs_record_unite(theirs, ours, error))
            return false;
        theirs->outline = hs_text_copy(job->arena, theirs->outline); /* the edit refers to it */
        hs_edit united = hs_edit_record(job->arena, theirs);
        replace(job, &job->ours, united);
        replace(job, &job->theirs, united);
    }
    return true;
}

static bool look_at(plan *job, side *holder, const hs_names *pruned, hs_error *error)
{
    hs_store *store = holder->store;
    if (!store->backend->stamp(&holder->stamp, store, job->arena, job->path, error))
        return false;
    holder->is_live = *holder->stamp && !hs_pruned_has(pruned, job->revision, holder->stamp);
    return true;
}

static bool plan_revision(plan *job, const hs_names *pruned, hs_error *error)
{
    side *ours = &job->ours, *theirs = &job->theirs;
    job->path = hs_store_record_path(job->arena, job->target, job->revision);
    if (!look_at(job, ours, pruned, error) || !look_at(job, theirs, pruned, error))
        return false;
    if (!ours->is_live)
        take(job, ours, theirs);
    if (!theirs->is_live)
        take(job, theirs, ours);
    if (!ours->is_live || !theirs->is_live || strcmp(ours->stamp, theirs->stamp) == 0)
        return true;
    hs_arena *scratch = hs_arena_new();
    bool done = reconcile(job, scratch, error);
    hs_arena_free(scratch);
    return done;
}

/* The union of two sorted lists. */
static hs_strings either(hs_arena *arena, const hs_strings *a, const hs_strings *b)
{
    hs_strings both = {0};
    for (size_t in_a = 0, in_b = 0; in_a < a->count || in_b < b->count;) {
        int order = in_a == a->count   ? 1
                    : in_b == b->count ? -1
                                       : strcmp(a->items[in_a], b->items[in_b]);
        HS_PUSH(arena, &both, order < 0 ? a->items[in_a] : b->items[in_b]);
        in_a += order <= 0;
        in_b += order >= 0;
    }
    return both;
}

static bool plan_target(plan *job, hs_error *error)
{
    side *sides[] = {&job->ours, &job->theirs};
    hs_names pruned = {.arena = job->arena}, known[] = {pruned, pruned};
    hs_strings revisions[2];
    uint64_t counters[2];
    for (size_t i = 0; i < 2; i++) {
        hs_store *store = sides[i]->store;
        if (!hs_store_list_revisions(&revisions[i], store, job->target, error) ||
            !hs_store_load_counter(&counters[i], store, job->target, error) ||
            !hs_pruned_read(&known[i], store, job->target, error))
            return false;
        for (size_t line = 0; line < known[i].texts.count; line++)
            hs_names_add(&pruned, known[i].texts.items[line]);
    }
    for (size_t i = 0; i < 2; i++) {
        if (counters[i] < counters[1 - i])
            HS_PUSH(job->arena, &sides[i]->edits,
                    hs_edit_counter(job->arena, job->target, counters[1 - i]));
        if (known[i].texts.count < pruned.texts.count)
            HS_PUSH(job->arena, &sides[i]->edits, hs_pruned_edit(&pruned, job->target));
    }
    hs_strings all = either(job->arena, &revisions[0], &revisions[1]);
    for (size_t i = 0; i < all.count; i++) {
        job->revision = all.items[i];
        if (!plan_revision(job, &pruned, error))
            return false;
    }
    return true;
}

static bool make_plan(plan *job, hs_error *error)
{
    hs_strings ours, theirs;
    if (!hs_store_list_targets(&ours, job->ours.store, error) ||
        !hs_store_list_targets(&theirs, job->theirs.store, error))
        return false;
    hs_strings targets = either(job->arena, &ours, &theirs);
    for (size_t i = 0; i < targets.count; i++) {
        job->target = targets.items[i];
        if (!plan_target(job, error))
            return false;
    }
    return true;
}

static bool carry_out(bool *is_outdated, side *destination, hs_error *error)
{
    *is_outdated = false;
    return destination->edits.count == 0 ||
           destination->store->backend->apply(is_outdated, destination->store, &destination->edits,
                                              "Sync", error);
}

bool hs_store_exchange(hs_exchange *out, hs_store *ours, hs_store *theirs, bool sends,
                       hs_error *error)
{
    for (unsigned attempt = 0; attempt < HS_STORE_ATTEMPTS; attempt++) {
        plan job = {hs_arena_child(ours->arena), {ours}, {theirs}};
        bool is_outdated;
        if (!make_plan(&job, error) || !carry_out(&is_outdated, &job.ours, error))
            return false;
        if (is_outdated)
            continue;
        out->ours.added += job.ours.intake.added;
        out->ours.changed += job.ours.intake.changed;
        out->ours.removed += job.ours.intake.removed;
        out->theirs = sends ? job.theirs.intake : (hs_intake){0};
        if (sends && !carry_out(&is_outdated, &job.theirs, error))
            return false;
        if (!is_outdated)
            return true;
    }
    return hs_store_fail_busy(ours, error);
}

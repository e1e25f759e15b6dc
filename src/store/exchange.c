#include "store/exchange.h"

#include "store/lineage.h"
#include "store/pruned.h"
#include "store/revision.h"
#include "store/tree.h"

enum { OURS, THEIRS, SIDES };

typedef struct side {
    hs_store *store;
    hs_edits edits;
    hs_intake intake;
} side;

/* One revision in both stores. */
typedef struct pair {
    const char *revision, *path;
    const char *stamps[SIDES];     /* empty for a side that has no record */
    hs_pruned_state states[SIDES]; /* HS_PRUNED_BY_NAME for a side that has none */
    bool is_restored;              /* it was pruned, and is needed after all */
} pair;

typedef struct plan {
    hs_arena *arena;
    hs_keeper *keeper;
    side sides[SIDES];
    /* Of the current target. */
    hs_pruned pruned;
    hs_lineage lineage;
    hs_names kept; /* the revisions that have a record afterwards */
} plan;

static void replace(plan *job, const pair *both, size_t to, hs_edit edit)
{
    side *destination = &job->sides[to];
    HS_PUSH(job->arena, &destination->edits, edit);
    if (edit.kind == HS_EDIT_REMOVE)
        destination->intake.removed++;
    else if (*both->stamps[to])
        destination->intake.changed++;
    else
        destination->intake.added++;
}

/* Copies the other side's record. If that side has none to keep, removes this side's. */
static void take(plan *job, const pair *both, size_t to)
{
    hs_store *source = job->sides[1 - to].store;
    if (both->states[1 - to] == HS_NOT_PRUNED)
        replace(job, both, to, (hs_edit){HS_EDIT_COPY, both->path, .source = source});
    else if (*both->stamps[to])
        replace(job, both, to, (hs_edit){HS_EDIT_REMOVE, both->path});
}

static void add_lines(plan *job, const hs_record *record)
{
    for (size_t i = 0; record && i < record->lineage.count; i++)
        hs_lineage_add(&job->lineage,
                       hs_text_copy(job->arena, hs_text_of(record->lineage.items[i])));
}

static bool reconcile(plan *job, const pair *both, hs_arena *scratch, hs_error *error)
{
    hs_record *records[SIDES] = {0};
    for (size_t i = 0; i < SIDES; i++) {
        if (both->states[i] == HS_NOT_PRUNED &&
            !hs_store_load(&records[i], job->sides[i].store, scratch, job->pruned.target,
                           both->revision, HS_RECORD_WHOLE, error))
            return false;
        add_lines(job, records[i]);
    }
    /* Uniting a record with its own earlier state would bring back what a compile has dropped. */
    size_t later =
        !records[THEIRS] || (records[OURS] && hs_record_continues(records[OURS], records[THEIRS]))
            ? OURS
            : THEIRS;
    hs_record *result = records[later];
    const hs_record *other = records[1 - later];
    bool is_whole = !other || hs_record_continues(result, other);
    if (!result || (is_whole && !both->is_restored)) {
        take(job, both, 1 - later);
        return true;
    }
    /* They are united in the shared record, so that clones do not keep swapping the order of its
     * runs. */
    if (!is_whole && !hs_record_reconcile(result, other, error))
        return false;
    if (both->is_restored)
        result->sequence =
            HS_MAX(result->sequence, hs_pruned_find_sequence(&job->pruned, both->revision) + 1);
    /* The edit refers to these. */
    result->outline = hs_text_copy(job->arena, result->outline);
    if (result->runs.count == 1 && result->runs.items[0].changes.size)
        result->runs.items[0].changes = hs_text_copy(job->arena, result->runs.items[0].changes);
    hs_edit edit = hs_edit_record(job->arena, job->sides[OURS].store, result);
    for (size_t i = 0; i < SIDES; i++)
        replace(job, both, i, edit);
    return true;
}

static bool plan_revision(plan *job, const pair *both, hs_error *error)
{
    bool is_in_both = both->states[OURS] == HS_NOT_PRUNED && both->states[THEIRS] == HS_NOT_PRUNED;
    if (both->is_restored ||
        (is_in_both && strcmp(both->stamps[OURS], both->stamps[THEIRS]) != 0)) {
        hs_arena *scratch = hs_arena_new();
        bool done = reconcile(job, both, scratch, error);
        hs_arena_free(scratch);
        return done;
    }
    for (size_t i = 0; i < SIDES; i++)
        if (both->states[i] != HS_NOT_PRUNED)
            take(job, both, i);
    return true;
}

static bool look_at(pair *out, const plan *job, const char *revision, hs_error *error)
{
    *out = (pair){revision, hs_store_record_path(job->arena, job->pruned.target, revision)};
    for (size_t i = 0; i < SIDES; i++) {
        hs_store *store = job->sides[i].store;
        if (!store->backend->stamp(&out->stamps[i], store, job->arena, out->path, error))
            return false;
        out->states[i] = HS_PRUNED_BY_NAME;
        if (*out->stamps[i] && !hs_pruned_find_state(&out->states[i], &job->pruned, store, revision,
                                                     out->stamps[i], error))
            return false;
    }
    return true;
}

static hs_pruned_state state_of(const pair *both)
{
    return HS_MIN(both->states[OURS], both->states[THEIRS]);
}

/* The clone that pruned a record may have lacked the tag or branch that needs it. */
static bool restore_needed(plan *job, pair *pairs, size_t count, hs_error *error)
{
    hs_strings recorded = {0};
    bool has_unneeded = false;
    for (size_t i = 0; i < count; i++) {
        if (state_of(&pairs[i]) != HS_PRUNED_BY_NAME)
            HS_PUSH(job->arena, &recorded, pairs[i].revision);
        has_unneeded = has_unneeded || state_of(&pairs[i]) == HS_PRUNED_AS_UNNEEDED;
    }
    hs_need *needs = HS_NEW(job->arena, hs_need, recorded.count);
    if (has_unneeded && job->keeper &&
        !job->keeper->find_needs(needs, job->keeper, &recorded, error))
        return false;
    for (pair *both = pairs; both < pairs + count; both++) {
        if (state_of(both) == HS_PRUNED_BY_NAME || *needs++ != HS_NEED_SOME ||
            state_of(both) == HS_NOT_PRUNED)
            continue;
        hs_note("the pruned record of %s at %s stays, since a tag or branch needs it",
                job->pruned.target, hs_revision_shorten(job->arena, both->revision));
        both->is_restored = true;
        for (size_t i = 0; i < SIDES; i++)
            both->states[i] =
                both->states[i] == HS_PRUNED_AS_UNNEEDED ? HS_NOT_PRUNED : both->states[i];
    }
    return true;
}

/* The first release syncs records without the copies of their lines. */
static bool add_missing_lines(plan *job, const pair *pairs, size_t count, hs_error *error)
{
    hs_names noted = {job->arena};
    for (size_t i = 0; i < job->lineage.notes.count; i++)
        if (hs_lineage_is_whole(job->lineage.notes.items[i]))
            hs_names_add(&noted, hs_text_of(job->lineage.notes.items[i]->revision));
    for (const pair *both = pairs; both < pairs + count; both++) {
        if (state_of(both) != HS_NOT_PRUNED || !hs_repository_is_id(both->revision) ||
            hs_names_find(&noted, hs_text_of(both->revision)) != HS_NONE)
            continue;
        hs_store *store = job->sides[both->states[OURS] == HS_NOT_PRUNED ? OURS : THEIRS].store;
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        bool done =
            hs_store_peek(&record, store, scratch, job->pruned.target, both->revision, error);
        add_lines(job, record);
        hs_arena_free(scratch);
        if (!done)
            return false;
    }
    return true;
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

/* Gives both sides the higher counters, and all the lines of both lists of pruned records. */
static bool plan_lists(plan *job, const char *target, hs_error *error)
{
    hs_counters counters[SIDES];
    hs_pruned known[SIDES] = {{target}, {target}};
    job->pruned = (hs_pruned){target};
    for (size_t i = 0; i < SIDES; i++) {
        hs_store *store = job->sides[i].store;
        if (!hs_store_load_counters(&counters[i], store, target, error) ||
            !hs_pruned_read(&known[i], job->arena, store, error))
            return false;
        hs_pruned_unite(&job->pruned, job->arena, &known[i]);
    }
    for (size_t i = 0; i < SIDES; i++) {
        hs_edits *edits = &job->sides[i].edits;
        hs_edit_counters(edits, job->arena, target, counters[i], counters[1 - i]);
        if (known[i].lines.count < job->pruned.lines.count)
            HS_PUSH(job->arena, edits, hs_pruned_edit(job->arena, &job->pruned));
    }
    return true;
}

static bool plan_records(plan *job, const char *target, hs_error *error)
{
    hs_strings revisions[SIDES];
    for (size_t i = 0; i < SIDES; i++)
        if (!hs_store_list_revisions(&revisions[i], job->sides[i].store, target, error))
            return false;
    hs_strings all = either(job->arena, &revisions[OURS], &revisions[THEIRS]);
    pair *pairs = HS_NEW(job->arena, pair, all.count);
    for (size_t i = 0; i < all.count; i++)
        if (!look_at(&pairs[i], job, all.items[i], error))
            return false;
    if (!restore_needed(job, pairs, all.count, error) ||
        !add_missing_lines(job, pairs, all.count, error))
        return false;
    job->kept = (hs_names){job->arena};
    for (size_t i = 0; i < all.count; i++) {
        if (state_of(&pairs[i]) == HS_NOT_PRUNED)
            hs_names_add(&job->kept, hs_text_of(pairs[i].revision));
        if (!plan_revision(job, &pairs[i], error))
            return false;
    }
    return true;
}

static bool plan_target(plan *job, const char *target, hs_error *error)
{
    job->lineage = hs_lineage_new(job->arena);
    for (size_t i = 0; i < SIDES; i++)
        if (!hs_lineage_load(&job->lineage, job->sides[i].store, target, error))
            return false;
    if (!plan_lists(job, target, error) || !plan_records(job, target, error))
        return false;
    hs_texts lines = hs_lineage_lines(&job->lineage);
    for (side *at = job->sides; at < job->sides + SIDES; at++)
        if (!hs_lineage_edit(&at->edits, job->arena, at->store, target, &lines, &job->kept, error))
            return false;
    return true;
}

static bool make_plan(plan *job, hs_error *error)
{
    hs_strings ours, theirs;
    if (!hs_store_list_targets(&ours, job->sides[OURS].store, error) ||
        !hs_store_list_targets(&theirs, job->sides[THEIRS].store, error))
        return false;
    hs_strings targets = either(job->arena, &ours, &theirs);
    for (size_t i = 0; i < targets.count; i++)
        if (!plan_target(job, targets.items[i], error))
            return false;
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
                       hs_keeper *keeper, hs_error *error)
{
    for (unsigned attempt = 0; attempt < HS_STORE_ATTEMPTS; attempt++) {
        plan job = {hs_arena_child(ours->arena), keeper, {{ours}, {theirs}}};
        bool is_outdated;
        if (!make_plan(&job, error) || !carry_out(&is_outdated, &job.sides[OURS], error))
            return false;
        if (is_outdated)
            continue;
        out->ours.added += job.sides[OURS].intake.added;
        out->ours.changed += job.sides[OURS].intake.changed;
        out->ours.removed += job.sides[OURS].intake.removed;
        out->theirs = sends ? job.sides[THEIRS].intake : (hs_intake){0};
        if (sends && !carry_out(&is_outdated, &job.sides[THEIRS], error))
            return false;
        if (!is_outdated)
            return true;
    }
    return hs_store_fail_busy(ours, error);
}

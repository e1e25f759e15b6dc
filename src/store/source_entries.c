#include "store/source_entries.h"

#include "store/backend.h"
#include "store/history/range.h"

typedef HS_LIST(hs_profile) profiles;

typedef struct reading {
    hs_store *store;
    const char *target;
    profiles listed, pending; /* by the records so far */
    hs_profile removed;       /* or renamed, by the records after the current source's place */
    uint32_t later;           /* how many those are */
} reading;

static void add_removed(hs_profile *removed, const hs_record *record)
{
    for (size_t i = 0; i < record->gone.entries.count; i++) {
        const hs_entry *entry = &record->gone.entries.items[i];
        if (hs_origin_fact(entry->origin, HS_FACT_LEFT).size ||
            hs_origin_fact(entry->origin, HS_FACT_NOW).size)
            hs_profile_add(removed, (hs_entry){hs_text_copy(removed->arena, entry->name),
                                               .kind = entry->kind, .flags = entry->flags});
    }
}

static bool read_removed(reading *job, hs_graph *graph, hs_placement place, const char *head,
                         hs_error *error)
{
    hs_commit *commit = hs_graph_commit(graph, hs_text_of(place.commit));
    hs_commits later = {0};
    if (commit && !hs_range_list_descendants(&later, graph, commit,
                                             hs_graph_commit(graph, hs_text_of(head)), error))
        return false;
    if (commit && strcmp(place.commit, place.revision) != 0)
        HS_PUSH(graph->arena, &later, commit);
    bool done = true;
    for (size_t i = 0; done && i < later.count; i++) {
        hs_arena *scratch = hs_arena_new();
        hs_record *record;
        done = hs_store_read_into(&record, scratch, job->store, job->target, later.items[i]->id,
                                  HS_RECORD_CHANGES, error);
        if (done && record) {
            add_removed(&job->removed, record);
            job->later++;
        }
        hs_arena_free(scratch);
    }
    hs_profile_seal(&job->removed);
    return done;
}

static const hs_entry *find(const hs_profile *profile, const hs_entry *entry)
{
    const hs_entry *found = hs_profile_find(profile, entry->kind, entry->name);
    hs_text current = hs_record_current_name(entry);
    return found || hs_text_equal(current, entry->name)
               ? found
               : hs_profile_find(profile, entry->kind, current);
}

/* Any other entry came from a run that an earlier source contains. If that source lacks it, it has
 * expired there, or been dropped or lost. */
static bool is_brought(const hs_entry *entry, const hs_source *source)
{
    hs_text seen = hs_origin_fact(entry->origin, HS_FACT_SEEN);
    return source->has_unnoted || !seen.size || entry->age < source->agings ||
           hs_names_find(&source->origins, seen) != HS_NONE;
}

static const hs_entry *find_in_any(const profiles *all, const hs_entry *entry)
{
    const hs_entry *found = NULL;
    for (size_t i = 0; !found && i < all->count; i++)
        found = find(&all->items[i], entry);
    return found;
}

/* One name may stand for other code in another build, so their origins must be the same too. */
static bool adds_nothing(const hs_entry *entry, const hs_entry *ours)
{
    for (unsigned bit = 0; bit < HS_FLAG_COUNT; bit++)
        if ((entry->flags >> bit & 1) &&
            hs_entry_flag_age(entry, bit) < hs_entry_flag_age(ours, bit))
            return false;
    return !(entry->flags & ~ours->flags) && hs_caches_cover(ours->caches, entry->caches) &&
           entry->age >= ours->age &&
           hs_text_equal(hs_origin_fact(entry->origin, HS_FACT_SEEN),
                         hs_origin_fact(ours->origin, HS_FACT_SEEN));
}

static bool keeps(hs_entry *entry, bool is_listed, const reading *job, const hs_source *source)
{
    const hs_entry *listed = find_in_any(&job->listed, entry);
    const hs_entry *ours = listed ? listed : find_in_any(&job->pending, entry);
    bool is_new = is_brought(entry, source);
    if (!ours)
        return is_new && !find(&job->removed, entry);
    if (source->is_nearest)
        return true;
    /* Its ages stood still while the later records counted on. */
    hs_entry before = *entry;
    entry->age =
        is_new ? (uint32_t)HS_MIN(ours->age, (uint64_t)entry->age + job->later) : ours->age;
    for (unsigned bit = 0; source->agings && bit < HS_FLAG_COUNT; bit++)
        hs_entry_set_flag_age(entry, bit, hs_entry_flag_age(&before, bit) + job->later);
    return (is_listed && !listed) || !adds_nothing(entry, ours);
}

static void filter(hs_profile *profile, bool is_listed, const reading *job, const hs_source *source)
{
    size_t kept = 0;
    for (size_t i = 0; i < profile->entries.count; i++)
        if (keeps(&profile->entries.items[i], is_listed, job, source))
            profile->entries.items[kept++] = profile->entries.items[i];
    profile->entries.count = kept;
}

static void keep_brought(hs_profile *startup, const hs_source *source)
{
    size_t kept = 0;
    for (size_t i = 0; i < startup->entries.count; i++)
        if (is_brought(&startup->entries.items[i], source))
            startup->entries.items[kept++] = startup->entries.items[i];
    startup->entries.count = kept;
}

static void hold(reading *job, const hs_record *record)
{
    hs_arena *arena = job->store->arena;
    HS_PUSH(arena, &job->listed, record->reference);
    HS_PUSH(arena, &job->listed, hs_record_current(&record->reference));
    HS_PUSH(arena, &job->pending, record->pending);
}

/* Leaves in a later source's record only what it adds to those that are held. */
static bool trim(hs_record *record, reading *job, const hs_source *source,
                 hs_repository *repository, const char *head, hs_error *error)
{
    job->removed = (hs_profile){job->store->arena};
    job->later = 0;
    if (!source->is_nearest &&
        !read_removed(job, hs_graph_of(repository), source->place, head, error))
        return false;
    filter(&record->reference, true, job, source);
    filter(&record->pending, false, job, source);
    keep_brought(&record->startup.reference, source);
    keep_brought(&record->startup.pending, source);
    return true;
}

static void move_last_to_front(hs_records *records)
{
    hs_record *last = records->items[records->count - 1];
    for (size_t at = records->count - 1; at > 0; at--)
        records->items[at] = records->items[at - 1];
    records->items[0] = last;
}

bool hs_sources_read(hs_records *out, const hs_sources *sources, hs_store *store,
                     hs_repository *repository, const char *target, hs_error *error)
{
    reading job = {store, target};
    const hs_record *before = NULL;
    *out = (hs_records){0};
    for (size_t i = 0; i < sources->records.count; i++) {
        const hs_source *source = &sources->records.items[i];
        hs_record *record;
        if (!hs_store_read(&record, store, target, source->place.revision, HS_RECORD_WHOLE, error))
            return false;
        if (!record)
            continue;
        if (source->is_replaced) {
            hs_record_forget_entries(record);
        } else if (before) {
            hold(&job, before);
            if (!trim(record, &job, source, repository, sources->commit, error))
                return false;
        }
        /* The first record may be the revision's own, whose account these are no part of. */
        if (out->count && !source->is_nearest)
            record->runs.count = record->lineage.count = record->gone.entries.count = 0;
        HS_PUSH(store->arena, out, record);
        if (i == sources->first)
            move_last_to_front(out);
        before = source->is_replaced ? before : record;
    }
    return true;
}

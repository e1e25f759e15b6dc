#include "store/last_names.h"

#include "base/sort.h"
#include "store/history/range.h"

static void take_name_away(hs_entry *entry, hs_arena *arena)
{
    hs_record_rename(entry, arena, HS_TEXT(""));
}

static void forget_lost(hs_record *record)
{
    hs_profile lost = hs_record_list_lost(record), *startup = &record->startup.reference;
    for (size_t i = 0; i < record->reference.entries.count; i++) {
        hs_entry *entry = &record->reference.entries.items[i];
        if (hs_profile_find(&lost, entry->kind, hs_record_current_name(entry)))
            take_name_away(entry, lost.arena);
    }
    for (size_t i = 0; i < startup->entries.count; i++)
        if (hs_origin_fact(startup->entries.items[i].origin, HS_FACT_LEFT).size)
            take_name_away(&startup->entries.items[i], lost.arena);
}

/* An entry that is lost and still listed may be back at a later revision, which then no longer says
 * so. */
static void replay(hs_profile *list, const hs_profile *gone, bool is_last)
{
    for (size_t i = 0; i < list->entries.count; i++) {
        hs_entry *entry = &list->entries.items[i];
        const hs_entry *change = hs_profile_find(gone, entry->kind, hs_record_current_name(entry));
        if (!change)
            continue;
        if (hs_text_is(hs_origin_fact(change->origin, HS_FACT_CAUSE), HS_CAUSE_LOST) &&
            (is_last || hs_origin_fact(change->origin, HS_FACT_LEFT).size))
            take_name_away(entry, list->arena);
        else
            hs_record_rename(entry, list->arena, hs_record_current_name(change));
    }
}

/* The parts that another record has of the entries of a listing. */
static void take_parts(hs_listing *onto, hs_listing from)
{
    hs_profile listed = hs_record_current(&onto->reference), parts = {listed.arena};
    hs_profile all = hs_record_current(&from.reference);
    hs_profile_unite(&all, &from.pending);
    for (size_t i = 0; i < all.entries.count; i++) {
        const hs_entry *entry = &all.entries.items[i];
        if (hs_profile_find(&listed, entry->kind, hs_origin_part_of(entry->origin)))
            hs_profile_add(&parts, *entry);
    }
    hs_profile_unite(&onto->pending, &parts);
}

/* A record whose recording was replaced has given up its entries, so it is read again. */
static bool take_parts_of(hs_record *onto, const hs_source *source, hs_store *store,
                          hs_error *error)
{
    hs_record *whole;
    if (!hs_store_read(&whole, store, onto->target, source->place.revision, HS_RECORD_WHOLE, error))
        return false;
    if (!whole)
        return true;
    hs_listing own = {onto->reference, onto->pending};
    take_parts(&own, (hs_listing){whole->reference, whole->pending});
    onto->pending = own.pending;
    take_parts(&onto->startup, whole->startup);
    return true;
}

static int earliest_first(const void *left, const void *right)
{
    const hs_run_note *const *a = left, *const *b = right;
    return HS_ORDER((*a)->written, (*b)->written);
}

static bool replay_source(hs_record *onto, const hs_source *source, hs_store *store,
                          hs_error *error)
{
    hs_run_notes runs = source->runs;
    hs_strings revisions = {0};
    if (source->is_replaced && !take_parts_of(onto, source, store, error))
        return false;
    HS_SORT(&runs, earliest_first);
    for (size_t i = 0; i < runs.count; i++)
        if (!hs_strings_have(&revisions, runs.items[i]->revision))
            HS_PUSH(onto->reference.arena, &revisions, runs.items[i]->revision);
    for (size_t i = 0; i < revisions.count; i++) {
        hs_record *changes;
        if (!hs_store_read(&changes, store, onto->target, revisions.items[i], HS_RECORD_CHANGES,
                           error))
            return false;
        if (!changes)
            continue;
        replay(&onto->reference, &changes->gone, i + 1 == revisions.count);
        replay(&onto->startup.reference, &changes->gone, i + 1 == revisions.count);
    }
    return true;
}

/* Lists are united by their published names, and these may now stand for other code in the trunk's.
 */
static void leave_out_clashes(hs_profile *list, const hs_profile *trunk)
{
    size_t kept = 0;
    for (hs_pairing pair = {.a = list, .b = trunk}; hs_pairing_next(&pair);)
        if (pair.in_a && (!pair.in_b || hs_text_equal(hs_record_current_name(pair.in_a),
                                                      hs_record_current_name(pair.in_b))))
            list->entries.items[kept++] = *pair.in_a;
    list->entries.count = kept;
}

static hs_record *find_record(const hs_records *records, const hs_source *source)
{
    for (size_t i = 0; i < records->count; i++)
        if (strcmp(records->items[i]->revision, source->place.revision) == 0)
            return records->items[i];
    return NULL;
}

bool hs_last_names_apply(const hs_records *records, const hs_sources *sources, hs_store *store,
                         hs_repository *repository, hs_error *error)
{
    const hs_source *trunk = NULL;
    for (size_t i = 0; i < records->count; i++)
        forget_lost(records->items[i]);
    for (size_t i = 0; sources->records.count > 1 && i < sources->records.count; i++) {
        const hs_source *source = &sources->records.items[i];
        if (!trunk) {
            trunk = !source->is_replaced && find_record(records, source) ? source : NULL;
            continue;
        }
        /* A build that came after the change has its names already. A picked commit is only one of
         * those that its record tells of. */
        hs_graph *graph = hs_graph_of(repository);
        bool is_in_trunk;
        if (!hs_range_reaches(&is_in_trunk, graph,
                              hs_graph_commit(graph, hs_text_of(trunk->place.commit)),
                              hs_graph_commit(graph, hs_text_of(source->place.commit)), error) ||
            (!is_in_trunk && !source->is_copy &&
             !replay_source(find_record(records, trunk), source, store, error)))
            return false;
    }
    hs_record *onto = trunk ? find_record(records, trunk) : NULL;
    for (size_t i = 0; onto && i < records->count; i++) {
        leave_out_clashes(&records->items[i]->reference, &onto->reference);
        leave_out_clashes(&records->items[i]->startup.reference, &onto->startup.reference);
    }
    return true;
}

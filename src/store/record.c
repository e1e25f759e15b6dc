#include "store/record.h"

hs_record *hs_record_new(hs_arena *arena, const char *target, const char *revision)
{
    hs_record *record = HS_NEW(arena, hs_record, 1);
    record->target = target;
    record->revision = revision;
    record->reference.arena = record->pending.arena = record->gone.arena = arena;
    return record;
}

const hs_run *hs_record_find_run(const hs_record *record, const char *digest)
{
    for (size_t i = 0; i < record->runs.count; i++)
        if (strcmp(record->runs.items[i].digest, digest) == 0)
            return &record->runs.items[i];
    return NULL;
}

bool hs_record_has_merged(const hs_record *record, const char *digest)
{
    for (size_t i = 0; i < record->merged.count; i++)
        if (strcmp(record->merged.items[i], digest) == 0)
            return true;
    return false;
}

static void forget_oldest(hs_strings *merged)
{
    if (merged->count <= HS_MAX_MERGED)
        return;
    memmove(merged->items, merged->items + (merged->count - HS_MAX_MERGED),
            HS_MAX_MERGED * sizeof *merged->items);
    merged->count = HS_MAX_MERGED;
}

void hs_record_note_merged(hs_record *record, const char *digest)
{
    hs_arena *arena = record->reference.arena;
    if (hs_record_has_merged(record, digest))
        return;
    HS_PUSH(arena, &record->merged, hs_format(arena, "%s", digest));
    forget_oldest(&record->merged);
}

static void unite_merged(hs_record *into, const hs_record *from)
{
    hs_names known = {.arena = hs_arena_new()};
    for (size_t i = 0; i < into->merged.count; i++)
        hs_names_add(&known, hs_text_of(into->merged.items[i]));
    for (size_t i = 0; i < from->merged.count; i++)
        if (hs_names_find(&known, hs_text_of(from->merged.items[i])) == HS_NONE)
            HS_PUSH(into->reference.arena, &into->merged, from->merged.items[i]);
    hs_arena_free(known.arena);
    forget_oldest(&into->merged);
}

static bool is_empty(const hs_record *record)
{
    return record->reference.entries.count + record->pending.entries.count == 0;
}

bool hs_record_unite(hs_record *into, const hs_record *from, hs_error *error)
{
    hs_arena *arena = into->reference.arena;
    /* The runtime of an empty record is only the default. */
    if (!into->runtime || (is_empty(into) && !is_empty(from)))
        into->runtime = from->runtime;
    if (!is_empty(from) && from->runtime && strcmp(into->runtime, from->runtime) != 0) {
        hs_error_set(error, HS_BAD_INPUT,
                     "cannot unite the records of %s: %s is for %s, and %s is for %s", into->target,
                     into->revision, into->runtime, from->revision, from->runtime);
        return hs_hint(error, "give each runtime a target of its own, or remove one record with "
                              "`hotset prune --drop REV`");
    }
    into->build = into->build ? into->build : from->build;
    into->sequence = HS_MAX(into->sequence, from->sequence);
    for (size_t i = 0; i < from->runs.count; i++)
        if (!hs_record_find_run(into, from->runs.items[i].digest))
            HS_PUSH(arena, &into->runs, from->runs.items[i]);
    hs_profile_unite(&into->reference, &from->reference);
    hs_profile_unite(&into->pending, &from->pending);
    into->pending = hs_profile_subtract(arena, &into->pending, &into->reference);
    hs_profile_unite(&into->gone, &from->gone);
    unite_merged(into, from);
    return true;
}

bool hs_record_continues(const hs_record *later, const hs_record *earlier)
{
    for (size_t i = 0; i < earlier->runs.count; i++) {
        const hs_run *run = hs_record_find_run(later, earlier->runs.items[i].digest);
        if (!run || !json_equal(run->decision, earlier->runs.items[i].decision))
            return false;
    }
    return earlier->runs.count > 0 && later->runs.count > earlier->runs.count;
}

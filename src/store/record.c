#include "store/record.h"

#include "store/revision.h"

hs_record *hs_record_new(hs_arena *arena, const char *target, const char *revision)
{
    hs_record *record = HS_NEW(arena, hs_record, 1);
    record->target = target;
    record->revision = revision;
    record->reference.arena = record->pending.arena = record->gone.arena = arena;
    record->startup.reference.arena = record->startup.pending.arena = arena;
    return record;
}

const char *hs_record_name(hs_arena *arena, const hs_record *record)
{
    return hs_format(arena, "the record of %s at %s", record->target,
                     hs_revision_shorten(arena, record->revision));
}

const hs_run *hs_record_find_run(const hs_record *record, const char *digest)
{
    for (size_t i = 0; i < record->runs.count; i++)
        if (strcmp(record->runs.items[i].digest, digest) == 0)
            return &record->runs.items[i];
    return NULL;
}

json_t *hs_record_decision(const hs_record *record)
{
    return record->runs.count ? record->runs.items[record->runs.count - 1].decision : NULL;
}

bool hs_record_is_empty(const hs_record *record)
{
    return record->reference.entries.count + record->pending.entries.count +
               record->startup.reference.entries.count + record->startup.pending.entries.count ==
           0;
}

bool hs_record_has_merged(const hs_record *record, const char *digest)
{
    return hs_strings_have(&record->merged, digest);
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
    hs_names known = hs_names_of(hs_arena_new(), &into->merged);
    for (size_t i = 0; i < from->merged.count; i++)
        if (hs_names_find(&known, hs_text_of(from->merged.items[i])) == HS_NONE)
            HS_PUSH(into->reference.arena, &into->merged, from->merged.items[i]);
    hs_arena_free(known.arena);
    forget_oldest(&into->merged);
}

#define NO_NAME HS_TEXT("-")

hs_text hs_record_current_name(const hs_entry *entry)
{
    hs_text now = hs_origin_fact(entry->origin, HS_FACT_NOW);
    return now.size == 0 ? entry->name : hs_text_equal(now, NO_NAME) ? HS_TEXT("") : now;
}

void hs_record_rename(hs_entry *entry, hs_arena *arena, hs_text current_name)
{
    if (hs_text_equal(current_name, hs_record_current_name(entry)))
        return;
    hs_text now = current_name.size == 0                     ? NO_NAME
                  : hs_text_equal(current_name, entry->name) ? HS_TEXT("")
                                                             : current_name;
    entry->origin = hs_origin_with(arena, entry->origin, HS_FACT_NOW, now);
}

hs_profile hs_record_current(const hs_profile *reference)
{
    hs_arena *arena = reference->arena;
    hs_profile current = {arena}, renamed = {arena};
    HS_RESERVE(arena, &current.entries, reference->entries.count);
    for (size_t i = 0; i < reference->entries.count; i++) {
        hs_entry entry = reference->entries.items[i];
        if (hs_origin_fact(entry.origin, HS_FACT_NOW).size == 0) {
            hs_profile_add(&current, entry);
            continue;
        }
        entry.name = hs_record_current_name(&entry);
        hs_origin *origin = HS_NEW(arena, hs_origin, 1);
        *origin = *entry.origin;
        origin->facts[HS_FACT_NOW] = origin->facts[HS_FACT_CAUSE] = HS_TEXT("");
        entry.origin = origin;
        if (entry.name.size)
            hs_profile_add(&renamed, entry);
    }
    hs_profile_seal(&renamed);
    hs_profile_unite(&current, &renamed);
    return current;
}

/* `wanted` is a cause, or NULL for any. */
static hs_profile list_stale(const hs_record *record, const char *wanted)
{
    hs_profile stale = {record->gone.arena};
    for (size_t i = 0; i < record->gone.entries.count; i++) {
        hs_entry entry = record->gone.entries.items[i];
        hs_text cause = hs_origin_fact(entry.origin, HS_FACT_CAUSE);
        entry.name = hs_record_current_name(&entry);
        if (entry.name.size && !hs_origin_fact(entry.origin, HS_FACT_LEFT).size &&
            (wanted ? hs_text_is(cause, wanted) : !hs_text_is(cause, HS_CAUSE_CARRIED)))
            hs_profile_add(&stale, entry);
    }
    hs_profile_seal(&stale);
    return stale;
}

hs_profile hs_record_list_stale(const hs_record *record)
{
    return list_stale(record, NULL);
}

hs_profile hs_record_list_lost(const hs_record *record)
{
    return list_stale(record, HS_CAUSE_LOST);
}

void hs_record_forget_entries(hs_record *record)
{
    hs_profile none = {record->reference.arena};
    record->reference = record->pending = none;
    record->startup = (hs_listing){none, none};
    record->followed = (hs_followed){0};
    record->encoded_reference = record->outline = HS_TEXT("");
    record->build = NULL;
}

/* If the two have published one name for different code, one of the two entries becomes pending. */
static void unite_entries(hs_profile *reference, hs_profile *pending, hs_listing from)
{
    hs_profile all = hs_record_current(reference), theirs = hs_record_current(&from.reference);
    hs_profile_unite(reference, &from.reference);
    hs_profile_unite(pending, &from.pending);
    hs_profile listed = hs_record_current(reference);
    hs_profile_unite(&all, &theirs);
    hs_profile displaced = hs_profile_subtract(all.arena, &all, &listed);
    hs_profile_unite(pending, &displaced);
    *pending = hs_profile_subtract(all.arena, pending, &listed);
}

/* A line starts with its run's id. */
static bool has_noted(const hs_record *record, const char *line)
{
    size_t id_size = strcspn(line, " ") + 1;
    for (size_t i = 0; i < record->lineage.count; i++)
        if (strncmp(record->lineage.items[i], line, id_size) == 0)
            return true;
    return false;
}

bool hs_record_unite(hs_record *into, const hs_record *from, hs_error *error)
{
    hs_arena *arena = into->reference.arena;
    if (!into->runtime || (hs_record_is_empty(into) && !hs_record_is_empty(from)))
        into->runtime = from->runtime;
    if (!hs_record_is_empty(from) && from->runtime && strcmp(into->runtime, from->runtime) != 0) {
        hs_error_set(error, HS_BAD_INPUT,
                     "cannot unite the records of %s: %s is for %s, and %s is for %s", into->target,
                     into->revision, into->runtime, from->revision, from->runtime);
        return hs_hint(error, "give each runtime a target of its own, or remove one record with "
                              "`hotset prune --drop REV`");
    }
    into->build = into->build ? into->build : from->build;
    into->outline = into->outline.size ? into->outline : from->outline;
    into->receipt = NULL;
    into->encoded_reference = HS_TEXT("");
    into->sequence = HS_MAX(into->sequence, from->sequence);
    for (size_t i = 0; i < from->runs.count; i++)
        if (!hs_record_find_run(into, from->runs.items[i].digest))
            HS_PUSH(arena, &into->runs, from->runs.items[i]);
    into->written = HS_MAX(into->written, from->written);
    for (size_t i = 0; i < from->lineage.count; i++)
        if (!has_noted(into, from->lineage.items[i]))
            HS_PUSH(arena, &into->lineage, from->lineage.items[i]);
    into->followed = into->followed.digest ? into->followed : from->followed;
    if (from->followed.digest && strcmp(into->followed.digest, from->followed.digest) == 0)
        for (size_t i = 0; i < from->followed.traces.count; i++)
            if (!hs_strings_have(&into->followed.traces, from->followed.traces.items[i]))
                HS_PUSH(arena, &into->followed.traces, from->followed.traces.items[i]);
    unite_entries(&into->reference, &into->pending, (hs_listing){from->reference, from->pending});
    unite_entries(&into->startup.reference, &into->startup.pending, from->startup);
    hs_profile_unite(&into->gone, &from->gone);
    unite_merged(into, from);
    return true;
}

static bool has_followed(const hs_record *record)
{
    return record->followed.digest && strcmp(record->followed.revision, record->revision) == 0;
}

bool hs_record_reconcile(hs_record *into, const hs_record *from, hs_error *error)
{
    hs_record other = *from;
    bool is_ours = has_followed(into), is_theirs = has_followed(from);
    if (is_ours || is_theirs) {
        hs_record *replaced =
            is_ours && (!is_theirs || into->written >= from->written) ? &other : into;
        hs_record_forget_entries(replaced);
        replaced->gone.entries.count = 0;
    }
    return hs_record_unite(into, &other, error);
}

bool hs_record_continues(const hs_record *later, const hs_record *earlier)
{
    for (size_t i = 0; i < earlier->runs.count; i++) {
        const hs_run *run = hs_record_find_run(later, earlier->runs.items[i].digest);
        if (!run || !json_equal(run->decision, earlier->runs.items[i].decision))
            return false;
    }
    for (size_t i = 0; later->lineage.count && i < earlier->lineage.count; i++)
        if (!has_noted(later, earlier->lineage.items[i]))
            return false;
    return earlier->runs.count > 0 && later->runs.count > earlier->runs.count;
}

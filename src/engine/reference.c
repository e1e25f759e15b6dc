#include "engine/reference.h"

#include "engine/build.h"
#include "engine/registry.h"
#include "engine/startup_list.h"
#include "store/parts.h"

hs_reference hs_reference_empty(hs_arena *arena)
{
    return (hs_reference){{arena}, {arena}, {arena}, .by_wildcards.arena = arena};
}

bool hs_reference_of_listing(hs_reference *out, hs_build *build, hs_listing listing,
                             const char *name, hs_error *error)
{
    const hs_runtime *runtime = build->runtime;
    *out = hs_reference_empty(build->arena);
    out->published = listing.reference;
    out->bound = hs_record_current(&listing.reference);
    out->pending = hs_profile_clone(build->arena, &listing.pending);
    if (build->apps.count && runtime->complete &&
        !(runtime->complete(&out->bound, build, error) &&
          runtime->complete(&out->pending, build, error)))
        return hs_fail_in(error, "%s", name);
    hs_build_bind(&out->bound, build);
    hs_build_bind(&out->pending, build);
    return true;
}

static bool bind_stored(hs_reference *out, hs_build *build, const hs_record *record,
                        hs_listing listing, hs_error *error)
{
    const char *name = hs_record_name(build->arena, record);
    if (!hs_build_check_names(build, &listing.reference, name, error) ||
        !hs_build_check_names(build, &listing.pending, name, error))
        return hs_record_fail_damaged(record, error);
    return hs_reference_of_listing(out, build, listing, name, error);
}

bool hs_reference_of_record(hs_reference *out, hs_build *build, const hs_record *record,
                            hs_error *error)
{
    *out = hs_reference_empty(build->arena);
    if (!record || hs_record_is_empty(record))
        return true;
    const char *name = hs_record_name(build->arena, record);
    const hs_runtime *runtime = hs_runtime_named(record->runtime);
    if (!runtime)
        return hs_fail(error, HS_IO, "%s is for the runtime `%s`, which this hotset does not know",
                       name, record->runtime);
    return hs_build_set_runtime(build, runtime, name, error) &&
           bind_stored(out, build, record, (hs_listing){record->reference, record->pending},
                       error) &&
           hs_build_check_fit(build, &out->bound, name, error);
}

bool hs_reference_of_startup(hs_reference *out, hs_build *build, const hs_record *record,
                             hs_error *error)
{
    *out = hs_reference_empty(build->arena);
    if (!record || hs_record_is_empty(record))
        return true;
    hs_listing listing = {hs_startup_list_take(build, &record->startup.reference),
                          hs_startup_list_take(build, &record->startup.pending)};
    return bind_stored(out, build, record, listing, error);
}

hs_profile hs_reference_list_parts(const hs_reference *reference)
{
    hs_profile parts = {reference->bound.arena};
    for (size_t i = 0; i < reference->pending.entries.count; i++) {
        const hs_entry *entry = &reference->pending.entries.items[i];
        if (hs_origin_part_of(entry->origin).size && entry->presence != HS_ABSENT)
            hs_profile_add(&parts, *entry);
    }
    return parts;
}

void hs_reference_take_in_parts(hs_reference *reference)
{
    hs_profile parts = hs_reference_list_parts(reference);
    if (parts.entries.count == 0)
        return;
    hs_profile_unite(&parts, &reference->bound);
    reference->bound = parts;
}

/* NULL if it has no current name. */
static const hs_entry *find_current(hs_seeker *bound, const hs_entry *published)
{
    return hs_seeker_find(bound, published->kind, hs_record_current_name(published));
}

hs_profile hs_reference_count_carried(hs_change changes[HS_KIND_COUNT],
                                      const hs_reference *reference)
{
    hs_profile counted = {reference->bound.arena};
    hs_seeker bound = {&reference->bound};
    for (size_t i = 0; i < reference->published.entries.count; i++) {
        const hs_entry *entry = &reference->published.entries.items[i];
        if (!hs_record_is_renamed(entry) || !hs_entry_counts(entry))
            continue;
        const hs_entry *current = find_current(&bound, entry);
        if (current && !hs_entry_is_in_build(current))
            continue;
        hs_change *change = &changes[entry->kind];
        change->reference += !current;
        change->lost += !current;
        change->carried += current != NULL;
        hs_profile_add(&counted, *entry);
    }
    return counted;
}

void hs_reference_age(hs_reference *reference, const hs_profile *held)
{
    hs_profile *published = &reference->published;
    *published = hs_profile_clone(reference->bound.arena, published);
    hs_profile_age(published, held);
    hs_profile_age(&reference->bound, held);
    hs_seeker bound = {&reference->bound};
    for (size_t i = 0; i < published->entries.count; i++) {
        hs_entry *entry = &published->entries.items[i];
        const hs_entry *current = hs_record_is_renamed(entry) ? find_current(&bound, entry) : NULL;
        if (!current)
            continue;
        entry->age = current->age;
        for (unsigned bit = 0; bit < HS_FLAG_COUNT; bit++)
            hs_entry_set_flag_age(entry, bit, hs_entry_flag_age(current, bit));
    }
}

#include "engine/reference.h"

#include "engine/build.h"
#include "engine/inputs.h"
#include "engine/registry.h"
#include "store/parts.h"
#include "store/revision.h"

static hs_reference empty_reference(hs_arena *arena)
{
    return (hs_reference){{arena}, {arena}, {arena}};
}

bool hs_reference_of_record(hs_reference *out, hs_build *build, const hs_record *record,
                            hs_error *error)
{
    hs_arena *arena = build->arena;
    *out = empty_reference(arena);
    if (!record || hs_record_is_empty(record))
        return true;
    const char *name = hs_format(arena, "the record of %s at %s", record->target,
                                 hs_revision_shorten(arena, record->revision));
    const hs_runtime *runtime = hs_runtime_named(record->runtime);
    if (!runtime)
        return hs_fail(error, HS_IO, "%s is for the runtime `%s`, which this hotset does not know",
                       name, record->runtime);
    if (!hs_build_set_runtime(build, runtime, name, error))
        return false;
    if (!hs_build_check_names(build, &record->reference, name, error) ||
        !hs_build_check_names(build, &record->pending, name, error))
        return hs_record_fail_damaged(record, error);
    out->published = record->reference;
    out->bound = hs_record_current(record);
    out->pending = hs_profile_clone(arena, &record->pending);
    if (build->apps.count && runtime->complete &&
        !(runtime->complete(&out->bound, build, error) &&
          runtime->complete(&out->pending, build, error)))
        return hs_fail_in(error, "%s", name);
    hs_build_bind(&out->bound, build);
    hs_build_bind(&out->pending, build);
    return hs_build_check_fit(build, &out->bound, name, error);
}

bool hs_reference_of_file(hs_reference *out, hs_build *build, const hs_file *file, hs_error *error)
{
    hs_inputs inputs;
    if (!hs_inputs_read_file(&inputs, build, file, error))
        return false;
    if (inputs.skipped)
        return hs_fail(error, HS_BAD_INPUT, "%s is the reference, which cannot be skipped",
                       file->path);
    *out = empty_reference(build->arena);
    out->published = inputs.profile;
    out->bound = hs_profile_clone(build->arena, &inputs.profile);
    return true;
}

static bool is_renamed(const hs_entry *published)
{
    return hs_origin_fact(published->origin, HS_FACT_NOW).size > 0;
}

/* NULL if it has no current name. */
static const hs_entry *find_current(const hs_reference *reference, const hs_entry *published)
{
    return hs_profile_find(&reference->bound, published->kind, hs_record_current_name(published));
}

void hs_reference_count_carried(hs_change changes[HS_KIND_COUNT], const hs_reference *reference)
{
    for (size_t i = 0; i < reference->published.entries.count; i++) {
        const hs_entry *entry = &reference->published.entries.items[i];
        if (!is_renamed(entry) || !hs_entry_counts(entry))
            continue;
        const hs_entry *current = find_current(reference, entry);
        hs_change *change = &changes[entry->kind];
        change->reference += !current;
        change->lost += !current;
        change->carried += current && hs_entry_is_in_build(current);
    }
}

void hs_reference_age(hs_reference *reference, const hs_profile *held)
{
    hs_profile *published = &reference->published;
    *published = hs_profile_clone(reference->bound.arena, published);
    hs_profile_age(published, held);
    hs_profile_age(&reference->bound, held);
    for (size_t i = 0; i < published->entries.count; i++) {
        hs_entry *entry = &published->entries.items[i];
        const hs_entry *current = is_renamed(entry) ? find_current(reference, entry) : NULL;
        if (current)
            entry->age = current->age;
    }
}

#include "engine/found.h"

#include "engine/build.h"
#include "engine/carry.h"
#include "engine/checked_in.h"
#include "store/last_names.h"

bool hs_found_takes_last_names(const hs_settings *settings)
{
    return settings->names && strcmp(settings->names, "current") == 0 && !settings->apps.count;
}

bool hs_found_read(hs_found *out, hs_build *build, hs_arena *arena, const hs_settings *settings,
                   hs_error *error)
{
    hs_target target;
    hs_records bases;
    hs_record *record;
    hs_file file;
    if (!hs_target_open_to_read(&target, &(hs_stores){arena}, settings, error) ||
        !hs_build_open(build, arena, settings, error) ||
        !hs_base_choose(&out->base, &target, false, error) ||
        !hs_base_read(&bases, &out->base, &target, error) ||
        (hs_found_takes_last_names(settings) &&
         !hs_last_names_apply(&bases, &out->base.sources, target.store, target.repository,
                              error)) ||
        !hs_carry_and_unite(&record, NULL, &bases, build, error))
        return false;
    out->record = record;
    hs_checked_in_tell_idle(settings);
    bool is_loaded =
        settings->reference
            ? hs_file_read(&file, arena, settings->reference, error) &&
                  hs_checked_in_read(&out->reference, build, &file, error) &&
                  hs_checked_in_read_startup(&out->startup, build, &out->reference, false, error)
            : hs_reference_of_record(&out->reference, build, record, error) &&
                  hs_reference_of_startup(&out->startup, build, record, error);
    if (!is_loaded)
        return false;
    hs_reference_take_in_parts(&out->reference);
    hs_reference_take_in_parts(&out->startup);
    return hs_build_use_default_runtime(build, error);
}

hs_found_facts hs_found_describe(const hs_found *found, const hs_profile *present)
{
    const hs_reference *reference = &found->reference;
    hs_change changes[HS_KIND_COUNT] = {0};
    hs_reference_count_carried(changes, reference);
    /* A runtime that completes an entry's name may make two entries of it. */
    size_t listed = HS_MAX(reference->published.entries.count, reference->bound.entries.count);
    return (hs_found_facts){
        found->record || reference->file.path, found->record ? found->record->revision : NULL,
        listed - present->entries.count, changes[HS_METHOD].carried + changes[HS_CLASS].carried,
        hs_base_list_adopted(present->arena, &found->base)};
}

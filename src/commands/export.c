#include "commands/export.h"

#include "engine/build.h"
#include "engine/found.h"
#include "engine/products.h"
#include "engine/reference.h"

bool hs_export(hs_exported *out, hs_arena *arena, const hs_settings *settings, hs_error *error)
{
    hs_found found;
    hs_build build;
    if (!hs_products_check_paths(arena, settings, 1, error) ||
        !hs_found_read(&found, &build, arena, settings, error))
        return false;
    const hs_record *record = found.record;
    hs_reference reference = found.reference;
    hs_change changes[HS_KIND_COUNT] = {0};
    if (build.apps.count)
        hs_reference_count_carried(changes, &reference);
    else
        reference.bound = reference.published;
    hs_profile present = hs_profile_without_absent(arena, &reference.bound);
    /* A runtime that completes an entry's name may make two entries of it. */
    size_t listed = HS_MAX(reference.published.entries.count, reference.bound.entries.count);
    *out = (hs_exported){record || settings->reference,
                         record ? record->revision : NULL,
                         hs_profile_measure(&present),
                         listed - present.entries.count,
                         changes[HS_METHOD].carried + changes[HS_CLASS].carried,
                         hs_base_list_adopted(arena, &found.base)};
    const hs_decision *decision = hs_decision_of_record(arena, record);
    if (decision)
        decision = hs_decision_add_placements(arena, decision, &out->adopted,
                                              &found.base.sources.left_behind);
    hs_products products;
    hs_outputs *outputs = hs_outputs_new(arena);
    return hs_products_make(&products, &build, &present, &present, decision, error) &&
           (!build.runtime->add_exports ||
            build.runtime->add_exports(&products, &build, &present, error)) &&
           hs_products_stage(outputs, &products, error) && hs_outputs_publish(outputs, error);
}

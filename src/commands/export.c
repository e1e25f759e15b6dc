#include "commands/export.h"

#include "engine/build.h"
#include "engine/checked_in.h"
#include "engine/overwrite.h"
#include "engine/products.h"
#include "engine/reference.h"

static void tell_idle_names(const hs_settings *settings)
{
    if (hs_found_takes_last_names(settings) && settings->reference)
        hs_warn("--names current has no effect: a --reference file has no other names; give --app "
                "and --old-app");
    else if (settings->names && strcmp(settings->names, "published") == 0 && settings->apps.count)
        hs_warn("--names published has no effect: with --app, the names are those of that build");
}

static bool write_products(hs_build *build, const hs_found *found, const hs_profile *present,
                           const hs_profile *startup, const hs_decision *decision, hs_error *error)
{
    hs_products products;
    hs_outputs *outputs = hs_outputs_new(build->arena);
    hs_overwrite read = hs_overwrite_new(build->arena);
    hs_overwrite_add(&read, build);
    return hs_products_make(&products, build, &(hs_reference){*present, *present}, startup,
                            decision, error) &&
           hs_checked_in_keep(&products, build, &found->reference, present, error) &&
           hs_checked_in_keep(&products, build, &found->startup, startup, error) &&
           (!build->runtime->add_exports ||
            build->runtime->add_exports(&products, build, present, error)) &&
           hs_overwrite_check_products(&read, build, &products, error) &&
           hs_products_stage(outputs, &products, error) && hs_outputs_publish(outputs, error);
}

bool hs_export(hs_exported *out, hs_arena *arena, const hs_settings *settings, hs_error *error)
{
    hs_found found;
    hs_build build;
    if (!hs_products_check_paths(arena, settings, 1, error) ||
        !hs_found_read(&found, &build, arena, settings, error))
        return false;
    const hs_record *record = found.record;
    hs_reference *reference = &found.reference;
    bool is_current = settings->apps.count || hs_found_takes_last_names(settings);
    tell_idle_names(settings);
    if (!is_current) {
        reference->bound = reference->published;
        found.startup.bound = found.startup.published;
    }
    hs_profile present = hs_profile_without_absent(arena, &reference->bound);
    hs_profile startup = hs_profile_without_absent(arena, &found.startup.bound);
    *out = (hs_exported){hs_found_describe(&found, &present), hs_profile_measure(&present)};
    out->found.carried = is_current ? out->found.carried : 0;
    const hs_decision *decision = hs_decision_of_record(arena, record);
    if (decision)
        decision = hs_decision_for_export(arena, decision, &out->found.adopted,
                                          &found.base.sources.left_behind, startup.entries.count);
    return write_products(&build, &found, &present, &startup, decision, error);
}

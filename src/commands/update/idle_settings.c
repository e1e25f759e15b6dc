#include "commands/update/idle_settings.h"

#include "engine/checked_in.h"

static const char *find_why_nothing_expires(const hs_target *target)
{
    const hs_settings *settings = target->settings;
    if (hs_settings_follow(settings))
        return "with --merge follow, what a recording lacks is dropped at once; leave it out";
    if (!target->store && !(settings->reference && settings->expire_after == 1))
        return "only a store keeps count of the updates; use one, or --merge follow";
    return NULL;
}

static const char *find_why_idle(const char *name, const hs_inputs *fresh)
{
    bool has_counts = false, has_trace = false;
    for (size_t i = 0; i < fresh->files.count; i++) {
        has_counts |= fresh->files.items[i].reader->has_counts;
        has_trace |= fresh->files.items[i].reader->only_adds;
    }
    if (strcmp(name, "process") == 0)
        return has_trace ? NULL : "none of these profiles is a trace of a whole device";
    return has_counts || (has_trace && strcmp(name, "startup-window") == 0)
               ? NULL
               : "none of these profiles counts calls or samples";
}

static void tell_idle_counts(const hs_target *target, const hs_inputs *fresh)
{
    hs_settings defaults = hs_settings_default();
    for (const hs_setting *row = hs_all_settings; row->option.name; row++) {
        const char *cause =
            strcmp(row->group, "counts") == 0 ? find_why_idle(row->option.name, fresh) : NULL;
        if (!cause)
            continue;
        hs_strings usual = hs_option_values(target->arena, &row->option, &defaults);
        hs_strings given = hs_option_values(target->arena, &row->option, target->settings);
        if (given.count && (!usual.count || strcmp(usual.items[0], given.items[0]) != 0))
            hs_warn("--%s has no effect: %s", row->option.name, cause);
    }
}

void hs_tell_idle_settings(const hs_target *target, const hs_inputs *fresh)
{
    const hs_settings *settings = target->settings;
    const char *cause = settings->expire_after ? find_why_nothing_expires(target) : NULL;
    if (cause)
        hs_warn("--expire-after %u has no effect: %s", settings->expire_after, cause);
    if (settings->require_base && settings->reference)
        hs_warn("--require-base has no effect: with --reference, no record is looked for");
    if (settings->no_carry && !target->store && !settings->old_apps.count)
        hs_warn("--no-carry has no effect: without a store or an --old-app, nothing is carried");
    if (settings->dex_locations.count && !settings->apps.count)
        hs_warn("--dex-location has no effect without an --app");
    if (settings->depfile_for && !settings->depfile)
        hs_warn("--depfile-for has no effect without a --depfile");
    if (fresh->files.count)
        tell_idle_counts(target, fresh);
    hs_checked_in_tell_idle(settings);
}

void hs_tell_idle_patterns(const hs_build *build, const hs_profile *fresh)
{
    const hs_settings *settings = build->settings;
    hs_buffer scratch = {build->arena};
    if (settings->include_assembly.count + settings->exclude_assembly.count &&
        fresh->entries.count &&
        !build->runtime->split_name(fresh->entries.items, &scratch).parts[HS_PART_ASSEMBLY].size)
        hs_warn(
            "--%s-assembly has no effect: the names of %s have no assembly; use a pattern of types",
            settings->include_assembly.count ? "include" : "exclude", build->runtime->title);
}

#include "commands/update/idle_settings.h"

#include "engine/checked_in.h"
#include "engine/idle_counts.h"

static const char *find_why_nothing_expires(const hs_target *target)
{
    const hs_settings *settings = target->settings;
    if (hs_settings_follow(settings))
        return "with --merge follow, what a recording lacks is dropped at once; leave it out";
    if (!target->store && !(settings->reference && settings->expire_after == 1))
        return "only a store keeps count of the updates; use one, or --merge follow";
    return NULL;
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
    hs_recordings recordings = {0};
    for (size_t i = 0; i < fresh->files.count; i++)
        hs_recordings_add(&recordings, fresh->files.items[i].reader);
    if (fresh->files.count)
        hs_tell_idle_counts(target->arena, settings, recordings);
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

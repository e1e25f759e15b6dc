#include "commands/update/whole_assemblies.h"

static hs_text assembly_of(const hs_build *build, const hs_entry *entry)
{
    hs_buffer scratch = {build->arena};
    return build->runtime->split_name(entry, &scratch).parts[HS_PART_ASSEMBLY];
}

static bool is_compiled_whole(const hs_build *build, const hs_entry *entry)
{
    const hs_strings *names = &build->settings->whole_assemblies;
    hs_text assembly = assembly_of(build, entry);
    for (size_t i = 0; assembly.size && i < names->count; i++)
        if (hs_text_is(assembly, names->items[i]))
            return true;
    return false;
}

hs_profile hs_without_whole_assemblies(const hs_build *build, const hs_profile *profile)
{
    hs_profile rest = {build->arena};
    for (size_t i = 0; i < profile->entries.count; i++)
        if (!is_compiled_whole(build, &profile->entries.items[i]))
            hs_profile_add(&rest, profile->entries.items[i]);
    return rest;
}

void hs_tell_of_whole_assemblies(const hs_build *build, const hs_profile *fresh)
{
    if (!build->settings->whole_assemblies.count || !fresh->entries.count)
        return;
    hs_text assembly = assembly_of(build, fresh->entries.items);
    if (!assembly.size)
        hs_warn("--whole-assembly has no effect: the names of %s have no assembly",
                build->runtime->title);
    else if (!hs_without_whole_assemblies(build, fresh).entries.count)
        hs_note("none of the fresh entries counts, since all are of an assembly that is compiled "
                "whole, such as %.*s",
                HS_SHOW(assembly));
}

#include "commands/update/counted.h"

#include "engine/build.h"
#include "store/record.h"

static hs_text assembly_of(const hs_build *build, const hs_entry *entry)
{
    hs_buffer scratch = {build->arena};
    return build->runtime->split_name(entry, &scratch).parts[HS_PART_ASSEMBLY];
}

bool hs_is_compiled_whole(const hs_build *build, const hs_entry *entry)
{
    const hs_strings *names = &build->settings->whole_assemblies;
    hs_text assembly = names->count ? assembly_of(build, entry) : HS_TEXT("");
    for (size_t i = 0; assembly.size && i < names->count; i++)
        if (hs_text_is(assembly, names->items[i]))
            return true;
    return false;
}

bool hs_counts_all(const hs_build *build)
{
    return !build->settings->whole_assemblies.count && !hs_build_compiles_only_bound(build);
}

bool hs_reaches_compiler(const hs_build *build, const hs_entry *entry)
{
    return !hs_build_compiles_only_bound(build) || entry->presence != HS_UNCHECKED ||
           entry->was_bound;
}

static bool counts(const hs_build *build, const hs_entry *bound)
{
    return !(hs_build_compiles_only_bound(build) && bound->presence == HS_UNCHECKED) &&
           !hs_is_compiled_whole(build, bound);
}

hs_profile hs_counted_entries(const hs_build *build, const hs_profile *bound)
{
    hs_profile counted = {build->arena};
    for (size_t i = 0; i < bound->entries.count; i++)
        if (counts(build, &bound->entries.items[i]))
            hs_profile_add(&counted, bound->entries.items[i]);
    return counted;
}

hs_reference hs_counted_reference(const hs_build *build, const hs_reference *reference)
{
    hs_reference counted = {{build->arena}, hs_counted_entries(build, &reference->bound)};
    for (size_t i = 0; i < reference->published.entries.count; i++) {
        const hs_entry *entry = &reference->published.entries.items[i];
        const hs_entry *current =
            hs_profile_find(&reference->bound, entry->kind, hs_record_current_name(entry));
        if (current ? counts(build, current)
                    : hs_reaches_compiler(build, entry) && !hs_is_compiled_whole(build, entry))
            hs_profile_add(&counted.published, *entry);
    }
    return counted;
}

void hs_tell_of_uncounted(const hs_build *build, const hs_profile *fresh)
{
    if (!fresh->entries.count || hs_counts_all(build))
        return;
    hs_text assembly = assembly_of(build, fresh->entries.items);
    if (!assembly.size)
        hs_warn("--whole-assembly has no effect: the names of %s have no assembly",
                build->runtime->title);
    else if (!hs_counted_entries(build, fresh).entries.count)
        hs_note(
            "none of the fresh entries counts, since all are of an assembly that is %s, such as "
            "%.*s",
            hs_is_compiled_whole(build, fresh->entries.items) ? "compiled whole"
                                                              : "not given as --app",
            HS_SHOW(assembly));
}

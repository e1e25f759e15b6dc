#include "commands/update/notes.h"

void hs_tell_what_waits(const hs_job *job, const hs_start *start, const hs_merge *merge,
                        const hs_merge *of_startup)
{
    const hs_change *methods = &of_startup->changes[HS_METHOD],
                    *classes = &of_startup->changes[HS_CLASS];
    uint64_t changed = methods->added + methods->dropped + classes->added + classes->dropped;
    if (start->excluded)
        hs_note("the patterns leave out %zu entries of the reference; they go at the next "
                "compile, which --force brings about",
                start->excluded);
    if (changed && job->fresh_startup.held.entries.count &&
        hs_reference_lists_any(&start->lists.startup))
        hs_note("the fresh startup rules differ from the startup list in %s; it changes at the "
                "next compile, which --force brings about",
                hs_format_noun(job->build.arena, changed, "rule"));
    if (job->build.old && merge->changes[HS_METHOD].carried + merge->changes[HS_CLASS].carried +
                              start->lists.reference.pending.entries.count)
        hs_note("a skip leaves %s with the old names, so keep this --old-app until a compile; "
                "--force brings one about",
                job->reference_file.path);
}

void hs_tell_of_synthetic(const hs_build *build, const hs_profile *bound)
{
    size_t count = 0;
    for (size_t i = 0; build->is_library && i < bound->entries.count; i++)
        count += bound->entries.items[i].presence == HS_UNCHECKED;
    if (count)
        hs_note("kept unchecked: %s for code that only D8 or R8 makes, which class files do not "
                "have",
                hs_format_noun(build->arena, count, "rule"));
}

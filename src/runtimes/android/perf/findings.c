#include "runtimes/android/perf/findings.h"

const char *hs_perf_explain_no_java(const hs_perf_replay *replay, const hs_perf_tally *tally,
                                    uint32_t event)
{
    if (tally->sample_count == 0)
        return "it has no samples of running code";
    if (!replay->recording->has_feature[replay->files.feature])
        return "it holds no symbols";
    if (!(replay->recording->events.items[event].sample_fields & HS_PERF_HAS_CHAIN))
        return "it has no call chains, which is where interpreted methods show";
    return "all its frames are native, or have no symbol";
}

const char *hs_perf_explain_misfits(hs_arena *arena, const hs_perf_ties *ties, const hs_app *app)
{
    if (ties->moved_count == 0)
        return NULL;
    return hs_format(arena, "of %s, %s has %s at another offset and lacks %s; the first is %.*s",
                     hs_format_noun(arena, ties->compared_count, "interpreted method"),
                     app->dexes.items[0].source->file.path,
                     hs_format_count(arena, ties->moved_count),
                     hs_format_count(arena, ties->missing_count), HS_SHOW(ties->first_misfit));
}

void hs_perf_warn_of_misfits(hs_arena *arena, const char *path, const hs_perf_ties *ties,
                             const hs_app *app)
{
    const char *signs = hs_perf_explain_misfits(arena, ties, app);
    if (signs)
        hs_warn("%s was recorded on another build, so its methods are tied by name (%s)", path,
                signs);
}

void hs_perf_note_losses(hs_arena *arena, const hs_perf_replay *replay)
{
    if (replay->lost_count)
        hs_note("%s: the kernel lost %s while it was recorded; a lower -f or a larger -m helps",
                replay->recording->file->path, hs_format_noun(arena, replay->lost_count, "record"));
}

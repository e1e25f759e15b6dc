#include "store/recordings.h"

#include "store/finder.h"

/* The last run with fresh profiles on one way back from a source. It can be replaced however it
 * merged them, but replaces others only if it followed them. */
typedef struct recording {
    hs_run_note *run;
    const hs_source *source;
    const char *commit; /* its own if that is in this history, and otherwise the source's */
    hs_names built_on;  /* the ids of all the runs before it */
} recording;
typedef HS_LIST(recording) recordings;

/* Empties the finder's stack, and goes on from each run to those that it was built on. With `last`,
 * it stops at the runs that had fresh profiles, and lists them. Returns the ids of all that it
 * met. */
static hs_names walk(hs_run_notes *last, hs_arena *arena, hs_finder *finder)
{
    hs_names met = {arena};
    for (hs_run_note *run; (run = hs_finder_pop(finder)) != NULL;) {
        size_t known = met.texts.count;
        if (hs_names_add(&met, run->id) < known)
            continue;
        if (last && !run->lacks_fresh)
            HS_PUSH(arena, last, run);
        else
            hs_finder_push_bases(finder, run);
    }
    return met;
}

static bool add_recordings(recordings *all, hs_arena *arena, hs_finder *finder,
                           const hs_source *source, const char *head, hs_error *error)
{
    hs_run_notes runs, last = {0};
    if (!hs_finder_list_runs(&runs, finder, source->place.revision, error))
        return false;
    for (size_t i = 0; i < runs.count; i++)
        hs_finder_push(finder, runs.items[i]);
    walk(&last, arena, finder);
    for (size_t i = 0; i < last.count; i++) {
        hs_run_note *run = last.items[i];
        bool is_here;
        if (!hs_finder_is_ancestor(&is_here, finder, run->revision, head, error))
            return false;
        hs_finder_push_bases(finder, run);
        HS_PUSH(arena, all,
                (recording){run, source, is_here ? run->revision : source->place.commit,
                            walk(NULL, arena, finder)});
    }
    return true;
}

/* A rewritten commit lies after all that its branch was merged with, so its place does not show
 * that it is later. A picked commit replaces nothing. */
static bool is_later(bool *out, hs_finder *finder, const recording *later, const recording *earlier,
                     hs_error *error)
{
    *out = false;
    if (!later->run->has_followed || later->source->is_copy)
        return true;
    /* Of two sources with the same recording, the second has nothing to add. */
    if (later->run == earlier->run) {
        *out = later->source < earlier->source;
        return true;
    }
    *out = hs_names_find(&later->built_on, earlier->run->id) != HS_NONE;
    if (*out || strcmp(later->commit, later->run->revision) != 0 ||
        hs_names_find(&earlier->built_on, later->run->id) != HS_NONE)
        return true;
    *out = later->run->written > earlier->run->written;
    return strcmp(later->run->revision, earlier->run->revision) == 0 ||
           hs_finder_is_ancestor(out, finder, earlier->commit, later->commit, error);
}

static bool mark(hs_source *source, hs_finder *finder, const recordings *all, hs_error *error)
{
    size_t own = 0, replaced = 0;
    for (size_t at = 0; at < all->count; at++) {
        const recording *one = &all->items[at];
        bool has_later = false;
        if (one->source != source)
            continue;
        for (size_t i = 0; i < all->count && !has_later; i++)
            if (!all->items[i].source->is_replaced &&
                !is_later(&has_later, finder, &all->items[i], one, error))
                return false;
        own++;
        replaced += has_later;
    }
    source->is_replaced = own && replaced == own;
    return true;
}

static bool has_ever_followed(const hs_lineage *lineage)
{
    for (size_t i = 0; i < lineage->notes.count; i++)
        if (lineage->notes.items[i]->has_followed)
            return true;
    return false;
}

bool hs_sources_mark_replaced(hs_sources *sources, hs_finder *finder, hs_error *error)
{
    if (sources->records.count < 2 || !has_ever_followed(&finder->lineage))
        return true;
    hs_arena *scratch = hs_arena_new();
    recordings all = {0};
    bool done = true;
    for (size_t i = 0; done && i < sources->records.count; i++)
        done = add_recordings(&all, scratch, finder, &sources->records.items[i], sources->commit,
                              error);
    for (size_t i = 0; done && i < sources->records.count; i++)
        done = mark(&sources->records.items[i], finder, &all, error);
    hs_arena_free(scratch);
    return done;
}

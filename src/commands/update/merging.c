#include "commands/update/merging.h"

#include "commands/update/counted.h"
#include "commands/update/origins.h"
#include "commands/update/recording.h"

/* Gives what is pending, once that and the list are one update older. */
static hs_profile age(hs_job *job, hs_reference *list, const hs_inputs *fresh)
{
    hs_profile pending = hs_profile_clone(job->build.arena, &list->pending);
    if (hs_job_age_limit(job) && fresh->held.entries.count && !job->is_rerun) {
        hs_profile held = hs_profile_clone(job->build.arena, &fresh->held);
        hs_profile_unite(&held, &fresh->additions);
        hs_profile_unite(&held, &list->by_wildcards);
        hs_reference_age(list, &held);
        hs_profile_age(&pending, &held);
    }
    if (hs_job_age_limit(job))
        hs_profile_expire(&pending, hs_job_age_limit(job));
    return pending;
}

/* Takes over `incoming`. */
static hs_merge merge(hs_job *job, bool follows, const hs_profile *reference, hs_profile incoming)
{
    hs_merge result = follows ? hs_merge_follow(job->build.arena, reference, &incoming)
                              : hs_merge_profiles(job->build.arena, reference, incoming);
    if (hs_job_age_limit(job))
        hs_merge_expire(&result, reference, hs_job_age_limit(job));
    return result;
}

/* What is unmatched does not bear on the verdict, so it is still counted for every assembly. */
static void recount(hs_merge *all, hs_merge counted)
{
    all->added = counted.added;
    all->leaving = counted.leaving;
    for (hs_kind kind = 0; kind < HS_KIND_COUNT; kind++) {
        counted.changes[kind].unmatched = all->changes[kind].unmatched;
        all->changes[kind] = counted.changes[kind];
    }
}

/* A skip keeps nothing of a recording, which is given again. What traces have added must wait, and
 * so must the parts that the recording has. */
static void keep_pending(hs_merge *merge, const hs_reference *list, const hs_profile *traced,
                         const hs_profile *additions)
{
    hs_profile all = hs_reference_list_parts(list);
    hs_profile_unite(&all, traced);
    hs_profile_unite(&all, additions);
    hs_profile waiting = hs_profile_subtract(all.arena, &all, &list->bound);
    for (size_t i = 0; i < waiting.entries.count; i++) {
        const hs_entry *entry = &waiting.entries.items[i];
        const hs_entry *found = hs_profile_find_like(&merge->compiled, entry);
        if (!found)
            continue;
        hs_entry kept = *found;
        if (hs_origin_part_of(entry->origin).size)
            kept.origin = entry->origin;
        hs_profile_add(&merge->pending, kept);
    }
}

/* A list that was read from text cannot say that its numbered names are the app's own. A fresh
 * recording that has them does. */
static void confirm_numbers(hs_profile *listed, const hs_profile *fresh)
{
    for (hs_pairing pair = {.a = listed, .b = fresh}; hs_pairing_next(&pair);) {
        if (!pair.in_a || !pair.in_b || !pair.in_b->has_app_numbers ||
            !hs_entry_is_shrunk_away(pair.in_a))
            continue;
        hs_entry *entry = &listed->entries.items[pair.next_a - 1];
        entry->has_app_numbers = true;
        entry->presence = pair.in_b->presence;
    }
}

bool hs_job_merge(hs_merge *out, hs_job *job, hs_reference *list, const hs_inputs *fresh,
                  hs_error *error)
{
    hs_arena *arena = job->build.arena;
    bool follows = hs_settings_follow(job->build.settings) && fresh->held.entries.count;
    if (list->file.path && job->build.mapping.path)
        confirm_numbers(&list->bound, &fresh->profile);
    hs_origins_note_parts(&list->pending, job);
    hs_profile traced = follows ? hs_recording_list_traced(job, list) : (hs_profile){arena};
    /* A wildcard rule stays in its file, so what it matches is part of every recording. */
    hs_profile incoming =
        follows ? hs_profile_clone(arena, &list->by_wildcards) : age(job, list, fresh);
    hs_profile_unite(&incoming, &traced);
    hs_profile_unite(&incoming, &fresh->profile);
    if (!hs_filter_drop(job->filter, &incoming, job->build.runtime, error))
        return false;
    hs_origins_note_seen(&incoming, job, fresh);
    bool counts_all = hs_counts_all(&job->build);
    hs_profile counted_incoming =
        counts_all ? (hs_profile){arena} : hs_counted_entries(&job->build, &incoming);
    *out = merge(job, follows, &list->bound, incoming);
    if (follows)
        keep_pending(out, list, &traced, &fresh->additions);
    hs_reference counted = *list;
    if (!counts_all) {
        counted = hs_counted_reference(&job->build, list);
        recount(out, merge(job, follows, &counted.bound, counted_incoming));
    }
    out->renamed = hs_reference_count_carried(out->changes, &counted);
    out->changes[HS_METHOD].unmatched += fresh->foreign.methods;
    out->changes[HS_CLASS].unmatched += fresh->foreign.classes;
    return true;
}

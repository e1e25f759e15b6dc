#include "store/sources.h"

#include "base/sort.h"
#include "store/finder.h"
#include "store/history/changeset_text.h"
#include "store/history/nearest.h"
#include "store/revision.h"

enum { FEW = 16 };

typedef struct search {
    hs_sources *out;
    hs_arena *arena;
    hs_finder *finder;
    hs_names rewritten; /* the commits that the sources have adopted */
    hs_strings places;  /* by their number: where */
} search;

static void note_rewritten(search *job, hs_text commit, const char *place)
{
    if (hs_names_add(&job->rewritten, commit) == job->places.count)
        HS_PUSH(job->arena, &job->places, place);
}

/* Nobody knows which records were built on one that has no notes. If it is an ancestor's, the
 * nearest records are taken to contain it. Its run's id is the start of its revision. */
static bool check_unnoted(hs_source *source, const search *job, const hs_run_note *run,
                          hs_error *error)
{
    const hs_texts *recorded = &job->finder->recorded.texts;
    bool is_contained = false;
    size_t at;
    HS_BISECT(at, 0, recorded->count, hs_text_compare(recorded->items[at], run->id) < 0);
    if (!source->is_nearest && at < recorded->count &&
        hs_text_starts(recorded->items[at], run->id) &&
        !hs_finder_is_ancestor(&is_contained, job->finder, recorded->items[at].data,
                               job->out->commit, error))
        return false;
    source->has_unnoted = source->has_unnoted || !is_contained;
    return true;
}

/* Adds the record as a source, unless it brings no run and is not a nearest one. */
static bool add_source(search *job, hs_source source, hs_error *error)
{
    hs_run_notes runs;
    source.origins.arena = job->arena;
    if (!hs_finder_list_runs(&runs, job->finder, source.place.revision, error))
        return false;
    for (size_t i = 0; i < runs.count; i++) {
        if (!runs.items[i]->visit.is_contained)
            HS_PUSH(job->arena, &job->out->facts.built_on, runs.items[i]->id);
        hs_finder_push(job->finder, runs.items[i]);
    }
    for (hs_run_note *run; (run = hs_finder_pop(job->finder)) != NULL;) {
        if (run->visit.is_contained) {
            run->visit.met_by = source.place.revision;
            continue;
        }
        run->visit.is_contained = true;
        HS_PUSH(job->arena, &source.runs, run);
        hs_names_add(&source.origins, hs_revision_for_origin(run->revision));
        if (!run->line.size && !source.has_unnoted && !check_unnoted(&source, job, run, error))
            return false;
        source.agings += run->has_aged;
        for (hs_text commits = run->adopted; commits.size;)
            note_rewritten(job, hs_text_cut(&commits, ','), run->revision);
        hs_finder_push_bases(job->finder, run);
    }
    if (source.is_nearest || source.origins.texts.count)
        HS_PUSH(job->arena, &job->out->records, source);
    return true;
}

static int latest_first(const void *left, const void *right)
{
    const hs_run_note *a = ((const hs_other_run *)left)->run,
                      *b = ((const hs_other_run *)right)->run;
    return a->written != b->written ? HS_ORDER(b->written, a->written)
                                    : hs_text_compare(a->id, b->id);
}

/* The latest come first, because they may contain the others. */
static hs_other_runs list_candidates(const search *job, hs_search query)
{
    const hs_finder *finder = job->finder;
    hs_other_runs candidates = {0};
    for (size_t i = 0; i < finder->lineage.notes.count; i++) {
        hs_run_note *run = finder->lineage.notes.items[i];
        const hs_names *among = query.among ? query.among : &finder->recorded;
        if (run->visit.is_contained || hs_names_find(among, hs_text_of(run->revision)) == HS_NONE)
            continue;
        bool is_named = query.named && strcmp(query.named, run->revision) == 0;
        HS_PUSH(job->arena, &candidates,
                (hs_other_run){run, is_named ? 0 : run->visit.ruled_out_by});
    }
    HS_SORT(&candidates, latest_first);
    return candidates;
}

static void note_adopted(search *job, hs_text commit, const char *place)
{
    if (commit.size && hs_names_find(&job->rewritten, commit) == HS_NONE)
        HS_PUSH(job->arena, &job->out->facts.adopted, commit);
    note_rewritten(job, commit, place);
}

/* Whether the commit took the recorded one's place, and is not just a copy on another line. */
static bool is_in_its_place(const hs_other_run *candidate)
{
    const hs_commits *parents = &candidate->match.commit->parents;
    for (size_t i = 0; parents->count && i < candidate->changeset.spans.count; i++)
        if (hs_text_is(candidate->changeset.spans.items[i].from, parents->items[0]->id))
            return true;
    return candidate->changeset.is_branch && !candidate->changeset.is_on_trunk;
}

/* An ancestor's record hides those that it was built on, so what it has removed stays removed. The
 * same goes for the last source, which is adopted. A commit's own record is never hidden. */
static bool hide_earlier(search *job, hs_error *error)
{
    hs_sources *out = job->out;
    hs_source last = out->records.items[out->records.count - 1];
    for (size_t i = 0; i + 1 < out->records.count; i++) {
        const char *revision = out->records.items[i].place.revision;
        hs_run_notes runs;
        if (!hs_finder_list_runs(&runs, job->finder, revision, error))
            return false;
        for (size_t r = 0; r < runs.count; r++)
            if (runs.items[r]->visit.met_by != last.place.revision ||
                strcmp(revision, out->commit) == 0)
                return true;
    }
    out->records.items[0] = last;
    out->records.count = 1;
    out->first = 0;
    return true;
}

static bool take_if_it_belongs(search *job, const hs_other_run *candidate, const char *named,
                               hs_error *error)
{
    const char *revision = candidate->run->revision;
    const hs_match *match = &candidate->match;
    uint32_t rewritten = hs_names_find(&job->rewritten, hs_text_of(revision));
    bool is_named = named && strcmp(named, revision) == 0;
    if (match->kind != HS_MATCH_SURE && !(is_named && match->kind != HS_MATCH_NONE))
        return candidate->run->visit.is_contained || rewritten >= job->places.count ||
               add_source(job, (hs_source){{revision, job->places.items[rewritten]}}, error);
    const char *commit = match->commit->id;
    if (strcmp(commit, revision) != 0)
        note_adopted(job, hs_text_of(revision), commit);
    for (size_t i = 0; i < match->squashed; i++)
        note_adopted(job, candidate->changeset.spans.items[i].from, commit);
    size_t count = job->out->records.count;
    bool is_rewritten = strcmp(commit, revision) != 0,
         is_copy = is_rewritten && !is_in_its_place(candidate);
    if (!candidate->run->visit.is_contained &&
        !add_source(job, (hs_source){{revision, commit}, false, match->is_among_more, is_copy},
                    error))
        return false;
    return job->out->records.count == count || !is_rewritten || is_copy || hide_earlier(job, error);
}

/* Of the records of one branch, only the last is worth naming. */
static void leave_behind(search *job, const hs_other_run *candidate)
{
    if (candidate->run->visit.is_reported)
        return;
    HS_PUSH(job->arena, &job->out->left_behind,
            (hs_placement){candidate->run->revision, candidate->match.commit->id});
    hs_finder_push(job->finder, candidate->run);
    for (hs_run_note *run; (run = hs_finder_pop(job->finder)) != NULL;) {
        if (!run->visit.is_reported && !run->visit.is_contained)
            hs_finder_push_bases(job->finder, run);
        run->visit.is_reported = true;
    }
}

static void leave_out(search *job, const hs_other_run *candidate)
{
    hs_sources *out = job->out;
    bool lacks_files = candidate->match.kind == HS_MATCH_UNDECIDED;
    if (candidate->match.kind == HS_MATCH_LIKELY)
        leave_behind(job, candidate);
    out->lacks_files = out->lacks_files || lacks_files;
    if (lacks_files || candidate->is_cut)
        HS_PUSH(job->arena, &out->undecided, candidate->run->revision);
    /* A run that belongs, and that its record lacks, may come with a later sync. */
    else if (!candidate->run->visit.ruled_out_by && candidate->match.kind != HS_MATCH_SURE)
        HS_PUSH(job->arena, &out->facts.ruled_out, candidate->run->id);
}

static bool take_those_that_belong(search *job, hs_other_runs *candidates, hs_search query,
                                   const hs_strings *nearest, hs_error *error)
{
    hs_placing *placing = &job->finder->placing;
    hs_commit *head = hs_graph_commit(placing->matcher.graph, hs_text_of(query.commit));
    if (!hs_other_runs_place(candidates, job->arena, placing, head, nearest, error))
        return false;
    /* A record that is taken can show that one before it in the list was squashed with it. */
    for (size_t known = SIZE_MAX; known != job->places.count;) {
        known = job->places.count;
        for (size_t i = 0; i < candidates->count; i++)
            if (!take_if_it_belongs(job, &candidates->items[i], query.named, error))
                return false;
    }
    return true;
}

static bool add_others(search *job, hs_search query, const hs_strings *nearest, hs_error *error)
{
    for (size_t i = 0; i < HS_MIN(nearest->count, HS_RANGE_MARKS); i++)
        if (!hs_finder_mark_ruled_out(job->finder, nearest->items[i], (uint64_t)1 << i, error))
            return false;
    hs_other_runs candidates = list_candidates(job, query);
    /* Where only branches are recorded there are many, and the latest few contain most. */
    if (candidates.count > FEW) {
        candidates.count = FEW;
        if (!take_those_that_belong(job, &candidates, query, nearest, error))
            return false;
        candidates = list_candidates(job, query);
    }
    if (!take_those_that_belong(job, &candidates, query, nearest, error))
        return false;
    for (size_t i = 0; i < candidates.count; i++)
        if (!candidates.items[i].run->visit.is_contained)
            leave_out(job, &candidates.items[i]);
    job->out->facts.is_partial = job->out->undecided.count > 0;
    return true;
}

/* A later source loses what an earlier one has removed, and never the reverse. So the trunk's
 * records come first, even where a branch has merged the trunk. */
static bool add_nearest(search *job, const hs_strings *nearest, hs_error *error)
{
    bool *is_of_branch = HS_NEW(job->arena, bool, nearest->count);
    for (size_t i = 0; nearest->count > 1 && i < nearest->count; i++) {
        hs_run_notes runs;
        if (!hs_finder_list_runs(&runs, job->finder, nearest->items[i], error))
            return false;
        hs_changeset noted =
            hs_changeset_read(job->arena, runs.count ? runs.items[0]->line : HS_TEXT(""));
        is_of_branch[i] = noted.is_branch && !noted.is_on_trunk;
    }
    for (unsigned of_branch = 0; of_branch < 2; of_branch++) {
        for (size_t i = 0; i < nearest->count; i++) {
            const char *revision = nearest->items[i];
            if (is_of_branch[i] != of_branch)
                continue;
            job->out->first = i ? job->out->first : job->out->records.count;
            if (!add_source(job, (hs_source){{revision, revision}, true}, error))
                return false;
        }
    }
    return true;
}

bool hs_sources_find(hs_sources *out, hs_arena *arena, hs_finder *finder, hs_search query,
                     hs_error *error)
{
    search job = {out, arena, finder, {arena}};
    hs_strings nearest;
    *out = (hs_sources){query.commit};
    for (size_t i = 0; i < finder->lineage.notes.count; i++)
        finder->lineage.notes.items[i]->visit = (hs_run_visit){0};
    if (!hs_history_find_nearest(&nearest, &out->is_cut, finder->repository, query.commit,
                                 &finder->recorded, error))
        return false;
    return add_nearest(&job, &nearest, error) && add_others(&job, query, &nearest, error);
}

#include "commands/update/effect.h"

#include <inttypes.h>

#include "base/sort.h"
#include "base/task.h"
#include "commands/update/counted.h"
#include "engine/build.h"
#include "engine/groups.h"

enum { MOST_PACKAGES = 10, MOST_EXAMPLES = 5 };

typedef enum step { NEW, LOST, RETIRED, CARRIED, STEP_COUNT } step;
static const char *const step_keys[STEP_COUNT] = {"new", "lost", "retired", "carried"};

typedef struct package {
    hs_text name;
    uint64_t methods[STEP_COUNT], changed;
    int64_t code_bytes;
} package;

typedef struct example {
    hs_text name, former_name;
    uint32_t code_bytes;
} example;

typedef struct hs_effect {
    hs_task task;
    hs_arena *arena;   /* which the task frees as it ends */
    const hs_job *job; /* a copy, whose build has this arena */
    const hs_start *start;
    const hs_merge *merge;
    hs_profile before;
    bool has_sizes;
    uint64_t counts[HS_KIND_COUNT][STEP_COUNT];
    int64_t code_bytes;
    hs_grouper grouper;
    HS_LIST(package) packages; /* by the number of their name */
    example examples[STEP_COUNT][MOST_EXAMPLES];
    json_t *described;
} effect;

static package *package_of(effect *all, const hs_entry *entry)
{
    uint32_t number = hs_grouper_number(&all->grouper, entry);
    if (number == all->packages.count)
        HS_PUSH(all->arena, &all->packages, (package){all->grouper.names.texts.items[number]});
    return &all->packages.items[number];
}

static bool is_before(example a, example b)
{
    return a.code_bytes != b.code_bytes ? a.code_bytes > b.code_bytes
                                        : hs_text_compare(a.name, b.name) < 0;
}

/* Keeps the largest, in order. */
static void offer_example(example *best, uint64_t offered_before, example one)
{
    size_t at = (size_t)HS_MIN(offered_before, MOST_EXAMPLES);
    for (; at > 0 && is_before(one, best[at - 1]); at--)
        if (at < MOST_EXAMPLES)
            best[at] = best[at - 1];
    if (at < MOST_EXAMPLES)
        best[at] = one;
}

static void count(effect *all, step what, const hs_entry *entry, hs_text former_name)
{
    if (hs_is_compiled_whole(&all->job->build, entry))
        return;
    all->counts[entry->kind][what]++;
    if (entry->kind != HS_METHOD)
        return;
    package *its = package_of(all, entry);
    its->methods[what]++;
    its->changed++;
    offer_example(all->examples[what], all->counts[HS_METHOD][what] - 1,
                  (example){entry->name, former_name, entry->code_bytes});
}

static bool is_hot_code(const hs_entry *entry)
{
    return hs_entry_counts(entry) && !entry->is_unbound;
}

static int64_t size_of(const hs_entry *entry)
{
    return entry && !entry->is_unbound ? entry->code_bytes : 0;
}

static void weigh(effect *all, const hs_entry *before, const hs_entry *after)
{
    int64_t growth = size_of(after) - size_of(before);
    if (!all->has_sizes || !growth)
        return;
    all->code_bytes += growth;
    package_of(all, after ? after : before)->code_bytes += growth;
}

/* Only a recording or expiry can retire an entry that the app still has. */
static bool is_retired(const effect *all, const hs_entry *before)
{
    const hs_reference *reference = &all->start->lists.reference;
    const hs_entry *bound = hs_profile_find_like(&reference->bound, before);
    bound = bound ? bound : hs_profile_find_like(&reference->pending, before);
    return (!bound || hs_entry_is_in_build(bound)) &&
           (hs_settings_follow(all->job->build.settings) || hs_job_age_limit(all->job));
}

/* Either may be NULL. */
static void compare(effect *all, const hs_entry *before, const hs_entry *after)
{
    bool was_hot = is_hot_code(before), is_hot = is_hot_code(after);
    if (is_hot && !was_hot && hs_reaches_compiler(&all->job->build, after))
        count(all, NEW, after, HS_TEXT(""));
    /* A list with no sizes may not say which entries the shrinker had removed already. */
    if (was_hot && !is_hot && (!after || !after->is_unbound || before->was_bound || all->has_sizes))
        count(all, is_retired(all, before) ? RETIRED : LOST, before, HS_TEXT(""));
    weigh(all, before, after);
}

static void follow_rename(effect *all, const hs_entry *before)
{
    hs_text name = hs_record_current_name(before);
    const hs_entry *after = hs_profile_find(&all->merge->compiled, before->kind, name);
    if (!name.size)
        weigh(all, before, NULL);
    if (is_hot_code(before) && (!name.size || is_hot_code(after)))
        count(all, after ? CARRIED : LOST, after ? after : before,
              after ? before->name : HS_TEXT(""));
}

/* Fills `before` with what a compile would have listed, under the current names. A run with no app,
 * or with no recording, cannot look again at what the previous one missed in those, and so leaves
 * it as it is. */
static void list_before(effect *all)
{
    const hs_previous *previous = &all->start->previous;
    const hs_job *job = all->job;
    bool lacks_recording = hs_settings_follow(job->build.settings) && !hs_job_follows(job);
    hs_profile renamed = {all->arena};
    for (hs_pairing pair = {.a = &previous->entries, .b = &previous->stale};
         hs_pairing_next(&pair);) {
        if (!pair.in_a)
            continue;
        hs_entry entry = *pair.in_a;
        hs_text cause = hs_origin_fact(pair.in_b ? pair.in_b->origin : NULL, HS_FACT_CAUSE);
        entry.is_unbound |= hs_text_is(cause, HS_CAUSE_SHRUNK);
        if (hs_text_is(cause, HS_CAUSE_COOLED) && !lacks_recording)
            entry.flags &= HS_STARTUP | HS_POST_STARTUP;
        if (!cause.size || hs_cause_keeps_listed(cause) ||
            (hs_text_is(cause, HS_CAUSE_LOST) && !job->build.apps.count) ||
            (hs_text_is(cause, HS_CAUSE_DROPPED) && lacks_recording))
            hs_profile_add(hs_record_is_renamed(&entry) ? &renamed : &all->before, entry);
    }
    for (size_t i = 0; i < renamed.entries.count; i++)
        follow_rename(all, &renamed.entries.items[i]);
    renamed = hs_record_current(&renamed);
    hs_profile_unite(&all->before, &renamed);
}

static int most_changed_first(const void *left, const void *right)
{
    const package *a = left, *b = right;
    int order = HS_ORDER(b->changed, a->changed);
    order = order ? order : HS_ORDER(imaxabs(b->code_bytes), imaxabs(a->code_bytes));
    return order ? order : hs_text_compare(a->name, b->name);
}

static json_t *with_counts(json_t *object, const uint64_t counts[STEP_COUNT])
{
    for (step what = 0; what < STEP_COUNT; what++)
        hs_json_set_count(object, step_keys[what], counts[what]);
    return object;
}

static json_t *size_if_known(const effect *all, int64_t code_bytes)
{
    return all->has_sizes ? json_integer(code_bytes) : NULL;
}

static json_t *describe_packages(effect *all)
{
    json_t *packages = json_array();
    HS_SORT(&all->packages, most_changed_first);
    for (size_t i = 0; i < HS_MIN(all->packages.count, MOST_PACKAGES); i++) {
        const package *one = &all->packages.items[i];
        if (one->changed || one->code_bytes)
            json_array_append_new(
                packages, with_counts(json_pack("{so so*}", "name", hs_json_text(one->name),
                                                "code_bytes", size_if_known(all, one->code_bytes)),
                                      one->methods));
    }
    return packages;
}

static json_t *describe_examples(effect *all)
{
    json_t *examples = json_array();
    for (step what = 0; what < STEP_COUNT; what++) {
        for (size_t i = 0; i < HS_MIN(all->counts[HS_METHOD][what], MOST_EXAMPLES); i++) {
            const example *one = &all->examples[what][i];
            json_array_append_new(
                examples,
                json_pack("{ss so so* so*}", "change", step_keys[what], "name",
                          hs_json_text(one->name), "from",
                          one->former_name.size ? hs_json_text(one->former_name) : NULL,
                          "code_bytes", one->code_bytes ? hs_json_count(one->code_bytes) : NULL));
        }
    }
    return examples;
}

static void describe(void *own)
{
    effect *all = own;
    const hs_previous *previous = &all->start->previous;
    list_before(all);
    hs_profile_unite(&all->before, &all->start->lists.reference.by_wildcards);
    /* A run with no recording says nothing of what the last one brought. */
    if (hs_job_follows(all->job))
        hs_profile_unite(&all->before, &previous->recorded);
    for (hs_pairing pair = {.a = &all->before, .b = &all->merge->compiled}; hs_pairing_next(&pair);)
        compare(all, pair.in_a, pair.in_b);
    all->described = json_pack("{so so so so* so so}", "since", hs_json_string(previous->revision),
                               "methods", with_counts(json_object(), all->counts[HS_METHOD]),
                               "classes", with_counts(json_object(), all->counts[HS_CLASS]),
                               "code_bytes", size_if_known(all, all->code_bytes), "packages",
                               describe_packages(all), "examples", describe_examples(all));
    hs_arena_free(all->arena);
}

hs_effect *hs_effect_start(const hs_job *job, const hs_start *start, const hs_merge *merge)
{
    const hs_previous *previous = &start->previous;
    if (previous->entries.entries.count == 0 || job->build.has_translated)
        return NULL;
    hs_arena *arena = hs_arena_new();
    hs_job *copy = HS_NEW(arena, hs_job, 1);
    effect *all = HS_NEW(job->build.arena, effect, 1);
    *copy = *job;
    copy->build.arena = arena;
    *all = (effect){.arena = arena,
                    .job = copy,
                    .start = start,
                    .merge = merge,
                    .before = {arena},
                    .has_sizes = previous->is_measured && hs_build_can_measure(&job->build),
                    .grouper = hs_grouper_new(arena, job->build.runtime)};
    HS_RESERVE(arena, &all->before.entries, previous->entries.entries.count);
    hs_task_start(&all->task, describe, all);
    return all;
}

json_t *hs_effect_finish(hs_effect *all, hs_arena *arena)
{
    if (!all)
        return NULL;
    hs_task_wait(&all->task);
    return hs_json_own(arena, all->described);
}

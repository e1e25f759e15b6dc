#include "commands/diff/diff.h"

#include "base/lines.h"
#include "base/sort.h"
#include "commands/diff/metadata.h"
#include "commands/diff/renumbered.h"
#include "engine/idle_counts.h"
#include "engine/readers.h"
#include "runtimes/android/build.h"
#include "runtimes/android/indexed.h"

typedef enum change { ADDED, REMOVED, FLAGS, CACHES, CHANGE_COUNT } change;

static const char *const change_names[CHANGE_COUNT] = {"added", "removed", "flags", "caches"};

typedef struct tally {
    hs_text name;
    uint64_t counts[CHANGE_COUNT];
    uint64_t renumbered; /* pairs, which are among the added and the removed too */
    uint64_t others;     /* the differences that are in no such pair */
} tally;

typedef struct comparison {
    hs_buffer scratch;
    const hs_runtime *runtime; /* NULL for entries that are named by their indices */
    bool compares_caches;
    tally kinds[HS_KIND_COUNT];
    hs_names group_names;
    HS_LIST(tally) groups;
    json_t *entries;
} comparison;

static change classify(const hs_entry *old, const hs_entry *new, bool compares_caches)
{
    if (!old || !new)
        return new ? ADDED : REMOVED;
    if (old->flags != new->flags)
        return FLAGS;
    bool has_same_caches = !compares_caches || (hs_caches_cover(old->caches, new->caches) &&
                                                hs_caches_cover(new->caches, old->caches));
    return has_same_caches ? CHANGE_COUNT : CACHES;
}

static json_t *describe_flags(const hs_entry *entry)
{
    return entry ? json_string(hs_flags_spell(entry->flags)) : json_null();
}

static void count(tally *counted, change what, const hs_difference *difference)
{
    counted->counts[what]++;
    counted->renumbered += difference->partner && what == REMOVED;
    counted->others += !difference->partner;
}

static void note(comparison *compare, const hs_difference *difference)
{
    const hs_entry *old = difference->old, *new = difference->new, *entry = old ? old : new;
    change what = classify(old, new, compare->compares_caches);
    hs_text rest = entry->name;
    hs_text group = compare->runtime ? compare->runtime->split_name(entry, &compare->scratch).group
                                     : hs_text_cut(&rest, ' ');
    uint32_t number = hs_names_add_copy(&compare->group_names, group);
    if (number == compare->groups.count)
        HS_PUSH(compare->scratch.arena, &compare->groups,
                (tally){compare->group_names.texts.items[number]});
    count(&compare->groups.items[number], what, difference);
    count(&compare->kinds[entry->kind], what, difference);
    json_t *described =
        json_pack("{ss ss so so so}", "change", change_names[what], "kind",
                  entry->kind == HS_CLASS ? "class" : "method", "name", hs_json_text(entry->name),
                  "before", describe_flags(old), "after", describe_flags(new));
    if (difference->partner)
        json_object_set_new(described, old ? "renumbered_to" : "renumbered_from",
                            hs_json_text(difference->partner->name));
    json_array_append_new(compare->entries, described);
}

static int largest_first(const void *left, const void *right)
{
    const tally *a = left, *b = right;
    return a->others != b->others ? HS_ORDER(b->others, a->others)
                                  : hs_text_compare(a->name, b->name);
}

static json_t *describe_tally(json_t *object, const tally *counted, change end)
{
    for (change what = 0; what < end; what++)
        hs_json_set_count(object, change_names[what], counted->counts[what]);
    return object;
}

static bool list_lines(hs_texts *out, hs_arena *arena, const hs_file *file)
{
    hs_lines lines;
    hs_error ignored;
    if (!hs_lines_open(&lines, file, &ignored))
        return false;
    for (hs_text line; hs_lines_next(&line, &lines);)
        HS_PUSH(arena, out, line);
    return true;
}

static bool are_equal(const hs_texts *a, const hs_texts *b)
{
    bool is_equal = a->count == b->count;
    for (size_t i = 0; is_equal && i < a->count; i++)
        is_equal = hs_text_equal(a->items[i], b->items[i]);
    return is_equal;
}

static bool differ_in_line_order(hs_arena *arena, const hs_side *sides)
{
    hs_texts lines[2] = {0};
    if (!list_lines(&lines[0], arena, &sides[0].file) ||
        !list_lines(&lines[1], arena, &sides[1].file) || are_equal(&lines[0], &lines[1]))
        return false;
    HS_SORT_TEXTS(&lines[0]);
    HS_SORT_TEXTS(&lines[1]);
    return are_equal(&lines[0], &lines[1]);
}

/* What tells two files apart, beside their entries. */
static json_t *describe_framing(hs_arena *arena, const hs_side *sides, bool means_the_same)
{
    hs_strings found = {0};
    bool are_files = sides[0].file.path && sides[1].file.path;
    if (sides[0].metadata_version != sides[1].metadata_version)
        HS_PUSH(arena, &found, "version");
    if ((sides[0].is_binary && sides[1].is_binary) || sides[0].metadata_version)
        hs_art_compare_framing(&found, arena, &sides[0].indexed, &sides[1].indexed);
    else if (are_files && means_the_same && differ_in_line_order(arena, sides))
        HS_PUSH(arena, &found, "order");
    if (are_files && means_the_same && found.count == 0 &&
        !hs_text_equal(sides[0].file.bytes, sides[1].file.bytes))
        HS_PUSH(arena, &found, "form");
    return hs_json_strings(&found);
}

static json_t *describe_groups(comparison *compare)
{
    json_t *groups = json_array();
    HS_SORT(&compare->groups, largest_first);
    for (size_t i = 0; i < compare->groups.count; i++) {
        const tally *group = &compare->groups.items[i];
        json_t *object = json_pack("{so}", "name", hs_json_text(group->name));
        json_array_append_new(groups, describe_tally(object, group, CHANGE_COUNT));
        hs_json_set_count(object, "renumbered", group->renumbered);
    }
    return groups;
}

static json_t *compare_sides(hs_arena *arena, const hs_side *sides, const hs_runtime *runtime)
{
    comparison compare = {{arena}, runtime, .group_names.arena = arena, .entries = json_array()};
    const tally *methods = &compare.kinds[HS_METHOD], *classes = &compare.kinds[HS_CLASS];
    hs_differences differences = {0};
    /* A list of rules has no place for what a binary profile or a record knows of call sites. */
    compare.compares_caches =
        (sides[0].is_binary || !sides[0].file.path) == (sides[1].is_binary || !sides[1].file.path);
    for (hs_pairing pair = {&sides[0].profile, &sides[1].profile}; hs_pairing_next(&pair);)
        if (classify(pair.in_a, pair.in_b, compare.compares_caches) != CHANGE_COUNT)
            HS_PUSH(arena, &differences, (hs_difference){pair.in_a, pair.in_b});
    hs_pair_renumbered(&differences, arena, runtime);
    for (size_t i = 0; i < differences.count; i++)
        note(&compare, &differences.items[i]);
    bool is_equal = differences.count == 0;
    return json_pack("{si sb ss sb so so so s{so so} so so}", "schema", 1, "equal", is_equal,
                     "compared_by", runtime ? "name" : "index", "wildcards_as_text",
                     sides[0].has_open_wildcards || sides[1].has_open_wildcards, "apart_from",
                     describe_framing(arena, sides, is_equal), "methods",
                     describe_tally(json_object(), methods, CHANGE_COUNT), "classes",
                     describe_tally(json_object(), classes, FLAGS), "renumbered", "methods",
                     hs_json_count(methods->renumbered), "classes",
                     hs_json_count(classes->renumbered), "packages", describe_groups(&compare),
                     "entries", compare.entries);
}

static json_t *compare_indices(hs_arena *arena, hs_side *sides)
{
    for (size_t i = 0; i < 2; i++)
        sides[i].profile = hs_art_name_indices(arena, &sides[i].indexed);
    return compare_sides(arena, sides, NULL);
}

/* Of two binary profiles: whether each has an app, or one's app is that of both. */
static bool have_names(const hs_side *sides)
{
    const hs_build *build = &sides[!sides[0].build.apps.count].build;
    return (sides[0].build.apps.count && sides[1].build.apps.count) ||
           (hs_android_is_of_build(&sides[0].indexed, build) &&
            hs_android_is_of_build(&sides[1].indexed, build));
}

/* An --app has to fit both sides. A package on one side is only used if it does. */
static bool compare_metadata(json_t **out, hs_arena *arena, hs_side *sides, hs_error *error)
{
    const hs_build *build = &sides[!sides[0].build.apps.count].build;
    if (!hs_side_read_metadata(&sides[0], sides[1].name, error) ||
        !hs_side_read_metadata(&sides[1], sides[0].name, error))
        return false;
    bool has_names = build->apps.count && hs_side_name_metadata(&sides[0], build, error) &&
                     hs_side_name_metadata(&sides[1], build, error);
    if (!has_names && build->settings->apps.count)
        return false;
    *out = hs_json_own(arena, has_names ? compare_sides(arena, sides, &hs_android_runtime)
                                        : compare_indices(arena, sides));
    return true;
}

/* The other kinds of side hold what wildcards matched, which their text cannot be compared with. */
static bool read_sides(hs_arena *arena, hs_side *sides, hs_error *error)
{
    hs_stores stores = {arena};
    if (hs_side_is_bare_rules(&sides[0]) && hs_side_is_bare_rules(&sides[1]))
        return hs_side_read_bare_rules(&sides[0], error) &&
               hs_side_read_bare_rules(&sides[1], error);
    return hs_side_read(&sides[0], &stores, error) && hs_side_read(&sides[1], &stores, error);
}

static void tell_idle_counts(hs_arena *arena, const hs_settings *settings, const hs_side *sides)
{
    hs_recordings recordings = {0};
    for (size_t i = 0; i < 2; i++)
        if (sides[i].file.path)
            hs_recordings_add(&recordings, hs_reader_of(sides[i].file.bytes));
    hs_tell_idle_counts(arena, settings, recordings);
}

bool hs_diff(json_t **out, hs_arena *arena, const hs_settings *settings, const char *a,
             const char *b, hs_error *error)
{
    hs_side sides[2];
    if (!hs_side_open(&sides[0], arena, settings, a, error) ||
        !hs_side_open(&sides[1], arena, settings, b, error))
        return false;
    tell_idle_counts(arena, settings, sides);
    if (sides[0].is_metadata || sides[1].is_metadata)
        return compare_metadata(out, arena, sides, error);
    bool are_binary = sides[0].is_binary && sides[1].is_binary;
    if (are_binary && !have_names(sides)) {
        *out = hs_json_own(arena, compare_indices(arena, sides));
        return true;
    }
    /* An APK on one side lends its code to a binary profile or a wildcard on the other. */
    for (size_t i = 0; i < 2; i++)
        if (sides[i].file.path && !sides[i].build.apps.count && sides[!i].build.apps.count)
            sides[i].build = sides[!i].build;
    if (!read_sides(arena, sides, error))
        return false;

    const hs_runtime *first = sides[0].build.runtime, *second = sides[1].build.runtime;
    if (first && second && first != second)
        return hs_fail(error, HS_BAD_INPUT, "%s is for %s, and %s for %s", a, first->title, b,
                       second->title);
    *out = hs_json_own(arena, compare_sides(arena, sides, first ? first : second));
    return true;
}

#include "commands/check/collapse.h"

#include "base/path.h"
#include "commands/check/android/gradle.h"
#include "engine/build.h"

enum { LEAST_TO_COLLAPSE = 20 };

/* Where there is an app, only what it defines counts: one side may have been through a shrinker. */
static size_t count_hot(const hs_profile *profile)
{
    size_t count = 0;
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        count += (entry->flags & HS_HOT) && hs_entry_is_in_build(entry);
    }
    return count;
}

/* Only HEAD tells what each file had. Against a reference, the largest file answers for all. */
static uint64_t weigh_loss(const hs_checked_profile *checked, const hs_checked_part *part)
{
    (void)checked;
    size_t then = hs_profile_measure(&part->committed).hot_methods;
    return then - HS_MIN(then, hs_profile_measure(&part->profile).hot_methods);
}

/* `name` says what `before` is. Returns whether there is a drop. */
static bool report_drop(const hs_checked_profile *checked, const hs_checked_parts *parts,
                        const hs_profile *before, const char *name, hs_severity severity,
                        hs_weigh *weigh)
{
    hs_arena *arena = checked->findings->arena;
    hs_profile after = {arena};
    bool is_sure = true;
    for (size_t i = 0; i < parts->count; i++) {
        hs_profile_unite(&after, &parts->items[i].profile);
        is_sure = is_sure && !parts->items[i].has_wildcards;
    }
    uint32_t given = checked->build->settings->max_drop_percent;
    uint32_t limit = given == HS_NO_LIMIT ? HS_USUAL_DROP_PERCENT : given;
    size_t now = count_hot(&after), then = count_hot(before);
    if (parts->count == 0 || now * 100 >= then * (100 - limit) ||
        (given == HS_NO_LIMIT && then < LEAST_TO_COLLAPSE))
        return false;
    hs_findings_add(
        checked->findings, hs_checked_find_heaviest(checked, parts, weigh), 1,
        is_sure ? severity : HS_WARNING, "collapse",
        hs_format(arena, "%s has %s where %s has %s: a drop of %zu%%, and max-drop-percent is %u%s",
                  hs_checked_subject(checked, parts), hs_format_noun(arena, now, "hot method"),
                  name, hs_format_count(arena, then), (then - now) * 100 / then, limit,
                  is_sure ? "" : "; wildcards count only with --app"));
    return true;
}

static hs_checked_parts list_recordings(const hs_checker *check, const hs_checked_parts *parts)
{
    hs_checked_parts recordings = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (hs_check_file_is_fresh(check->arena, check->settings, &parts->items[i].file))
            HS_PUSH(check->arena, &recordings, parts->items[i]);
    return recordings;
}

static bool compare_with_head(const hs_checker *check, const hs_checked_parts *parts)
{
    hs_profile committed = {check->arena};
    for (size_t i = 0; i < parts->count; i++)
        hs_profile_unite(&committed, &parts->items[i].committed);
    hs_build_bind(&committed, check->checked.build);
    return report_drop(&check->checked, parts, &committed, "HEAD", HS_ERROR, weigh_loss);
}

void hs_check_against_head(const hs_checker *check)
{
    hs_checked_parts recordings = list_recordings(check, &check->checked.parts);
    if (!compare_with_head(check, &recordings))
        compare_with_head(check, &check->checked.parts);
}

static bool is_list_of(const hs_file *file, const hs_profile *profile, hs_build *build)
{
    const hs_writer *writer = &build->runtime->writers[0];
    hs_bytes list;
    hs_error ignored;
    return writer->write(&list, writer, profile, build, &ignored) &&
           hs_text_equal(list, file->bytes);
}

static bool has_bytes_of_record(const hs_file *file, const hs_reference *reference, hs_build *build)
{
    hs_profile current = hs_profile_without_absent(build->arena, &reference->bound);
    return !build->settings->reference &&
           (is_list_of(file, &reference->published, build) || is_list_of(file, &current, build));
}

/* An export can be among the recordings too. It has the very bytes of a record's list, and is not
 * the input that the record has its entries from. A --reference does not tell its inputs. */
static bool is_export(const hs_file *file, const hs_reference *reference, hs_build *build)
{
    for (size_t i = 0; i < reference->published.entries.count; i++) {
        hs_text input = hs_origin_fact(reference->published.entries.items[i].origin, HS_FACT_INPUT);
        if (hs_text_is(hs_text_after_last(input, '/'), hs_path_name(file->path)))
            return false;
    }
    return has_bytes_of_record(file, reference, build);
}

/* Where no `fresh` names the recordings, generated rules beside an export are taken for them. */
static hs_checked_parts list_generated(const hs_checked_parts *parts, const hs_reference *reference,
                                       hs_build *build)
{
    hs_checked_parts generated = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (hs_check_is_generated_path(parts->items[i].file.resolved))
            HS_PUSH(build->arena, &generated, parts->items[i]);
    for (size_t i = 0; generated.count && i < parts->count; i++)
        if (!hs_check_is_generated_path(parts->items[i].file.resolved) &&
            has_bytes_of_record(&parts->items[i].file.file, reference, build))
            return generated;
    return (hs_checked_parts){0};
}

static hs_checked_parts choose_parts(const hs_checker *check, const hs_checked_parts *parts,
                                     const hs_reference *reference, hs_build *build)
{
    hs_checked_parts fresh = list_recordings(check, parts), recordings = {0};
    for (size_t i = 0; i < fresh.count; i++)
        if (!is_export(&fresh.items[i].file.file, reference, build))
            HS_PUSH(check->arena, &recordings, fresh.items[i]);
    if (check->settings->fresh.count == 0)
        recordings = list_generated(parts, reference, build);
    return recordings.count ? recordings : *parts;
}

bool hs_check_against_reference(const hs_checker *check, hs_checked_profile *checked,
                                hs_error *error)
{
    const hs_checked_parts *parts = &checked->parts;
    hs_checked_parts others = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (!hs_check_file_is_at(check->arena, check->settings->reference, &parts->items[i].file))
            HS_PUSH(check->arena, &others, parts->items[i]);
    hs_check_reference reference = {0};
    hs_error failure = {0};
    bool is_asked_for = hs_checker_asks_to_compare(check);
    if (others.count &&
        !hs_check_find_reference(&reference, checked->build, check->stores, false, &failure)) {
        if (is_asked_for)
            *error = failure;
        else
            hs_warn("the hot methods are not compared with the reference: %s", failure.message);
        return !is_asked_for;
    }
    checked->reference = reference;
    if (reference.name) {
        hs_checked_parts chosen = choose_parts(check, &others, &reference.list, checked->build);
        report_drop(checked, &chosen, &reference.list.bound, reference.name,
                    is_asked_for ? HS_ERROR : HS_WARNING, hs_checked_weigh_entries);
    }
    return true;
}

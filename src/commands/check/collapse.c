#include "commands/check/collapse.h"

#include "engine/base_record.h"
#include "engine/reference.h"
#include "store/revision.h"

enum { USUAL_DROP_PERCENT = 50, LEAST_TO_COLLAPSE = 20 };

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

void hs_check_drop(const hs_checked_profile *checked, const hs_profile *after,
                   const hs_profile *before, const char *name, hs_severity severity)
{
    hs_arena *arena = checked->findings->arena;
    uint32_t given = checked->build->settings->max_drop_percent;
    uint32_t limit = given == HS_NO_LIMIT ? USUAL_DROP_PERCENT : given;
    size_t now = count_hot(after), then = count_hot(before);
    if (now * 100 >= then * (100 - limit) || (given == HS_NO_LIMIT && then < LEAST_TO_COLLAPSE))
        return;
    bool is_sure = checked->wildcards.count == 0;
    hs_findings_add(
        checked->findings, checked->path, 1, is_sure ? severity : HS_WARNING, "collapse",
        hs_format(
            arena,
            "the profile has %s where %s has %s: a drop of %zu%%, and max-drop-percent is %u%s",
            hs_format_noun(arena, now, "hot method"), name, hs_format_count(arena, then),
            (then - now) * 100 / then, limit, is_sure ? "" : "; wildcards count only with --app"));
}

/* *name stays NULL if there is no reference. */
static bool find_reference(hs_reference *out, const char **name, hs_build *build, hs_stores *stores,
                           hs_error *error)
{
    const hs_settings *settings = build->settings;
    hs_file file;
    hs_target target;
    hs_record *record;
    if (settings->reference) {
        *name = settings->reference;
        return hs_file_read(&file, build->arena, *name, error) &&
               hs_reference_of_file(out, build, &file, error);
    }
    /* A check needs no repository, and no first commit. */
    if (!hs_target_open(&target, stores, settings, error))
        return error->status != HS_IO && !settings->base && !settings->revision &&
               !settings->require_base;
    if (!hs_base_find(&record, &target, error))
        return false;
    if (record)
        *name = hs_format(build->arena, "the record of %s",
                          hs_revision_shorten(build->arena, record->revision));
    return hs_reference_of_record(out, build, record, error);
}

bool hs_check_against_reference(const hs_checked_profile *checked, const hs_profile *after,
                                hs_stores *stores, bool is_asked_for, hs_error *error)
{
    hs_reference reference;
    const char *name = NULL;
    hs_error failure = {0};
    if (find_reference(&reference, &name, checked->build, stores, &failure)) {
        if (name)
            hs_check_drop(checked, after, &reference.bound, name,
                          is_asked_for ? HS_ERROR : HS_WARNING);
        return true;
    }
    if (is_asked_for)
        *error = failure;
    else
        hs_warn("the hot methods are not compared with the reference: %s", failure.message);
    return !is_asked_for;
}

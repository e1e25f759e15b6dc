/* A profile that has far fewer hot methods than it had, as after a recording that ended early. */
#include "engine/check/subject.h"
#include "engine/place.h"
#include "engine/reference.h"

enum { USUAL_DROP_PERCENT = 50, LEAST_TO_COLLAPSE = 20 };

/* Where there is an app, only what it defines counts: one side may have been through a shrinker. */
static size_t count_hot(const hs_profile *profile)
{
    size_t count = 0;
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        count += (entry->flags & HS_HOT) &&
                 (entry->presence == HS_BOUND || entry->presence == HS_UNCHECKED);
    }
    return count;
}

void hs_check_drop(const hs_subject *subject, const hs_profile *after, const hs_profile *before,
                   const char *name, hs_severity severity)
{
    hs_arena *arena = subject->findings->arena;
    uint32_t given = subject->build->settings->check.max_drop_percent;
    uint32_t limit = given == HS_NO_LIMIT ? USUAL_DROP_PERCENT : given;
    size_t now = count_hot(after), then = count_hot(before);
    if (now * 100 >= then * (100 - limit) || (given == HS_NO_LIMIT && then < LEAST_TO_COLLAPSE))
        return;
    bool is_sure = subject->patterns.count == 0;
    hs_findings_add(
        subject->findings, subject->path, 1, is_sure ? severity : HS_WARNING, "collapse",
        hs_format(
            arena,
            "the profile has %s where %s has %s: a drop of %zu%%, and max-drop-percent is %u%s",
            hs_format_noun(arena, now, "hot method"), name, hs_format_count(arena, then),
            (then - now) * 100 / then, limit, is_sure ? "" : "; wildcards count only with --app"));
}

static bool check_against_file(const hs_subject *subject, const hs_profile *after, hs_error *error)
{
    hs_build *build = subject->build;
    const char *path = build->settings->reference;
    hs_file file;
    hs_reference reference;
    if (!hs_file_read(&file, build->arena, path, error) ||
        !hs_reference_of_file(&reference, build, &file, error))
        return false;
    hs_check_drop(subject, after, &reference.bound, path, HS_ERROR);
    return true;
}

bool hs_check_against_reference(const hs_subject *subject, const hs_profile *after, hs_error *error)
{
    hs_build *build = subject->build;
    const hs_settings *settings = build->settings;
    if (settings->reference)
        return check_against_file(subject, after, error);
    /* The files may be just a part of what a record holds, so only who asks for it is failed. */
    bool is_asked_for = settings->base || settings->revision || settings->require_base ||
                        settings->check.max_drop_percent != HS_NO_LIMIT;
    hs_place place;
    hs_record *record;
    hs_reference reference;
    if (!hs_place_open(&place, &(hs_places){build->arena}, settings, error))
        return !settings->base && !settings->revision && !settings->require_base;
    if (!hs_place_find_base(&record, &place, error) ||
        !hs_reference_of_record(&reference, build, record, error)) {
        if (!is_asked_for)
            hs_warn("the hot methods are not compared with a record: %s", error->message);
        return !is_asked_for;
    }
    if (record)
        hs_check_drop(subject, after, &reference.bound,
                      hs_format(build->arena, "the record of %s",
                                hs_revision_shorten(build->arena, record->revision)),
                      is_asked_for ? HS_ERROR : HS_WARNING);
    return true;
}

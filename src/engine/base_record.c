#include "engine/base_record.h"

#include "engine/revision.h"
#include "store/history.h"

/* A recorded commit may be gone from the repository, as after a squash: its id still names it. */
static bool find_named(const char **out, const hs_target *target, const hs_strings *recorded,
                       hs_error *error)
{
    const char *name = target->settings->base, *commit = name;
    hs_error ignored;
    if (strcmp(name, "latest") == 0)
        return hs_store_find_latest(out, target->store, target->settings->target, error);
    if (target->repository && !hs_repository_resolve(&commit, target->repository, name, &ignored))
        commit = name;
    size_t matches = 0;
    for (size_t i = 0; i < recorded->count; i++) {
        const char *revision = recorded->items[i];
        if (strcmp(revision, commit) == 0) {
            *out = revision;
            return true;
        }
        if (hs_revision_is_short_for(commit, revision) && matches++ == 0)
            *out = revision;
    }
    return matches == 1 ||
           hs_fail(error, HS_BAD_INPUT, "the target %s has no record of %s",
                   target->settings->target, name) ||
           hs_hint(error, "`hotset log --all` lists the records, and `hotset sync` fetches more");
}

static bool find_revisions(hs_strings *out, const hs_target *target, hs_error *error)
{
    const hs_settings *settings = target->settings;
    const char *found = NULL;
    hs_strings recorded;
    if (!hs_store_list_revisions(&recorded, target->store, settings->target, error))
        return false;
    if (settings->base) {
        if (!find_named(&found, target, &recorded, error))
            return false;
    } else if (!target->revision) {
        return true;
    } else if (target->repository) {
        if (recorded.count == 0 && !settings->require_base &&
            hs_repository_is_shallow(target->repository))
            hs_note("this shallow clone has no record of the target %s; if the project has some, "
                    "run `hotset sync`, and `git fetch --unshallow` to reach them",
                    settings->target);
        if (!hs_history_find_nearest(out, target->repository, target->revision, &recorded, error))
            return false;
    } else if (hs_strings_have(&recorded, target->revision)) {
        found = target->revision;
    }
    if (found)
        HS_PUSH(target->arena, out, found);
    if (out->count == 0 && recorded.count)
        hs_note("the target %s has %s, but none of %s or an ancestor; `--base latest` starts from "
                "the last one written",
                settings->target, hs_format_noun(target->arena, recorded.count, "record"),
                hs_revision_shorten(target->arena, target->revision));
    return true;
}

bool hs_base_find_all(hs_records *out, const hs_target *target, hs_error *error)
{
    const hs_settings *settings = target->settings;
    hs_strings revisions = {0};
    *out = (hs_records){0};
    if (target->store && !find_revisions(&revisions, target, error))
        return false;
    for (size_t i = 0; i < revisions.count; i++) {
        hs_record *record;
        if (!hs_store_read(&record, target->store, settings->target, revisions.items[i],
                           HS_RECORD_WHOLE, error))
            return false;
        if (record)
            HS_PUSH(target->arena, out, record);
    }
    if (out->count || !settings->require_base || settings->reference)
        return true;
    hs_error_set(error, HS_BAD_INPUT,
                 "the target %s has no record to start from, which "
                 "--require-base demands",
                 settings->target);
    return hs_hint(error, "a fresh clone has no store: fetch it with `hotset sync`");
}

bool hs_base_find(hs_record **out, const hs_target *target, hs_error *error)
{
    hs_records bases;
    if (!hs_base_find_all(&bases, target, error))
        return false;
    *out = bases.count ? bases.items[0] : NULL;
    for (size_t i = 1; i < bases.count; i++)
        if (!hs_record_unite(*out, bases.items[i], error))
            return false;
    return true;
}

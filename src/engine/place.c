#include "engine/place.h"

#include "base/path.h"
#include "store/history.h"

enum { SHORT_DIGITS = 7 };

const char *hs_revision_shorten(hs_arena *arena, const char *revision)
{
    return hs_repository_is_id(revision) ? hs_format(arena, "%.*s", SHORT_DIGITS, revision)
                                         : revision;
}

bool hs_revision_is_short_for(const char *name, const char *revision)
{
    return hs_repository_is_id(revision) && strlen(name) >= SHORT_DIGITS &&
           hs_text_starts(hs_text_of(revision), hs_text_of(name));
}

static int key_order(const void *a, const void *b)
{
    return strcmp(((const hs_open_store *)a)->key, ((const hs_open_store *)b)->key);
}

void hs_places_sort(hs_places *places)
{
    HS_SORT(&places->stores, key_order);
}

void hs_places_unlock(const hs_places *places)
{
    for (size_t i = 0; i < places->stores.count; i++)
        hs_store_unlock(places->stores.items[i].store);
}

static bool find_repository(hs_places *places, const hs_settings *settings, hs_error *error)
{
    if (!places->repository &&
        !hs_repository_find(&places->repository, places->arena, settings->folder, error))
        return false;
    return places->repository || strcmp(settings->folder, ".") == 0 ||
           hs_repository_find(&places->repository, places->arena, ".", error);
}

static bool open_once(hs_store **out, hs_places *places, const char *folder, hs_error *error)
{
    const char *key = folder ? hs_path_resolve(places->arena, folder) : "git";
    for (size_t i = 0; i < places->stores.count; i++) {
        *out = places->stores.items[i].store;
        if (strcmp(places->stores.items[i].key, key) == 0)
            return true;
    }
    if (!(folder ? hs_store_open_folder(out, places->arena, folder, error)
                 : hs_store_open_git(out, places->arena, places->repository, error)))
        return false;
    HS_PUSH(places->arena, &places->stores, (hs_open_store){key, *out});
    return true;
}

bool hs_place_open_store(hs_place *out, hs_places *places, const hs_settings *settings,
                         hs_error *error)
{
    const char *store = settings->store ? settings->store : settings->reference ? "none" : "git";
    bool is_git = strcmp(store, "git") == 0, is_none = strcmp(store, "none") == 0;
    *out = (hs_place){places->arena, settings, .revision = settings->revision};
    if (settings->reference && !is_none)
        return hs_fail(error, HS_USAGE, "--reference takes the place of --store: give only one");
    if (settings->base && is_none)
        return hs_fail(error, HS_USAGE, "--base names a record, and there is no store");
    if (is_none)
        return true;
    /* A folder and a revision are the way out for a repository that cannot be opened. */
    if (!find_repository(places, settings, error) && (is_git || !settings->revision))
        return false;
    if (is_git && !places->repository) {
        hs_error_set(error, HS_USAGE, "this is not in a git repository, where records are kept");
        return hs_hint(error, "keep them in a folder with `--store DIR --revision NAME`, or do "
                              "without them with `--store none` or `--reference FILE`");
    }
    out->repository = places->repository;
    return open_once(&out->store, places, is_git ? NULL : store, error);
}

static bool resolve_revision(hs_place *out, hs_error *error)
{
    const hs_settings *settings = out->settings;
    const char *given = settings->revision;
    if (!out->store)
        return true;
    if (out->repository) {
        if (hs_repository_resolve(&out->revision, out->repository, given ? given : "HEAD", error))
            return true;
        bool is_git = !settings->store || strcmp(settings->store, "git") == 0;
        if (is_git || !given || !hs_store_accepts_name(given) || error->status == HS_IO)
            return false;
        hs_note("%s is no commit here, so it is taken as a name, with no history", given);
        out->repository = NULL;
        out->revision = given;
    }
    if (!given)
        return hs_fail(error, HS_USAGE, "there is no git repository to take the revision from") ||
               hs_hint(error, "name it with --revision");
    return hs_store_accepts_name(given) ||
           hs_fail(error, HS_USAGE, "`%s` cannot name a revision", given) ||
           hs_hint(error, "start with a letter or digit, and go on with those, `.`, `_` and `-`");
}

bool hs_place_open(hs_place *out, hs_places *places, const hs_settings *settings, hs_error *error)
{
    return hs_place_open_store(out, places, settings, error) && resolve_revision(out, error);
}

bool hs_place_open_to_read(hs_place *out, hs_places *places, const hs_settings *settings,
                           hs_error *error)
{
    if (!hs_place_open_store(out, places, settings, error))
        return false;
    bool is_unborn = out->repository && hs_repository_is_unborn(out->repository);
    return (!settings->revision && (settings->base || is_unborn)) || resolve_revision(out, error);
}

/* A recorded commit may be gone from the repository, as after a squash: its id still names it. */
static bool find_named(const char **out, const hs_place *place, const hs_strings *recorded,
                       hs_error *error)
{
    const char *name = place->settings->base, *commit = name;
    hs_error ignored;
    if (strcmp(name, "latest") == 0)
        return hs_store_find_latest(out, place->store, place->settings->target, error);
    if (place->repository && !hs_repository_resolve(&commit, place->repository, name, &ignored))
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
                   place->settings->target, name) ||
           hs_hint(error, "`hotset log --all` lists the records, and `hotset sync` fetches more");
}

static bool find_revisions(hs_strings *out, const hs_place *place, hs_error *error)
{
    const hs_settings *settings = place->settings;
    const char *found = NULL;
    hs_strings recorded;
    if (!hs_store_list_revisions(&recorded, place->store, settings->target, error))
        return false;
    if (settings->base) {
        if (!find_named(&found, place, &recorded, error))
            return false;
    } else if (!place->revision) {
        return true;
    } else if (place->repository) {
        if (recorded.count == 0 && !settings->require_base &&
            hs_repository_is_shallow(place->repository))
            hs_note("this shallow clone has no record of the target %s; if the project has some, "
                    "run `hotset sync`, and `git fetch --unshallow` to reach them",
                    settings->target);
        if (!hs_history_find_nearest(out, place->repository, place->revision, &recorded, error))
            return false;
    } else if (hs_strings_have(&recorded, place->revision)) {
        found = place->revision;
    }
    if (found)
        HS_PUSH(place->arena, out, found);
    if (out->count == 0 && recorded.count)
        hs_note("the target %s has %s, but none of %s or an ancestor; `--base latest` starts from "
                "the last one written",
                settings->target, hs_format_noun(place->arena, recorded.count, "record"),
                hs_revision_shorten(place->arena, place->revision));
    return true;
}

bool hs_place_find_bases(hs_records *out, const hs_place *place, hs_error *error)
{
    const hs_settings *settings = place->settings;
    hs_strings revisions = {0};
    *out = (hs_records){0};
    if (place->store && !find_revisions(&revisions, place, error))
        return false;
    for (size_t i = 0; i < revisions.count; i++) {
        hs_record *record;
        if (!hs_store_read(&record, place->store, settings->target, revisions.items[i],
                           HS_RECORD_WHOLE, error))
            return false;
        if (record)
            HS_PUSH(place->arena, out, record);
    }
    if (out->count || !settings->require_base || settings->reference)
        return true;
    hs_error_set(error, HS_BAD_INPUT,
                 "the target %s has no record to start from, which "
                 "--require-base demands",
                 settings->target);
    return hs_hint(error, "a fresh clone has no store: fetch it with `hotset sync`");
}

bool hs_place_find_base(hs_record **out, const hs_place *place, hs_error *error)
{
    hs_records bases;
    if (!hs_place_find_bases(&bases, place, error))
        return false;
    *out = bases.count ? bases.items[0] : NULL;
    for (size_t i = 1; i < bases.count; i++)
        if (!hs_record_unite(*out, bases.items[i], error))
            return false;
    return true;
}

#include "engine/target.h"

#include "base/path.h"
#include "base/sort.h"

static int key_order(const void *a, const void *b)
{
    return strcmp(((const hs_open_store *)a)->key, ((const hs_open_store *)b)->key);
}

void hs_stores_sort(hs_stores *stores)
{
    HS_SORT(&stores->all, key_order);
}

void hs_stores_unlock(const hs_stores *stores)
{
    for (size_t i = 0; i < stores->all.count; i++)
        hs_store_unlock(stores->all.items[i].store);
}

static bool find_repository(hs_stores *stores, const hs_settings *settings, hs_error *error)
{
    if (!stores->repository &&
        !hs_repository_find(&stores->repository, stores->arena, settings->folder, error))
        return false;
    return stores->repository || strcmp(settings->folder, ".") == 0 ||
           hs_repository_find(&stores->repository, stores->arena, ".", error);
}

static bool open_once(hs_store **out, hs_stores *stores, const char *folder, hs_error *error)
{
    const char *key = folder ? hs_path_key(stores->arena, folder).data : "git";
    for (size_t i = 0; i < stores->all.count; i++) {
        *out = stores->all.items[i].store;
        if (strcmp(stores->all.items[i].key, key) == 0)
            return true;
    }
    if (!(folder ? hs_store_open_folder(out, stores->arena, folder, error)
                 : hs_store_open_git(out, stores->arena, stores->repository, error)))
        return false;
    HS_PUSH(stores->arena, &stores->all, (hs_open_store){key, *out});
    return true;
}

bool hs_target_open_store(hs_target *out, hs_stores *stores, const hs_settings *settings,
                          hs_error *error)
{
    const char *store = settings->store ? settings->store : settings->reference ? "none" : "git";
    bool is_git = strcmp(store, "git") == 0, is_none = strcmp(store, "none") == 0;
    *out = (hs_target){stores->arena, settings, .revision = settings->revision};
    if (settings->reference && !is_none)
        return hs_fail(error, HS_USAGE, "--reference takes the place of --store: give only one");
    if (settings->base && is_none)
        return hs_fail(error, HS_USAGE, "--base names a record, and there is no store");
    if (is_none)
        return true;
    /* A folder and a revision are the way out for a repository that cannot be opened. */
    if (!find_repository(stores, settings, error) && (is_git || !settings->revision))
        return false;
    if (is_git && !stores->repository) {
        hs_error_set(error, HS_USAGE, "this is not in a git repository, where records are kept");
        return hs_hint(error, "keep them in a folder with `--store DIR --revision NAME`, or do "
                              "without them with `--store none` or `--reference FILE`");
    }
    out->repository = stores->repository;
    return open_once(&out->store, stores, is_git ? NULL : store, error);
}

static bool resolve_revision(hs_target *out, hs_error *error)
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

bool hs_target_open(hs_target *out, hs_stores *stores, const hs_settings *settings, hs_error *error)
{
    return hs_target_open_store(out, stores, settings, error) && resolve_revision(out, error);
}

bool hs_target_open_to_read(hs_target *out, hs_stores *stores, const hs_settings *settings,
                            hs_error *error)
{
    if (!hs_target_open_store(out, stores, settings, error))
        return false;
    bool is_unborn = out->repository && hs_repository_is_unborn(out->repository);
    return (!settings->revision && (settings->base || is_unborn)) || resolve_revision(out, error);
}

bool hs_stores_open(hs_stores *stores, const hs_settings_list *targets, hs_error *error)
{
    for (size_t i = 0; i < targets->count; i++) {
        hs_settings settings = targets->items[i];
        hs_target target;
        /* With a revision, a folder store does without a repository that cannot be opened. */
        settings.revision = "";
        settings.base = NULL;
        if (!hs_target_open_store(&target, stores, &settings, error))
            return false;
    }
    return stores->all.count || hs_fail(error, HS_USAGE, "no target has a store");
}

#include "commands/sync.h"

#include "base/file.h"
#include "base/path.h"
#include "engine/target.h"
#include "store/remote.h"
#include "store/remote_name.h"

static bool is_repository(hs_arena *arena, const char *folder)
{
    return hs_file_kind_of(hs_path_join(arena, folder, ".git")) != HS_FILE_MISSING ||
           hs_file_kind_of(hs_path_join(arena, folder, "HEAD")) == HS_FILE_REGULAR;
}

static bool sync_folders(hs_exchange *out, const hs_stores *stores, const char *folder, bool sends,
                         hs_error *error)
{
    hs_arena *arena = stores->arena;
    const hs_open_store *ours = &stores->all.items[0];
    if (stores->all.count > 1)
        return hs_fail(error, HS_USAGE, "the targets have several folder stores") ||
               hs_hint(error, "choose one with --store");
    hs_file_kind kind = HS_FILE_MISSING;
    if (folder && !hs_file_find(&kind, folder, error))
        return false;
    if (kind != HS_FILE_FOLDER || is_repository(arena, folder))
        return hs_fail(error, HS_USAGE, "a folder store syncs only with another folder store") ||
               hs_hint(error, "name that folder, which must exist; git remotes need --store git");
    int order = strcmp(ours->key, hs_path_key(arena, folder).data);
    if (order == 0)
        return hs_fail(error, HS_USAGE, "%s is the store itself", folder);
    hs_store *theirs;
    if (!hs_store_open_folder(&theirs, arena, folder, error))
        return false;
    /* Every process locks in the same order, so none waits for another for ever. */
    bool (*lock_theirs)(hs_store *, hs_error *) = sends ? hs_store_lock : hs_store_hold_still;
    bool done = (order < 0 || lock_theirs(theirs, error)) && hs_store_lock(ours->store, error) &&
                lock_theirs(theirs, error) &&
                hs_store_exchange(out, ours->store, theirs, sends, NULL, error);
    hs_store_unlock(theirs);
    hs_store_unlock(ours->store);
    return done;
}

static json_t *describe(const hs_intake *intake)
{
    return json_pack("{so so so}", "added", hs_json_count(intake->added), "changed",
                     hs_json_count(intake->changed), "removed", hs_json_count(intake->removed));
}

bool hs_sync(json_t **out, hs_arena *arena, const hs_settings_list *targets, const char *remote,
             bool sends, hs_error *error)
{
    hs_stores stores = {arena};
    hs_exchange exchange = {0};
    hs_store *git = NULL;
    if (remote && (remote[0] == '-' || !remote[0]))
        return hs_fail(error, HS_USAGE, "`%s` cannot name a remote", remote);
    if (!hs_stores_open(&stores, targets, error))
        return false;
    for (size_t i = 0; i < stores.all.count; i++)
        if (strcmp(stores.all.items[i].key, "git") == 0)
            git = stores.all.items[i].store;
    if (git && stores.all.count > 1)
        hs_note("only the git store is synced; a folder store takes `sync --store DIR OTHER`");
    if (git && !remote)
        remote = "origin";
    if (!(git ? hs_remote_sync(&exchange, git, remote, sends, error)
              : sync_folders(&exchange, &stores, remote, sends, error)))
        return false;
    *out = hs_json_own(arena,
                       json_pack("{si so so so}", "schema", 1, "remote",
                                 hs_json_string(hs_remote_show(arena, remote)), "here",
                                 describe(&exchange.ours), "there", describe(&exchange.theirs)));
    return true;
}

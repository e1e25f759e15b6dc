#include "store/store.h"

#include "base/sort.h"
#include "store/latest.h"
#include "store/lineage.h"
#include "store/tree.h"

static bool hold(hs_store *store, bool (*take)(hs_store *, hs_error *), hs_error *error)
{
    store->is_locked = store->is_locked || take(store, error);
    if (!store->is_locked)
        store->backend->unlock(store);
    return store->is_locked;
}

bool hs_store_lock(hs_store *store, hs_error *error)
{
    return hold(store, store->backend->lock, error);
}

bool hs_store_hold_still(hs_store *store, hs_error *error)
{
    return hold(store, store->backend->start_reading, error);
}

bool hs_store_is_untidy(const hs_store *store)
{
    return store->is_untidy;
}

void hs_store_unlock(hs_store *store)
{
    if (store->is_locked)
        store->backend->unlock(store);
    store->is_locked = false;
}

static bool start_reading(hs_store *store, hs_error *error)
{
    return store->is_locked || store->backend->start_reading(store, error);
}

/* Returns false if a writer changed the tree during the read, which must then be repeated. */
static bool stop_reading(hs_store *store)
{
    if (store->is_locked)
        return true;
    store->backend->unlock(store);
    return !store->backend->was_disturbed || !store->backend->was_disturbed(store);
}

/* Sets `done` to the result of the call `reading`, and repeats the call until it has seen one
 * consistent state of the tree. */
#define READ(done, store, error, reading)                                                          \
    do                                                                                             \
        (done) = start_reading(store, error) && (reading);                                         \
    while (!stop_reading(store))

bool hs_store_list_revisions(hs_strings *out, hs_store *store, const char *target, hs_error *error)
{
    bool done;
    READ(done, store, error, hs_store_load_revisions(out, store, target, error));
    return done;
}

bool hs_store_list_targets(hs_strings *out, hs_store *store, hs_error *error)
{
    hs_strings names;
    *out = (hs_strings){0};
    bool done;
    READ(done, store, error, store->backend->list(&names, store, store->arena, "", error));
    if (!done)
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (hs_store_accepts_name(names.items[i]))
            HS_PUSH(store->arena, out, names.items[i]);
    HS_SORT(out, hs_strings_order);
    return true;
}

bool hs_store_read(hs_record **out, hs_store *store, const char *target, const char *revision,
                   hs_record_depth depth, hs_error *error)
{
    return hs_store_read_into(out, store->arena, store, target, revision, depth, error);
}

bool hs_store_read_into(hs_record **out, hs_arena *arena, hs_store *store, const char *target,
                        const char *revision, hs_record_depth depth, hs_error *error)
{
    bool done;
    READ(done, store, error,
         hs_store_load(out, store, arena, hs_format(arena, "%s", target),
                       hs_format(arena, "%s", revision), depth, error));
    return done;
}

bool hs_store_read_lineage(hs_lineage *out, hs_store *store, const char *target, hs_error *error)
{
    bool done;
    *out = hs_lineage_new(store->arena);
    READ(done, store, error, hs_lineage_load(out, store, target, error));
    return done;
}

bool hs_store_list_latest(hs_strings *out, hs_store *store, const char *target, size_t most,
                          hs_error *error)
{
    bool done;
    READ(done, store, error, hs_store_load_latest(out, store, target, error));
    if (done)
        out->count = HS_MIN(out->count, most);
    return done;
}

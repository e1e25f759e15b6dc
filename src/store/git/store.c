#include "store/git/store.h"

#include "base/path.h"
#include "store/git/write.h"

/* A commit never changes, so readers need no lock. */
static bool start_reading(hs_store *store, hs_error *error)
{
    (void)store;
    (void)error;
    return true;
}

static void unlock(hs_store *store)
{
    hs_lock_release(&((hs_git_store *)store)->lock);
}

static bool lock(hs_store *store, hs_error *error)
{
    hs_git_store *self = (hs_git_store *)store;
    return hs_lock_for_writing(&self->lock, self->lock_path, error) &&
           hs_git_store_refresh(self, error);
}

static void expect(hs_store *store, hs_bytes content)
{
    hs_git_expect_blob(store->arena, ((hs_git_store *)store)->repository, content);
}

static void close_store(void *store)
{
    hs_git_store_set_tip(store, NULL);
    unlock(store);
}

hs_git_store *hs_git_store_new(hs_arena *arena, hs_repository *repository, const char *ref,
                               const char *lock_name)
{
    static const hs_backend backend = {start_reading,
                                       NULL,
                                       lock,
                                       unlock,
                                       hs_git_store_list,
                                       hs_git_store_read,
                                       hs_git_store_stamp,
                                       hs_git_store_apply,
                                       expect};
    hs_git_store *self = HS_NEW(arena, hs_git_store, 1);
    self->store =
        (hs_store){&backend, arena, ref, hs_path_join(arena, repository->common, "hotset-"),
                   .can_lose_files = true};
    self->repository = repository;
    self->lock_path = hs_path_join(arena, repository->common, lock_name);
    hs_arena_defer(arena, close_store, self);
    return self;
}

bool hs_store_open_git(hs_store **out, hs_arena *arena, hs_repository *repository, hs_error *error)
{
    hs_git_store *self = hs_git_store_new(arena, repository, HS_STORE_REF, "hotset-writer");
    *out = &self->store;
    return hs_git_store_refresh(self, error);
}

#include "store/remote.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "store/git/command.h"
#include "store/git/mend.h"
#include "store/git/store.h"
#include "store/git/write.h"
#include "store/history/fetch.h"
#include "store/remote_name.h"
#include "store/shallow.h"

/* The remote's store while a sync works on it. */
#define FETCHED_REF "refs/hotset/fetched"

/* A remote also refuses while another push holds its ref, so the first refusals are not final. */
enum { MOST_REFUSALS = 3 };

typedef struct sync_job {
    hs_keeper keeper;
    bool wants_roots;
    hs_roots *roots; /* NULL until a pruned record is about to go */
    hs_arena *arena;
    hs_git_store *ours, *fetched;
    const char *remote;
    const char *seen;  /* the remote's commit at the last fetch; empty if it has no store */
    hs_git_result git; /* the last run */
} sync_job;

/* Runs `git WORDS -- REMOTE REFSPEC`. */
static bool run_git(sync_job *job, hs_git_command command, const char *refspec, hs_error *error)
{
    command.operands = (hs_strings){(const char *[]){"--", job->remote, refspec}, 3};
    return hs_git_run(&job->git, job->ours->repository, &command, error) ||
           hs_hint(error, "sync needs the git program on PATH");
}

static bool fail_with(const sync_job *job, const hs_git_result *git, const char *verb,
                      hs_error *error)
{
    return hs_git_fail_with(git, verb, hs_remote_show(job->arena, job->remote), error);
}

static bool forget_fetched(const sync_job *job, hs_error *error)
{
    return hs_git_delete_ref(job->ours->repository, FETCHED_REF, error);
}

/* Git does not sync loose objects unless told to, and our store will point to them. The empty
 * refmap keeps the remote's own refspecs from moving our store as well. */
static bool run_fetch(sync_job *job, bool is_afresh, hs_error *error)
{
    hs_git_command command = {"-c core.fsync=loose-object fetch --quiet --no-tags --no-filter "
                              "--no-prune --refmap= --no-write-fetch-head "
                              "--no-recurse-submodules --no-auto-gc"};
    /* Git must then believe neither our refs nor its graph of commits about what is here. */
    if (is_afresh) {
        command.words = hs_format(job->arena, "%s --refetch", command.words);
        HS_PUSH(job->arena, &command.settings, "core.commitGraph=false");
        HS_PUSH(job->arena, &command.variables, "GIT_REF_PARANOIA=0");
    }
    return run_git(job, command, "+" HS_STORE_REF ":" FETCHED_REF, error);
}

static bool fetch_once(sync_job *job, bool is_afresh, hs_error *error)
{
    enum { NO_SUCH_REF = 2 };
    if (!run_fetch(job, is_afresh, error))
        return false;
    bool is_missing = false;
    /* Only ls-remote has an exit code for a remote with no store. If it finds one, another
     * pipeline has just made the first push. */
    if (job->git.status != 0) {
        if (!run_git(job, (hs_git_command){"ls-remote --exit-code"}, HS_STORE_REF, error))
            return false;
        is_missing = job->git.status == NO_SUCH_REF;
        if (job->git.status == 0 && !run_fetch(job, is_afresh, error))
            return false;
    }
    if (job->git.status != 0 && !is_missing) {
        fail_with(job, &job->git, "fetch the store from", error);
        return hs_hint(error, "name a remote or URL that `git fetch` can reach");
    }
    if (is_missing && !forget_fetched(job, error))
        return false;
    hs_git_notice_objects(job->ours->repository);
    if (!hs_git_store_refresh(job->fetched, error))
        return false;
    job->seen = job->fetched->tip ? job->fetched->tip : "";
    return true;
}

/* A partial clone that has the remote's commit fetches nothing, even if it lacks the files. */
static bool fetch(sync_job *job, hs_error *error)
{
    return fetch_once(job, false, error) &&
           (!job->ours->repository->is_partial || hs_git_store_is_whole(job->fetched) ||
            fetch_once(job, true, error));
}

static bool fetch_and_mend(sync_job *job, hs_error *error)
{
    if (hs_git_store_is_whole(job->ours))
        return fetch(job, error);
    return fetch_once(job, true, error) && hs_git_store_mend(job->ours, job->fetched, error);
}

/* Once both have the same tree, our ref moves to the remote's commit, so that later fetches are
 * small. */
static bool share_history(sync_job *job, hs_error *error)
{
    const char *ours, *theirs;
    bool is_outdated;
    if (!hs_git_store_find_id(&ours, job->ours, HS_TEXT(""), HS_GIT_TREE, error) ||
        !hs_git_store_find_id(&theirs, job->fetched, HS_TEXT(""), HS_GIT_TREE, error))
        return false;
    return !ours || !theirs || strcmp(ours, theirs) != 0 ||
           strcmp(job->ours->tip, job->fetched->tip) == 0 ||
           hs_git_store_move(&is_outdated, job->ours, job->fetched->tip, error);
}

static bool find_needs(hs_need *out, hs_keeper *keeper, const hs_strings *recorded, hs_error *error)
{
    sync_job *job = (sync_job *)keeper;
    job->wants_roots = !job->roots;
    return job->roots && hs_needs_find_nearest(out, job->roots, recorded, error);
}

static bool exchange_locked(hs_exchange *out, sync_job *job, bool sends, hs_error *error)
{
    hs_store *ours = &job->ours->store;
    bool done = hs_store_lock(ours, error) &&
                hs_store_exchange(out, ours, &job->fetched->store, sends, &job->keeper, error) &&
                share_history(job, error);
    hs_store_unlock(ours);
    return done;
}

/* Asking the remote for its refs happens between two tries, so that no update waits for it. */
static bool exchange(hs_exchange *out, sync_job *job, bool sends, hs_error *error)
{
    return exchange_locked(out, job, sends, error) ||
           (job->wants_roots &&
            hs_roots_for_sync(&job->roots, job->ours->repository, job->remote, error) &&
            exchange_locked(out, job, sends, error));
}

/* Leaves its outcome in job->git. The lease makes the push a compare-and-swap, even after a prune
 * has started a new history. Hooks are skipped: they are meant for code, and one that calls sync
 * would recurse for ever. */
static bool push(sync_job *job, const char *commit, hs_error *error)
{
    const char *words = hs_format(job->arena,
                                  "push --quiet --porcelain --no-verify --no-follow-tags "
                                  "--recurse-submodules=no --force-with-lease=" HS_STORE_REF ":%s",
                                  job->seen);
    hs_git_command command = {words};
    /* Git pushes no single ref to a mirror's remote. And after a push it moves the ref that the
     * remote's refspecs name, which could be our store with a newer record in it. */
    if (!hs_path_root_size(job->remote) && !strpbrk(job->remote, ":=\n")) {
        HS_PUSH(job->arena, &command.settings,
                hs_format(job->arena, "remote.%s.mirror=false", job->remote));
        HS_PUSH(job->arena, &command.settings,
                hs_format(job->arena, "remote.%s.fetch=^" HS_STORE_REF, job->remote));
    }
    return run_git(job, command, hs_format(job->arena, "%s:" HS_STORE_REF, commit), error);
}

static bool run_rounds(hs_exchange *out, sync_job *job, bool sends, hs_error *error)
{
    unsigned refusals = 0;
    if (!fetch_and_mend(job, error))
        return false;
    hs_shallow_fetch_commits(job->ours->repository, job->remote);
    for (unsigned round = 1; round <= HS_STORE_ATTEMPTS; round++) {
        /* A remote that allows no forced push can still take the removals. */
        job->fetched->keeps_history = refusals > 0;
        if (!exchange(out, job, sends, error))
            return false;
        const char *commit = job->fetched->tip, *before = job->seen;
        if (!sends || !commit || strcmp(commit, before) == 0)
            return true;
        if (!push(job, commit, error))
            return false;
        hs_git_result pushed = job->git;
        if (pushed.status == 0)
            return true;
        /* The delay comes from the commit id, so competing pushers wait for different times. */
        uint64_t delay = 0;
        hs_text_number(&delay, (hs_text){commit, 2}, 16);
        hs_process_sleep((unsigned)delay * HS_MIN(round, 8) / 2);
        if (!fetch(job, error))
            return false;
        bool was_rejected = hs_text_contains(pushed.output, HS_TEXT("rejected]"));
        if (strcmp(job->seen, before) == 0 && (!was_rejected || ++refusals == MOST_REFUSALS)) {
            fail_with(job, &pushed, "push the store to", error);
            return hs_hint(error, "it takes the right to write " HS_STORE_REF
                                  " there; with --no-push, sync only fetches");
        }
    }
    hs_error_set(error, HS_IO, "another push to %s came first %d times",
                 hs_remote_show(job->arena, job->remote), HS_STORE_ATTEMPTS);
    return hs_hint(error, "run the command again");
}

bool hs_remote_sync(hs_exchange *out, hs_store *store, const char *remote, bool sends,
                    hs_error *error)
{
    sync_job job = {{find_needs},          false,           NULL, store->arena,
                    (hs_git_store *)store, .remote = remote};
    /* It has a lock of its own, so that no update waits for the network. */
    job.fetched = hs_git_store_new(job.arena, job.ours->repository, FETCHED_REF, HS_FETCH_LOCK);
    if (!hs_store_lock(&job.fetched->store, error))
        return false;
    /* Only a sync writes that ref. We hold the sync lock, so the ref or a git lock on it was
     * left by a sync that was killed. */
    const char *stale = hs_path_join(job.arena, job.ours->repository->common, FETCHED_REF ".lock");
    bool done = hs_file_remove(job.arena, stale, error) &&
                (!job.fetched->tip || forget_fetched(&job, error)) &&
                run_rounds(out, &job, sends, error);
    forget_fetched(&job, &(hs_error){0});
    if (done)
        hs_shallow_fetch_files(store, job.ours->repository, remote);
    hs_fetch_tidy(job.ours->repository);
    hs_store_unlock(&job.fetched->store);
    return done;
}

#include "store/remote.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "store/git.h"
#include "store/git_write.h"

/* The remote's store while a sync works on it. */
#define FETCHED_REF "refs/hotset/fetched"

/* A remote also refuses while another push holds its ref, so the first refusals are not final. */
enum { MOST_REFUSALS = 3 };

typedef struct sync_job {
    hs_arena *arena;
    hs_git_store *ours, *fetched;
    const char *remote;
    const char *seen; /* the remote's commit at the last fetch; empty if it has no store */
    hs_finished git;  /* the last run */
} sync_job;

const char *hs_remote_show(hs_arena *arena, const char *remote)
{
    const char *scheme_end = strstr(remote, "://");
    if (!scheme_end)
        return remote;
    const char *start = scheme_end + strlen("://");
    hs_text authority = {start, strcspn(start, "/")};
    size_t at = hs_text_find_last(authority, '@');
    if (at == authority.size)
        return remote;
    return hs_format(arena, "%.*s%s", (int)(start - remote), remote, start + at + 1);
}

/* Runs `git WORDS -- REMOTE REFSPEC`. */
static bool run_git(sync_job *job, const char *words, const char *refspec, hs_error *error)
{
    hs_strings arguments = {0};
    HS_PUSH(job->arena, &arguments, "git");
    HS_PUSH(job->arena, &arguments, "-C");
    HS_PUSH(job->arena, &arguments,
            hs_process_variable("GIT_DIR") ? "." : job->ours->repository->folder);
    for (hs_text rest = hs_text_of(words); rest.size;)
        HS_PUSH(job->arena, &arguments, hs_text_copy(job->arena, hs_text_cut(&rest, ' ')).data);
    const char *const last[] = {"--", job->remote, refspec, NULL};
    for (size_t i = 0; i < HS_COUNT(last); i++)
        HS_PUSH(job->arena, &arguments, last[i]);
    return hs_process_run(&job->git, job->arena, arguments.items, error) ||
           hs_hint(error, "sync needs the git program on PATH");
}

static bool fail_with_output(const sync_job *job, const char *verb, hs_text output, hs_error *error)
{
    hs_buffer said = {.arena = job->arena};
    while (output.size) {
        for (hs_text line = hs_text_cut(&output, '\n'); line.size;) {
            hs_text part = hs_text_trim(hs_text_cut(&line, '\t'));
            hs_buffer_format(&said, " %.*s", HS_SHOW(part));
        }
    }
    hs_error_set(error, HS_IO, "cannot %s %s", verb, hs_remote_show(job->arena, job->remote));
    hs_error_set_detail(error, "git says:%.*s", HS_SHOW(hs_buffer_view(&said)));
    return false;
}

static bool forget_fetched(const sync_job *job)
{
    int code = git_reference_remove(job->ours->repository->git, FETCHED_REF);
    return code == 0 || code == GIT_ENOTFOUND;
}

/* Git does not sync loose objects unless told to, and our store will point to them. The empty
 * refmap keeps the remote's own refspecs from moving our store as well. */
static bool run_fetch(sync_job *job, hs_error *error)
{
    return run_git(job,
                   "-c core.fsync=loose-object fetch --quiet --no-tags --no-filter --no-prune "
                   "--refmap= --no-write-fetch-head --no-recurse-submodules --no-auto-gc",
                   "+" HS_STORE_REF ":" FETCHED_REF, error);
}

static bool fetch(sync_job *job, hs_error *error)
{
    enum { NO_SUCH_REF = 2 };
    if (!run_fetch(job, error))
        return false;
    bool is_missing = false;
    /* Only ls-remote has an exit code for a remote with no store. If it finds one, another
     * pipeline has just made the first push. */
    if (job->git.status != 0) {
        if (!run_git(job, "ls-remote --exit-code", HS_STORE_REF, error))
            return false;
        is_missing = job->git.status == NO_SUCH_REF;
        if (job->git.status == 0 && !run_fetch(job, error))
            return false;
    }
    if (job->git.status != 0 && !is_missing) {
        fail_with_output(job, "fetch the store from", job->git.output, error);
        return hs_hint(error, "name a remote or URL that `git fetch` can reach");
    }
    if (is_missing && !forget_fetched(job))
        return hs_git_fail(error, "remove", FETCHED_REF);
    if (!hs_git_store_refresh(job->fetched, error))
        return false;
    const git_commit *tip = job->fetched->tip;
    job->seen = tip ? hs_git_spell_id(job->arena, git_commit_id(tip)) : "";
    return true;
}

/* Once both have the same tree, our ref moves to the remote's commit, so that later fetches are
 * small. */
static bool share_history(sync_job *job, hs_error *error)
{
    const git_commit *ours = job->ours->tip, *theirs = job->fetched->tip;
    bool is_outdated;
    return !ours || !theirs || git_oid_equal(git_commit_id(ours), git_commit_id(theirs)) ||
           !git_oid_equal(git_commit_tree_id(ours), git_commit_tree_id(theirs)) ||
           hs_git_store_move(&is_outdated, job->ours, git_commit_id(theirs), error);
}

static bool exchange(hs_exchange *out, sync_job *job, bool sends, hs_error *error)
{
    hs_store *ours = &job->ours->store;
    bool done = hs_store_lock(ours, error) &&
                hs_store_exchange(out, ours, &job->fetched->store, sends, error) &&
                share_history(job, error);
    hs_store_unlock(ours);
    return done;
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
    return run_git(job, words, hs_format(job->arena, "%s:" HS_STORE_REF, commit), error);
}

static bool run_rounds(hs_exchange *out, sync_job *job, bool sends, hs_error *error)
{
    unsigned refusals = 0;
    if (!fetch(job, error))
        return false;
    for (unsigned round = 1; round <= HS_STORE_ATTEMPTS; round++) {
        /* A remote that allows no forced push can still take the removals. */
        job->fetched->keeps_history = refusals > 0;
        if (!exchange(out, job, sends, error))
            return false;
        const git_oid *tip = job->fetched->tip ? git_commit_id(job->fetched->tip) : NULL;
        const char *commit = tip ? hs_git_spell_id(job->arena, tip) : "", *before = job->seen;
        if (!sends || !tip || strcmp(commit, before) == 0)
            return true;
        if (!push(job, commit, error))
            return false;
        hs_finished pushed = job->git;
        if (pushed.status == 0)
            return true;
        /* The delay comes from the commit id, so competing pushers wait for different times. */
        hs_process_sleep(tip->id[0] * HS_MIN(round, 8) / 2U);
        if (!fetch(job, error))
            return false;
        bool was_rejected = hs_text_contains(pushed.output, HS_TEXT("rejected]"));
        if (strcmp(job->seen, before) == 0 && (!was_rejected || ++refusals == MOST_REFUSALS)) {
            fail_with_output(job, "push the store to", pushed.output, error);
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
    sync_job job = {store->arena, (hs_git_store *)store, .remote = remote};
    /* It has a lock of its own, so that no update waits for the network. */
    job.fetched = hs_git_store_new(job.arena, job.ours->repository, FETCHED_REF, "hotset-sync");
    if (!hs_store_lock(&job.fetched->store, error))
        return false;
    /* Only a sync writes that ref. We hold the sync lock, so a git lock on the ref was left by a
     * sync that was killed. */
    const char *stale = hs_path_join(job.arena, job.ours->repository->common, FETCHED_REF ".lock");
    bool done = hs_file_remove(job.arena, stale, error) && run_rounds(out, &job, sends, error);
    forget_fetched(&job);
    hs_store_unlock(&job.fetched->store);
    return done;
}

/* A folder's states are the trees that it has been in the store's commits, the latest first. Each
 * folder is taken from its latest state that is still here. */
#include "store/git/mend.h"

#include "store/git/command.h"
#include "store/git/open.h"
#include "store/git/write.h"
#include "store/store.h"

enum { RECORD_DEPTH = 3 }; /* TARGET/ab/cdef */

typedef struct mender {
    hs_arena *arena;
    hs_repository *repository;
    hs_git_store *remote;
} mender;

bool hs_git_store_is_whole(const hs_git_store *self)
{
    hs_git_command command = {"-c core.commitGraph=false rev-list --objects --quiet",
                              .operands = {(const char *[]){self->tip, "--"}, 2},
                              .variables = {(const char *[]){"GIT_ALLOW_PROTOCOL=none"}, 1}};
    hs_git_result git;
    return !self->tip ||
           (hs_git_run(&git, self->repository, &command, &(hs_error){0}) && git.status == 0);
}

/* out->data is NULL if it is missing. */
static bool read_object(hs_bytes *out, hs_arena *arena, const mender *job, const char *id,
                        hs_git_type type, hs_error *error)
{
    hs_git_object object;
    if (!hs_git_read(&object, arena, job->repository, id, HS_GIT_MAX_COMMIT_BYTES, error))
        return false;
    *out = object.bytes;
    return object.type == HS_GIT_MISSING || (object.type == type && out->data) ||
           hs_fail(error, HS_IO, "%s is not a %s of the store", id, hs_git_type_name(type));
}

static bool next_entry(hs_git_entry *out, hs_bytes *tree, const mender *job)
{
    return hs_git_entry_next(out, tree, job->repository->id_digits);
}

static bool has_file(bool *out, const mender *job, const hs_git_entry *file, hs_error *error)
{
    hs_git_object object;
    if (!hs_git_read(&object, job->arena, job->repository, hs_git_spell_id(job->arena, file->id), 0,
                     error))
        return false;
    *out = object.type != HS_GIT_MISSING;
    return true;
}

/* A record has only files. */
static bool check_record(bool *is_whole, const mender *job, const char *id, hs_error *error)
{
    hs_bytes rest;
    if (!read_object(&rest, job->arena, job, id, HS_GIT_TREE, error))
        return false;
    *is_whole = rest.data != NULL;
    for (hs_git_entry file; *is_whole && next_entry(&file, &rest, job);)
        if (!has_file(is_whole, job, &file, error))
            return false;
    return true;
}

static void warn_of_record(const mender *job, const char *path, bool has_earlier)
{
    const char *theirs = NULL;
    hs_text name = hs_text_of(path);
    hs_git_store_find_id(&theirs, job->remote, name, HS_GIT_TREE, &(hs_error){0});
    hs_text target = hs_text_cut(&name, '/'), group = hs_text_cut(&name, '/');
    if (hs_text_is(group, "named"))
        group = HS_TEXT("");
    hs_warn("the record of %.*s at %.*s%.*s %s", HS_SHOW(target), HS_SHOW(group), HS_SHOW(name),
            has_earlier || theirs
                ? "came back only in an earlier state; repeat the updates made there since"
                : "is lost: the remote does not have it");
}

static bool salvage_record(const char **out, const mender *job, const hs_strings *states,
                           const char *path, hs_error *error)
{
    *out = NULL;
    for (size_t i = 0; !*out && i < states->count; i++) {
        bool is_whole;
        if (!check_record(&is_whole, job, states->items[i], error))
            return false;
        if (is_whole)
            *out = states->items[i];
    }
    if (*out != states->items[0])
        warn_of_record(job, path, *out != NULL);
    return true;
}

typedef struct folder {
    hs_bytes tree; /* its latest state that is here; data is NULL if none is */
    hs_names names;
    HS_LIST(hs_strings) states; /* of each entry of `tree`, by the number of its name */
} folder;

static void add_states(folder *out, const mender *job, hs_bytes tree)
{
    bool is_latest = !out->tree.data;
    if (is_latest)
        out->tree = tree = hs_text_copy(job->arena, tree);
    for (hs_git_entry entry; next_entry(&entry, &tree, job);) {
        if (is_latest && hs_names_add(&out->names, entry.name) == out->states.count)
            HS_PUSH(job->arena, &out->states, (hs_strings){0});
        uint32_t number = hs_names_find(&out->names, entry.name);
        if (number >= out->states.count || entry.mode != HS_GIT_MODE_FOLDER)
            continue;
        /* Ids stay binary until they are known to differ, as most do not. */
        hs_strings *states = &out->states.items[number];
        if (!states->count ||
            memcmp(states->items[states->count - 1], entry.id.data, entry.id.size) != 0)
            HS_PUSH(job->arena, states, hs_text_copy(job->arena, entry.id).data);
    }
}

static bool read_folder(folder *out, const mender *job, const hs_strings *states, const char *path,
                        hs_error *error)
{
    bool done = true;
    for (size_t i = 0; done && i < states->count; i++) {
        hs_arena *scratch = hs_arena_new();
        hs_bytes tree;
        done = read_object(&tree, scratch, job, states->items[i], HS_GIT_TREE, error);
        if (done && tree.data)
            add_states(out, job, tree);
        else if (done && i == 0)
            hs_warn("the folder " HS_STORE_REF ":%s is gone, so there is no telling which records "
                    "it had; those written there since the last sync may be lost",
                    path);
        hs_arena_free(scratch);
    }
    for (size_t name = 0; name < out->states.count; name++)
        for (size_t i = 0; i < out->states.items[name].count; i++) {
            const char **id = &out->states.items[name].items[i];
            *id = hs_git_spell_id(job->arena, (hs_bytes){*id, job->repository->id_digits / 2});
        }
    return done;
}

/* *out is NULL if nothing is left. A missing file that is no part of a record is just left out. */
static bool salvage(const char **out, const mender *job, const hs_strings *states, const char *path,
                    unsigned depth, hs_error *error)
{
    if (depth == RECORD_DEPTH)
        return salvage_record(out, job, states, path, error);
    folder found = {.names.arena = job->arena};
    HS_RESERVE(job->arena, &found.states, 1);
    hs_git_entries kept = {0};
    if (!read_folder(&found, job, states, path, error))
        return false;
    hs_bytes rest = found.tree;
    for (hs_git_entry entry; next_entry(&entry, &rest, job);) {
        bool is_here = true;
        if (entry.mode == HS_GIT_MODE_FOLDER) {
            const char *id, *inner = hs_format(job->arena, "%s%s%.*s", path, depth ? "/" : "",
                                               HS_SHOW(entry.name));
            if (!salvage(&id, job, &found.states.items[hs_names_find(&found.names, entry.name)],
                         inner, depth + 1, error))
                return false;
            is_here = id != NULL;
            entry.id = hs_git_pack_id(job->arena, id ? id : "");
        } else if (!has_file(&is_here, job, &entry, error)) {
            return false;
        }
        if (is_here)
            HS_PUSH(job->arena, &kept, entry);
    }
    *out = NULL;
    if (rest.size)
        return hs_fail(error, HS_IO, "the folder %s is damaged", path);
    return (depth && !kept.count) || hs_git_write(out, job->arena, job->repository, HS_GIT_TREE,
                                                  hs_git_encode_tree(job->arena, &kept), error);
}

/* The states of the root, as far back as the commits are here. */
static bool list_roots(hs_strings *out, const mender *job, const char *tip, hs_error *error)
{
    hs_names seen = {job->arena};
    for (const char *id = tip; id && hs_names_add(&seen, hs_text_of(id)) == out->count;) {
        hs_bytes lines;
        if (!read_object(&lines, job->arena, job, id, HS_GIT_COMMIT, error))
            return false;
        if (!lines.data)
            break;
        hs_text tree = hs_text_cut(&lines, '\n'), parent = hs_text_cut(&lines, '\n');
        if (!hs_text_skip(&tree, HS_TEXT("tree ")))
            return hs_fail(error, HS_IO, "the commit %s is damaged", id);
        HS_PUSH(job->arena, out, hs_text_copy(job->arena, tree).data);
        id = hs_text_skip(&parent, HS_TEXT("parent ")) ? hs_text_copy(job->arena, parent).data
                                                       : NULL;
    }
    if (!out->count)
        hs_warn("the store's last commit %s is gone, so there is no telling which records it had; "
                "those written here since the last sync are lost",
                tip);
    return true;
}

static bool start_anew(bool *is_outdated, hs_git_store *self, hs_git_store *remote, hs_error *error)
{
    mender job = {self->store.arena, hs_git_open_plainly(self->repository), remote};
    hs_strings roots = {0};
    const char *tree;
    if (!list_roots(&roots, &job, self->tip, error) || !salvage(&tree, &job, &roots, "", 0, error))
        return hs_fail_in(error, "cannot mend %s", self->store.name) ||
               hs_hint(error, "remove the files that `git fsck` calls corrupt, and sync again");
    if (!hs_git_store_commit(is_outdated, self, &(hs_git_batch){job.arena, self->repository}, tree,
                             NULL, "Mend", error))
        return false;
    /* If the ref has a reflog, that would still lead `git gc` to the missing objects. */
    hs_git_command forget = {"reflog expire --expire=all " HS_STORE_REF};
    return hs_git_run(&(hs_git_result){0}, self->repository, &forget, error);
}

bool hs_git_store_mend(hs_git_store *self, hs_git_store *remote, hs_error *error)
{
    /* Nearly every record has an empty list, and that needs no remote to come back. */
    const char *empty;
    bool is_outdated = true;
    bool done =
        hs_store_lock(&self->store, error) &&
        hs_git_write(&empty, self->store.arena, self->repository, HS_GIT_BLOB, HS_TEXT(""), error);
    for (unsigned attempt = 0; done && is_outdated && !hs_git_store_is_whole(self); attempt++)
        done = attempt < HS_STORE_ATTEMPTS ? start_anew(&is_outdated, self, remote, error)
                                           : hs_store_fail_busy(&self->store, error);
    hs_store_unlock(&self->store);
    if (done)
        hs_note("%s lacked objects, and is mended", self->store.name);
    return done;
}

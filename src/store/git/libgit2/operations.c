#include <git2/sys/repository.h>

#include "base/file.h"
#include "base/path.h"
#include "store/git/libgit2/libgit2.h"
#include "store/git/libgit2/loose.h"

static git_repository *git_of(const hs_repository *repository)
{
    return repository->way->libgit2->git;
}

/* Adds the history folder to what reads see, once it is there. */
static int notice_history(hs_repository *repository)
{
    hs_libgit2 *handles = repository->way->libgit2;
    const char *history = repository->way->history;
    if (!history || handles->own_objects)
        return 0;
    if (git_odb_open(&handles->own_objects, repository->objects) != 0 ||
        hs_libgit2_add_loose_reader(handles->own_objects, repository->arena, repository->objects) !=
            0 ||
        hs_libgit2_add_loose_reader(handles->objects, repository->arena, history) != 0)
        return GIT_ERROR;
    return git_odb_add_disk_alternate(handles->objects, history);
}

void hs_libgit2_close_history(hs_repository *repository)
{
    hs_libgit2 *handles = repository->way->libgit2;
    if (!handles || !handles->own_objects)
        return;
    git_repository_set_odb(handles->git, handles->own_objects);
    git_odb_free(handles->objects);
    handles->objects = handles->own_objects;
    handles->own_objects = NULL;
}

static bool read_object(hs_git_object *out, hs_arena *arena, hs_repository *repository,
                        const char *id, size_t most_bytes, hs_error *error)
{
    git_odb *objects = repository->way->libgit2->objects;
    git_odb_object *object = NULL;
    git_object_t type;
    git_oid binary;
    size_t size;
    *out = (hs_git_object){0};
    if (git_oid_fromstr(&binary, id) != 0 || notice_history(repository) != 0)
        return hs_libgit2_fail(error, "read the object", id);
    int code = git_odb_read_header(&size, &type, objects, &binary);
    if (code == GIT_ENOTFOUND)
        return true;
    hs_bytes content;
    if (code == 0 && type == GIT_OBJECT_BLOB && size <= most_bytes &&
        hs_libgit2_read_loose(&content, arena, repository->objects, id) && content.size == size) {
        *out = (hs_git_object){HS_GIT_BLOB, size, content};
        return true;
    }
    /* After a bad header, our reader of loose objects gives the better message. */
    if (code != 0 || size <= most_bytes)
        code = git_odb_read(&object, objects, &binary);
    if (code != 0)
        return hs_libgit2_fail(error, "read the object", id);
    if (object) {
        size = git_odb_object_size(object);
        type = git_odb_object_type(object);
    }
    *out = (hs_git_object){hs_git_type_named(hs_text_of(git_object_type2string(type))), size};
    if (object && size <= most_bytes)
        out->bytes = hs_text_copy(arena, (hs_bytes){git_odb_object_data(object), size});
    git_odb_object_free(object);
    return out->type != HS_GIT_MISSING ||
           hs_fail(error, HS_IO, "cannot read the object %s: it is of no known type", id);
}

/* Writing an object that exists renews its timestamp, so `git gc` keeps it. */
static bool write_object(const char **out, hs_arena *arena, hs_repository *repository,
                         hs_git_type type, hs_bytes content, hs_error *error)
{
    git_oid id;
    if (git_odb_write(&id, hs_libgit2_own_objects(repository->way->libgit2),
                      content.size ? content.data : "", content.size,
                      git_object_string2type(hs_git_type_name(type))) != 0)
        return hs_libgit2_fail(error, "write to", repository->objects);
    *out = hs_libgit2_spell_id(arena, &id);
    return true;
}

static bool is_damage(int code)
{
    const git_error *last = git_error_last();
    return code == GIT_ERROR && last && last->klass != GIT_ERROR_INVALID &&
           last->klass != GIT_ERROR_REGEX;
}

static bool resolve(const char **out, hs_repository *repository, const char *revision,
                    hs_error *error)
{
    git_object *named = NULL;
    int code = notice_history(repository);
    if (code == 0)
        code = git_revparse_single(&named, git_of(repository), revision);
    if (code != 0)
        return is_damage(code) ? hs_libgit2_fail(error, "read", revision)
                               : hs_fail(error, HS_BAD_INPUT, "%s", hs_libgit2_cause());
    *out = hs_libgit2_spell_id(repository->arena, git_object_id(named));
    git_object_free(named);
    return true;
}

static bool read_ref(const char **out, hs_repository *repository, const char *name, hs_error *error)
{
    git_oid id;
    int code = git_reference_name_to_id(&id, git_of(repository), name);
    *out = code == 0 ? hs_libgit2_spell_id(repository->arena, &id) : NULL;
    return code == 0 || code == GIT_ENOTFOUND || code == GIT_EINVALIDSPEC ||
           hs_libgit2_fail(error, "read", name);
}

static bool swap_ref(bool *is_outdated, hs_repository *repository, const char *name,
                     const char *expected, const char *id, hs_error *error)
{
    git_oid from = {0}, to;
    git_reference *moved = NULL;
    int code = expected ? git_oid_fromstr(&from, expected) : 0;
    if (code == 0 && (code = git_oid_fromstr(&to, id)) == 0)
        code = git_reference_create_matching(&moved, git_of(repository), name, &to, 1, &from, NULL);
    git_reference_free(moved);
    *is_outdated = code == GIT_EMODIFIED;
    return code == 0 || *is_outdated || hs_libgit2_fail(error, "write", name);
}

static bool delete_ref(hs_repository *repository, const char *name, hs_error *error)
{
    int code = git_reference_remove(git_of(repository), name);
    return code == 0 || code == GIT_ENOTFOUND || hs_libgit2_fail(error, "remove", name);
}

static bool list_refs(hs_git_refs *out, hs_repository *repository, const hs_strings *patterns,
                      hs_error *error)
{
    git_strarray names = {0};
    bool done = git_reference_list(&names, git_of(repository)) == 0 ||
                hs_libgit2_fail(error, "list", "the refs");
    *out = (hs_git_refs){0};
    for (size_t i = 0; done && i < names.count; i++) {
        const char *name = names.strings[i], *id = NULL;
        done = !hs_git_ref_matches(name, patterns) || read_ref(&id, repository, name, error);
        if (id)
            HS_PUSH(repository->arena, out,
                    (hs_git_ref){hs_format(repository->arena, "%s", name), id});
    }
    git_strarray_dispose(&names);
    return done;
}

static void add_detached_head(hs_git_refs *out, hs_repository *repository, const char *git_folder)
{
    hs_arena *arena = repository->arena;
    hs_file head;
    if (!hs_file_read(&head, arena, hs_path_join(arena, git_folder, "HEAD"), &(hs_error){0}))
        return;
    hs_text id = hs_text_cut(&head.bytes, '\n');
    if (hs_git_is_id(repository, id))
        HS_PUSH(arena, out, (hs_git_ref){"HEAD", hs_text_copy(arena, id).data});
}

static bool list_detached_heads(hs_git_refs *out, hs_repository *repository, hs_error *error)
{
    const char *linked = hs_path_join(repository->arena, repository->common, "worktrees");
    hs_strings names = {0};
    *out = (hs_git_refs){0};
    if (hs_file_kind_of(linked) == HS_FILE_FOLDER &&
        !hs_folder_list(&names, repository->arena, linked, error))
        return false;
    add_detached_head(out, repository, repository->common);
    for (size_t i = 0; i < names.count; i++)
        add_detached_head(out, repository, hs_path_join(repository->arena, linked, names.items[i]));
    return true;
}

static bool list_moves(hs_git_moves *out, hs_repository *repository, size_t most, hs_error *error)
{
    hs_arena *arena = repository->arena;
    git_reflog *log = NULL;
    *out = (hs_git_moves){0};
    /* Reading a reflog that is not there would create it. */
    if (hs_file_kind_of(hs_path_join(arena, git_repository_path(git_of(repository)),
                                     "logs/HEAD")) != HS_FILE_REGULAR)
        return true;
    if (git_reflog_read(&log, git_of(repository), "HEAD") != 0)
        return hs_libgit2_fail(error, "read", "the reflog of HEAD");
    for (size_t i = 0; i < git_reflog_entrycount(log) && out->count < most; i++) {
        const git_reflog_entry *entry = git_reflog_entry_byindex(log, i);
        const char *message = git_reflog_entry_message(entry);
        const git_oid *id = git_reflog_entry_id_new(entry);
        if (!git_oid_is_zero(id))
            HS_PUSH(arena, out,
                    (hs_git_move){hs_libgit2_spell_id(arena, id),
                                  hs_format(arena, "%s", message ? message : "")});
    }
    git_reflog_free(log);
    return true;
}

static bool find_branch(const char **out, hs_repository *repository, hs_error *error)
{
    git_reference *head;
    if (git_reference_lookup(&head, git_of(repository), "HEAD") != 0)
        return hs_libgit2_fail(error, "read", "HEAD");
    const char *branch = git_reference_symbolic_target(head);
    *out = branch ? hs_format(repository->arena, "%s", branch) : NULL;
    git_reference_free(head);
    return true;
}

const hs_git_operations hs_libgit2_operations = {
    .read = read_object,
    .write = write_object,
    .resolve = resolve,
    .read_ref = read_ref,
    .swap_ref = swap_ref,
    .delete_ref = delete_ref,
    .list_refs = list_refs,
    .list_detached_heads = list_detached_heads,
    .list_moves = list_moves,
    .find_branch = find_branch,
};

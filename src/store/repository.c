#include "store/repository.h"

#include "store/git/open.h"
#include "store/history/remote_refs.h"

bool hs_repository_is_id(const char *name)
{
    size_t size = strspn(name, "0123456789abcdef");
    return name[size] == '\0' && (size == HS_GIT_SHA1_DIGITS || size == HS_GIT_SHA256_DIGITS);
}

bool hs_repository_find(hs_repository **out, hs_arena *arena, const char *folder, hs_error *error)
{
    hs_repository *repository = HS_NEW(arena, hs_repository, 1);
    *repository = (hs_repository){.arena = arena, .folder = folder};
    bool is_found, done = hs_git_open(&is_found, repository, error);
    *out = done && is_found ? repository : NULL;
    return done;
}

bool hs_repository_is_unborn(hs_repository *repository)
{
    const char *branch, *commit;
    hs_error ignored;
    return hs_git_find_branch(&branch, repository, &ignored) && branch &&
           hs_git_read_ref(&commit, repository, branch, &ignored) && !commit;
}

bool hs_repository_is_shallow(const hs_repository *repository)
{
    return repository->is_shallow;
}

/* `error` has the cause. */
static bool fail_to_resolve(hs_repository *repository, const char *revision, hs_error *error)
{
    if (error->status == HS_IO)
        return hs_hint(error, "see `git fsck`");
    const char *cause = hs_format(repository->arena, "%s", error->message);
    hs_error_set(error, HS_BAD_INPUT, "\"%s\" names no commit of this repository", revision);
    hs_error_set_detail(error, "%s", cause);
    if (strcmp(revision, "HEAD") == 0 && hs_repository_is_unborn(repository)) {
        hs_error_set(error, HS_BAD_INPUT, "HEAD names no commit: this branch has none yet");
        return hs_hint(error, "make the first commit, or run with --store none");
    }
    if (repository->is_shallow)
        return hs_hint(error, "this is a shallow clone: run `git fetch --unshallow --tags`");
    return hs_hint(error, "check the name, or fetch it");
}

bool hs_repository_resolve(const char **out, hs_repository *repository, const char *revision,
                           hs_error *error)
{
    const char *id;
    hs_git_type type;
    if (!hs_git_resolve(&id, repository, revision, error) ||
        !hs_git_peel(&id, &type, repository, id, error))
        return fail_to_resolve(repository, revision, error);
    if (type != HS_GIT_COMMIT) {
        hs_error_set(error, HS_BAD_INPUT, "the object %s is %s%s", id,
                     type == HS_GIT_MISSING ? "" : "a ", hs_git_type_name(type));
        return fail_to_resolve(repository, revision, error);
    }
    /* Only reading all of it shows that it is not cut off. */
    hs_arena *scratch = hs_arena_new();
    hs_git_object commit;
    bool done = hs_git_read(&commit, scratch, repository, id, HS_GIT_MAX_COMMIT_BYTES, error) &&
                (hs_text_starts(commit.bytes, HS_TEXT("tree ")) ||
                 hs_fail(error, HS_IO, "cannot read the commit %s: it is damaged", id) ||
                 hs_hint(error, "see `git fsck`"));
    hs_arena_free(scratch);
    if (done)
        *out = id;
    return done;
}

const char *hs_repository_subject(hs_repository *repository, const char *commit)
{
    hs_arena *scratch = hs_arena_new();
    hs_git_object found;
    hs_text rest = {0};
    if (hs_git_read(&found, scratch, repository, commit, HS_GIT_MAX_COMMIT_BYTES, &(hs_error){0}) &&
        found.type == HS_GIT_COMMIT)
        rest = hs_text_from(found.bytes, hs_text_search(found.bytes, HS_TEXT("\n\n")));
    while (hs_text_skip(&rest, HS_TEXT("\n")))
        continue;
    hs_text line = hs_text_cut(&rest, '\n');
    const char *subject = hs_text_copy(repository->arena, hs_text_cut(&line, '\r')).data;
    hs_arena_free(scratch);
    return subject;
}

const char *hs_repository_find_tag(hs_repository *repository, const char *commit)
{
    const char *folder = "refs/tags/";
    hs_git_refs tags = {0};
    hs_git_list_refs(&tags, repository, &(hs_strings){&folder, 1}, &(hs_error){0});
    for (size_t i = 0; i < tags.count; i++)
        if (strcmp(tags.items[i].commit, commit) == 0)
            return tags.items[i].name + strlen(folder);
    hs_text listing = hs_remote_refs_read(repository);
    for (hs_remote_ref ref; hs_remote_refs_next(&ref, &listing);)
        if (hs_text_is(ref.commit, commit) && hs_text_skip(&ref.name, hs_text_of(folder)))
            return hs_text_copy(repository->arena, ref.name).data;
    return NULL;
}

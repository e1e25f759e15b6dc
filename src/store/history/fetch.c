#include "store/history/fetch.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "base/outputs.h"
#include "base/path.h"
#include "store/git/command.h"
#include "store/history/remote_refs.h"
#include "store/history/trunk.h"
#include "store/remote_name.h"

/* A filter needs a remote with a name, so a URL gets this one. */
#define UNNAMED_REMOTE "hotset-history"
#define FETCH                                                                                      \
    "fetch --quiet --no-tags --no-prune --refmap= --no-write-fetch-head --no-recurse-submodules "  \
    "--no-auto-gc"

enum { MOST_PACK_FILES = 200 };

static const char *folder_of(hs_repository *repository)
{
    return hs_path_join(repository->arena, repository->objects, HS_GIT_HISTORY_FOLDER);
}

static bool run(hs_git_result *out, hs_repository *repository, const hs_git_command *command,
                const char *remote, hs_error *error)
{
    return hs_git_run(out, repository, command, error) &&
           (out->status == 0 || hs_git_fail_with(out, "fetch the history from",
                                                 hs_remote_show(repository->arena, remote), error));
}

/* `arguments` come after the remote. */
static bool ask(hs_text *out, hs_repository *repository, const char *words, const char *remote,
                const hs_strings *arguments, hs_error *error)
{
    hs_git_command command = {words};
    hs_git_result result;
    HS_PUSH(repository->arena, &command.operands, remote);
    for (size_t i = 0; i < arguments->count; i++)
        HS_PUSH(repository->arena, &command.operands, arguments->items[i]);
    if (!run(&result, repository, &command, remote, error))
        return false;
    *out = result.output;
    return true;
}

/* Git takes a colon before any slash for a host's, but not that of a Windows drive. */
static bool is_local(hs_text url)
{
    size_t colon = hs_text_find(url, ':');
    return hs_text_starts(url, HS_TEXT("file://")) || colon >= hs_text_find(url, '/') || colon == 1;
}

/* Other users of a shared repository must be able to use what is written here. */
static bool write_shared(hs_arena *arena, const char *path, hs_text content, hs_error *error)
{
    bool done = hs_output_write(path, content, error);
    hs_file_share(arena, path);
    return done;
}

static bool make_folder(hs_repository *repository, hs_error *error)
{
    hs_arena *arena = repository->arena;
    const char *top = folder_of(repository);
    const char *folders[] = {top, hs_path_join(arena, top, "pack"),
                             hs_path_join(arena, top, "info")};
    for (size_t i = 0; i < HS_COUNT(folders); i++) {
        if (!hs_folder_create(NULL, arena, folders[i], error))
            return false;
        hs_file_share(arena, folders[i]);
    }
    return write_shared(arena, hs_path_join(arena, top, "info/alternates"), HS_TEXT("..\n"), error);
}

/* Settings that make the remote a promisor for this one command keep git from writing them to the
 * clone's configuration. */
static bool fetch(hs_repository *repository, const char *remote, const char *filter,
                  const hs_names *ids, hs_error *error)
{
    hs_arena *arena = repository->arena;
    hs_buffer input = {arena};
    hs_git_result result;
    hs_text url;
    if (ids->texts.count == 0)
        return true;
    if (!ask(&url, repository, "ls-remote --get-url --", remote, &(hs_strings){0}, error) ||
        !make_folder(repository, error))
        return false;
    url = hs_text_cut(&url, '\n');
    const char *name = hs_text_is(url, remote) ? UNNAMED_REMOTE : remote;
    for (size_t i = 0; i < ids->texts.count; i++)
        hs_buffer_line(&input, ids->texts.items[i]);
    const char *settings[] = {
        "protocol.version=2", /* which lets any object be asked for */
        "fetch.writeCommitGraph=false",
        hs_format(arena, "remote." UNNAMED_REMOTE ".url=%s", remote),
        hs_format(arena, "remote.%s.promisor=true", name),
        hs_format(arena, "remote.%s.partialCloneFilter=%s", name, filter),
        /* Having a commit would tell the remote that we have its trees and files. */
        hs_format(arena, "fetch.negotiationAlgorithm=%s", filter[0] == 't' ? "skipping" : "noop")};
    const char *variables[] = {hs_format(arena, "GIT_OBJECT_DIRECTORY=%s", folder_of(repository))};
    hs_git_command command = {FETCH " --stdin",
                              {settings, HS_COUNT(settings)},
                              .variables = {variables, HS_COUNT(variables)},
                              .input = hs_buffer_view(&input)};
    HS_PUSH(arena, &command.operands, hs_format(arena, "--filter=%s", filter));
    /* For a repository on this machine we start the server ourselves. By default it has no filter.
     */
    if (is_local(url))
        HS_PUSH(arena, &command.operands,
                "--upload-pack=git -c uploadpack.allowFilter=true upload-pack");
    HS_PUSH(arena, &command.operands, "--");
    HS_PUSH(arena, &command.operands, name);
    bool done = run(&result, repository, &command, remote, error);
    if (done && hs_text_contains(result.messages, HS_TEXT("filtering not recognized")))
        hs_note("%s sent the history with its files; it leaves them out if uploadpack.allowFilter "
                "is set there",
                hs_remote_show(arena, remote));
    hs_graph_forget(repository);
    return done;
}

/* An old server sends an annotated tag's commit only as a part of the tag. */
static bool read_tips(hs_git_refs *out, hs_names *absent, hs_graph *graph, hs_text listing,
                      bool takes_tags, hs_error *error)
{
    for (hs_remote_ref ref; hs_remote_refs_next(&ref, &listing);) {
        hs_commit *commit = hs_graph_commit(graph, ref.commit);
        if (!commit || !hs_git_is_id(graph->repository, ref.id) ||
            (!takes_tags && hs_text_starts(ref.name, HS_TEXT("refs/tags/"))))
            continue;
        if (!hs_graph_read(graph, commit, error))
            return false;
        if (commit->is_absent)
            hs_names_add(absent, ref.id);
        HS_PUSH(graph->arena, out,
                (hs_git_ref){hs_text_copy(graph->arena, ref.name).data, commit->id});
    }
    return true;
}

static bool list_beyond_edge(hs_names *absent, hs_graph *graph, hs_error *error)
{
    const char *path = hs_path_join(graph->arena, graph->repository->common, "shallow");
    hs_file file;
    hs_lines lines;
    if (!hs_file_read(&file, graph->arena, path, error) || !hs_lines_open(&lines, &file, error))
        return false;
    for (hs_text id; hs_lines_next(&id, &lines);) {
        hs_commit *edge;
        if (!hs_graph_find(&edge, graph, hs_text_copy(graph->arena, id).data, error))
            return false;
        for (size_t i = 0; edge && i < edge->parents.count; i++) {
            hs_commit *parent = edge->parents.items[i];
            if (!hs_graph_read(graph, parent, error))
                return false;
            if (parent->is_absent)
                hs_names_add(absent, hs_text_of(parent->id));
        }
    }
    return true;
}

/* A server that speaks only git's first protocol sends nothing but what its refs lead to. */
static bool unshallow(hs_repository *repository, const char *remote, const hs_git_refs *trunks,
                      hs_error *error)
{
    hs_strings ids = {0};
    hs_text output;
    for (size_t i = 0; i < trunks->count; i++)
        HS_PUSH(repository->arena, &ids, trunks->items[i].commit);
    if (!ask(&output, repository, FETCH " --unshallow --", remote, &ids, error))
        return false;
    hs_note("%s cannot send commits alone, so this clone now has the whole history; git's "
            "protocol 2 and uploadpack.allowFilter there would spare that",
            hs_remote_show(repository->arena, remote));
    hs_graph_forget(repository);
    return true;
}

/* Each fetch adds a pack, and a runner may keep its clone for years. */
static void start_anew_if_cluttered(hs_repository *repository)
{
    hs_arena *arena = repository->arena;
    hs_strings files;
    hs_error ignored;
    if (hs_folder_list(&files, arena, hs_path_join(arena, folder_of(repository), "pack"),
                       &ignored) &&
        files.count > MOST_PACK_FILES) {
        hs_git_remove_history(repository);
        hs_graph_forget(repository);
    }
}

bool hs_fetch_ancestors(hs_repository *repository, const char *remote, hs_error *error)
{
    start_anew_if_cluttered(repository);
    hs_graph *graph = hs_graph_of(repository);
    hs_strings names = hs_trunk_names(graph->arena);
    hs_names absent = {graph->arena};
    hs_git_refs trunks = {0};
    hs_text listing;
    HS_PUSH(graph->arena, &names, "refs/tags/*");
    return (!repository->is_shallow || list_beyond_edge(&absent, graph, error)) &&
           ask(&listing, repository, "ls-remote --", remote, &names, error) &&
           read_tips(&trunks, &absent, graph, listing, false, error) &&
           (fetch(repository, remote, "tree:0", &absent, error) ||
            (repository->is_shallow && strstr(error->detail, "unadvertised") && trunks.count &&
             unshallow(repository, remote, &trunks, error))) &&
           make_folder(repository, error) &&
           write_shared(graph->arena, hs_remote_refs_path(repository), listing, error);
}

bool hs_fetch_wanted(hs_repository *repository, const char *remote, hs_error *error)
{
    return fetch(repository, remote, "blob:none", &hs_graph_of(repository)->wanted, error);
}

bool hs_fetch_tips(hs_git_refs *out, hs_repository *repository, const char *remote, hs_error *error)
{
    hs_graph *graph = hs_graph_of(repository);
    hs_names absent = {graph->arena};
    hs_text listing;
    return ask(&listing, repository, "ls-remote --heads --tags --", remote, &(hs_strings){0},
               error) &&
           read_tips(out, &absent, graph, listing, true, error) &&
           fetch(repository, remote, "tree:0", &absent, error);
}

bool hs_fetch_is_needed(hs_repository *repository)
{
    const char *branch;
    return repository->is_shallow || repository->is_partial ||
           (hs_git_find_branch(&branch, repository, &(hs_error){0}) && !hs_trunk_is_named(branch));
}

void hs_fetch_tidy(hs_repository *repository)
{
    hs_arena *scratch = hs_arena_new();
    const char *folder = hs_path_join(scratch, repository->objects, HS_GIT_HISTORY_FOLDER);
    if (hs_file_kind_of(folder) != HS_FILE_MISSING && !hs_fetch_is_needed(repository))
        hs_git_remove_history(repository);
    hs_arena_free(scratch);
}

const char *hs_fetch_usual_remote(hs_repository *repository)
{
    hs_git_result result;
    const char *found = NULL;
    if (!hs_git_run(&result, repository, &(hs_git_command){"remote"}, &(hs_error){0}))
        return NULL;
    while (result.status == 0 && result.output.size) {
        hs_text name = hs_text_cut(&result.output, '\n');
        if (!found || hs_text_is(name, "origin"))
            found = hs_text_copy(repository->arena, name).data;
    }
    return found;
}

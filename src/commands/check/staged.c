#include "commands/check/staged.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/process.h"

static bool ask_git(hs_text *out, hs_arena *arena, const char *const *arguments, hs_text input,
                    hs_error *error)
{
    hs_finished git;
    if (!hs_process_filter(&git, arena, arguments, input, error))
        return hs_hint(error, "--staged needs the git program on PATH");
    *out = git.output;
    return git.status == 0 ||
           hs_fail(error, HS_IO, "cannot read what is staged: `git %s` ended with %d", arguments[1],
                   git.status) ||
           hs_hint(error, "--staged works inside a git work tree");
}

static bool is_regular(hs_text mode)
{
    return hs_text_starts(mode, HS_TEXT("100"));
}

/* Each record is `MODE ID STAGE\tPATH\0`. */
static bool list_files(hs_staged *out, hs_error *error)
{
    hs_text rest;
    if (!ask_git(&rest, out->arena,
                 (const char *[]){"git", "ls-files", "--stage", "-z", "--", ":/", NULL},
                 HS_TEXT(""), error))
        return false;
    while (hs_text_has(rest, '\0')) {
        hs_text record = hs_text_cut(&rest, '\0');
        hs_text mode = hs_text_cut(&record, ' '), id = hs_text_cut(&record, ' ');
        if (!hs_text_is(hs_text_cut(&record, '\t'), "0"))
            return hs_fail(error, HS_BAD_INPUT, "%s has a merge conflict", record.data) ||
                   hs_hint(error, "resolve it, and stage it with `git add`");
        if (is_regular(mode))
            HS_PUSH(out->arena, &out->files, (hs_staged_file){record.data, id});
    }
    return true;
}

/* Each record is `:MODE MODE ID ID STATUS\0PATH\0`. */
static bool list_changes(hs_staged *out, hs_error *error)
{
    static const char *const diff[] = {"git",
                                       "diff",
                                       "--cached",
                                       "--raw",
                                       "-z",
                                       "--no-abbrev",
                                       "--no-renames",
                                       "--no-relative",
                                       "--ignore-submodules",
                                       NULL};
    hs_text rest, none = {0};
    if (!ask_git(&rest, out->arena, diff, HS_TEXT(""), error))
        return false;
    while (hs_text_skip(&rest, HS_TEXT(":"))) {
        hs_text record = hs_text_cut(&rest, '\0'), path = hs_text_cut(&rest, '\0');
        hs_text old_mode = hs_text_cut(&record, ' '), new_mode = hs_text_cut(&record, ' ');
        hs_text old_id = hs_text_cut(&record, ' '), new_id = hs_text_cut(&record, ' ');
        HS_PUSH(out->arena, &out->changes,
                (hs_staged_change){hs_text_copy(out->arena, path).data,
                                   is_regular(old_mode) ? old_id : none,
                                   is_regular(new_mode) ? new_id : none});
    }
    return true;
}

bool hs_staged_open(hs_staged *out, hs_arena *arena, hs_error *error)
{
    *out = (hs_staged){arena};
    return list_files(out, error) && list_changes(out, error);
}

const hs_staged_file *hs_staged_find(const hs_staged *staged, const char *path)
{
    const char *resolved = hs_path_resolve(staged->arena, path), *name = hs_path_name(resolved);
    for (size_t i = 0; i < staged->files.count; i++) {
        const hs_staged_file *file = &staged->files.items[i];
        if (strcmp(hs_path_name(file->path), name) == 0 &&
            strcmp(hs_path_resolve(staged->arena, file->path), resolved) == 0)
            return file;
    }
    return NULL;
}

hs_text hs_staged_old_id(const hs_staged *staged, const hs_staged_file *file)
{
    for (size_t i = 0; i < staged->changes.count; i++) {
        const hs_staged_change *change = &staged->changes.items[i];
        if (hs_text_equal(change->new_id, file->id) &&
            strcmp(hs_path_name(change->path), hs_path_name(file->path)) == 0)
            return change->old_id;
    }
    return file->id;
}

/* Each answer is `ID blob SIZE\nCONTENT\n`. */
bool hs_staged_read(hs_texts *out, const hs_staged *staged, const hs_texts *ids, hs_error *error)
{
    hs_buffer asked = {staged->arena};
    hs_text rest = {0};
    *out = (hs_texts){0};
    for (size_t i = 0; i < ids->count; i++)
        hs_buffer_format(&asked, "%.*s\n", HS_SHOW(ids->items[i]));
    if (ids->count &&
        !ask_git(&rest, staged->arena, (const char *[]){"git", "cat-file", "--batch", NULL},
                 hs_buffer_view(&asked), error))
        return false;
    for (size_t i = 0; i < ids->count; i++) {
        hs_text header = hs_text_cut(&rest, '\n');
        uint64_t size;
        if (!hs_text_number(&size, hs_text_from(header, hs_text_find_last(header, ' ') + 1), 10) ||
            size >= rest.size)
            return hs_fail(error, HS_IO, "git does not have the blob %.*s", HS_SHOW(ids->items[i]));
        HS_PUSH(staged->arena, out, hs_text_slice(rest, 0, size));
        rest = hs_text_from(rest, size + 1);
    }
    return true;
}

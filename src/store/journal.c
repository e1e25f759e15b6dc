#include "store/journal.h"

#include "base/buffer.h"
#include "base/lines.h"
#include "base/names.h"
#include "base/outputs.h"
#include "base/path.h"
#include "store/name.h"

/* Each folder holds the file "steps", which has a line "+PATH" or "-PATH" for each edit. An edit's
 * new content is named after its line number. */
#define STAGING ".staging"
#define JOURNAL ".journal"

static bool is_store_path(hs_arena *arena, hs_text path)
{
    do {
        const char *name = hs_text_copy(arena, hs_text_cut(&path, '/')).data;
        if (!hs_store_accepts_name(hs_store_unescape_name(arena, name)))
            return false;
    } while (path.size);
    return true;
}

bool hs_journal_read(hs_journal *out, hs_arena *arena, const char *root, hs_error *error)
{
    const char *folder = hs_path_join(arena, root, JOURNAL);
    hs_file file;
    hs_lines lines;
    hs_file_kind kind;
    *out = (hs_journal){0};
    if (!hs_file_find(&kind, folder, error))
        return false;
    if (kind == HS_FILE_MISSING)
        return true;
    if (!hs_file_read_copy(&file, arena, hs_path_join(arena, folder, "steps"), error) ||
        !hs_lines_open(&lines, &file, error)) {
        error->status = HS_IO;
        return false;
    }
    for (hs_text line; hs_lines_next(&line, &lines);) {
        bool writes = hs_text_skip(&line, HS_TEXT("+"));
        if (!(writes || hs_text_skip(&line, HS_TEXT("-"))) || !is_store_path(arena, line))
            return hs_fail(error, HS_IO, "%s:%zu: not a step of a write", file.path, lines.number);
        const char *staged = writes ? hs_format(arena, "%s/%zu", folder, lines.number) : NULL;
        if (staged && !hs_file_find(&kind, staged, error))
            return false;
        /* If the staged content is gone, the step has already been taken. */
        if (!staged || kind != HS_FILE_MISSING)
            HS_PUSH(arena, out, (hs_journal_step){hs_text_copy(arena, line).data, staged});
    }
    return true;
}

bool hs_journal_is_left(hs_arena *arena, const char *root)
{
    return hs_file_kind_of(hs_path_join(arena, root, JOURNAL)) != HS_FILE_MISSING ||
           hs_file_kind_of(hs_path_join(arena, root, STAGING)) != HS_FILE_MISSING;
}

/* Whether `path` is `folder` or inside it. If so, *rest is the path relative to `folder`. */
static bool is_within(const char **rest, const char *folder, const char *path)
{
    size_t size = strlen(folder);
    if (strncmp(folder, path, size) != 0)
        return false;
    *rest = path + size + (path[size] == '/');
    return size == 0 || path[size] == '/' || path[size] == '\0';
}

const char *hs_journal_locate(const hs_journal *journal, hs_arena *arena, const char *root,
                              const char *path)
{
    for (size_t i = 0; i < journal->count; i++) {
        const hs_journal_step *step = &journal->items[i];
        const char *rest;
        if (is_within(&rest, step->path, path))
            return step->staged && *rest ? hs_path_join(arena, step->staged, rest) : step->staged;
    }
    return *path ? hs_path_join(arena, root, path) : root;
}

bool hs_journal_list(hs_strings *out, const hs_journal *journal, hs_arena *arena, const char *root,
                     const char *path, hs_error *error)
{
    const char *folder = hs_journal_locate(journal, arena, root, path);
    hs_file_kind kind = HS_FILE_MISSING;
    hs_strings present = {0};
    if ((folder && !hs_file_find(&kind, folder, error)) ||
        (kind != HS_FILE_MISSING && !hs_folder_list(&present, arena, folder, error)))
        return false;
    hs_names names = hs_names_of(arena, &present);
    for (size_t i = 0; i < journal->count; i++) {
        const char *rest;
        if (is_within(&rest, path, journal->items[i].path) && *rest)
            hs_names_add(&names, (hs_text){rest, strcspn(rest, "/")});
    }
    *out = (hs_strings){0};
    for (size_t i = 0; i < names.texts.count; i++) {
        const char *name = hs_text_copy(arena, names.texts.items[i]).data;
        const char *child = *path ? hs_format(arena, "%s/%s", path, name) : name;
        if (name[0] != '.' && hs_journal_locate(journal, arena, root, child))
            HS_PUSH(arena, out, name);
    }
    return true;
}

static bool stage_copy(const char *staged, const hs_edit *edit, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_store *source = edit->source;
    hs_strings names;
    bool done = source->backend->list(&names, source, scratch, edit->path, error);
    for (size_t i = 0; done && i < names.count; i++) {
        hs_file file;
        done = source->backend->read(&file, source, scratch,
                                     hs_path_join(scratch, edit->path, names.items[i]), error) &&
               hs_output_create(hs_path_join(scratch, staged, names.items[i]), file.bytes, error);
    }
    hs_arena_free(scratch);
    return done;
}

static bool stage_edit(hs_arena *arena, const char *staged, const hs_edit *edit, hs_error *error)
{
    if (edit->kind == HS_EDIT_REMOVE)
        return true;
    if (edit->kind == HS_EDIT_FILE)
        return hs_output_create(staged, edit->contents[0], error);
    bool done = hs_folder_create(NULL, arena, staged, error) &&
                (edit->kind != HS_EDIT_COPY || stage_copy(staged, edit, error));
    for (size_t i = 0; done && i < edit->count; i++)
        done =
            hs_output_create(hs_path_join(arena, staged, edit->names[i]), edit->contents[i], error);
    if (done)
        hs_folder_sync(staged);
    return done;
}

bool hs_journal_commit(const char *root, const hs_edits *edits, const char *const *places,
                       hs_error *error)
{
    hs_arena *arena = hs_arena_new();
    const char *staging = hs_path_join(arena, root, STAGING);
    hs_buffer steps = {.arena = arena};
    bool done = hs_folder_create(NULL, arena, staging, error);
    for (size_t i = 0; done && i < edits->count; i++) {
        const hs_edit *edit = &edits->items[i];
        hs_buffer_format(&steps, "%c%s\n", edit->kind == HS_EDIT_REMOVE ? '-' : '+', places[i]);
        done = stage_edit(arena, hs_format(arena, "%s/%zu", staging, i + 1), edit, error);
    }
    done = done &&
           hs_output_create(hs_path_join(arena, staging, "steps"), hs_buffer_view(&steps), error);
    if (done)
        hs_folder_sync(staging);
    done = done && hs_file_move(arena, staging, hs_path_join(arena, root, JOURNAL), error);
    hs_error ignored;
    if (!done)
        hs_file_remove(arena, staging, &ignored);
    hs_arena_free(arena);
    return done;
}

/* Safe to repeat from any point. */
static bool take_step(hs_arena *arena, const char *root, const hs_journal_step *step,
                      hs_error *error)
{
    const char *place = hs_path_join(arena, root, step->path);
    const char *folder = hs_path_folder(arena, place);
    if (!hs_folder_create(NULL, arena, folder, error) || !hs_file_remove(arena, place, error))
        return false;
    if (step->staged)
        return hs_file_move(arena, step->staged, place, error);
    hs_folder_sync(folder);
    return true;
}

bool hs_journal_finish(const char *root, hs_error *error)
{
    hs_arena *arena = hs_arena_new();
    const char *staging = hs_path_join(arena, root, STAGING);
    const char *folder = hs_path_join(arena, root, JOURNAL);
    hs_journal journal;
    hs_file_kind kind;
    bool done = hs_file_remove(arena, staging, error) && hs_file_find(&kind, folder, error) &&
                hs_journal_read(&journal, arena, root, error);
    for (size_t i = 0; done && i < journal.count; i++)
        done = take_step(arena, root, &journal.items[i], error);
    /* Renamed first, so that a journal is never seen half removed. */
    if (done && kind != HS_FILE_MISSING)
        done = hs_file_move(arena, folder, staging, error) && hs_file_remove(arena, staging, error);
    hs_arena_free(arena);
    return done;
}

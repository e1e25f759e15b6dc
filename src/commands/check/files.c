#include "commands/check/files.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/path.h"
#include "commands/check/android/gradle.h"
#include "commands/check/android/kinds.h"
#include "engine/products.h"
#include "engine/readers.h"

enum { MOST_NAMED = 3 };

const char *hs_check_name_files(hs_arena *arena, const hs_strings *paths)
{
    hs_buffer text = {arena};
    size_t named = paths->count > MOST_NAMED ? MOST_NAMED - 1 : paths->count;
    for (size_t i = 0; i < named; i++) {
        const char *joint = i + 1 == paths->count ? " and " : ", ";
        hs_buffer_format(&text, "%s%s", i ? joint : "", paths->items[i]);
    }
    if (named < paths->count)
        hs_buffer_format(&text, " and %zu more files", paths->count - named);
    return hs_buffer_finish(&text);
}

void hs_check_files_add(hs_check_files *files, hs_check_file file)
{
    uint32_t number = hs_names_add(&files->resolved, hs_text_of(file.resolved));
    if (number == files->all.count)
        HS_PUSH(files->resolved.arena, &files->all, file);
    files->all.items[number].is_named |= file.is_named;
    files->all.items[number].is_in_named_folder |= file.is_in_named_folder;
}

static void add_path(hs_check_files *files, const char *path, const hs_staged_file *staged,
                     bool is_named)
{
    hs_check_files_add(
        files,
        (hs_check_file){{path}, hs_path_resolve(files->resolved.arena, path), is_named, staged});
}

static void add_stray(hs_check_files *files, const char *path)
{
    if (!hs_strings_have(&files->strays, path))
        HS_PUSH(files->resolved.arena, &files->strays, path);
}

static void add_if_stray(hs_check_files *files, const char *path, const char *whole)
{
    if (hs_check_is_stray_path(whole))
        add_stray(files, path);
}

/* A file that was found in a folder. A search takes only those in Gradle's places. */
static void add_found(hs_check_files *files, const char *path, const char *whole,
                      const hs_staged_file *staged, bool is_search)
{
    if (!is_search || hs_check_is_gradle_path(whole))
        add_path(files, path, staged, is_search);
    add_if_stray(files, path, whole);
}

/* Links to folders are not followed. */
static bool add_from_tree(hs_check_files *files, const char *folder, bool is_search, unsigned depth,
                          hs_error *error)
{
    hs_arena *arena = files->resolved.arena;
    const char *resolved = hs_path_resolve(arena, folder);
    hs_strings names;
    if (!hs_folder_list(&names, arena, folder, error))
        return is_search;
    const char **byproducts = is_search ? NULL : hs_reader_find_byproducts(arena, folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i], *path = hs_path_join(arena, folder, name);
        const char *whole = hs_path_join(arena, resolved, name);
        if (name[0] == '.')
            continue;
        if (byproducts && byproducts[i]) {
            add_if_stray(files, path, whole);
            if (hs_text_ends(hs_text_of(name), HS_TEXT("trace")) ||
                hs_text_ends(hs_text_of(name), HS_TEXT(".apk")))
                hs_check_files_add(files, (hs_check_file){{path}, whole, .is_byproduct = true});
            continue;
        }
        hs_file_kind kind = hs_file_kind_of(path);
        if (kind == HS_FILE_REGULAR)
            add_found(files, path, whole, NULL, is_search);
        /* A project may itself be in a folder called src. */
        bool is_entered =
            kind == HS_FILE_FOLDER && depth < HS_MAX_FOLDER_DEPTH &&
            (!is_search || hs_check_may_lead_to_rules(depth < 2 ? "" : folder, hs_text_of(name))) &&
            strcmp(hs_path_resolve(arena, path), whole) == 0;
        if (is_entered && !add_from_tree(files, path, is_search, depth + 1, error))
            return false;
    }
    return true;
}

/* The index's paths go through no link, so this needs none of hs_path_resolve's system calls. */
static hs_text spell_whole(hs_buffer *scratch, hs_text working_folder, const char *path)
{
    hs_text rest = hs_text_of(path);
    while (hs_text_skip(&rest, HS_TEXT("../")))
        working_folder = hs_text_before_last(working_folder, '/');
    scratch->size = 0;
    hs_buffer_format(scratch, "%.*s/%.*s", HS_SHOW(working_folder), HS_SHOW(rest));
    return hs_text_of(hs_buffer_finish(scratch));
}

static void add_from_index(hs_check_files *files, const char *folder, bool is_search)
{
    hs_arena *arena = files->resolved.arena;
    hs_text top = hs_text_of(hs_format(arena, "%s/", hs_path_resolve(arena, folder)));
    hs_text working_folder = hs_text_of(hs_path_resolve(arena, "."));
    hs_buffer scratch = {arena};
    for (size_t i = 0; i < files->staged->files.count; i++) {
        const hs_staged_file *file = &files->staged->files.items[i];
        hs_text whole = spell_whole(&scratch, working_folder, file->path);
        if (hs_text_starts(whole, top) && hs_path_name(file->path)[0] != '.')
            add_found(files, file->path, whole.data, file, is_search);
    }
}

static bool add_folder(hs_check_files *files, const char *folder, bool is_search, hs_error *error)
{
    if (!files->staged)
        return add_from_tree(files, folder, is_search, 0, error);
    add_from_index(files, folder, is_search);
    return true;
}

bool hs_check_files_add_usual(hs_check_files *files, const char *folder, hs_error *error)
{
    return add_folder(files, folder, true, error);
}

static bool add_given(hs_check_files *files, const char *path, bool is_named, hs_error *error)
{
    hs_file_kind kind = hs_file_kind_of(path);
    if (is_named && !files->staged && hs_check_is_split_folder(files->resolved.arena, path))
        add_path(files, path, NULL, true);
    if (kind == HS_FILE_FOLDER)
        return add_folder(files, path, false, error);
    const hs_staged_file *staged = files->staged ? hs_staged_find(files->staged, path) : NULL;
    if (files->staged && !staged)
        return !is_named || hs_fail(error, HS_BAD_INPUT, "%s is not in git's index", path) ||
               hs_hint(error, "stage it with `git add`, or check it without --staged");
    if (is_named || staged || kind == HS_FILE_REGULAR)
        add_path(files, path, staged, is_named);
    return true;
}

bool hs_check_files_add_named(hs_check_files *files, const char *path, hs_error *error)
{
    return add_given(files, path, true, error);
}

void hs_check_files_unite(hs_check_files *files, const hs_check_files *others)
{
    for (size_t i = 0; i < others->all.count; i++)
        hs_check_files_add(files, others->all.items[i]);
    for (size_t i = 0; i < others->strays.count; i++)
        add_stray(files, others->strays.items[i]);
}

bool hs_check_files_add_configured(hs_check_files *files, const hs_settings *target,
                                   hs_error *error)
{
    hs_arena *arena = files->resolved.arena;
    hs_strings others = {0};
    for (size_t i = 0; i < target->rule_files.count; i++) {
        /* A file that a build generates is in no commit. */
        const char *path = target->rule_files.items[i];
        if (!add_given(files, path, !files->staged || hs_staged_find(files->staged, path), error))
            return false;
    }
    if (target->reference)
        HS_PUSH(arena, &others, target->reference);
    for (size_t i = 0; i < target->emits.count; i++)
        HS_PUSH(arena, &others, hs_emit_path(target->emits.items[i]));
    for (size_t i = 0; i < target->fresh.count; i++)
        HS_PUSH(arena, &others, target->fresh.items[i]);
    for (size_t i = 0; i < others.count; i++)
        if (!add_given(files, others.items[i], false, error))
            return false;
    return true;
}

static bool read_staged(hs_check_files *files, hs_error *error)
{
    hs_arena *arena = files->resolved.arena;
    hs_texts ids = {0}, contents;
    for (size_t i = 0; i < files->all.count; i++) {
        const hs_staged_file *file = files->all.items[i].staged;
        hs_text old_id = hs_staged_old_id(files->staged, file);
        HS_PUSH(arena, &ids, file->id);
        if (old_id.size && !hs_text_equal(old_id, file->id))
            HS_PUSH(arena, &ids, old_id);
    }
    if (!hs_staged_read(&contents, files->staged, &ids, error))
        return false;
    for (size_t i = 0, next = 0; i < files->all.count; i++) {
        hs_check_file *file = &files->all.items[i];
        hs_text old_id = hs_staged_old_id(files->staged, file->staged);
        file->file.bytes = contents.items[next++];
        if (old_id.size)
            file->committed =
                hs_text_equal(old_id, file->staged->id) ? file->file.bytes : contents.items[next++];
    }
    return true;
}

static bool names_package(const hs_check_files *files)
{
    for (size_t i = 0; i < files->all.count; i++)
        if (files->all.items[i].is_named &&
            hs_check_is_package(files->resolved.arena, &files->all.items[i].file))
            return true;
    return false;
}

bool hs_check_files_read(hs_check_files *files, bool takes_traces, hs_error *error)
{
    hs_arena *arena = files->resolved.arena;
    size_t kept = 0;
    if (files->staged && !read_staged(files, error))
        return false;
    for (size_t i = 0; i < files->all.count; i++) {
        hs_check_file *file = &files->all.items[i];
        if (!files->staged && !hs_check_read_file(&file->file, arena, file->file.path, error))
            return false;
    }
    bool has_package = names_package(files);
    size_t traces = 0;
    hs_strings others = {0};
    for (size_t i = 0; i < files->all.count; i++) {
        hs_check_file file = files->all.items[i];
        bool is_trace = !files->staged && hs_check_is_trace(&file.file);
        if (file.is_named || (!file.is_byproduct && hs_check_holds_rules(&file.file)) ||
            (has_package && hs_check_is_library(arena, &file.file)) ||
            (is_trace && (takes_traces || (file.is_in_named_folder && !file.is_byproduct))))
            files->all.items[kept++] = file;
        else if (is_trace)
            traces++;
        else if (file.is_in_named_folder)
            HS_PUSH(arena, &others, file.file.path);
    }
    files->all.count = kept;
    if (traces)
        hs_note("passed over %s; to see what the profile missed, name one, or set "
                "max-missed-methods",
                hs_format_noun(arena, traces, "trace"));
    if (others.count)
        hs_note("passed over %s; a file that you name is checked",
                hs_check_name_files(arena, &others));
    return true;
}

bool hs_check_files_have(const hs_check_files *files, const char *path)
{
    const char *resolved = hs_path_resolve(files->resolved.arena, path);
    for (size_t i = 0; i < files->all.count; i++)
        if (strcmp(files->all.items[i].resolved, resolved) == 0)
            return true;
    return false;
}

bool hs_check_file_is_at(hs_arena *arena, const char *path, const hs_check_file *file)
{
    return path && strcmp(hs_path_resolve(arena, path), file->resolved) == 0;
}

/* A link counts as being where it is, and also where it leads. */
static bool is_among(hs_arena *arena, const hs_strings *paths, const hs_check_file *file)
{
    const char *folder = hs_path_resolve(arena, hs_path_folder(arena, file->file.path));
    for (size_t i = 0; i < paths->count; i++) {
        hs_text top = hs_text_of(hs_format(arena, "%s/", hs_path_resolve(arena, paths->items[i])));
        if (hs_text_starts(hs_text_of(hs_format(arena, "%s/", folder)), top) ||
            hs_text_starts(hs_text_of(hs_format(arena, "%s/", file->resolved)), top))
            return true;
    }
    return false;
}

bool hs_check_file_is_fresh(hs_arena *arena, const hs_settings *target, const hs_check_file *file)
{
    for (size_t i = 0; i < target->emits.count; i++)
        if (hs_check_file_is_at(arena, hs_emit_path(target->emits.items[i]), file))
            return false;
    if (target->out &&
        hs_check_file_is_at(arena, hs_path_join(arena, target->out, HS_LIST_FILE), file))
        return false;
    return is_among(arena, &target->fresh, file);
}

bool hs_check_holds_rules(const hs_file *file)
{
    return hs_reader_is_fallback(hs_reader_of(file->bytes));
}

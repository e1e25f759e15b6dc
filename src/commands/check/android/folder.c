#include "commands/check/android/folder.h"

#include "base/path.h"
#include "commands/check/android/dm.h"
#include "commands/check/android/kinds.h"
#include "runtimes/android/byproducts.h"

typedef enum content { RULES, PACKAGE, DM, OTHER_TO_CHECK, UNKNOWN, CONTENT_COUNT } content;

static bool has_suffix(const hs_file *file, const char *suffix)
{
    return hs_text_ends(hs_text_of(file->path), hs_text_of(suffix));
}

/* Names count too, so that a damaged file is refused and not passed over. */
static content content_of(hs_arena *arena, const hs_file *file)
{
    if (has_suffix(file, ".apk") || has_suffix(file, ".aab") || hs_check_is_package(arena, file))
        return PACKAGE;
    if (hs_check_is_dm(arena, file))
        return DM;
    bool may_be_profile = hs_android_may_be_profile(file->path);
    if (hs_check_holds_rules(file))
        return may_be_profile || has_suffix(file, ".txt") ? RULES : UNKNOWN;
    return may_be_profile || hs_check_is_trace(file) || hs_check_is_library(arena, file)
               ? OTHER_TO_CHECK
               : UNKNOWN;
}

/* What cannot be read is reported when the rules are read. */
static content read_content(const char *path)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    content found =
        hs_file_read(&file, scratch, path, &(hs_error){0}) ? content_of(scratch, &file) : RULES;
    hs_arena_free(scratch);
    return found;
}

static bool is_among(hs_arena *arena, const char *path, const hs_strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (hs_path_is_same(arena, path, paths->items[i]))
            return true;
    return false;
}

static bool is_part_of_app(hs_arena *arena, const char *path, content kind, const char *splits,
                           const hs_strings *apps)
{
    const char *folder = hs_path_folder(arena, path);
    return (kind == PACKAGE || kind == DM) &&
           (is_among(arena, path, apps) || is_among(arena, folder, apps) ||
            (splits && hs_path_is_same(arena, folder, splits)));
}

void hs_check_choose_in_folder(hs_check_files *found, const char *folder, const hs_strings *apps)
{
    hs_arena *arena = found->resolved.arena;
    const char *splits = hs_check_is_split_folder(arena, folder) ? folder : NULL;
    content *kinds = HS_NEW(arena, content, found->all.count);
    size_t counts[CONTENT_COUNT] = {0};
    for (size_t i = 0; i < found->all.count; i++) {
        /* The folder of splits is among them. */
        const hs_check_file *file = &found->all.items[i];
        kinds[i] = found->staged ? RULES : file->is_named ? PACKAGE : read_content(file->file.path);
        counts[kinds[i]]++;
    }
    for (size_t i = 0; i < found->all.count; i++) {
        hs_check_file *file = &found->all.items[i];
        file->is_in_named_folder = !is_part_of_app(arena, file->file.path, kinds[i], splits, apps);
        if (counts[RULES] || !file->is_in_named_folder)
            continue;
        file->is_named = kinds[i] != UNKNOWN;
        /* A build leaves such files as output-metadata.json beside its packages. */
        file->is_byproduct |= !file->is_named && counts[PACKAGE] > 0;
    }
}

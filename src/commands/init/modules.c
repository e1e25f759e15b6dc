#include "commands/init/modules.h"

#include "base/limits.h"
#include "base/lines.h"
#include "base/path.h"

hs_strings hs_init_list(hs_arena *arena, const char *folder)
{
    hs_strings all, shown = {0};
    hs_error ignored;
    if (hs_file_kind_of(folder) != HS_FILE_FOLDER || !hs_folder_list(&all, arena, folder, &ignored))
        return shown;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i][0] != '.')
            HS_PUSH(arena, &shown, all.items[i]);
    return shown;
}

bool hs_init_has(hs_arena *arena, const char *folder, const char *name)
{
    return hs_file_kind_of(hs_path_join(arena, folder, name)) != HS_FILE_MISSING;
}

hs_text hs_module_find_line(const hs_module *module, const char *word)
{
    hs_lines lines = hs_lines_peek(module->script, HS_MAX_CONFIG_BYTES);
    for (hs_text line; hs_lines_next_filled(&line, &lines);) {
        line = hs_text_slice(line, 0, hs_text_search(line, HS_TEXT("//")));
        if (hs_text_contains(line, hs_text_of(word)))
            return line;
    }
    return (hs_text){0};
}

/* The path of NAME.gradle.kts or NAME.gradle, or NULL. */
static const char *find_script(hs_arena *arena, const char *folder, const char *name)
{
    static const char *const suffixes[] = {".gradle.kts", ".gradle"};
    for (size_t i = 0; i < HS_COUNT(suffixes); i++) {
        const char *path = hs_path_join(arena, folder, hs_format(arena, "%s%s", name, suffixes[i]));
        if (hs_file_kind_of(path) == HS_FILE_REGULAR)
            return path;
    }
    return NULL;
}

/* `names` are a plugin's id, and its usual names in version catalogs and convention plugins. */
static bool applies(const hs_module *module, const char *const *names)
{
    while (*names && !hs_module_find_line(module, *names).size)
        names++;
    return *names != NULL;
}

static bool has_one_variant(hs_arena *arena, const hs_module *module)
{
    /* Convention plugins for the older way have such names too, so the word Android is needed. */
    static const char *const names[] = {
        "android.kotlin.multiplatform.library", "android.multiplatform.library",
        "androidKotlinMultiplatformLibrary", "androidMultiplatformLibrary", NULL};
    return applies(module, names) ||
           hs_init_has(arena, module->folder,
                       hs_format(arena, "build/outputs/aar/%s.aar", module->name));
}

static bool is_library(hs_arena *arena, const hs_module *module)
{
    static const char *const names[] = {"android.library", "android-library", "androidLibrary",
                                        "multiplatform.library", NULL};
    bool is_found = module->has_one_variant || applies(module, names) ||
                    hs_init_has(arena, module->folder, "build/outputs/aar");
    return is_found && !hs_init_has(arena, module->folder, "build/outputs/bundle") &&
           !hs_module_find_line(module, "applicationId").size;
}

typedef struct module_search {
    hs_arena *arena;
    hs_modules found;
    bool is_in_build; /* the working folder has Gradle's settings */
} module_search;

static void visit(module_search *search, const char *folder, const char *other_build,
                  unsigned depth)
{
    hs_arena *arena = search->arena;
    const char *resolved = hs_path_resolve(arena, folder);
    const char *script = find_script(arena, folder, "build");
    if (depth && !other_build &&
        (hs_init_has(arena, folder, ".git") ||
         (search->is_in_build && find_script(arena, folder, "settings"))))
        other_build = folder;
    if (script || hs_init_has(arena, folder, "src") ||
        hs_init_has(arena, folder, "build/outputs")) {
        hs_module module = {folder, hs_path_name(resolved), .other_build = other_build};
        hs_file file;
        hs_error ignored;
        if (script && hs_file_read(&file, arena, script, &ignored))
            module.script = hs_text_copy(arena, hs_text_slice(file.bytes, 0, HS_MAX_CONFIG_BYTES));
        module.has_one_variant = has_one_variant(arena, &module);
        module.is_library = is_library(arena, &module);
        HS_PUSH(arena, &search->found, module);
    }
    hs_strings names = hs_init_list(arena, folder);
    for (size_t i = 0; i < names.count && depth < HS_MAX_FOLDER_DEPTH; i++) {
        const char *name = names.items[i], *path = hs_path_join(arena, folder, name);
        /* A project may itself be in a folder called src. */
        bool holds_no_module = strcmp(name, "build") == 0 || strcmp(name, "node_modules") == 0 ||
                               (strcmp(name, "src") == 0 && depth > 0);
        if (!holds_no_module && hs_file_kind_of(path) == HS_FILE_FOLDER &&
            strcmp(hs_path_resolve(arena, path), hs_path_join(arena, resolved, name)) == 0)
            visit(search, path, other_build, depth + 1);
    }
}

hs_modules hs_modules_find(hs_arena *arena)
{
    module_search search = {arena, .is_in_build = find_script(arena, ".", "settings") != NULL};
    visit(&search, ".", NULL, 0);
    return search.found;
}

#include "commands/update/depfile.h"

#include "base/path.h"
#include "base/process.h"
#include "base/sort.h"
#include "engine/build.h"

typedef struct depfile {
    hs_buffer text;
    bool is_for_make, is_for_ninja; /* for both, where they spell all of its names alike */
    bool is_tool_named;
} depfile;

static bool ends_in(const char *path, const char *characters)
{
    return *path && strchr(characters, path[strlen(path) - 1]);
}

/* Neither tool has a way to write a backslash that does not escape what follows. */
static bool has_escape(const char *path)
{
    for (const char *at = path; (at = strchr(at, '\\')) != NULL; at++)
        if (!at[1] || strchr("#:$%", at[1]))
            return true;
    return false;
}

static bool has_control_character(const char *path)
{
    for (; *path; path++)
        if ((uint8_t)*path < ' ' || *path == '\x7f')
            return true;
    return false;
}

static bool is_plain(const char *path)
{
    return !has_control_character(path) && !has_escape(path);
}

/* A directive that may follow a colon, or a special target such as .PHONY. */
static bool is_word_of_make(const char *path)
{
    return strcmp(path, "define") == 0 || strcmp(path, "undefine") == 0 ||
           (path[0] == '.' && path[1] &&
            !path[1 + strspn(path + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_")]);
}

/* Make reads ~name as a home folder, -lname as a library, and name(member) as part of an archive.
 */
static bool suits_make(const char *path)
{
    return is_plain(path) && !strpbrk(path, ";|") && path[0] != '~' &&
           strncmp(path, "-l", 2) != 0 && !ends_in(path, ") &") && !is_word_of_make(path) &&
           !(strchr(path, '\\') && strpbrk(path, "*?["));
}

static bool suits_newer_ninja(const char *path)
{
    return is_plain(path) && !strpbrk(path, ";|*<>^`") && !ends_in(path, ":");
}

/* Ninja reads these only since 1.12. */
static bool suits_any_ninja(const char *path)
{
    return suits_newer_ninja(path) && !strpbrk(path, "?'\"&");
}

/* Make needs escapes for these, which Ninja would keep. */
static bool suits_both(const char *path)
{
    return suits_make(path) && suits_any_ninja(path) && !strpbrk(path, "%=[");
}

static bool check_name(const depfile *file, const char *path, hs_error *error)
{
    if (file->is_for_make     ? suits_make(path)
        : file->is_tool_named ? suits_newer_ninja(path)
                              : suits_any_ninja(path))
        return true;
    hs_error_set(error, HS_USAGE, "a depfile cannot name %s: %s would misread that", path,
                 file->is_for_make ? "Make" : "Ninja");
    bool for_make = suits_make(path), for_ninja = suits_newer_ninja(path);
    if (file->is_tool_named || !(for_make || for_ninja))
        return hs_hint(error, "rename it");
    return hs_hint(error, "rename it, or name the tool with --depfile-for %s%s%s",
                   for_make ? "make" : "", for_make && for_ninja ? "|" : "",
                   for_ninja ? "ninja" : "");
}

static void write_name(depfile *file, const char *path, bool is_target)
{
    hs_buffer *out = &file->text;
    const char *escaped = file->is_for_ninja ? " #:" : is_target ? " #:*?[%" : " #:*?[";
    /* Both tools know a drive's colon for what it is. */
    size_t root = hs_path_root_size(path), drive = root > 1 && path[1] == ':' ? 2 : 0;
    hs_buffer_text(out, (hs_text){path, drive});
    path += drive;
    for (size_t backslashes = 0; *path; path++) {
        for (; *path == ' ' && backslashes; backslashes--)
            hs_buffer_char(out, '\\');
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        if (*path == '$' || strchr(escaped, *path))
            hs_buffer_char(out, *path == '$' ? '$' : '\\');
        /* Make has no escape for `=`, but does not take a function's result for an assignment. */
        if (*path == '=' && !file->is_for_ninja)
            hs_buffer_string(out, "$(strip =)");
        else
            hs_buffer_char(out, *path);
    }
}

static bool write_rules(depfile *file, const char *target, const hs_strings *read, hs_error *error)
{
    if (!check_name(file, target, error))
        return false;
    write_name(file, target, true);
    hs_buffer_char(&file->text, ':');
    for (size_t i = 0; i < read->count; i++) {
        if (!check_name(file, read->items[i], error))
            return false;
        hs_buffer_string(&file->text, " \\\n  ");
        write_name(file, read->items[i], false);
    }
    hs_buffer_char(&file->text, '\n');
    /* Without an empty rule for an input, Make would stop for good once that is removed. */
    for (size_t i = 0; file->is_for_make && i < read->count; i++) {
        write_name(file, read->items[i], true);
        hs_buffer_string(&file->text, ":\n");
    }
    return true;
}

static void add_inputs(hs_strings *read, const hs_inputs *inputs)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        HS_PUSH(inputs->arena, read, inputs->files.items[i].file.path);
    /* A folder's time changes when a file is added to it. */
    for (size_t i = 0; i < inputs->folders.count; i++)
        HS_PUSH(inputs->arena, read, inputs->folders.items[i]);
}

/* Ninja refuses a step that depends on its own output. */
static bool is_written_to_out(const char *path, const hs_products *products, const hs_build *build)
{
    for (size_t i = 0; i < products->files.count; i++)
        if (hs_path_is_same(build->arena, path, products->files.items[i].path))
            return !hs_products_format_emitted_at(build->arena, build->settings, path);
    return false;
}

/* Sorted, and each once. */
static hs_strings list_read(const hs_products *products, const hs_build *build,
                            const hs_inputs *fresh, const hs_inputs *startup)
{
    hs_arena *arena = build->arena;
    const char *reference = build->settings->reference;
    hs_strings all = hs_build_list_files(build), read = {0};
    if (reference && !is_written_to_out(reference, products, build))
        HS_PUSH(arena, &all, reference);
    add_inputs(&all, fresh);
    add_inputs(&all, startup);
    HS_SORT(&all, hs_strings_order);
    for (size_t i = 0; i < all.count; i++) {
        const char *path = all.items[i];
        if (i && strcmp(all.items[i - 1], path) == 0)
            continue;
        /* A folder such as `run (2)` has a name that ends harmlessly too. */
        if (ends_in(path, ") &:") && hs_file_kind_of(path) == HS_FILE_FOLDER)
            path = hs_path_join(arena, path, ".");
        HS_PUSH(arena, &read, path);
    }
    return read;
}

/* The first name that needs a file for one tool alone; empty if there is none. */
static const char *find_odd_name(const char *target, const hs_strings *read)
{
    if (!suits_both(target))
        return target;
    for (size_t i = 0; i < read->count; i++)
        if (!suits_both(read->items[i]))
            return read->items[i];
    return "";
}

bool hs_depfile_add(hs_products *products, const hs_build *build, const hs_inputs *fresh,
                    const hs_inputs *startup, hs_error *error)
{
    const hs_settings *settings = build->settings;
    if (!settings->depfile)
        return true;
    hs_strings read = list_read(products, build, fresh, startup);
    const char *target = products->files.items[0].path, *tool = settings->depfile_for;
    const char *odd = tool ? "" : find_odd_name(target, &read);
    if (*odd) /* Make gives this variable to all that it starts. */
        tool = hs_process_variable("MAKELEVEL") ? "make" : "ninja";
    depfile file = {{build->arena},
                    .is_for_make = !tool || strcmp(tool, "make") == 0,
                    .is_for_ninja = !tool || strcmp(tool, "ninja") == 0,
                    .is_tool_named = settings->depfile_for != NULL};
    if (!write_rules(&file, target, &read, error))
        return false;
    if (*odd)
        hs_note(
            "Make and Ninja do not read %s alike, so the depfile is for %s; --depfile-for names "
            "the tool",
            odd, file.is_for_make ? "Make, which started this run" : "Ninja alone");
    HS_PUSH(build->arena, &products->files,
            (hs_product){settings->depfile, hs_buffer_view(&file.text)});
    return true;
}

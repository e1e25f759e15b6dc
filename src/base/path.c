#include "base/path.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "base/os/os.h"

enum { MOST_LINKS = 40 };

static bool is_separator(char byte)
{
    return byte == '/' || byte == hs_os_naming.separator;
}

size_t hs_path_root_size(const char *path)
{
    return hs_os_root_size(path);
}

const char *hs_path_with_slashes(hs_arena *arena, const char *path)
{
    char *copy = (char *)hs_text_copy(arena, hs_text_of(path)).data;
    for (char *at = copy; *at; at++)
        if (is_separator(*at))
            *at = '/';
    return copy;
}

const char *hs_path_join(hs_arena *arena, const char *folder, const char *path)
{
    if (hs_os_root_size(path) || strcmp(folder, ".") == 0)
        return path;
    size_t size = strlen(folder);
    bool is_bare_drive = size == 2 && hs_os_root_size(folder) == size;
    bool needs_slash = !is_bare_drive && !(size && is_separator(folder[size - 1]));
    return hs_format(arena, "%s%s%s", folder, needs_slash ? "/" : "", path);
}

static hs_text without_final_slashes(const char *path)
{
    hs_text text = hs_text_of(path);
    for (size_t root = hs_os_root_size(path); text.size > root; text.size--)
        if (!is_separator(path[text.size - 1]))
            break;
    return text;
}

/* Where the last part of the first `size` bytes starts. */
static size_t find_name(const char *path, size_t size)
{
    for (size_t root = hs_os_root_size(path); size > root; size--)
        if (is_separator(path[size - 1]))
            break;
    return size;
}

const char *hs_path_folder(hs_arena *arena, const char *path)
{
    size_t end = find_name(path, without_final_slashes(path).size);
    if (end == 0)
        return ".";
    return hs_text_copy(arena, (hs_text){path, HS_MAX(end - 1, hs_os_root_size(path))}).data;
}

const char *hs_path_name(const char *path)
{
    return path + find_name(path, strlen(path));
}

hs_text hs_path_stem(const char *path)
{
    hs_text name = hs_text_of(hs_path_name(path));
    return hs_text_slice(name, 0, hs_text_find_last(name, '.'));
}

/* In lower case where names ignore case. The system has set the case of all that exists, so only
 * ASCII is folded here. */
static hs_text fold(hs_arena *arena, const char *path)
{
    if (!hs_os_ignores_case(path))
        return hs_text_of(path);
    hs_text folded = hs_text_copy(arena, hs_text_of(path));
    for (char *at = (char *)folded.data; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return folded;
}

bool hs_path_is_program(hs_arena *arena, const char *path, const char *name)
{
    hs_text rest = fold(arena, hs_path_name(path));
    return hs_text_skip(&rest, hs_text_of(name)) &&
           (!rest.size || hs_text_is(rest, hs_os_naming.program_suffix));
}

/* Moves a path that the system has allocated into the arena. */
static const char *adopt(hs_arena *arena, char *path)
{
    if (!path && errno == ENOMEM)
        hs_out_of_memory();
    const char *kept = path ? hs_text_copy(arena, hs_text_of(path)).data : NULL;
    free(path);
    return kept;
}

static const char *resolve(hs_arena *arena, const char *path, unsigned *links_left)
{
    const char *real = adopt(arena, hs_os_real_path(path));
    if (real)
        return real;
    const char *folder = hs_path_folder(arena, path);
    if (strcmp(folder, path) == 0)
        return path;
    const char *name = hs_path_name(hs_text_copy(arena, without_final_slashes(path)).data);
    folder = resolve(arena, folder, links_left);
    if (strcmp(name, ".") == 0)
        return folder;
    if (strcmp(name, "..") == 0)
        return hs_path_folder(arena, folder);

    /* A link to a file that is yet to be written. */
    path = hs_path_join(arena, folder, name);
    const char *target = *links_left ? adopt(arena, hs_os_link_target(path)) : NULL;
    if (!target)
        return path;
    --*links_left;
    return resolve(arena, hs_path_join(arena, folder, target), links_left);
}

const char *hs_path_resolve(hs_arena *arena, const char *path)
{
    unsigned links_left = MOST_LINKS;
    return resolve(arena, path, &links_left);
}

hs_text hs_path_key(hs_arena *arena, const char *path)
{
    return fold(arena, hs_path_resolve(arena, path));
}

bool hs_path_is_same(hs_arena *arena, const char *a, const char *b)
{
    return a && b && hs_text_equal(hs_path_key(arena, a), hs_path_key(arena, b));
}

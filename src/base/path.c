#include "base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

const char *hs_path_join(hs_arena *arena, const char *folder, const char *path)
{
    if (path[0] == '/' || strcmp(folder, ".") == 0)
        return path;
    bool has_slash = hs_text_ends(hs_text_of(folder), HS_TEXT("/"));
    return hs_format(arena, "%s%s%s", folder, has_slash ? "" : "/", path);
}

static hs_text without_final_slashes(const char *path)
{
    hs_text text = hs_text_of(path);
    while (text.size > 1 && text.data[text.size - 1] == '/')
        text.size--;
    return text;
}

const char *hs_path_folder(hs_arena *arena, const char *path)
{
    hs_text text = without_final_slashes(path);
    size_t slash = hs_text_find_last(text, '/');
    if (slash == text.size)
        return ".";
    return hs_text_copy(arena, hs_text_slice(text, 0, HS_MAX(slash, 1))).data;
}

const char *hs_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

hs_text hs_path_stem(const char *path)
{
    hs_text name = hs_text_of(hs_path_name(path));
    return hs_text_slice(name, 0, hs_text_find_last(name, '.'));
}

static const char *resolve(hs_arena *arena, const char *path, unsigned *links_left)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return hs_format(arena, "%s", resolved);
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
    ssize_t size = *links_left ? readlink(path, resolved, sizeof resolved - 1) : -1;
    if (size < 0)
        return path;
    --*links_left;
    const char *target = hs_format(arena, "%.*s", (int)size, resolved);
    return resolve(arena, hs_path_join(arena, folder, target), links_left);
}

const char *hs_path_resolve(hs_arena *arena, const char *path)
{
    unsigned links_left = MOST_LINKS;
    return resolve(arena, path, &links_left);
}

bool hs_path_is_same(hs_arena *arena, const char *a, const char *b)
{
    return a && b && strcmp(hs_path_resolve(arena, a), hs_path_resolve(arena, b)) == 0;
}

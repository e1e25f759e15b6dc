/* Paths as text. On Windows they may have backslashes, and a drive or a share as their root. */
#ifndef HS_BASE_PATH_H
#define HS_BASE_PATH_H

#include "base/text.h"

/* The size of its root, such as / or C:/. It is 0 for a relative path. */
size_t hs_path_root_size(const char *path);
/* Spelled as on every system, so that it is the same in an output. */
const char *hs_path_with_slashes(hs_arena *arena, const char *path);
/* `path` as seen from `folder`; unchanged if it is absolute or `folder` is ".". */
const char *hs_path_join(hs_arena *arena, const char *folder, const char *path);
/* All but the last part; "." for a bare name. */
const char *hs_path_folder(hs_arena *arena, const char *path);
/* The last part, in place. */
const char *hs_path_name(const char *path);
/* The same without its extension. */
hs_text hs_path_stem(const char *path);
/* Whether it is of the program `name`, which is in lower case: profman, or Profman.exe. */
bool hs_path_is_program(hs_arena *arena, const char *path, const char *name);
/* The absolute path, with slashes, and with links resolved as far as it exists. */
const char *hs_path_resolve(hs_arena *arena, const char *path);
/* Equal for two ways to one file, also before it exists. It need not be a path to it. A NUL
 * follows it. */
hs_text hs_path_key(hs_arena *arena, const char *path);
/* Whether the two have one key. NULL is no path. */
bool hs_path_is_same(hs_arena *arena, const char *a, const char *b);

#endif

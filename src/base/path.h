/* Paths as text. */
#ifndef HS_BASE_PATH_H
#define HS_BASE_PATH_H

#include "base/text.h"

/* `path` as seen from `folder`; unchanged if it is absolute or `folder` is ".". */
const char *hs_path_join(hs_arena *arena, const char *folder, const char *path);
/* All but the last part; "." for a bare name. */
const char *hs_path_folder(hs_arena *arena, const char *path);
/* The last part, in place. */
const char *hs_path_name(const char *path);
/* The same without its extension. */
hs_text hs_path_stem(const char *path);
/* The absolute path, with links resolved as far as it exists. Equal for two ways to one file. */
const char *hs_path_resolve(hs_arena *arena, const char *path);
/* Whether the two resolve to one path. NULL is no path. */
bool hs_path_is_same(hs_arena *arena, const char *a, const char *b);

#endif

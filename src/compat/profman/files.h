/* Opening and saving files as all of profman's jobs do. Private to this folder. */
#ifndef HS_COMPAT_PROFMAN_FILES_H
#define HS_COMPAT_PROFMAN_FILES_H

#include "compat/profman/profman.h"
#include "formats/art/file.h"

/* The original's -1, which most modes give for any failure. */
enum { HS_PROFMAN_FAILED = 255 };

/* Prints the error, and returns `status`. */
int hs_profman_fail(int status, const hs_error *error);

/* A profile of 015 or 016, bare or in a .dm archive. One that is empty has the version `usual`.
 * `options` may be NULL. */
bool hs_profman_load(hs_art_profile *out, hs_arena *arena, const hs_profman *job,
                     const hs_file *file, hs_art_version usual, const hs_art_read_options *options,
                     hs_error *error);
bool hs_profman_require_version(const hs_art_profile *profile, hs_art_version version,
                                const char *path, hs_error *error);
/* Fails for an archive that holds no profile: saving would destroy it. */
bool hs_profman_check_replaceable(hs_arena *arena, const hs_file *file, hs_error *error);
bool hs_profman_save(const hs_profman *job, const hs_handle *output, const hs_art_profile *profile,
                     hs_error *error);

/* Appends the dex files of one --apk, from its zip directory alone. */
bool hs_profman_list_apk(hs_dex_sources *out, const hs_profman *job, size_t apk, hs_error *error);
/* The APKs before the first that cannot be opened, which is only a warning. From Android 16
 * on there are then none. */
hs_app hs_profman_open_app(const hs_profman *job);

#endif

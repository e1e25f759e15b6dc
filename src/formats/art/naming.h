/* Converts a binary profile's indices to source names, to bring it into the profile model. */
#ifndef HS_FORMATS_ART_NAMING_H
#define HS_FORMATS_ART_NAMING_H

#include "formats/art/count.h"

/* An empty entry for a dex file. */
hs_art_dex hs_art_dex_of(const hs_app_dex *dex);
/* Whether ART would match the entry to this dex file. It compares the key and the checksum. */
bool hs_art_dex_is_keyed(const hs_art_dex *entry, const hs_app_dex *dex);

/* An empty 015 profile with an entry for each of the app's dex files, in their order. */
hs_art_profile hs_art_profile_of_app(hs_arena *arena, const hs_app *app);

/* The position in the app of the dex file that an entry was recorded on, or HS_NONE. It compares
 * checksums, as an installer does, because tools disagree about keys. */
uint32_t hs_art_match_dex(const hs_app *app, const hs_art_profile *profile, const hs_art_dex *dex);

/* The same for an entry of a .profm, which has no checksum. It goes by the key, the number of types
 * and the class_def indices, so it can be misled by a build that is much alike. */
uint32_t hs_art_match_unchecked_dex(const hs_app *app, const hs_art_dex *dex);

/* Fails with a message that says how the entry differs from the app. The app must have at least one
 * dex file. */
bool hs_art_fail_for_build(hs_error *error, const hs_app *app, const hs_art_dex *recorded,
                           const char *path);
/* The APK that a dex file's key names. It is empty in profgen's keys. */
hs_text hs_art_apk_of(hs_text key);
/* Whether a dex file that the app lacks is of a split that was not given, and not of another build.
 * `matched_apks` are those of the profile's dex files that the app has. */
bool hs_art_is_of_other_apk(const hs_app *app, const hs_names *matched_apks, hs_text key);
/* Warns that the entries of such a dex file are left out, and adds them to `foreign`. */
void hs_art_leave_out(hs_profile_size *foreign, hs_arena *scratch, hs_profile_size size,
                      hs_text key, const char *path);
/* Fails if the profile is from another build of the app. Entries for the dex files of other APKs
 * only cause a warning, and are counted in `foreign`. */
bool hs_art_check_build(hs_profile_size *foreign, const hs_app *app, const hs_art_profile *profile,
                        const char *path, hs_error *error);

/* Adds the app's entries in `from`, which may have any version, to a profile from
 * hs_art_profile_of_app. */
bool hs_art_adopt(hs_art_profile *into, const hs_app *app, const hs_art_profile *from,
                  hs_error *error);

/* Like hs_symbols_name_method, but an id that another dex file defines gets the names of that
 * definition. */
void hs_art_name_id(hs_texts *out, hs_symbols *symbols, hs_dex_ref method);

/* Adds the names of what has been adopted. Boot flags are dropped. `counter` may be NULL; the
 * names that it has found are not made again. hs_art_bind_rest finishes their binding. */
bool hs_art_name(hs_profile *into, const hs_symbols *symbols, hs_art_profile *adopted,
                 const hs_art_counter *counter, hs_error *error);

#endif

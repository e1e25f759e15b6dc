/* Reading and writing the binary profiles of every Android release. */
#ifndef HS_FORMATS_ART_FILE_H
#define HS_FORMATS_ART_FILE_H

#include "base/limits.h"
#include "formats/art/dialect.h"
#include "formats/art/profile.h"

/* An app's profile, inflated, from Android 15 QPR1 on. Before, it is HS_MAX_APP_PROFILE_BYTES. */
enum { HS_ART_MOST_APP_BYTES = 15000000 };

typedef struct hs_art_read_options {
    /* Chooses the dex entries to keep, from version 015 on. The others' records are skipped. May be
     * NULL. */
    bool (*keep)(void *context, const hs_art_dex *dex);
    void *context;
} hs_art_read_options;

bool hs_art_recognise(hs_bytes bytes);

/* Reads a bare profile of any version. The result is settled, and does not point into `bytes`.
 * `options` may be NULL. The caller adds the file's name to a message. */
bool hs_art_read(hs_art_profile *out, hs_arena *arena, hs_bytes bytes,
                 const hs_art_read_options *options, hs_error *error);

/* Writes a settled profile in its own version. From 015 on the bytes are those that ART writes. */
bool hs_art_write(hs_bytes *out, hs_arena *arena, const hs_art_profile *profile, hs_error *error);
/* From 015 on, profgen's dialect writes the sections and records that ART leaves out as empty. */
bool hs_art_write_as(hs_bytes *out, hs_arena *arena, const hs_art_profile *profile,
                     hs_dialect dialect, hs_error *error);

/* The size that ART compares with its limit. The profile must be valid. */
uint64_t hs_art_inflated_size(hs_bytes bytes);

/* Which devices refuse an app's profile that inflates to this size, or NULL if none does. */
const char *hs_art_explain_size(hs_arena *arena, uint64_t size);
/* Warns if a device may refuse an app's profile of these bytes. `name` says which profile it is. */
void hs_art_warn_if_large(hs_arena *arena, hs_bytes bytes, const char *name);

#endif

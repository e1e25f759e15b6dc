/* What can be done with ART's binary profiles without their app: by index, not by name. */
#ifndef HS_RUNTIMES_ANDROID_INDEXED_H
#define HS_RUNTIMES_ANDROID_INDEXED_H

#include "engine/inputs.h"
#include "formats/art/profile.h"

/* Whether the inputs are binary profiles and their metadata, and the format is binary too. */
bool hs_android_can_transcode(const hs_inputs *inputs, const hs_writer *writer);
bool hs_android_transcode(hs_bytes *out, const hs_inputs *inputs, const hs_writer *writer,
                          hs_error *error);

/* Entries called `classes2.dex method 12` and `classes.dex class 7`, to compare two profiles by. */
hs_profile hs_art_name_indices(hs_arena *arena, const hs_art_profile *profile);
/* Appends to `out` which of "version", "keys", "checksums", "types" and "order" tell two profiles
 * apart. Their numbers of types are compared only where the checksums do not differ. */
void hs_art_compare_framing(hs_strings *out, hs_arena *arena, const hs_art_profile *a,
                            const hs_art_profile *b);

#endif

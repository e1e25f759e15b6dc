/* A .profm file holds what is needed to convert a version 010 profile to 001 or 015 without the
 * app. */
#ifndef HS_FORMATS_ART_METADATA_H
#define HS_FORMATS_ART_METADATA_H

#include "base/bits.h"

typedef struct hs_art_metadata_dex {
    hs_text key;
    uint32_t position;   /* in the profile */
    uint32_t type_count; /* 0 in version 1 */
    hs_bits class_defs;  /* the profile's classes */
} hs_art_metadata_dex;

typedef struct hs_art_metadata {
    unsigned version; /* 1 or 2 */
    HS_LIST(hs_art_metadata_dex) dexes;
} hs_art_metadata;

bool hs_art_metadata_recognise(hs_bytes bytes);
bool hs_art_metadata_read(hs_art_metadata *out, hs_arena *arena, hs_bytes bytes, hs_error *error);
hs_bytes hs_art_metadata_write(hs_arena *arena, const hs_art_metadata *metadata);

#endif

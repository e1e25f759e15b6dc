/* A binary profile as profgen lists it: a dex file at a time, by index. Private to this folder. */
#ifndef HS_COMPAT_PROFGEN_LISTING_H
#define HS_COMPAT_PROFGEN_LISTING_H

#include "compat/profgen/profgen.h"
#include "formats/dex/symbols.h"

typedef enum hs_profgen_order {
    HS_PROFGEN_CLASSES_FIRST,
    HS_PROFGEN_AS_STORED, /* methods as a reader of that version meets them, then classes */
} hs_profgen_order;

/* Fails unless each entry is of the app. `path` is the profile's, for messages. */
bool hs_profgen_list(hs_buffer *out, hs_symbols *symbols, const hs_art_profile *profile,
                     hs_profgen_order order, const char *path, hs_error *error);

#endif

/* The little that hotset needs from a compiled AndroidManifest.xml. An APK has it as binary XML,
 * and a bundle as aapt2's protocol buffer. */
#ifndef HS_FORMATS_DEX_MANIFEST_H
#define HS_FORMATS_DEX_MANIFEST_H

#include "base/text.h"

typedef struct hs_manifest {
    uint32_t min_sdk; /* 0 if it is a preview's name, or comes from a resource */
    bool is_debuggable;
    /* The classes that androidx.startup runs when the app starts, as `a.b.C`. */
    hs_strings initializers;
} hs_manifest;

/* Takes either form. False if it is damaged, or over 4 MiB. */
bool hs_manifest_read(hs_manifest *out, hs_arena *arena, hs_bytes bytes);

/* An attribute of the root element, such as `package` or `split`. NULL if it has none, or for
 * anything but binary XML. */
const char *hs_manifest_attribute(hs_arena *arena, hs_bytes manifest, const char *name);

#endif

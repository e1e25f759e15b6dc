/* The one thing that hotset needs from a compiled AndroidManifest.xml. */
#ifndef HS_DEX_MANIFEST_H
#define HS_DEX_MANIFEST_H

#include "base/text.h"

/* The root element's `split` attribute. NULL for a base APK, or for anything but binary XML. */
const char *hs_manifest_split(hs_arena *arena, hs_bytes manifest);

#endif

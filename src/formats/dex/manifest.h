/* The little that hotset needs from a compiled AndroidManifest.xml. */
#ifndef HS_FORMATS_DEX_MANIFEST_H
#define HS_FORMATS_DEX_MANIFEST_H

#include "base/text.h"

/* An attribute of the root element, such as `package` or `split`. NULL if it has none, or for
 * anything but binary XML. */
const char *hs_manifest_attribute(hs_arena *arena, hs_bytes manifest, const char *name);

#endif

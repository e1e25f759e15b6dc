/* The classes and methods that D8 and R8 add to a library's own when they compile it. A recording
 * has rules for them, and no class file does. The names are those of R8's SyntheticNaming. */
#ifndef HS_FORMATS_DEX_SYNTHETIC_H
#define HS_FORMATS_DEX_SYNTHETIC_H

#include "formats/dex/symbols.h"

/* Whether the app is class files, from which they could make this class or method. `name`
 * may have wildcards, if they leave the telling part as it is. */
bool hs_synthetic_is_possible(hs_symbols *symbols, hs_text name);

/* Whether the app has a mapping in which this is, or would be, one of the classes that R8 makes and
 * numbers, or a method of one. D8 and each run of R8 give those numbers to different code. */
bool hs_synthetic_is_numbered(const hs_symbols *symbols, hs_text name);

#endif

/* Following an entry to the next build. */
#ifndef HS_FORMATS_MONO_CARRY_H
#define HS_FORMATS_MONO_CARRY_H

#include "formats/cil/successor.h"

extern const hs_cil_dialect hs_mono_dialect;

#endif

/* The profiles of .NET's other runtime, which hotset knows only well enough to name. */
#ifndef HS_FORMATS_CORECLR_IDENTIFY_H
#define HS_FORMATS_CORECLR_IDENTIFY_H

#include "base/text.h"

/* "a .nettrace ...", "a .mibc ...", or NULL for anything else. */
const char *hs_coreclr_identify(hs_bytes bytes);

#endif

/* A hash of a method's code that stays the same from one build to the next while the code does. */
#ifndef HS_FORMATS_DEX_FINGERPRINT_H
#define HS_FORMATS_DEX_FINGERPRINT_H

#include "formats/dex/symbols.h"

/* Hashes the instructions, with source names in place of indices. Records hold these values, so
 * the way of computing them is part of the store's format. */
uint64_t hs_fingerprint_code(hs_symbols *symbols, hs_dex_ref method);

#endif

/* The classes that R8 has merged into one. Where their constructors or methods were alike, it kept
 * one of them and no line of the others, so the mapping lacks those names. */
#ifndef HS_FORMATS_DEX_MERGED_H
#define HS_FORMATS_DEX_MERGED_H

#include "formats/dex/symbols.h"

/* Finds the merged class that a source class is a part of. False without a mapping. */
bool hs_merged_find_class(hs_dex_ref *out, const hs_symbols *symbols, hs_text source_descriptor);

/* For a source method that the mapping does not list: adds what stands for it in that class. */
void hs_merged_add_methods(hs_dex_refs *out, const hs_symbols *symbols, hs_text name);

#endif

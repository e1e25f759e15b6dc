/* Program info in binary: ten lengths, then the strings, the selectors and eight tables of pairs.
 * In the tables a number has 24 bits, and a name is its offset among the strings. */
#ifndef HS_FORMATS_DARTINO_BINARY_H
#define HS_FORMATS_DARTINO_BINARY_H

#include "formats/dartino/info.h"

/* There is no magic number: the lengths must add up to the size. */
bool hs_dartino_binary_recognise(hs_bytes bytes);
/* Fills an empty *out. */
bool hs_dartino_binary_read(hs_dartino_info *out, hs_arena *arena, const hs_file *file,
                            hs_error *error);
/* `info` is not in the later form. Fails if an offset does not fit. */
bool hs_dartino_binary_write(hs_bytes *out, hs_arena *arena, const hs_dartino_info *info,
                             hs_error *error);

#endif

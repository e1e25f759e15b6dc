/* The least PE file that holds an assembly (ECMA-335 II.24.2 and II.25): one section, and no
 * imports, relocations or entry point. */
#ifndef HS_FORMATS_CIL_IMAGE_H
#define HS_FORMATS_CIL_IMAGE_H

#include "base/buffer.h"

/* Where the bodies of the methods start once it is loaded. */
enum { HS_IMAGE_CODE_ADDRESS = 0x2048 };

typedef struct hs_image_stream {
    const char *name;
    hs_bytes content;
} hs_image_stream;

/* The size of `code` is a multiple of 4. */
hs_bytes hs_image_write(hs_arena *arena, hs_bytes code, const hs_image_stream *streams,
                        size_t count);

#endif

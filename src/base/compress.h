/* Whole-buffer compression. libdeflate is for speed, and zlib for ART's exact bytes. */
#ifndef HS_BASE_COMPRESS_H
#define HS_BASE_COMPRESS_H

#include "base/buffer.h"

typedef enum hs_wrapping { HS_RAW_DEFLATE, HS_ZLIB, HS_GZIP } hs_wrapping;

/* False unless all of `packed` is one sound stream that inflates to exactly `size` bytes. A NUL
 * follows them. */
bool hs_inflate(hs_bytes *out, hs_arena *arena, hs_bytes packed, size_t size, hs_wrapping wrapping);
/* For data of unknown size. These replace the content of `out`, and are false unless `packed` is
 * sound and gives at most `limit` bytes. */
bool hs_unpack_zlib(hs_buffer *out, hs_bytes packed, size_t limit);
bool hs_unpack_zstd(hs_buffer *out, hs_bytes packed, size_t limit);
/* A zlib stream at level 1. */
hs_bytes hs_deflate(hs_arena *arena, hs_bytes plain);
/* A zlib stream of a short `header` and then `plain`, in half the time and with other bytes. Unless
 * it `shrinks`, it is only wrapped. The stream is in parts, which may point into the two. */
hs_texts hs_deflate_quickly(hs_arena *arena, hs_bytes header, hs_bytes plain, bool shrinks);
/* One gzip member, with no name or time in it. */
hs_bytes hs_deflate_as_gzip(hs_arena *arena, hs_bytes plain);
uint32_t hs_crc32(hs_bytes bytes);

#endif

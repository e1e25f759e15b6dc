#include "base/compress.h"

#include <libdeflate.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

/* Deflate cannot do better, so a larger claim is refused before memory is spent on it. */
#define BEST_RATIO 1032

enum { GZIP_LEVEL = 4 };

bool hs_inflate(hs_bytes *out, hs_arena *arena, hs_bytes packed, size_t size, hs_wrapping wrapping)
{
    if (packed.size == 0 || size / BEST_RATIO > packed.size)
        return false;
    char *plain = hs_arena_take(arena, size + 1);
    plain[size] = '\0';
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    if (!state)
        hs_out_of_memory();
    size_t used = 0;
    enum libdeflate_result result = (wrapping == HS_ZLIB   ? libdeflate_zlib_decompress_ex
                                     : wrapping == HS_GZIP ? libdeflate_gzip_decompress_ex
                                                           : libdeflate_deflate_decompress_ex)(
        state, packed.data, packed.size, plain, size, &used, NULL);
    libdeflate_free_decompressor(state);
    *out = (hs_bytes){plain, size};
    return result == LIBDEFLATE_SUCCESS && used == packed.size;
}

/* Empties the buffer, and gives it more room than `tried`. Returns how much, or 0 at the limit. */
static size_t make_room(hs_buffer *out, size_t tried, size_t limit)
{
    enum { LEAST_ROOM = 1 << 20 };
    size_t room = HS_MIN(HS_MAX(tried * 2, HS_MAX(out->capacity, LEAST_ROOM)), limit);
    out->size = 0;
    hs_buffer_reserve(out, room);
    return room > tried ? room : 0;
}

bool hs_unpack_zlib(hs_buffer *out, hs_bytes packed, size_t limit)
{
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    if (!state)
        hs_out_of_memory();
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    size_t room = 0, used = 0;
    while (result == LIBDEFLATE_INSUFFICIENT_SPACE && (room = make_room(out, room, limit)) != 0)
        result = libdeflate_zlib_decompress_ex(state, packed.data, packed.size, out->data, room,
                                               &used, &out->size);
    libdeflate_free_decompressor(state);
    return result == LIBDEFLATE_SUCCESS && used == packed.size;
}

bool hs_unpack_zstd(hs_buffer *out, hs_bytes packed, size_t limit)
{
    for (size_t room = 0; (room = make_room(out, room, limit)) != 0;) {
        size_t size = ZSTD_decompress(out->data, room, packed.data, packed.size);
        out->size = ZSTD_isError(size) ? 0 : size;
        if (ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall)
            return !ZSTD_isError(size);
    }
    return false;
}

hs_bytes hs_deflate(hs_arena *arena, hs_bytes plain)
{
    uLongf size = compressBound((uLong)plain.size);
    char *packed = HS_NEW(arena, char, size);
    if (compress2((Bytef *)packed, &size, (const Bytef *)plain.data, (uLong)plain.size, 1) != Z_OK)
        hs_out_of_memory();
    return (hs_bytes){packed, size};
}

static hs_bytes deflate_at(hs_arena *arena, hs_bytes plain, bool as_gzip, int level)
{
    struct libdeflate_compressor *state = libdeflate_alloc_compressor(level);
    if (!state)
        hs_out_of_memory();
    size_t room = libdeflate_gzip_compress_bound(state, plain.size);
    char *packed = hs_arena_take(arena, room);
    size_t size = (as_gzip ? libdeflate_gzip_compress : libdeflate_deflate_compress)(
        state, plain.data, plain.size, packed, room);
    libdeflate_free_compressor(state);
    return (hs_bytes){packed, size};
}

static void add_stored(hs_texts *parts, hs_arena *arena, hs_bytes rest, bool is_last)
{
    do {
        hs_bytes block = hs_text_slice(rest, 0, UINT16_MAX);
        hs_buffer header = {arena};
        rest = hs_text_from(rest, block.size);
        hs_buffer_uint(&header, is_last && !rest.size, 1);
        hs_buffer_uint(&header, block.size, 2);
        hs_buffer_uint(&header, ~block.size, 2);
        HS_PUSH(arena, parts, hs_buffer_view(&header));
        HS_PUSH(arena, parts, block);
    } while (rest.size);
}

/* The header is a stored block of its own, which saves copying all of `plain` behind it. */
hs_texts hs_deflate_quickly(hs_arena *arena, hs_bytes header, hs_bytes plain, bool shrinks)
{
    hs_texts parts = {0};
    hs_buffer end = {arena};
    HS_PUSH(arena, &parts, HS_TEXT("\x78\x01")); /* zlib's header */
    add_stored(&parts, arena, header, false);
    if (shrinks)
        HS_PUSH(arena, &parts, deflate_at(arena, plain, false, 1));
    else
        add_stored(&parts, arena, plain, true);
    uint32_t sum = libdeflate_adler32(1, header.data, header.size);
    hs_buffer_uint(&end, __builtin_bswap32(libdeflate_adler32(sum, plain.data, plain.size)), 4);
    HS_PUSH(arena, &parts, hs_buffer_view(&end));
    return parts;
}

hs_bytes hs_deflate_as_gzip(hs_arena *arena, hs_bytes plain)
{
    return deflate_at(arena, plain, true, GZIP_LEVEL);
}

uint32_t hs_crc32(hs_bytes bytes)
{
    return libdeflate_crc32(0, bytes.data, bytes.size);
}

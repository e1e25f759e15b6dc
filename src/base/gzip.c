#include "base/gzip.h"

#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

bool hs_gzip_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_TEXT("\x1f\x8b\x08"));
}

static void close_stream(void *stream)
{
    inflateEnd(stream);
}

hs_gzip *hs_gzip_open(hs_arena *arena, hs_bytes packed)
{
    enum { GZIP_WRAPPING = 16 };
    hs_gzip *gzip = HS_NEW(arena, hs_gzip, 1);
    *gzip = (hs_gzip){HS_NEW(arena, z_stream, 1), packed};
    if (inflateInit2(gzip->stream, GZIP_WRAPPING + MAX_WBITS) != Z_OK)
        hs_out_of_memory();
    hs_arena_defer(arena, close_stream, gzip->stream);
    return gzip;
}

size_t hs_gzip_read(char *out, size_t size, hs_gzip *gzip)
{
    z_stream *stream = gzip->stream;
    size_t got = 0;
    while (got < size && !gzip->failure) {
        hs_bytes rest = hs_text_from(gzip->packed, gzip->at);
        if (gzip->is_whole && rest.size == 0)
            break;
        if (gzip->is_whole)
            inflateReset(stream);
        stream->next_in = (const Bytef *)rest.data;
        stream->next_out = (Bytef *)out + got;
        uInt offered = stream->avail_in = (uInt)HS_MIN(rest.size, UINT_MAX);
        uInt room = stream->avail_out = (uInt)HS_MIN(size - got, UINT_MAX);
        int status = inflate(stream, Z_NO_FLUSH);
        gzip->at += offered - stream->avail_in;
        got += room - stream->avail_out;
        gzip->is_whole = status == Z_STREAM_END;
        if (status == Z_BUF_ERROR)
            break;
        if (status == Z_MEM_ERROR)
            hs_out_of_memory();
        if (status != Z_OK && status != Z_STREAM_END)
            gzip->failure = stream->msg ? stream->msg : zError(status);
    }
    return got;
}

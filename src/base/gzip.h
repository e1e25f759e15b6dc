/* Reading gzip a piece at a time, for files too large to inflate whole. */
#ifndef HS_BASE_GZIP_H
#define HS_BASE_GZIP_H

#include "base/text.h"

typedef struct hs_gzip {
    struct z_stream_s *stream;
    hs_bytes packed;
    size_t at;           /* how much of `packed` has been taken */
    bool is_whole;       /* what has been read ends a member, whose checksum is right */
    const char *failure; /* NULL unless the data is damaged; merely ending early is not that */
} hs_gzip;

bool hs_gzip_recognise(hs_bytes bytes);
/* Closed with the arena; `packed` must last as long. Members in a row read as one. */
hs_gzip *hs_gzip_open(hs_arena *arena, hs_bytes packed);
/* Fills `out`, and returns how many bytes it got: fewer than `size` only at the end or a failure.
 */
size_t hs_gzip_read(char *out, size_t size, hs_gzip *gzip);

#endif

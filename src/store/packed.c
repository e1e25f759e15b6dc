#include "store/packed.h"

#include "base/compress.h"
#include "base/cursor.h"
#include "base/gzip.h"
#include "store/backend.h"

/* A smaller file stays plain: it would save little, and cost the record its format 1. */
enum { LARGE_BYTES = 64 * 1024 };

static bool is_within_limits(size_t packed_size, size_t size)
{
    return size <= HS_MAX_STORE_FILE_BYTES && !hs_expands_too_far(packed_size, size);
}

bool hs_packed_make(const char **name, hs_bytes *content, hs_arena *arena)
{
    if (content->size < LARGE_BYTES)
        return false;
    hs_bytes packed = hs_deflate_as_gzip(arena, *content);
    if (packed.size >= content->size || !is_within_limits(packed.size, content->size))
        return false;
    *name = hs_format(arena, "%s" HS_PACKED_SUFFIX, *name);
    *content = packed;
    return true;
}

bool hs_packed_open(hs_file *file, hs_arena *arena, hs_error *error)
{
    hs_bytes packed = file->bytes;
    if (!hs_text_ends(hs_text_of(file->path), HS_TEXT(HS_PACKED_SUFFIX)))
        return true;
    if (!hs_gzip_recognise(packed))
        return hs_fail(error, HS_IO, "%s is not a gzip file", file->path);
    /* A gzip file ends with the size of its content. */
    hs_cursor end = hs_cursor_at(packed, packed.size - HS_MIN(packed.size, sizeof(uint32_t)));
    size_t size = hs_cursor_u32(&end);
    if (!is_within_limits(packed.size, size))
        return hs_fail(error, HS_IO,
                       "%s is cut off, or inflates past the limit of %d times its size or %zu MiB",
                       file->path, HS_MAX_EXPANSION, HS_MAX_STORE_FILE_BYTES / HS_MIB);
    file->is_mapped = false;
    return hs_inflate(&file->bytes, arena, packed, size, HS_GZIP) ||
           hs_fail(error, HS_IO, "%s is cut off, or its gzip data is not valid", file->path);
}

#include "formats/dex/manifest.h"

#include "base/buffer.h"
#include "base/cursor.h"

enum { STRING_POOL = 0x0001, DOCUMENT = 0x0003, START_ELEMENT = 0x0102, POOL_IS_UTF8 = 0x100 };
enum { LONGEST_NAME = 127 };

/* Attribute, package and split names are short and ASCII; any other string reads as empty. */
static hs_text pool_string(hs_buffer *out, hs_bytes pool, uint32_t index)
{
    hs_cursor in = hs_cursor_at(pool, 2);
    uint16_t header_size = hs_cursor_u16(&in);
    hs_cursor_u32(&in); /* chunk size */
    uint32_t count = hs_cursor_u32(&in);
    hs_cursor_u32(&in); /* styles */
    bool is_utf8 = hs_cursor_u32(&in) & POOL_IS_UTF8;
    uint64_t strings_offset = hs_cursor_u32(&in);
    hs_cursor_require(&in, index < count, "no such string");
    hs_cursor_seek(&in, header_size + (uint64_t)index * 4);
    hs_cursor_seek(&in, strings_offset + hs_cursor_u32(&in));

    size_t unit = is_utf8 ? 1 : 2;
    uint64_t length = hs_cursor_uint(&in, unit);
    hs_cursor_text(&in, is_utf8); /* the length once more, in bytes */
    hs_cursor_require(&in, length <= LONGEST_NAME, "too long");
    for (out->size = 0; out->size < length && !in.failure;) {
        uint64_t character = hs_cursor_uint(&in, unit);
        hs_cursor_require(&in, character > ' ' && character < 0x7f && character != '/', "no name");
        hs_buffer_uint(out, character, 1);
    }
    return in.failure ? HS_TEXT("") : hs_buffer_view(out);
}

static const char *find_attribute(hs_arena *arena, hs_bytes element, hs_bytes pool,
                                  const char *wanted)
{
    hs_buffer text = {.arena = arena};
    hs_cursor in = hs_cursor_at(element, 2);
    size_t body = hs_cursor_u16(&in);
    hs_cursor_seek(&in, body + 8); /* past the element's namespace and name */
    size_t first = body + hs_cursor_u16(&in), stride = hs_cursor_u16(&in);
    for (size_t i = 0, count = hs_cursor_u16(&in); i < count && !in.failure; i++) {
        hs_cursor_seek(&in, first + i * stride + 4); /* past the attribute's namespace */
        uint32_t name = hs_cursor_u32(&in), value = hs_cursor_u32(&in);
        if (hs_text_is(pool_string(&text, pool, name), wanted) &&
            pool_string(&text, pool, value).size)
            return hs_text_copy(arena, hs_buffer_view(&text)).data;
    }
    return NULL;
}

const char *hs_manifest_attribute(hs_arena *arena, hs_bytes manifest, const char *name)
{
    hs_bytes pool = {0};
    hs_cursor in = hs_cursor_of(manifest);
    hs_cursor_require(&in, hs_cursor_u16(&in) == DOCUMENT, "not binary XML");
    hs_cursor_seek(&in, hs_cursor_u16(&in));
    while (hs_cursor_left(&in)) {
        hs_cursor header = in;
        uint16_t type = hs_cursor_u16(&header);
        hs_cursor_u16(&header);
        uint32_t size = hs_cursor_u32(&header);
        hs_cursor_require(&in, size >= 8, "a chunk is too small");
        hs_bytes chunk = hs_cursor_text(&in, size);
        if (type == STRING_POOL)
            pool = chunk;
        else if (type == START_ELEMENT)
            return find_attribute(arena, chunk, pool, name);
    }
    return NULL;
}

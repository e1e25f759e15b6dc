/* Binary XML is a run of chunks, as the framework's ResourceTypes.h describes them. */
#include "base/cursor.h"
#include "formats/dex/xml.h"

enum { STRING_POOL = 0x0001, DOCUMENT = 0x0003, RESOURCE_IDS = 0x0180 };
enum { START_ELEMENT = 0x0102, END_ELEMENT = 0x0103 };
enum { TYPE_STRING = 0x03, TYPE_DECIMAL = 0x10, TYPE_BOOLEAN = 0x12 };
enum { POOL_IS_UTF8 = 0x100, CHUNK_HEADER_SIZE = 8, ATTRIBUTE_SIZE = 20, LONGEST_NAME = 127 };

typedef struct document {
    hs_arena *arena;
    hs_bytes pool, ids; /* their chunks */
} document;

static hs_text pool_string(hs_arena *arena, hs_bytes pool, uint32_t index)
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
    char name[LONGEST_NAME];
    for (size_t i = 0; i < length && !in.failure; i++) {
        uint64_t character = hs_cursor_uint(&in, unit);
        hs_cursor_require(&in, character > ' ' && character < 0x7f && character != '/', "no name");
        name[i] = (char)character;
    }
    return in.failure ? HS_TEXT("") : hs_text_copy(arena, (hs_text){name, (size_t)length});
}

static hs_xml_attribute read_attribute(const document *file, hs_cursor *in)
{
    hs_cursor_u32(in); /* namespace */
    uint32_t name = hs_cursor_u32(in), raw_value = hs_cursor_u32(in);
    hs_cursor_text(in, 3); /* the typed value's size, and padding */
    uint8_t type = hs_cursor_u8(in);
    uint32_t data = hs_cursor_u32(in);
    hs_cursor id = hs_cursor_at(file->ids, CHUNK_HEADER_SIZE + (uint64_t)name * 4);
    return (hs_xml_attribute){
        pool_string(file->arena, file->pool, name), hs_cursor_u32(&id),
        pool_string(file->arena, file->pool, type == TYPE_STRING ? data : raw_value),
        type >= TYPE_DECIMAL && type <= TYPE_BOOLEAN, data};
}

static hs_xml_element read_element(const document *file, hs_cursor *in, size_t depth)
{
    hs_cursor_u16(in); /* chunk type */
    size_t body = hs_cursor_u16(in);
    hs_cursor_seek(in, body + 4); /* past the namespace */
    hs_xml_element element = {pool_string(file->arena, file->pool, hs_cursor_u32(in)), depth};
    size_t first = body + hs_cursor_u16(in), stride = hs_cursor_u16(in), count = hs_cursor_u16(in);
    hs_cursor_require(in, count == 0 || stride >= ATTRIBUTE_SIZE, "attributes overlap");
    for (size_t i = 0; i < count && !in->failure; i++) {
        hs_cursor_seek(in, first + i * stride);
        hs_xml_attribute attribute = read_attribute(file, in);
        if (!in->failure)
            HS_PUSH(file->arena, &element.attributes, attribute);
    }
    return element;
}

bool hs_xml_is_binary(hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes);
    return hs_cursor_u16(&in) == DOCUMENT;
}

bool hs_xml_read_binary(hs_xml_elements *out, hs_arena *arena, hs_bytes bytes, size_t most_depth)
{
    document file = {arena};
    hs_cursor in = hs_cursor_of(bytes);
    hs_cursor_require(&in, hs_cursor_u16(&in) == DOCUMENT, "not binary XML");
    hs_cursor_seek(&in, hs_cursor_u16(&in));
    for (size_t depth = 0; hs_cursor_left(&in);) {
        hs_cursor header = in;
        uint16_t type = hs_cursor_u16(&header);
        hs_cursor_u16(&header);
        uint32_t size = hs_cursor_u32(&header);
        hs_cursor_require(&in, size >= CHUNK_HEADER_SIZE, "a chunk is too small");
        hs_cursor chunk = hs_cursor_part(&in, size);
        if (type == STRING_POOL)
            file.pool = chunk.bytes;
        else if (type == RESOURCE_IDS)
            file.ids = chunk.bytes;
        else if (type == START_ELEMENT && depth <= most_depth)
            HS_PUSH(arena, out, read_element(&file, &chunk, depth));
        depth += type == START_ELEMENT;
        depth -= type == END_ELEMENT && depth > 0;
        hs_cursor_join(&in, &chunk);
        if (out->count && (depth == 0 || most_depth == 0))
            break; /* there is only one root */
    }
    return !in.failure;
}

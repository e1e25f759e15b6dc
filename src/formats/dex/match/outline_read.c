#include "formats/dex/match/outline.h"

#include <stdlib.h>

static hs_outline_header take_header(hs_cursor *in)
{
    hs_outline_header header = {0};
    if (!hs_text_is(hs_cursor_string(in), HS_OUTLINE_MAGIC))
        return header;
    header.version = hs_cursor_u8(in);
    if (header.version != HS_OUTLINE_VERSION)
        return header;
    header.is_mapped = hs_cursor_u8(in);
    header.short_names = hs_cursor_u8(in);
    header.build = hs_cursor_u64(in);
    return in->failure ? (hs_outline_header){0} : header;
}

hs_outline_header hs_outline_header_of(hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes);
    return take_header(&in);
}

bool hs_outline_is_of_build(hs_bytes bytes, uint64_t build)
{
    hs_outline_header header = hs_outline_header_of(bytes);
    return header.version == HS_OUTLINE_VERSION && header.build == build;
}

/* A name is stored as the length of the prefix that it shares with the previous name, and then the
 * rest. */
static hs_text take_name(hs_cursor *in, hs_arena *arena, hs_text previous)
{
    size_t shared = hs_cursor_u8(in);
    hs_text rest = hs_cursor_text(in, hs_cursor_uleb(in));
    if (!hs_cursor_require(in, shared <= previous.size, "a name is damaged"))
        return previous;
    char *name = hs_arena_take(arena, shared + rest.size);
    memcpy(name, previous.data, shared);
    memcpy(name + shared, rest.data, rest.size);
    return (hs_text){name, shared + rest.size};
}

bool hs_outline_open(hs_outline *out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    hs_cursor in = hs_cursor_of(bytes);
    *out = (hs_outline){take_header(&in)};
    hs_cursor_require(&in, out->header.version == HS_OUTLINE_VERSION, "its header is damaged");
    for (hs_text previous = HS_TEXT(""); hs_cursor_left(&in);) {
        hs_outline_class class = {take_name(&in, arena, previous)};
        hs_cursor_require(&in, hs_text_compare(previous, class.name) <= 0, "it is out of order");
        class.content = hs_cursor_text(&in, hs_cursor_uleb(&in));
        HS_PUSH(arena, &out->classes, class);
        previous = class.name;
    }
    return hs_cursor_check(&in, error, "outline");
}

const hs_outline_class *hs_outline_find(const hs_outline *outline, hs_text name)
{
    _Static_assert(offsetof(hs_outline_class, name) == 0, "a class is compared as its name");
    if (outline->classes.count == 0)
        return NULL;
    return bsearch(&name, outline->classes.items, outline->classes.count, sizeof(hs_outline_class),
                   hs_texts_order);
}

hs_bytes hs_outline_take_mentions(hs_cursor *content)
{
    return hs_cursor_text(content, (uint64_t)hs_cursor_u8(content) * HS_MENTION_BYTES);
}

hs_outline_method hs_outline_take_method(hs_cursor *content)
{
    hs_outline_method method = {hs_cursor_u32(content)};
    method.stem = hs_cursor_u16(content);
    method.parameters = hs_cursor_u16(content);
    method.result = hs_cursor_u8(content);
    method.traits = hs_cursor_u8(content);
    if (method.traits & HS_TRAIT_SIZE) {
        method.body = hs_cursor_u16(content);
        for (size_t i = 0; i < HS_SKETCH_BYTES; i++)
            method.sketch[i] = hs_cursor_u8(content);
    }
    method.mentions = hs_outline_take_mentions(content);
    return method;
}

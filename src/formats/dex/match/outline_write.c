#include "formats/dex/match/outline.h"

void hs_outline_put_header(hs_buffer *out, hs_outline_header header)
{
    hs_buffer_text(out, HS_TEXT(HS_OUTLINE_MAGIC "\0"));
    hs_buffer_uint(out, header.version, 1);
    hs_buffer_uint(out, header.is_mapped, 1);
    hs_buffer_uint(out, header.short_names, 1);
    hs_buffer_uint(out, header.build, 8);
}

static void put_sized(hs_buffer *out, hs_bytes bytes)
{
    hs_buffer_uleb(out, bytes.size);
    hs_buffer_text(out, bytes);
}

void hs_outline_put_class(hs_buffer *out, hs_outline_class class, hs_text previous)
{
    size_t shared = HS_MIN(hs_text_shared_size(class.name, previous), UINT8_MAX);
    hs_buffer_uint(out, shared, 1);
    put_sized(out, hs_text_from(class.name, shared));
    put_sized(out, class.content);
}

void hs_outline_put_mentions(hs_buffer *content, hs_mention_list *mentions)
{
    size_t count = mentions->count;
    hs_buffer_uint(content, count, 1);
    char *bytes = hs_buffer_extend(content, count * HS_MENTION_BYTES);
    for (size_t i = 0; i < count; i++)
        memcpy(&bytes[i * HS_MENTION_BYTES], &mentions->items[i], HS_MENTION_BYTES);
    hs_mention_list_clear(mentions);
}

void hs_outline_put_method(hs_buffer *content, hs_outline_method method, hs_code_hash code,
                           hs_mention_list *mentions)
{
    if (code.instruction_count)
        method.traits |= (uint8_t)HS_MIN(32 - __builtin_clz(code.instruction_count), HS_TRAIT_SIZE);
    hs_buffer_uint(content, method.id, 4);
    hs_buffer_uint(content, method.stem, 2);
    hs_buffer_uint(content, method.parameters, 2);
    hs_buffer_uint(content, method.result, 1);
    hs_buffer_uint(content, method.traits, 1);
    if (method.traits & HS_TRAIT_SIZE) {
        hs_buffer_uint(content, code.body, 2);
        hs_buffer_text(content, (hs_bytes){(const char *)code.sketch, HS_SKETCH_BYTES});
    }
    hs_outline_put_mentions(content, mentions);
}

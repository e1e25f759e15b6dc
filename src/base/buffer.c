#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

const char *hs_buffer_finish(hs_buffer *buffer)
{
    hs_buffer_char(buffer, '\0');
    return buffer->data;
}

void hs_buffer_format(hs_buffer *out, const char *format, ...)
{
    for (size_t room = 128;;) {
        va_list arguments;
        va_start(arguments, format);
        int size = vsnprintf(hs_buffer_extend(out, room), room, format, arguments);
        va_end(arguments);
        if (size < 0)
            hs_out_of_memory();
        out->size -= room;
        if ((size_t)size < room) {
            out->size += (size_t)size;
            return;
        }
        room = (size_t)size + 1;
    }
}

void hs_buffer_number(hs_buffer *out, uint64_t number, unsigned base)
{
    if (number >= base)
        hs_buffer_number(out, number / base, base);
    hs_buffer_char(out, "0123456789abcdef"[number % base]);
}

void hs_buffer_character(hs_buffer *out, uint32_t character)
{
    static const uint8_t markers[] = {0, 0xc0, 0xe0, 0xf0};
    int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    hs_buffer_uint(out, markers[following] | character >> 6 * following, 1);
    while (following--)
        hs_buffer_uint(out, 0x80 | (character >> 6 * following & 0x3f), 1);
}

void hs_buffer_replacing(hs_buffer *out, hs_text text, char from, char to)
{
    char *copy = hs_buffer_extend(out, text.size);
    for (size_t i = 0; i < text.size; i++)
        copy[i] = (char)(text.data[i] == from ? to : text.data[i]);
}

static bool needs_escape(char byte)
{
    return ((unsigned char)byte < ' ') | (byte == 0x7f) | (byte == '\\');
}

/* Hardly any text has such a byte. */
static bool is_plain(hs_text text)
{
    hs_block_mask any = {0};
    bool has_one = false;
    for (size_t at = 0; text.size < sizeof(hs_block) && at < text.size; at++)
        has_one |= needs_escape(text.data[at]);
    for (size_t at = 0; text.size >= sizeof(hs_block) && at < text.size; at += sizeof(hs_block)) {
        hs_block bytes = hs_block_at(text, at);
        any |= (bytes < ' ') | (bytes == 0x7f) | (bytes == '\\');
    }
    return !has_one && !hs_block_any(any);
}

void hs_buffer_escape(hs_buffer *out, hs_text text)
{
    if (is_plain(text)) {
        hs_buffer_text(out, text);
        return;
    }
    for (size_t i = 0; i < text.size; i++) {
        if (needs_escape(text.data[i]))
            hs_buffer_format(out, "\\x%02x", (unsigned char)text.data[i]);
        else
            hs_buffer_char(out, text.data[i]);
    }
}

void hs_buffer_escape_with(hs_buffer *out, hs_text text, const char *also)
{
    bool has_one = false;
    for (const char *byte = also; *byte; byte++)
        has_one = has_one || hs_text_has(text, *byte);
    if (!has_one) {
        hs_buffer_escape(out, text);
        return;
    }
    for (size_t at = 0; at < text.size; at++) {
        if (strchr(also, text.data[at]))
            hs_buffer_format(out, "\\x%02x", text.data[at]);
        else
            hs_buffer_escape(out, hs_text_slice(text, at, at + 1));
    }
}

bool hs_text_unescape(hs_text *out, hs_arena *arena, hs_text text)
{
    hs_buffer plain = {.arena = arena};
    *out = text;
    for (size_t at; (at = hs_text_find(text, '\\')) < text.size;) {
        uint64_t byte;
        if (at + 4 > text.size || text.data[at + 1] != 'x' ||
            !hs_text_number(&byte, hs_text_slice(text, at + 2, at + 4), 16))
            return false;
        hs_buffer_text(&plain, hs_text_slice(text, 0, at));
        hs_buffer_uint(&plain, byte, 1);
        text = hs_text_from(text, at + 4);
    }
    if (plain.size) {
        hs_buffer_text(&plain, text);
        *out = hs_buffer_view(&plain);
    }
    return true;
}

hs_text hs_text_as_utf8(hs_arena *arena, hs_text text)
{
    hs_buffer out = {arena};
    while (text.size) {
        uint32_t character;
        size_t size = hs_text_character(&character, text);
        hs_buffer_text(&out, size ? hs_text_slice(text, 0, size) : HS_TEXT("\xef\xbf\xbd"));
        text = hs_text_from(text, HS_MAX(size, 1));
    }
    size_t size = out.size;
    return (hs_text){hs_buffer_finish(&out), size};
}

/* Bytes that grow in an arena: the writing side of hs_cursor. */
#ifndef HS_BASE_BUFFER_H
#define HS_BASE_BUFFER_H

#include "base/text.h"

typedef struct hs_buffer {
    hs_arena *arena; /* the only field to set at first */
    char *data;
    size_t size, capacity;
} hs_buffer;

/* Makes room for `size` more bytes. For a large text, that saves the copying as it grows. */
static inline void hs_buffer_reserve(hs_buffer *out, size_t size)
{
    if (!out->data || size > out->capacity - out->size)
        out->data = hs_arena_grow(out->arena, out->data, &out->capacity, out->size + size, 1);
}

/* Appends `size` bytes for the caller to fill. */
static inline char *hs_buffer_extend(hs_buffer *out, size_t size)
{
    hs_buffer_reserve(out, size);
    out->size += size;
    return out->data + out->size - size;
}

static inline void hs_buffer_text(hs_buffer *out, hs_text text)
{
    if (text.size)
        memcpy(hs_buffer_extend(out, text.size), text.data, text.size);
}

static inline void hs_buffer_string(hs_buffer *out, const char *string)
{
    hs_buffer_text(out, hs_text_of(string));
}

static inline void hs_buffer_char(hs_buffer *out, char byte)
{
    *hs_buffer_extend(out, 1) = byte;
}

static inline void hs_buffer_line(hs_buffer *out, hs_text line)
{
    hs_buffer_text(out, line);
    hs_buffer_char(out, '\n');
}

/* The low `size` bytes of `value`, little-endian. */
static inline void hs_buffer_uint(hs_buffer *out, uint64_t value, size_t size)
{
    memcpy(hs_buffer_extend(out, size), &value, size);
}

/* Appends zeroes up to a multiple of `unit`. */
static inline void hs_buffer_align(hs_buffer *out, size_t unit)
{
    while (out->size % unit)
        hs_buffer_char(out, 0);
}

static inline void hs_buffer_uleb(hs_buffer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        hs_buffer_uint(out, value | 0x80, 1);
    hs_buffer_uint(out, value, 1);
}

/* What has been written. Valid until the next write. */
static inline hs_text hs_buffer_view(const hs_buffer *buffer)
{
    return (hs_text){buffer->data ? buffer->data : "", buffer->size};
}

/* Ends it with a NUL, and gives it as a string. */
const char *hs_buffer_finish(hs_buffer *buffer);

void hs_buffer_format(hs_buffer *out, const char *format, ...) HS_PRINTF(2, 3);
/* As "%u" or "%x" would, for a base of 10 or 16, and several times as fast. */
void hs_buffer_number(hs_buffer *out, uint64_t number, unsigned base);
/* Writes a code point as UTF-8. */
void hs_buffer_character(hs_buffer *out, uint32_t character);
/* Writes `text` with each byte `from` turned into `to`. */
void hs_buffer_replacing(hs_buffer *out, hs_text text, char from, char to);

/* Writes control characters and backslashes as \xNN, so that any text stays one field of a line. */
void hs_buffer_escape(hs_buffer *out, hs_text text);
/* The same, and the bytes of `also` too. */
void hs_buffer_escape_with(hs_buffer *out, hs_text text, const char *also);
/* The reverse; *out is `text` itself where it has no escape. False for a malformed one. */
bool hs_text_unescape(hs_text *out, hs_arena *arena, hs_text text);

/* A copy, followed by a NUL, in which each byte that is not part of a UTF-8 character is U+FFFD. */
hs_text hs_text_as_utf8(hs_arena *arena, hs_text text);

#endif

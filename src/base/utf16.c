#include "base/utf16.h"

#include "base/cursor.h"

enum { HIGH = 0xd800, LOW = 0xdc00, SURROGATE_MASK = 0xfc00, REPLACEMENT = 0xfffd, WIDE = 0x10000 };

void hs_utf16_decode(hs_buffer *out, hs_bytes units)
{
    for (hs_cursor in = hs_cursor_of(units); hs_cursor_left(&in) > 1;) {
        uint32_t unit = hs_cursor_u16(&in);
        hs_cursor ahead = in;
        if ((unit & SURROGATE_MASK) == HIGH && (hs_cursor_u16(&ahead) & SURROGATE_MASK) == LOW)
            unit = WIDE + ((unit - HIGH) << 10) + (hs_cursor_u16(&in) - LOW);
        else if ((unit & SURROGATE_MASK) == HIGH || (unit & SURROGATE_MASK) == LOW)
            unit = REPLACEMENT;
        hs_buffer_character(out, unit);
    }
}

void hs_utf16_encode(hs_buffer *out, hs_text text)
{
    while (text.size) {
        uint32_t character;
        size_t size = hs_text_character(&character, text);
        character = size ? character : REPLACEMENT;
        if (character >= WIDE)
            hs_buffer_uint(out, HIGH + ((character - WIDE) >> 10), 2);
        hs_buffer_uint(out, character >= WIDE ? LOW + (character & 0x3ff) : character, 2);
        text = hs_text_from(text, HS_MAX(size, 1));
    }
}

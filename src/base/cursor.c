#include "base/cursor.h"

uint64_t hs_cursor_long_uleb(hs_cursor *in)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = hs_cursor_u8(in);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return in->failure ? 0 : value;
    }
    hs_cursor_fail(in, "a number is too long");
    return 0;
}

#include "formats/perf/punycode.h"

#include "base/cursor.h"
#include "formats/perf/limits.h"

/* The parameters of section 5. */
enum { BASE = 36, T_MIN = 1, T_MAX = 26, SKEW = 38, DAMP = 700, FIRST_BIAS = 72, FIRST_CODE = 128 };

static uint64_t read_delta(hs_cursor *in, uint64_t bias)
{
    uint64_t delta = 0, weight = 1;
    for (uint64_t k = BASE; hs_cursor_require(in, weight <= UINT32_MAX, "too large"); k += BASE) {
        char byte = (char)hs_cursor_u8(in);
        uint64_t digit = hs_text_find(HS_TEXT("abcdefghijklmnopqrstuvwxyz0123456789"), byte);
        uint64_t threshold = k <= bias ? T_MIN : HS_MIN(k - bias, T_MAX);
        hs_cursor_require(in, digit < BASE, "not a digit");
        delta += digit * weight;
        if (digit < threshold)
            break;
        weight *= BASE - threshold;
    }
    return delta;
}

static uint64_t next_bias(uint64_t delta, size_t count, bool is_first)
{
    uint64_t bias = 0;
    delta /= is_first ? DAMP : 2;
    for (delta += delta / count; delta > (BASE - T_MIN) * T_MAX / 2; delta /= BASE - T_MIN)
        bias += BASE;
    return bias + (BASE - T_MIN + 1) * delta / (delta + SKEW);
}

static void write_utf8(hs_buffer *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    hs_buffer_uint(out, leads[more] | code >> 6 * more, 1);
    while (more-- > 0)
        hs_buffer_uint(out, 0x80 | (code >> 6 * more & 0x3f), 1);
}

bool hs_punycode_decode(hs_buffer *out, hs_text ascii, hs_text deltas)
{
    uint32_t codes[HS_PERF_MAX_PUNYCODE_CHARACTERS];
    size_t count = 0;
    if (ascii.size > HS_PERF_MAX_PUNYCODE_CHARACTERS)
        return false;
    for (; count < ascii.size; count++)
        codes[count] = (uint8_t)ascii.data[count];
    uint64_t code = FIRST_CODE, bias = FIRST_BIAS, place = 0;
    for (hs_cursor in = hs_cursor_of(deltas); hs_cursor_left(&in); place++) {
        uint64_t delta = read_delta(&in, bias);
        bias = next_bias(delta, count + 1, count == ascii.size);
        code += (place + delta) / (count + 1);
        place = (place + delta) % (count + 1);
        bool is_character = code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
        if (in.failure || !is_character || count == HS_PERF_MAX_PUNYCODE_CHARACTERS)
            return false;
        memmove(codes + place + 1, codes + place, (count++ - place) * sizeof *codes);
        codes[place] = (uint32_t)code;
    }
    for (size_t i = 0; i < count; i++)
        write_utf8(out, codes[i]);
    return true;
}

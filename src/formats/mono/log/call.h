/* A fast path for enter and leave events, which make up nearly all of a large log. */
#ifndef HS_FORMATS_MONO_LOG_CALL_H
#define HS_FORMATS_MONO_LOG_CALL_H

#include "formats/mono/log/layout.h"
#include "formats/mono/log/log.h"

/* Decodes the LEB128 number in the low `size` bytes of `word`, at most 6. It has no branch,
 * because the lengths of a log's numbers are unpredictable. */
static inline uint64_t hs_log_leb_in(uint64_t word, unsigned size, bool is_signed)
{
    static const struct {
        uint64_t mask, sign;
    } of_size[] = {{0},
                   {0x7f, 1ULL << 6},
                   {0x7f7f, 1ULL << 13},
                   {0x7f7f7f, 1ULL << 20},
                   {0x7f7f7f7f, 1ULL << 27},
                   {0x7f7f7f7f7f, 1ULL << 34},
                   {0x7f7f7f7f7f7f, 1ULL << 41}};
    uint64_t value = word & of_size[size].mask;
    value -= (value & 0x7f007f007f00) >> 1; /* closes the gap in each pair of bytes */
    value = (value & 0x3fff) | (value & 0x3fff0000) >> 2 | value >> 32 << 28;
    uint64_t sign = is_signed ? of_size[size].sign : 0;
    return (value ^ sign) - sign;
}

/* Reads the next event if it is an enter, leave or unwind of up to 8 bytes, with one load and one
 * bounds check, and updates the buffer's time and method. If it returns false, use
 * hs_log_next_event. */
static inline bool hs_log_next_call(hs_log_event_kind *out, hs_log_buffer *buffer)
{
    static const uint8_t kinds_from_1[UINT8_MAX + 1] = {[HS_LOG_ENTER_TAG] = HS_LOG_ENTER + 1,
                                                        [HS_LOG_LEAVE_TAG] = HS_LOG_LEAVE + 1,
                                                        [HS_LOG_UNWIND_TAG] = HS_LOG_UNWIND + 1};
    hs_cursor ahead = buffer->in;
    uint64_t word = hs_cursor_u64(&ahead);
    uint64_t last_bytes = ~word & 0x8080808080808000;
    if (!kinds_from_1[(uint8_t)word] || !(last_bytes & (last_bytes - 1)))
        return false;
    /* How many bytes the event has after its tag, and how many of those are the time. */
    unsigned size = (unsigned)__builtin_ctzll(last_bytes & (last_bytes - 1)) / 8;
    unsigned time_size = (unsigned)__builtin_ctzll(last_bytes) / 8;
    buffer->in.at += 1 + size;
    buffer->time += hs_log_leb_in(word >> 8, time_size, false);
    buffer->method += hs_log_leb_in(word >> 8 >> 8 * time_size, size - time_size, true);
    buffer->method &= buffer->pointer_mask;
    *out = (hs_log_event_kind)(kinds_from_1[(uint8_t)word] - 1);
    return true;
}

#endif

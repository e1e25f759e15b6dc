/* A short cut for enters and leaves, which are nearly all of a large log. */
#ifndef HS_MONO_LOG_CALL_H
#define HS_MONO_LOG_CALL_H

#include "mono/log/layout.h"
#include "mono/log/log.h"

/* A LEB128 number that is known to end within `*word`. Moves the word on, and adds to `*size`. */
static inline uint64_t hs_log_take_leb(uint64_t *word, unsigned *size, bool is_signed)
{
    uint64_t value = 0, sign = 0;
#pragma GCC unroll 7
    for (unsigned shift = 0; shift < 49; shift += 7) {
        uint64_t byte = *word;
        *word >>= 8;
        ++*size;
        value |= (byte & 0x7f) << shift;
        sign = (uint64_t)(is_signed ? 0x40 : 0) << shift;
        if (!(byte & 0x80))
            break;
    }
    return (value ^ sign) - sign;
}

/* Passes the next event if it is an enter, leave or unwind of up to 8 bytes, with one load and
 * one check of bounds. Its time and method are then the buffer's. Else use hs_log_next_event. */
static inline bool hs_log_next_call(hs_log_event_kind *out, hs_log_buffer *buffer)
{
    _Static_assert(HS_LOG_LEAVE == 0 && HS_LOG_ENTER == 1 && HS_LOG_UNWIND == 2, "as the subtypes");
    hs_cursor ahead = buffer->in;
    uint64_t word = hs_cursor_u64(&ahead);
    uint8_t tag = (uint8_t)word;
    uint64_t last_bytes = ~word & 0x8080808080808000;
    if ((tag != HS_LOG_ENTER_TAG && tag != HS_LOG_LEAVE_TAG && tag != HS_LOG_UNWIND_TAG) ||
        !(last_bytes & (last_bytes - 1)))
        return false;
    unsigned size = 1;
    word >>= 8;
    buffer->time += hs_log_take_leb(&word, &size, false);
    buffer->method = (buffer->method + hs_log_take_leb(&word, &size, true)) & buffer->pointer_mask;
    buffer->in.at += size;
    *out = (hs_log_event_kind)((tag >> 4) - 1);
    return true;
}

#endif

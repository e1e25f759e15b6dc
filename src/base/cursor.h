/* Bounded reading of little-endian bytes. A cursor remembers its first failure and from then on
 * reads zeroes, so a parser can follow its format's table and check once. */
#ifndef HS_BASE_CURSOR_H
#define HS_BASE_CURSOR_H

#include "base/text.h"

#define HS_CUT_OFF "it is cut off"

typedef struct hs_cursor {
    hs_bytes bytes;
    size_t at;
    uint64_t origin;     /* the offset of `bytes` in its file, for messages */
    const char *failure; /* NULL while all is well */
    size_t failed_at;
} hs_cursor;

static inline hs_cursor hs_cursor_of(hs_bytes bytes)
{
    return (hs_cursor){.bytes = bytes};
}

static inline size_t hs_cursor_left(const hs_cursor *in)
{
    return in->bytes.size - in->at;
}

/* Keeps `cause` unless there is an earlier one, and moves to the end so that loops stop. */
static inline void hs_cursor_fail(hs_cursor *in, const char *cause)
{
    if (!in->failure) {
        in->failure = cause;
        in->failed_at = in->at;
    }
    in->at = in->bytes.size;
}

/* Fails with `cause` unless `condition` holds. True if the cursor has not failed at all. */
static inline bool hs_cursor_require(hs_cursor *in, bool condition, const char *cause)
{
    if (!condition)
        hs_cursor_fail(in, cause);
    return condition && !in->failure;
}

/* Whether it has failed only because its bytes ended. */
static inline bool hs_cursor_has_run_out(const hs_cursor *in)
{
    return in->failure && strcmp(in->failure, HS_CUT_OFF) == 0;
}

/* The next `size` bytes, in place; none after a failure. */
static inline hs_text hs_cursor_text(hs_cursor *in, uint64_t size)
{
    if (size > hs_cursor_left(in)) {
        hs_cursor_fail(in, HS_CUT_OFF);
        return HS_TEXT("");
    }
    if (size == 0)
        return HS_TEXT("");
    in->at += (size_t)size;
    return (hs_text){in->bytes.data + in->at - size, (size_t)size};
}

/* An unsigned integer of up to 8 bytes. */
static inline uint64_t hs_cursor_uint(hs_cursor *in, size_t size)
{
    uint64_t value = 0;
    if (size > hs_cursor_left(in)) {
        hs_cursor_fail(in, HS_CUT_OFF);
        return 0;
    }
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hosts are little-endian");
    memcpy(&value, in->bytes.data + in->at, size);
    in->at += size;
    return value;
}

static inline uint8_t hs_cursor_u8(hs_cursor *in)
{
    return (uint8_t)hs_cursor_uint(in, 1);
}

static inline uint16_t hs_cursor_u16(hs_cursor *in)
{
    return (uint16_t)hs_cursor_uint(in, 2);
}

static inline uint32_t hs_cursor_u32(hs_cursor *in)
{
    return (uint32_t)hs_cursor_uint(in, 4);
}

static inline uint64_t hs_cursor_u64(hs_cursor *in)
{
    return hs_cursor_uint(in, 8);
}

uint64_t hs_cursor_long_uleb(hs_cursor *in);

/* Most have only a few bytes, which are read in place. */
static inline uint64_t hs_cursor_uleb(hs_cursor *in)
{
    uint64_t value = 0;
    for (size_t i = 0; i < 4 && i < hs_cursor_left(in); i++) {
        uint8_t byte = (uint8_t)in->bytes.data[in->at + i];
        value |= (uint64_t)(byte & 0x7f) << 7 * i;
        if (byte < 0x80) {
            in->at += i + 1;
            return value;
        }
    }
    return hs_cursor_long_uleb(in);
}

static inline int64_t hs_cursor_sleb(hs_cursor *in)
{
    size_t start = in->at;
    uint64_t value = hs_cursor_uleb(in);
    size_t bits = in->failure ? 64 : (in->at - start) * 7;
    uint64_t sign = bits < 64 ? UINT64_C(1) << (bits - 1) : 0;
    return (int64_t)((value ^ sign) - sign);
}

/* The text up to the next NUL, which is passed too. */
static inline hs_text hs_cursor_string(hs_cursor *in)
{
    hs_text text = hs_cursor_text(in, hs_text_find(hs_text_from(in->bytes, in->at), '\0'));
    hs_cursor_u8(in);
    return in->failure ? HS_TEXT("") : text;
}

static inline void hs_cursor_seek(hs_cursor *in, uint64_t offset)
{
    if (hs_cursor_require(in, offset <= in->bytes.size, "it is cut off, or an offset is wrong"))
        in->at = (size_t)offset;
}

static inline hs_cursor hs_cursor_at(hs_bytes bytes, uint64_t offset)
{
    hs_cursor in = hs_cursor_of(bytes);
    hs_cursor_seek(&in, offset);
    return in;
}

/* A cursor over the next `size` bytes. hs_cursor_join hands its failure back. */
static inline hs_cursor hs_cursor_part(hs_cursor *in, uint64_t size)
{
    uint64_t origin = in->origin + in->at;
    return (hs_cursor){.bytes = hs_cursor_text(in, size), .origin = origin};
}

static inline void hs_cursor_join(hs_cursor *in, const hs_cursor *part)
{
    if (part->failure && !in->failure) {
        hs_cursor_fail(in, part->failure);
        in->failed_at = (size_t)(part->origin - in->origin) + part->failed_at;
    }
}

/* Turns a failure into an error: "bad WHAT at offset N: CAUSE". */
static inline bool hs_cursor_check(const hs_cursor *in, hs_error *error, const char *what)
{
    return !in->failure || hs_fail(error, HS_BAD_INPUT, "bad %s at offset %llu: %s", what,
                                   (unsigned long long)in->origin + in->failed_at, in->failure);
}

#endif

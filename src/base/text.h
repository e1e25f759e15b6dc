/* Borrowed runs of bytes. They need not end in a NUL, and may hold one. */
#ifndef HS_BASE_TEXT_H
#define HS_BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"
#include "base/error.h"

typedef struct hs_text {
    const char *data; /* may be NULL when `size` is 0 */
    size_t size;
} hs_text;
typedef hs_text hs_bytes;

typedef HS_LIST(hs_text) hs_texts;
typedef HS_LIST(const char *) hs_strings;

#define HS_TEXT(literal) ((hs_text){"" literal, sizeof(literal) - 1})
#define HS_BYTE_ORDER_MARK HS_TEXT("\xef\xbb\xbf")
/* The two arguments of "%.*s". */
#define HS_SHOW(text) (int)(text).size, ((text).data ? (text).data : "")

static inline hs_text hs_text_of(const char *string)
{
    return (hs_text){string, strlen(string)};
}

/* The bytes from `start` up to `end`, both cut to the text's size. */
static inline hs_text hs_text_slice(hs_text text, size_t start, size_t end)
{
    end = HS_MIN(end, text.size);
    start = HS_MIN(start, end);
    return (hs_text){start ? text.data + start : text.data, end - start};
}

static inline hs_text hs_text_from(hs_text text, size_t start)
{
    return hs_text_slice(text, start, text.size);
}

/* How many bytes at the start of both are the same. */
size_t hs_text_shared_size(hs_text a, hs_text b);

static inline bool hs_text_equal(hs_text a, hs_text b)
{
    if (a.size != b.size || a.size == 0 || a.data == b.data)
        return a.size == b.size;
    if (a.size < 8)
        return memcmp(a.data, b.data, a.size) == 0;
    /* Names mostly differ at the end, and eight bytes take one instruction. */
    return memcmp(a.data + a.size - 8, b.data + a.size - 8, 8) == 0 &&
           (a.size == 8 || hs_text_shared_size(a, b) == a.size);
}

/* The order of unsigned bytes, whatever the locale. */
static inline int hs_text_compare(hs_text a, hs_text b)
{
    size_t at = hs_text_shared_size(a, b);
    return at < a.size && at < b.size ? (uint8_t)a.data[at] - (uint8_t)b.data[at]
                                      : HS_ORDER(a.size, b.size);
}

static inline bool hs_text_is(hs_text text, const char *string)
{
    return hs_text_equal(text, hs_text_of(string));
}

static inline bool hs_text_starts(hs_text text, hs_text prefix)
{
    return hs_text_equal(hs_text_slice(text, 0, prefix.size), prefix);
}

static inline bool hs_text_ends(hs_text text, hs_text suffix)
{
    return text.size >= suffix.size &&
           hs_text_equal(hs_text_from(text, text.size - suffix.size), suffix);
}

/* Takes `prefix` off the front of *text, if it is there. */
static inline bool hs_text_skip(hs_text *text, hs_text prefix)
{
    bool found = hs_text_starts(*text, prefix);
    if (found)
        *text = hs_text_from(*text, prefix.size);
    return found;
}

/* These searches give a position, or text.size where there is none. */
size_t hs_text_find(hs_text text, char byte);
size_t hs_text_find_either(hs_text text, char byte, char other);
size_t hs_text_find_last(hs_text text, char byte);
size_t hs_text_search(hs_text text, hs_text part);

static inline bool hs_text_has(hs_text text, char byte)
{
    return hs_text_find(text, byte) < text.size;
}

static inline bool hs_text_contains(hs_text text, hs_text part)
{
    return hs_text_search(text, part) < text.size;
}

/* Whether it is `pattern`, where each `wildcard` in that stands for any text. */
bool hs_text_fits(hs_text text, hs_text pattern, char wildcard);

/* The two sides of the last `separator`. If there is none, all of the text comes after it. */
hs_text hs_text_before_last(hs_text text, char separator);
hs_text hs_text_after_last(hs_text text, char separator);

/* Takes what precedes the first `separator` off *rest, and the separator; all, if there is none. */
hs_text hs_text_cut(hs_text *rest, char separator);
/* Without the spaces and tabs at both ends. */
hs_text hs_text_trim(hs_text text);

static inline bool hs_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Reads digits alone, in base 10 or 16: no sign, prefix or blank. False if it overflows. */
bool hs_text_number(uint64_t *out, hs_text text, unsigned base);

/* The size of the well-formed UTF-8 character that `text` starts with, or 0. */
size_t hs_text_character(uint32_t *out, hs_text text);
bool hs_text_is_utf8(hs_text text);
bool hs_text_is_ascii(hs_text text);
/* Whether it has a byte below a space. */
bool hs_text_has_control(hs_text text);

/* A copy, followed by a NUL that its size does not count. */
hs_text hs_text_copy(hs_arena *arena, hs_text text);
const char *hs_format(hs_arena *arena, const char *format, ...) HS_PRINTF(2, 3);
/* 12345 as "12,345". */
const char *hs_format_count(hs_arena *arena, uint64_t count);
/* "1 method", "2,000 methods", "3 classes". */
const char *hs_format_noun(hs_arena *arena, uint64_t count, const char *noun);

/* Comparison functions for lists of hs_text and of strings. */
int hs_texts_order(const void *a, const void *b);
int hs_strings_order(const void *a, const void *b);
/* These two search from end to end: for a long list, use hs_names. */
bool hs_strings_have(const hs_strings *strings, const char *string);
void hs_texts_add_once(hs_texts *texts, hs_arena *arena, hs_text text);

/* The candidate that `word` is most likely a slip for, or NULL if none is close. */
const char *hs_text_suggest(hs_text word, const hs_strings *candidates);

/* Sixteen bytes at a time, in the vectors that GCC and Clang have for every processor. Comparing
 * gives a mask, which has all bits set in each byte for which the comparison holds. */
typedef uint8_t hs_block __attribute__((vector_size(16)));
typedef signed char hs_block_mask __attribute__((vector_size(16)));

/* The text must be as long as a block. Its last block overlaps the one before, so nothing beyond it
 * is read. */
static inline hs_block hs_block_at(hs_text text, size_t at)
{
    hs_block bytes;
    memcpy(&bytes, text.data + HS_MIN(at, text.size - sizeof bytes), sizeof bytes);
    return bytes;
}

static inline bool hs_block_any(hs_block_mask mask)
{
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return halves[0] | halves[1];
}

/* The place of the first byte that is set. There must be one. */
static inline size_t hs_block_first(hs_block_mask mask)
{
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] ? 0 : 8) + (size_t)__builtin_ctzll(halves[0] ? halves[0] : halves[1]) / 8;
}

#endif

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Comparing and searching are much of a job's time, and musl's memcmp and memchr take several times
 * as long as these two. */
size_t hs_text_shared_size(hs_text a, hs_text b)
{
    size_t at = 0, size = HS_MIN(a.size, b.size);
    if (size < sizeof(hs_block)) {
        while (at < size && a.data[at] == b.data[at])
            at++;
        return at;
    }
    size_t last = size - sizeof(hs_block);
    for (; at < last; at += sizeof(hs_block)) {
        hs_block_mask differing = hs_block_at(a, at) != hs_block_at(b, at);
        if (hs_block_any(differing))
            return at + hs_block_first(differing);
    }
    hs_block_mask differing = hs_block_at(a, last) != hs_block_at(b, last);
    return hs_block_any(differing) ? last + hs_block_first(differing) : size;
}

static hs_block_mask equals_either(hs_block bytes, char byte, char other)
{
    return (bytes == (uint8_t)byte) | (bytes == (uint8_t)other);
}

static inline size_t find(hs_text text, char byte, char other)
{
    size_t at = 0;
    if (text.size < sizeof(hs_block)) {
        while (at < text.size && text.data[at] != byte && text.data[at] != other)
            at++;
        return at;
    }
    size_t last = text.size - sizeof(hs_block);
    for (; at < last; at += sizeof(hs_block)) {
        hs_block_mask equal = equals_either(hs_block_at(text, at), byte, other);
        if (hs_block_any(equal))
            return at + hs_block_first(equal);
    }
    hs_block_mask equal = equals_either(hs_block_at(text, last), byte, other);
    return hs_block_any(equal) ? last + hs_block_first(equal) : text.size;
}

size_t hs_text_find(hs_text text, char byte)
{
    return find(text, byte, byte);
}

size_t hs_text_find_either(hs_text text, char byte, char other)
{
    return find(text, byte, other);
}

size_t hs_text_find_last(hs_text text, char byte)
{
    size_t at = text.size;
    while (at >= sizeof(hs_block) &&
           !hs_block_any(hs_block_at(text, at - sizeof(hs_block)) == (uint8_t)byte))
        at -= sizeof(hs_block);
    for (; at > 0; at--)
        if (text.data[at - 1] == byte)
            return at - 1;
    return text.size;
}

/* How much of `part` is matched after one more byte. borders[N] is the size of the longest end of
 * its first N + 1 bytes that is also a shorter start of them. */
static size_t extend_match(hs_text part, const size_t *borders, size_t matched, char byte)
{
    while (matched && part.data[matched] != byte)
        matched = borders[matched - 1];
    return matched + (part.data[matched] == byte);
}

/* Knuth, Morris and Pratt's search, which takes linear time. Windows has no memmem. */
static size_t search_long(hs_text text, hs_text part)
{
    size_t *borders = calloc(part.size, sizeof *borders), matched = 0, at = 0;
    if (!borders)
        hs_out_of_memory();
    for (size_t i = 1; i < part.size; i++)
        borders[i] = extend_match(part, borders, borders[i - 1], part.data[i]);
    while (at < text.size && matched < part.size)
        matched = extend_match(part, borders, matched, text.data[at++]);
    free(borders);
    return matched == part.size ? at - matched : text.size;
}

size_t hs_text_search(hs_text text, hs_text part)
{
    if (part.size == 0)
        return 0;
    if (part.size > 4 * sizeof(hs_block))
        return part.size <= text.size ? search_long(text, part) : text.size;
    for (size_t at = 0; at < text.size; at++) {
        at += hs_text_find(hs_text_from(text, at), part.data[0]);
        if (hs_text_starts(hs_text_from(text, at), part))
            return at;
    }
    return text.size;
}

bool hs_text_fits(hs_text text, hs_text pattern, char wildcard)
{
    size_t last = hs_text_find_last(pattern, wildcard);
    if (last == pattern.size)
        return hs_text_equal(pattern, text);
    hs_text end = hs_text_from(pattern, last + 1);
    if (!hs_text_ends(text, end))
        return false;
    text.size -= end.size;
    pattern.size = last;
    if (!hs_text_skip(&text, hs_text_cut(&pattern, wildcard)))
        return false;
    while (pattern.size) {
        hs_text part = hs_text_cut(&pattern, wildcard);
        text = hs_text_from(text, hs_text_search(text, part));
        if (!hs_text_skip(&text, part))
            return false;
    }
    return true;
}

hs_text hs_text_before_last(hs_text text, char separator)
{
    size_t at = hs_text_find_last(text, separator);
    return hs_text_slice(text, 0, at < text.size ? at : 0);
}

hs_text hs_text_after_last(hs_text text, char separator)
{
    size_t at = hs_text_find_last(text, separator);
    return hs_text_from(text, at < text.size ? at + 1 : 0);
}

hs_text hs_text_cut(hs_text *rest, char separator)
{
    hs_text before = hs_text_slice(*rest, 0, hs_text_find(*rest, separator));
    *rest = hs_text_from(*rest, before.size + 1);
    return before;
}

hs_text hs_text_trim(hs_text text)
{
    size_t start = 0, end = text.size;
    while (start < end && (text.data[start] == ' ' || text.data[start] == '\t'))
        start++;
    while (start < end && (text.data[end - 1] == ' ' || text.data[end - 1] == '\t'))
        end--;
    return hs_text_slice(text, start, end);
}

static unsigned digit_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return (unsigned)(digit - '0');
    char lower = (char)(digit | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

bool hs_text_number(uint64_t *out, hs_text text, unsigned base)
{
    *out = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned digit = digit_value(text.data[i]);
        if (digit >= base || __builtin_mul_overflow(*out, base, out) ||
            __builtin_add_overflow(*out, digit, out))
            return false;
    }
    return text.size > 0;
}

size_t hs_text_character(uint32_t *out, hs_text text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text.size == 0)
        return 0;
    *out = (uint8_t)text.data[0];
    if (*out < 0x80)
        return 1;
    size_t size = *out >= 0xf0 ? 4 : *out >= 0xe0 ? 3 : 2;
    if (*out < 0xc0 || *out >= 0xf8 || size > text.size)
        return 0;
    *out &= 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text.data[i] & 0xc0) != 0x80)
            return 0;
        *out = *out << 6 | (uint32_t)(text.data[i] & 0x3f);
    }
    bool is_surrogate = *out >= 0xd800 && *out <= 0xdfff;
    return *out < least[size] || *out > 0x10ffff || is_surrogate ? 0 : size;
}

bool hs_text_has_control(hs_text text)
{
    for (size_t at = 0; at < text.size; at++)
        if ((uint8_t)text.data[at] < ' ')
            return true;
    return false;
}

bool hs_text_is_ascii(hs_text text)
{
    hs_block all = {0};
    for (size_t at = 0; text.size < sizeof all && at < text.size; at++)
        all[0] |= (uint8_t)text.data[at];
    for (size_t at = 0; text.size >= sizeof all && at < text.size; at += sizeof all)
        all |= hs_block_at(text, at);
    return !hs_block_any(all >= 0x80);
}

bool hs_text_is_utf8(hs_text text)
{
    uint32_t character;
    if (hs_text_is_ascii(text))
        return true;
    for (size_t size; (size = hs_text_character(&character, text)) != 0;)
        text = hs_text_from(text, size);
    return text.size == 0;
}

hs_text hs_text_copy(hs_arena *arena, hs_text text)
{
    char *copy = hs_arena_take(arena, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return (hs_text){copy, text.size};
}

const char *hs_format(hs_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size < 0)
        hs_out_of_memory();
    char *text = HS_NEW(arena, char, (size_t)size + 1);
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)size + 1, format, arguments);
    va_end(arguments);
    return text;
}

const char *hs_format_count(hs_arena *arena, uint64_t count)
{
    if (count < 1000)
        return hs_format(arena, "%u", (unsigned)count);
    return hs_format(arena, "%s,%03u", hs_format_count(arena, count / 1000),
                     (unsigned)(count % 1000));
}

const char *hs_format_noun(hs_arena *arena, uint64_t count, const char *noun)
{
    const char *plural = hs_text_ends(hs_text_of(noun), HS_TEXT("s")) ? "es" : "s";
    return hs_format(arena, "%s %s%s", hs_format_count(arena, count), noun,
                     count == 1 ? "" : plural);
}

int hs_texts_order(const void *a, const void *b)
{
    return hs_text_compare(*(const hs_text *)a, *(const hs_text *)b);
}

int hs_strings_order(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool hs_strings_have(const hs_strings *strings, const char *string)
{
    for (size_t i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], string) == 0)
            return true;
    return false;
}

void hs_texts_add_once(hs_texts *texts, hs_arena *arena, hs_text text)
{
    for (size_t i = 0; i < texts->count; i++)
        if (hs_text_equal(texts->items[i], text))
            return;
    HS_PUSH(arena, texts, text);
}

enum { LONGEST_SUGGESTION = 64 };

/* Edits, with a swap of neighbours as one. Case is ignored. */
static size_t edit_distance(hs_text a, hs_text b)
{
    uint8_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                bool differs = (a.data[i - 1] | 0x20) != (b.data[j - 1] | 0x20);
                best = HS_MIN(cost[i - 1][j], cost[i][j - 1]) + 1U;
                best = HS_MIN(best, (size_t)cost[i - 1][j - 1] + differs);
            }
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = HS_MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.size][b.size];
}

const char *hs_text_suggest(hs_text word, const hs_strings *candidates)
{
    const char *best = NULL;
    size_t best_distance = word.size / 3 + 2;
    for (size_t i = 0; i < candidates->count && word.size <= LONGEST_SUGGESTION; i++) {
        hs_text candidate = hs_text_of(candidates->items[i]);
        if (candidate.size > LONGEST_SUGGESTION)
            continue;
        size_t distance = edit_distance(word, candidate);
        if (distance < best_distance) {
            best = candidates->items[i];
            best_distance = distance;
        }
    }
    return best;
}

#include "art/wildcard.h"

#include "base/limits.h"

typedef enum reach { ONE_CHARACTER, ONE_NAME, ANYTHING } reach;

static bool takes(reach wildcard, char byte)
{
    if (byte == '/' || byte == ';')
        return wildcard == ANYTHING;
    return wildcard != ONE_CHARACTER || (byte != '$' && byte != '-');
}

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

hs_text hs_wildcard_prefix(hs_text pattern)
{
    return hs_text_slice(pattern, 0,
                         HS_MIN(hs_text_find(pattern, '*'), hs_text_find(pattern, '?')));
}

static size_t star_size(hs_text pattern, size_t at)
{
    size_t end = at;
    while (end < pattern.size && pattern.data[end] == '*')
        end++;
    return end - at;
}

/* `reached[i]` says that the first i bytes of the pattern match the text so far. */
static void pass_empty_stars(bool *reached, hs_text pattern)
{
    for (size_t at = 0, stars; at < pattern.size; at += HS_MAX(stars, 1)) {
        stars = star_size(pattern, at);
        reached[at + stars] = reached[at + stars] || reached[at];
    }
}

static bool step(bool *next, const bool *reached, hs_text pattern, char byte)
{
    bool is_alive = false;
    memset(next, 0, pattern.size + 1);
    for (size_t at = 0; at <= pattern.size; at++) {
        if (!reached[at])
            continue;
        size_t stars = star_size(pattern, at);
        if (is_continuation(byte) && at > 0 && pattern.data[at - 1] == '?')
            is_alive = next[at] = true;
        else if (stars && takes(stars == 1 ? ONE_NAME : ANYTHING, byte))
            is_alive = next[at] = true;
        else if (!stars && at < pattern.size &&
                 (pattern.data[at] == '?' ? takes(ONE_CHARACTER, byte) && !is_continuation(byte)
                                          : pattern.data[at] == byte))
            is_alive = next[at + 1] = true;
    }
    pass_empty_stars(next, pattern);
    return is_alive;
}

bool hs_wildcard_match(hs_text pattern, hs_text text)
{
    hs_text prefix = hs_wildcard_prefix(pattern);
    if (!hs_text_skip(&text, prefix) || pattern.size > HS_MAX_PATTERN_BYTES)
        return false;
    pattern = hs_text_from(pattern, prefix.size);
    if (pattern.size == 0 || hs_text_is(pattern, "**"))
        return pattern.size > 0 || text.size == 0;

    bool states[2][HS_MAX_PATTERN_BYTES + 1];
    memset(states[0], 0, pattern.size + 1);
    states[0][0] = true;
    pass_empty_stars(states[0], pattern);
    for (size_t i = 0; i < text.size; i++)
        if (!step(states[(i + 1) % 2], states[i % 2], pattern, text.data[i]))
            return false;
    return states[text.size % 2][pattern.size];
}

bool hs_wildcard_match_member(const hs_method_name *pattern, const hs_method_name *method)
{
    return hs_wildcard_match(pattern->name, method->name) &&
           hs_wildcard_match(pattern->parameters, method->parameters) &&
           hs_wildcard_match(pattern->result, method->result);
}

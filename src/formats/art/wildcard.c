#include "formats/art/wildcard.h"

#include "base/limits.h"

enum { COMPARED_IN_A_STEP = 16 };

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

hs_wildcard hs_wildcard_of(hs_text pattern)
{
    hs_wildcard cut = {pattern};
    size_t end = 0; /* of the last wildcard so far */
    for (size_t at = 0; at < pattern.size; at++) {
        if (pattern.data[at] != '*' && pattern.data[at] != '?')
            continue;
        if (end == 0)
            cut.prefix.size = at;
        else if (at - end > cut.needle.size)
            cut.needle = hs_text_slice(pattern, end, at);
        end = at + 1;
    }
    cut.middle = hs_text_slice(pattern, cut.prefix.size, end);
    cut.suffix = hs_text_from(pattern, cut.prefix.size + cut.middle.size);
    return cut;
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
        bool is_inside_question = is_continuation(byte) && at > 0 && pattern.data[at - 1] == '?';
        if (is_inside_question || (stars && takes(stars == 1 ? ONE_NAME : ANYTHING, byte)))
            is_alive = next[at] = true;
        else if (!stars && at < pattern.size &&
                 (pattern.data[at] == '?' ? takes(ONE_CHARACTER, byte) && !is_continuation(byte)
                                          : pattern.data[at] == byte))
            is_alive = next[at + 1] = true;
    }
    pass_empty_stars(next, pattern);
    return is_alive;
}

static bool match_by_steps(hs_text pattern, hs_text text, uint64_t *steps)
{
    bool states[2][HS_MAX_PATTERN_BYTES + 1];
    if (pattern.size > HS_MAX_PATTERN_BYTES)
        return false;
    memset(states[0], 0, pattern.size + 1);
    states[0][0] = true;
    pass_empty_stars(states[0], pattern);
    for (size_t i = 0; i < text.size; i++, *steps += pattern.size)
        if (!step(states[(i + 1) % 2], states[i % 2], pattern, text.data[i]))
            return false;
    return states[text.size % 2][pattern.size];
}

bool hs_wildcard_test(const hs_wildcard *pattern, hs_text text, uint64_t *steps)
{
    *steps += 1 + text.size / COMPARED_IN_A_STEP;
    if (!hs_text_skip(&text, pattern->prefix) || !hs_text_ends(text, pattern->suffix))
        return false;
    text.size -= pattern->suffix.size;
    if (pattern->middle.size == 0)
        return text.size == 0;
    if (hs_text_equal(pattern->middle, HS_TEXT("**")))
        return true;
    if (hs_text_equal(pattern->middle, HS_TEXT("*")))
        return !hs_text_has(text, '/') && !hs_text_has(text, ';');
    return (pattern->needle.size == 0 || hs_text_contains(text, pattern->needle)) &&
           match_by_steps(pattern->middle, text, steps);
}

bool hs_wildcard_match(hs_text pattern, hs_text text)
{
    hs_wildcard cut = hs_wildcard_of(pattern);
    return hs_wildcard_test(&cut, text, &(uint64_t){0});
}

bool hs_wildcard_match_member(const hs_method_name *pattern, const hs_method_name *method)
{
    return hs_wildcard_match(pattern->name, method->name) &&
           hs_wildcard_match(pattern->parameters, method->parameters) &&
           hs_wildcard_match(pattern->result, method->result);
}

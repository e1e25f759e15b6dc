#include "formats/dex/descriptor.h"

enum { MOST_DIMENSIONS = 255, SURROGATE_PAIR_BYTES = 6 };

static const struct {
    char letter;
    const char *keyword;
} primitives[] = {{'V', "void"}, {'Z', "boolean"}, {'B', "byte"},  {'C', "char"},  {'S', "short"},
                  {'I', "int"},  {'J', "long"},    {'F', "float"}, {'D', "double"}};

bool hs_method_name_split(hs_method_name *out, hs_text text)
{
    /* Nearly always the first of the two ends the arrow, so the text is scanned once. */
    size_t arrow = hs_text_find_either(text, '>', '(');
    size_t open = arrow + hs_text_find(hs_text_from(text, arrow), '(');
    size_t close = open + hs_text_find(hs_text_from(text, open), ')');
    if (arrow == 0 || arrow == open || text.data[arrow - 1] != '-')
        arrow = hs_text_search(text, HS_TEXT("->")) + 1;
    *out = (hs_method_name){.owner = hs_text_slice(text, 0, arrow - 1),
                            .name = hs_text_slice(text, arrow + 1, open),
                            .parameters = hs_text_slice(text, open + 1, close),
                            .result = hs_text_from(text, close + 1)};
    return arrow < open && close < text.size;
}

void hs_method_name_write(hs_buffer *out, const hs_method_name *method)
{
    hs_buffer_text(out, method->owner);
    hs_buffer_text(out, HS_TEXT("->"));
    hs_buffer_text(out, method->name);
    hs_buffer_char(out, '(');
    hs_buffer_text(out, method->parameters);
    hs_buffer_char(out, ')');
    hs_buffer_text(out, method->result);
}

hs_text hs_descriptor_element(hs_text descriptor)
{
    size_t depth = 0;
    while (depth < descriptor.size && descriptor.data[depth] == '[')
        depth++;
    return hs_text_from(descriptor, depth);
}

hs_text hs_descriptor_take(hs_text *rest)
{
    hs_text element = hs_descriptor_element(*rest);
    size_t last = hs_text_starts(element, HS_TEXT("L")) ? hs_text_find(element, ';') : 0;
    hs_text descriptor = hs_text_slice(*rest, 0, rest->size - element.size + last + 1);
    *rest = hs_text_from(*rest, descriptor.size);
    return descriptor;
}

/* The character that a surrogate pair at the start of `text` stands for, or 0. */
static uint32_t surrogate_pair(hs_text text)
{
    const uint8_t *at = (const uint8_t *)text.data;
    if (text.size < SURROGATE_PAIR_BYTES || at[0] != 0xed || (at[1] & 0xf0) != 0xa0 ||
        (at[2] & 0xc0) != 0x80 || at[3] != 0xed || (at[4] & 0xf0) != 0xb0 || (at[5] & 0xc0) != 0x80)
        return 0;
    return 0x10000 +
           ((at[1] & 0x0fU) << 16 | (at[2] & 0x3fU) << 10 | (at[4] & 0x0fU) << 6 | (at[5] & 0x3fU));
}

/* Indexed by byte, 32 to a row: 0 if a name may have the byte, else SLASH or FORBIDDEN. Bytes
 * beyond ASCII are 0. */
enum { SLASH = 1, FORBIDDEN = 2 };
static const char byte_kinds[256] = "22222222222222222222222222222222"
                                    "02220222222220210000000000222222"
                                    "20000000000000000000000000022220"
                                    "20000000000000000000000000022222";

/* The size of the name character outside ASCII that `text` starts with, or 0. */
static size_t wide_name_character(hs_text text)
{
    uint32_t character = 0;
    size_t size = hs_text_character(&character, text);
    if (size == 0)
        return surrogate_pair(text) ? SURROGATE_PAIR_BYTES : 0;
    bool is_excluded = character < 0xa0 || (character >= 0x200b && character <= 0x200f) ||
                       (character >= 0x2028 && character <= 0x202e) ||
                       (character >= 0xfff0 && character <= 0xffff);
    return is_excluded ? 0 : size;
}

static bool has_valid_wide_characters(hs_text text)
{
    for (size_t size; text.size; text = hs_text_from(text, size))
        if ((size = (uint8_t)text.data[0] < 0x80 ? 1 : wide_name_character(text)) == 0)
            return false;
    return true;
}

/* A quick look for what nearly every class has: a long path of letters, digits, `$` and `_`. */
static bool is_usual_path(hs_text text)
{
    if (text.size <= sizeof(hs_block) || text.data[0] == '/')
        return false;
    hs_text rest = hs_text_from(text, 1), but_last = hs_text_slice(text, 0, rest.size);
    hs_block_mask faults = {0};
    for (size_t at = 0; at < rest.size; at += sizeof(hs_block)) {
        hs_block bytes = hs_block_at(but_last, at);
        hs_block_mask is_plain = ((hs_block)((bytes | 0x20) - 'a') < 26) |
                                 ((hs_block)(bytes - '0') < 10) | (bytes == '$') | (bytes == '_');
        faults |= ~is_plain & ((bytes != '/') | (hs_block_at(rest, at) == '/'));
    }
    uint8_t last = (uint8_t)text.data[text.size - 1];
    return !hs_block_any(faults) && byte_kinds[last] == '0';
}

/* Whether it is one or more simple names, with slashes between them. Every name that is read passes
 * through here, so the loop has no branch. */
static bool is_path(hs_text text)
{
    if (is_usual_path(text))
        return true;
    unsigned previous = SLASH, faults = 0, bytes = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i], kind = (uint8_t)byte_kinds[byte];
        faults |= kind & (previous | FORBIDDEN);
        bytes |= byte;
        previous = kind;
    }
    return !((faults | previous) & (SLASH | FORBIDDEN)) &&
           (bytes < 0x80 || has_valid_wide_characters(text));
}

bool hs_descriptor_is_valid(hs_text descriptor)
{
    hs_text rest = hs_descriptor_element(descriptor);
    size_t depth = descriptor.size - rest.size;
    if (depth > MOST_DIMENSIONS)
        return false;
    if (rest.size == 1)
        return hs_text_find(HS_TEXT("BCDFIJSZ"), rest.data[0]) < 8 || hs_text_is(descriptor, "V");
    return hs_text_skip(&rest, HS_TEXT("L")) && hs_text_ends(rest, HS_TEXT(";")) &&
           is_path(hs_text_slice(rest, 0, rest.size - 1));
}

bool hs_method_name_is_valid(const hs_method_name *method)
{
    hs_text name = method->name;
    if (hs_text_starts(name, HS_TEXT("<")) && hs_text_ends(name, HS_TEXT(">")))
        name = hs_text_slice(name, 1, name.size - 1);
    if (!is_path(name) || hs_text_has(name, '/'))
        return false;
    for (hs_text rest = method->parameters; rest.size;)
        if (!hs_descriptor_is_valid(hs_descriptor_take(&rest)))
            return false;
    bool owner_is_primitive = method->owner.size == 1;
    return !owner_is_primitive && hs_descriptor_is_valid(method->owner) &&
           hs_descriptor_is_valid(method->result);
}

hs_text hs_class_package(hs_text descriptor)
{
    size_t slash = hs_text_find_last(descriptor, '/');
    return hs_text_slice(descriptor, 0, slash < descriptor.size ? slash + 1 : 1);
}

hs_text hs_class_simple_name(hs_text descriptor)
{
    return hs_text_slice(descriptor, hs_class_package(descriptor).size, descriptor.size - 1);
}

hs_text hs_class_nest(hs_text descriptor)
{
    return hs_text_slice(descriptor, 0, HS_MIN(hs_text_find(descriptor, '$'), descriptor.size - 1));
}

bool hs_descriptor_looks_minified(hs_text descriptor)
{
    enum { SHORT_NAME_BYTES = 3 };
    hs_text name = hs_text_from(descriptor, hs_class_package(descriptor).size);
    return hs_text_cut(&name, '$').size <= SHORT_NAME_BYTES + 1;
}

void hs_descriptor_to_java(hs_buffer *out, hs_text descriptor)
{
    hs_text element = hs_descriptor_element(descriptor);
    for (size_t i = 0; element.size == 1 && i < HS_COUNT(primitives); i++)
        if (primitives[i].letter == element.data[0])
            hs_buffer_string(out, primitives[i].keyword);
    if (element.size > 1)
        hs_buffer_replacing(out, hs_text_slice(element, 1, element.size - 1), '/', '.');
    for (size_t depth = descriptor.size - element.size; depth > 0; depth--)
        hs_buffer_text(out, HS_TEXT("[]"));
}

void hs_descriptor_from_java(hs_buffer *out, hs_text java)
{
    for (; hs_text_ends(java, HS_TEXT("[]")); java.size -= 2)
        hs_buffer_char(out, '[');
    for (size_t i = 0; java.size < sizeof "boolean" && i < HS_COUNT(primitives); i++) {
        if (hs_text_is(java, primitives[i].keyword)) {
            hs_buffer_char(out, primitives[i].letter);
            return;
        }
    }
    hs_buffer_char(out, 'L');
    hs_buffer_replacing(out, java, '.', '/');
    hs_buffer_char(out, ';');
}

hs_text hs_name_to_utf8(hs_arena *arena, hs_text text)
{
    if (!hs_text_has(text, '\xed'))
        return text;
    hs_buffer out = {.arena = arena};
    while (text.size) {
        uint32_t character = surrogate_pair(text);
        if (character)
            hs_buffer_character(&out, character);
        else
            hs_buffer_char(&out, text.data[0]);
        text = hs_text_from(text, character ? SURROGATE_PAIR_BYTES : 1);
    }
    return hs_buffer_view(&out);
}

hs_text hs_name_to_mutf8(hs_arena *arena, hs_text text)
{
    if (hs_text_is_ascii(text))
        return text;
    hs_buffer out = {.arena = arena};
    while (text.size) {
        uint32_t character = 0;
        bool is_wide = hs_text_character(&character, text) == 4;
        if (is_wide) {
            hs_buffer_character(&out, 0xd800 + ((character - 0x10000) >> 10));
            hs_buffer_character(&out, 0xdc00 + (character & 0x3ff));
        } else {
            hs_buffer_char(&out, text.data[0]);
        }
        text = hs_text_from(text, is_wide ? 4 : 1);
    }
    return hs_buffer_view(&out);
}

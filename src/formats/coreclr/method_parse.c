#include "base/limits.h"
#include "formats/cil/signature.h"
#include "formats/coreclr/method.h"

typedef struct parser {
    hs_arena *arena;
    hs_text rest;
    const char *problem; /* the first */
} parser;

static bool require(parser *parse, bool condition, const char *problem)
{
    parse->problem = condition || parse->problem ? parse->problem : problem;
    return !parse->problem;
}

static hs_text unescape(parser *parse, hs_text text)
{
    hs_text plain;
    bool is_sound = hs_text_unescape(&plain, parse->arena, text);
    require(parse, is_sound, "a backslash does not start an escape such as \\x20");
    require(parse, hs_text_is_utf8(plain), "it is not UTF-8 text");
    return plain;
}

static hs_text take_type_name(hs_text *rest)
{
    size_t size = 0;
    while (size < rest->size && !strchr("[]: ,", rest->data[size]))
        size++;
    hs_text name = hs_text_slice(*rest, 0, size);
    *rest = hs_text_from(*rest, size);
    return name;
}

/* Takes a method's name off the front of *rest. Brackets in it are its own, unless they end it. */
static hs_text take_method_name(hs_text *rest)
{
    hs_text word = hs_text_slice(*rest, 0, hs_text_find(*rest, ' '));
    if (hs_text_ends(word, HS_TEXT("]"))) {
        size_t depth = 0;
        do {
            word.size--;
            depth += word.data[word.size] == ']';
            depth -= word.data[word.size] == '[';
        } while (depth && word.size);
    }
    *rest = hs_text_from(*rest, word.size);
    return word;
}

static bool starts_array(hs_text rest)
{
    return rest.size > 1 && rest.data[0] == '[' && hs_text_has(HS_TEXT("],*"), rest.data[1]);
}

static hs_coreclr_type parse_argument(parser *parse, unsigned depth);

static hs_coreclr_types parse_arguments(parser *parse, unsigned depth)
{
    HS_LIST(hs_coreclr_type) types = {0};
    if (starts_array(parse->rest) || !hs_text_skip(&parse->rest, HS_TEXT("[")) ||
        !require(parse, depth < HS_MAX_TYPE_DEPTH, "type arguments are nested more than 100 deep"))
        return (hs_coreclr_types){0};
    do
        HS_PUSH(parse->arena, &types, parse_argument(parse, depth + 1));
    while (!parse->problem && hs_text_skip(&parse->rest, HS_TEXT(",")));
    require(parse, hs_text_skip(&parse->rest, HS_TEXT("]")), "the type arguments lack their `]`");
    return (hs_coreclr_types){types.items, types.count};
}

static hs_coreclr_type parse_type(parser *parse, unsigned depth)
{
    hs_coreclr_type type = {0};
    if (hs_text_skip(&parse->rest, HS_TEXT("[")))
        type.assembly = unescape(parse, hs_text_cut(&parse->rest, ']'));
    type.name = take_type_name(&parse->rest);
    if (hs_text_has(type.name, '+')) {
        hs_buffer nested = {parse->arena};
        hs_buffer_replacing(&nested, type.name, '+', '/');
        type.name = hs_buffer_view(&nested);
    }
    type.name = unescape(parse, type.name);
    require(parse, hs_text_after_last(type.name, '/').size, "a type's name is missing");
    type.arguments = parse_arguments(parse, depth);
    return type;
}

/* Gives each argument its one spelling, however a person or the runtime has written it. */
static hs_coreclr_type parse_argument(parser *parse, unsigned depth)
{
    hs_coreclr_type type = parse_type(parse, depth);
    bool is_shared = hs_text_is(type.name, HS_SHARED_TYPE) ||
                     hs_text_is(type.name, "System.String") ||
                     hs_text_is(type.name, "System.Object");
    for (; starts_array(parse->rest); hs_text_cut(&parse->rest, ']'))
        is_shared = true;
    if (is_shared)
        return hs_coreclr_shared_type();
    if (hs_cil_primitive_element(type.name) || hs_text_is(type.name, HS_UNTOLD))
        return (hs_coreclr_type){.name = type.name};
    type.assembly = type.assembly.size ? type.assembly : HS_TEXT(HS_UNTOLD);
    return type;
}

const char *hs_coreclr_method_parse(hs_coreclr_method *out, hs_arena *arena, hs_text name)
{
    parser parse = {arena, name};
    *out = (hs_coreclr_method){parse_type(&parse, 0)};
    require(&parse, out->type.assembly.size, "it does not start with [ASSEMBLY]");
    require(&parse, hs_text_skip(&parse.rest, HS_TEXT("::")),
            "`::` and a method must follow the type");
    out->name = unescape(&parse, take_method_name(&parse.rest));
    require(&parse, out->name.size, "the method's name is missing");
    out->arguments = parse_arguments(&parse, 0);
    bool has_space = hs_text_skip(&parse.rest, HS_TEXT(" "));
    out->signature = unescape(&parse, hs_text_trim(parse.rest));
    require(&parse,
            has_space && hs_text_has(out->signature, '(') && hs_text_ends(parse.rest, HS_TEXT(")")),
            "the method's name must be followed by a space and RETURN(PARAMETERS)");
    return parse.problem;
}

bool hs_coreclr_type_parse(hs_coreclr_type *out, hs_arena *arena, hs_text spelled)
{
    /* The runtime escapes a byte with a backslash alone, and leaves spaces and colons as they are.
     */
    hs_buffer escaped = {arena};
    hs_buffer_reserve(&escaped, spelled.size);
    for (size_t at = 0; at < spelled.size; at++) {
        bool is_quoted = spelled.data[at] == '\\' && at + 1 < spelled.size;
        char byte = spelled.data[at += is_quoted];
        if (is_quoted || byte == ' ' || byte == ':')
            hs_buffer_format(&escaped, "\\x%02x", (uint8_t)byte);
        else
            hs_buffer_char(&escaped, byte);
    }
    parser parse = {arena, hs_buffer_view(&escaped)};
    *out = parse_type(&parse, 0);
    return !parse.problem && parse.rest.size == 0;
}

bool hs_coreclr_is_name(hs_arena *scratch, hs_kind kind, hs_text name)
{
    return kind == HS_METHOD && !hs_text_has_control(name) &&
           !hs_coreclr_method_parse(&(hs_coreclr_method){0}, scratch, name);
}

hs_coreclr_parts hs_coreclr_split(hs_text name)
{
    hs_coreclr_parts parts = {hs_text_from(hs_text_cut(&name, ']'), 1)};
    parts.type = take_type_name(&name);
    name = hs_text_from(name, hs_text_find(name, ':') + 2);
    parts.method = take_method_name(&name);
    return parts;
}

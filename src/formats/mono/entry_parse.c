#include "formats/mono/entry.h"
#include "formats/mono/spelling.h"

typedef struct parser {
    hs_aprof *aprof;
    hs_text rest;
    const char *problem; /* the first */
} parser;

static bool require(parser *parse, bool condition, const char *problem)
{
    if (!condition && !parse->problem)
        parse->problem = problem;
    return !parse->problem;
}

/* Takes a type's or method's name off the front of *rest. */
static hs_text take_name(hs_text *rest)
{
    size_t at = 0;
    for (size_t depth = 0; at < rest->size; at++) {
        char byte = rest->data[at];
        int next = at + 1 < rest->size ? rest->data[at + 1] : 0;
        if (byte == ':' || byte == ' ' || byte == '\t' || (byte == '<' && next == '[') ||
            (byte == ',' && next == ' ') || (byte == '>' && depth == 0))
            break;
        depth += byte == '<';
        depth -= byte == '>';
    }
    hs_text name = hs_text_slice(*rest, 0, at);
    *rest = hs_text_from(*rest, at);
    return name;
}

static hs_text unescape(parser *parse, hs_text text)
{
    hs_text plain;
    require(parse, hs_text_unescape(&plain, parse->aprof->arena, text),
            "a backslash does not start an escape such as \\x20");
    require(parse, hs_text_is_utf8(plain), "it is not UTF-8 text");
    return plain;
}

static uint32_t parse_type(parser *parse, unsigned depth);

static hs_aprof_instance parse_instance(parser *parse, unsigned depth)
{
    HS_LIST(uint32_t) types = {0};
    if (!hs_text_skip(&parse->rest, HS_TEXT("<")) ||
        !require(parse, depth < HS_MAX_TYPE_DEPTH, "type arguments are nested more than 100 deep"))
        return (hs_aprof_instance){0};
    do
        HS_PUSH(parse->aprof->arena, &types, parse_type(parse, depth + 1));
    while (!parse->problem && hs_text_skip(&parse->rest, HS_TEXT(", ")));
    require(parse, hs_text_skip(&parse->rest, HS_TEXT(">")), "the type arguments lack their `>`");
    return (hs_aprof_instance){types.items, (uint32_t)types.count};
}

static uint32_t parse_type(parser *parse, unsigned depth)
{
    if (!require(parse, hs_entry_recognise(parse->rest), "a type must be written [ASSEMBLY]NAME"))
        return HS_NONE;
    hs_text assembly = unescape(parse, hs_text_from(hs_text_cut(&parse->rest, ']'), 1));
    hs_text name = unescape(parse, take_name(&parse->rest));
    require(parse, name.size > 0, "a type's name is missing");
    hs_aprof_instance instance = parse_instance(parse, depth);
    if (parse->problem)
        return HS_NONE;
    if (!hs_text_has(name, '.')) {
        hs_buffer dotted = {.arena = parse->aprof->arena};
        hs_buffer_char(&dotted, '.');
        hs_buffer_text(&dotted, name);
        name = hs_buffer_view(&dotted);
    }
    return hs_aprof_intern(parse->aprof, assembly, name, instance);
}

static void parse_signature(hs_aprof_method *method, parser *parse)
{
    hs_text written = hs_text_trim(parse->rest), parameters;
    size_t mark = hs_text_find_last(written, '#');
    uint64_t count;
    if (hs_text_number(&count, hs_text_from(written, mark + 1), 10) && count <= INT32_MAX) {
        method->signature = unescape(parse, hs_text_trim(hs_text_slice(written, 0, mark)));
        method->parameter_count = (uint32_t)count;
        return;
    }
    hs_text result = method->signature = unescape(parse, written);
    require(parse, hs_spelling_take_parameters(&parameters, &result) && result.size,
            "a method's name must be followed by a space and RETURN(PARAMETERS)");
    method->parameter_count = hs_spelling_count(parameters);
}

const char *hs_entry_to_aprof(hs_kind *kind, uint32_t *position, hs_aprof *aprof, hs_text name)
{
    parser parse = {aprof, name};
    hs_aprof_method method = {parse_type(&parse, 0)};
    *kind = hs_text_skip(&parse.rest, HS_TEXT(":")) ? HS_METHOD : HS_CLASS;
    if (*kind == HS_CLASS) {
        *position = method.type;
        if (require(&parse, parse.rest.size == 0, "only `:` and a method may follow a type"))
            aprof->types.items[method.type].is_listed = true;
        return parse.problem;
    }
    method.name = unescape(&parse, take_name(&parse.rest));
    method.instance = parse_instance(&parse, 0);
    require(&parse, method.name.size > 0, "a method's name is missing");
    require(&parse, hs_text_trim(hs_text_slice(parse.rest, 0, 1)).size == 0,
            "a method's name must be followed by a space and RETURN(PARAMETERS)");
    parse_signature(&method, &parse);
    *position = (uint32_t)aprof->methods.count;
    if (!parse.problem)
        HS_PUSH(aprof->arena, &aprof->methods, method);
    return parse.problem;
}

bool hs_entry_is_name(hs_arena *scratch, hs_kind kind, hs_text name)
{
    hs_kind found;
    uint32_t position;
    return !hs_text_has_control(name) &&
           !hs_entry_to_aprof(&found, &position, &(hs_aprof){scratch}, name) && found == kind;
}

bool hs_entry_recognise(hs_text line)
{
    if (!hs_text_skip(&line, HS_TEXT("[")))
        return false;
    hs_text assembly = hs_text_cut(&line, ']');
    for (const char *byte = "[;#"; *byte; byte++)
        if (hs_text_has(assembly, *byte))
            return false;
    return assembly.size && line.size;
}

hs_entry_parts hs_entry_split(hs_text name)
{
    hs_entry_parts parts = {hs_text_from(hs_text_cut(&name, ']'), 1)};
    parts.type = take_name(&name);
    hs_text_cut(&name, ':');
    parts.method = take_name(&name);
    return parts;
}

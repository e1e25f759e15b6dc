#include "formats/mono/signature.h"

#include "formats/mono/spelling.h"

enum {
    POINTER = 0x0f,
    BY_REFERENCE = 0x10,
    VALUE_TYPE = 0x11,
    CLASS = 0x12,
    TYPE_VARIABLE = 0x13,
    ARRAY = 0x14,
    INSTANCE = 0x15,
    FUNCTION_POINTER = 0x1b,
    VECTOR = 0x1d,
    METHOD_VARIABLE = 0x1e,
    REQUIRED_MODIFIER = 0x1f,
    OPTIONAL_MODIFIER = 0x20,
    SENTINEL = 0x41,
};
enum { IS_GENERIC = 0x10, MOST_DIMENSIONS = 32, MOST_STEPS = 100000 };
enum { TAG_TYPE_DEF, TAG_TYPE_REF, TAG_TYPE_SPEC, TAG_OUTER_TYPE_REF };

typedef struct speller {
    const hs_mono_signature_context *context;
    hs_buffer *out;
    unsigned depth, steps;
} speller;

/* Blobs can refer to one another, so their size does not bound the work. */
static bool descend(speller *spell, hs_cursor *in)
{
    spell->depth++;
    return hs_cursor_require(in,
                             spell->depth <= HS_MAX_TYPE_DEPTH && ++spell->steps <= MOST_STEPS &&
                                 spell->out->size <= HS_MIB,
                             "it is too large");
}

static void spell_argument(hs_buffer *out, const hs_aprof *aprof, uint32_t position)
{
    const hs_aprof_type *type = &aprof->types.items[position];
    /* It may be a type that is nested twice, and has lost the start of its name. */
    if (type->name.data[0] == '.' && hs_text_has(type->name, '/'))
        hs_buffer_char(out, HS_ANY_TYPE);
    hs_buffer_text(out, hs_spelling_of_record(type->name));
    for (uint32_t i = 0; i < type->instance.count; i++) {
        hs_buffer_string(out, i ? ", " : "<");
        spell_argument(out, aprof, type->instance.types[i]);
    }
    if (type->instance.count)
        hs_buffer_char(out, '>');
}

static void spell_variable(speller *spell, hs_aprof_instance instance, uint32_t number)
{
    if (number < instance.count)
        spell_argument(spell->out, spell->context->aprof, instance.types[number]);
    else
        hs_buffer_char(spell->out, HS_ANY_TYPE);
}

static void spell_reference(speller *spell, hs_cursor *in, uint32_t row)
{
    const hs_metadata *metadata = &spell->context->assembly->metadata;
    uint32_t scope = hs_metadata_cell(metadata, HS_TABLE_TYPE_REF, row, HS_TYPE_REF_SCOPE);
    hs_text space = hs_metadata_string(metadata, HS_TABLE_TYPE_REF, row, HS_TYPE_NAMESPACE);
    hs_text name = hs_metadata_string(metadata, HS_TABLE_TYPE_REF, row, HS_TYPE_NAME);
    if (descend(spell, in) && (scope & 3) == TAG_OUTER_TYPE_REF) {
        spell_reference(spell, in, scope >> 2);
        hs_buffer_char(spell->out, '/');
    }
    spell->depth--;
    hs_cursor_require(in, name.size > 0, "a type is out of range");
    hs_buffer_text(spell->out, space);
    hs_buffer_string(spell->out, space.size ? "." : "");
    hs_buffer_text(spell->out, name);
}

static void spell_type(speller *spell, hs_cursor *in, bool keeps_modifiers);

static void spell_token(speller *spell, hs_cursor *in)
{
    const hs_assembly *assembly = spell->context->assembly;
    const hs_metadata *metadata = &assembly->metadata;
    uint32_t token = hs_metadata_number(in), row = token >> 2;
    if ((token & 3) == TAG_TYPE_REF) {
        spell_reference(spell, in, row);
    } else if ((token & 3) == TAG_TYPE_SPEC) {
        hs_cursor spec = hs_cursor_of(
            hs_metadata_blob(metadata, HS_TABLE_TYPE_SPEC, row, HS_TYPE_SPEC_SIGNATURE));
        spell_type(spell, &spec, true);
        hs_cursor_require(in, !spec.failure, spec.failure);
    } else if (hs_cursor_require(in,
                                 row > 0 && row <= metadata->tables[HS_TABLE_TYPE_DEF].row_count,
                                 "a type is out of range")) {
        hs_text name = assembly->types[row].name;
        hs_text_skip(&name, HS_TEXT("."));
        hs_buffer_text(spell->out, name);
    }
}

static void spell_list(speller *spell, hs_cursor *in, uint32_t count, const char *separator)
{
    for (uint32_t i = 0; i < count && !in->failure; i++) {
        hs_buffer_string(spell->out, i ? separator : "");
        spell_type(spell, in, true);
    }
}

static void spell_dimensions(speller *spell, hs_cursor *in)
{
    uint32_t rank = hs_metadata_number(in);
    hs_buffer_char(spell->out, '[');
    if (hs_cursor_require(in, rank <= MOST_DIMENSIONS, "an array has too many dimensions"))
        for (uint32_t i = 1; i < rank; i++)
            hs_buffer_char(spell->out, ',');
    hs_buffer_char(spell->out, ']');
    for (int lists = 2; lists > 0; lists--) /* sizes, then lower bounds */
        for (uint32_t count = hs_metadata_number(in); count > 0 && !in->failure; count--)
            hs_metadata_number(in);
}

/* Gives the size of the text up to the end of the return type. */
static size_t spell_method(hs_mono_signature *out, speller *spell, hs_cursor *in)
{
    out->generic_count = hs_cursor_u8(in) & IS_GENERIC ? hs_metadata_number(in) : 0;
    out->parameter_count = hs_metadata_number(in);
    spell_type(spell, in, true);
    size_t result_end = spell->out->size;
    hs_buffer_char(spell->out, '(');
    spell_list(spell, in, out->parameter_count, ",");
    hs_buffer_char(spell->out, ')');
    return result_end;
}

static void spell_element(speller *spell, hs_cursor *in, uint8_t element)
{
    size_t start = spell->out->size;
    const char *keyword = hs_spelling_of_element(element);
    switch (element) {
    case POINTER:
        spell_type(spell, in, true);
        hs_buffer_char(spell->out, '*');
        break;
    case VALUE_TYPE:
    case CLASS:
        spell_token(spell, in);
        break;
    case TYPE_VARIABLE:
        spell_variable(spell, spell->context->of_type, hs_metadata_number(in));
        break;
    case METHOD_VARIABLE:
        spell_variable(spell, spell->context->of_method, hs_metadata_number(in));
        break;
    case VECTOR:
        spell_type(spell, in, false);
        hs_buffer_string(spell->out, "[]");
        break;
    case ARRAY:
        spell_type(spell, in, false);
        spell_dimensions(spell, in);
        break;
    case INSTANCE:
        spell_type(spell, in, false);
        hs_buffer_char(spell->out, '<');
        spell_list(spell, in, hs_metadata_number(in), ", ");
        hs_buffer_char(spell->out, '>');
        break;
    case FUNCTION_POINTER:
        spell_method(&(hs_mono_signature){0}, spell, in);
        spell->out->size = start;
        hs_buffer_string(spell->out, "*()");
        break;
    default:
        if (hs_cursor_require(in, keyword, "a type is of an unknown kind"))
            hs_buffer_string(spell->out, keyword);
    }
}

static bool is_modifier(uint8_t element)
{
    return element == REQUIRED_MODIFIER || element == OPTIONAL_MODIFIER;
}

/* The blob has modifiers and `&` before the type, and the spelling has them after it. */
static void spell_type(speller *spell, hs_cursor *in, bool keeps_modifiers)
{
    hs_cursor prefix = *in;
    bool is_by_reference = false;
    uint8_t element = hs_cursor_u8(in);
    for (; is_modifier(element) || element == BY_REFERENCE || element == SENTINEL;
         element = hs_cursor_u8(in)) {
        is_by_reference = is_by_reference || element == BY_REFERENCE;
        spell->steps++;
        if (is_modifier(element))
            hs_metadata_number(in);
    }
    size_t prefix_end = in->at - 1;
    if (descend(spell, in))
        spell_element(spell, in, element);
    keeps_modifiers = keeps_modifiers && !spell->context->omits_modifiers && !in->failure;
    while (keeps_modifiers && prefix.at < prefix_end && spell->out->size <= HS_MIB) {
        element = hs_cursor_u8(&prefix);
        if (is_modifier(element)) {
            hs_buffer_string(spell->out, element == REQUIRED_MODIFIER ? " modreq(" : " modopt(");
            spell_token(spell, &prefix);
            hs_buffer_char(spell->out, ')');
        }
    }
    hs_cursor_join(in, &prefix);
    hs_buffer_string(spell->out, is_by_reference ? "&" : "");
    spell->depth--;
}

bool hs_mono_signature_spell(hs_mono_signature *out, hs_buffer *scratch,
                             const hs_mono_signature_context *context, hs_bytes blob)
{
    hs_cursor in = hs_cursor_of(blob);
    scratch->size = 0;
    size_t result_end = spell_method(out, &(speller){context, scratch}, &in);
    out->result = hs_text_slice(hs_buffer_view(scratch), 0, result_end);
    out->parameters = hs_text_from(hs_buffer_view(scratch), result_end);
    return !in.failure && scratch->size <= HS_MIB;
}

bool hs_mono_signature_fits(hs_text spelling, hs_text text)
{
    size_t last = hs_text_find_last(spelling, HS_ANY_TYPE);
    if (last == spelling.size)
        return hs_text_equal(spelling, text);
    hs_text end = hs_text_from(spelling, last + 1);
    if (!hs_text_ends(text, end))
        return false;
    text.size -= end.size;
    spelling.size = last;
    if (!hs_text_skip(&text, hs_text_cut(&spelling, HS_ANY_TYPE)))
        return false;
    while (spelling.size) {
        hs_text part = hs_text_cut(&spelling, HS_ANY_TYPE);
        text = hs_text_from(text, hs_text_search(text, part));
        if (!hs_text_skip(&text, part))
            return false;
    }
    return true;
}

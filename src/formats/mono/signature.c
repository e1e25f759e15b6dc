#include "formats/mono/signature.h"

#include "formats/mono/spelling.h"

typedef struct spelling {
    const hs_mono_signature_context *context;
    hs_buffer *out;
    bool is_sound;
} spelling;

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

static void spell_variable(spelling *spell, hs_aprof_instance instance, uint32_t number)
{
    if (number < instance.count)
        spell_argument(spell->out, spell->context->aprof, instance.types[number]);
    else
        hs_buffer_char(spell->out, HS_ANY_TYPE);
}

static void spell_type(spelling *spell, const hs_cil_type *type, bool keeps_modifiers);

/* The parts of `type` after its first. */
static void spell_rest(spelling *spell, const hs_cil_type *type, const char *separator)
{
    const hs_cil_type *first = hs_cil_second_part(type);
    for (const hs_cil_type *part = first; part < hs_cil_next(type); part = hs_cil_next(part)) {
        hs_buffer_string(spell->out, part == first ? "" : separator);
        spell_type(spell, part, true);
    }
}

static void spell_element(spelling *spell, const hs_cil_type *type)
{
    const hs_mono_signature_context *context = spell->context;
    hs_buffer *out = spell->out;
    switch (type->element) {
    case HS_CIL_POINTER:
        spell_type(spell, type + 1, true);
        hs_buffer_char(out, '*');
        break;
    case HS_CIL_VALUE_TYPE:
    case HS_CIL_CLASS:
        spell->is_sound = hs_assembly_spell_type(out, context->assembly, type->number).size;
        break;
    case HS_CIL_TYPE_VARIABLE:
        spell_variable(spell, context->of_type, type->number);
        break;
    case HS_CIL_METHOD_VARIABLE:
        spell_variable(spell, context->of_method, type->number);
        break;
    case HS_CIL_VECTOR:
    case HS_CIL_ARRAY:
        spell_type(spell, type + 1, false);
        hs_cil_write_brackets(out, type);
        break;
    case HS_CIL_INSTANCE:
        spell_type(spell, type + 1, false);
        hs_buffer_char(out, '<');
        spell_rest(spell, type, ", ");
        hs_buffer_char(out, '>');
        break;
    case HS_CIL_FUNCTION:
        hs_buffer_string(out, "*()");
        break;
    default:
        hs_buffer_string(out, hs_spelling_of_element(type->element));
    }
}

static bool is_modifier(const hs_cil_type *type)
{
    return type->element == HS_CIL_REQUIRED_MODIFIER || type->element == HS_CIL_OPTIONAL_MODIFIER;
}

/* The type that a modifier, `&` or `...` stands before; NULL for anything else. */
static const hs_cil_type *unwrap(const hs_cil_type *type)
{
    if (is_modifier(type))
        return hs_cil_second_part(type);
    return type->element == HS_CIL_BY_REFERENCE || type->element == HS_CIL_SENTINEL ? type + 1
                                                                                    : NULL;
}

/* The blob has modifiers and `&` before the type, and the spelling has them after it. */
static void spell_type(spelling *spell, const hs_cil_type *type, bool keeps_modifiers)
{
    spell->is_sound = spell->is_sound && spell->out->size <= HS_MAX_SIGNATURE_BYTES;
    if (!spell->is_sound)
        return;
    const hs_cil_type *bare = type;
    bool is_by_reference = false;
    while (unwrap(bare))
        bare = unwrap(bare);
    spell_element(spell, bare);
    for (; type != bare; type = unwrap(type)) {
        is_by_reference = is_by_reference || type->element == HS_CIL_BY_REFERENCE;
        if (!is_modifier(type) || !keeps_modifiers || spell->context->omits_modifiers)
            continue;
        hs_buffer_string(spell->out,
                         type->element == HS_CIL_REQUIRED_MODIFIER ? " modreq(" : " modopt(");
        spell_type(spell, type + 1, true);
        hs_buffer_char(spell->out, ')');
    }
    hs_buffer_string(spell->out, is_by_reference ? "&" : "");
}

/* Gives the size of the text up to the end of the return type. */
static size_t spell_method(spelling *spell, const hs_cil_type *method)
{
    spell_type(spell, method + 1, true);
    size_t result_end = spell->out->size;
    hs_buffer_char(spell->out, '(');
    spell_rest(spell, method, ",");
    hs_buffer_char(spell->out, ')');
    return result_end;
}

bool hs_mono_signature_write(hs_buffer *out, const hs_mono_signature_context *context,
                             const hs_cil_type *method)
{
    spelling spell = {context, out, true};
    spell_method(&spell, method);
    return spell.is_sound;
}

bool hs_mono_signature_spell(hs_mono_signature *out, hs_mono_speller *speller,
                             const hs_mono_signature_context *context, hs_bytes blob)
{
    const hs_cil_type *method =
        hs_cil_decode_method(&speller->decoder, &context->assembly->metadata, blob);
    spelling spell = {context, &speller->text, true};
    if (!method)
        return false;
    speller->text.size = 0;
    size_t result_end = spell_method(&spell, method);
    hs_text whole = hs_buffer_view(&speller->text);
    *out =
        (hs_mono_signature){method->number, method->part_count - 1, whole,
                            hs_text_slice(whole, 0, result_end), hs_text_from(whole, result_end)};
    return spell.is_sound;
}

#include "formats/coreclr/signature.h"

#include "base/limits.h"

#define INSTANCE "instance "

static const char *const keywords[] = {
    [0x01] = "void",           [0x02] = "bool",
    [0x03] = "wchar",          [0x04] = "int8",
    [0x05] = "unsigned int8",  [0x06] = "int16",
    [0x07] = "unsigned int16", [0x08] = "int32",
    [0x09] = "unsigned int32", [0x0a] = "int64",
    [0x0b] = "unsigned int64", [0x0c] = "float32",
    [0x0d] = "float64",        [0x0e] = "class System.String",
    [0x16] = "refany",         [0x18] = "int",
    [0x19] = "unsigned int",   [0x1c] = "class System.Object",
};

static const char *const conventions[HS_CIL_CONVENTION_MASK + 1] = {
    [1] = "unmanaged cdecl ",
    [2] = "unmanaged stdcall ",
    [3] = "unmanaged thiscall ",
    [4] = "unmanaged fastcall ",
    [5] = "vararg ",
    [11] = "native vararg ",
};

typedef struct spelling {
    hs_buffer *out;
    const hs_assembly *assembly;
    uint64_t size; /* with the types around nested ones, which are checked but not written */
    bool is_sound;
} spelling;

static void spell_type(spelling *spell, const hs_cil_type *type);

static void spell_name(spelling *spell, const char *kind, const hs_cil_type *type)
{
    hs_buffer *out = spell->out;
    hs_buffer_string(out, kind);
    size_t start = out->size;
    spell->is_sound =
        hs_cil_is_named(type) && hs_assembly_spell_type(out, spell->assembly, type->number).size;
    spell->size += out->size - start;
    out->size = start;
    hs_assembly_spell_own_name(out, spell->assembly, type->number);
}

/* Its first part, and the others in brackets. */
static void spell_list(spelling *spell, const hs_cil_type *type, char opening, char closing)
{
    const hs_cil_type *second = hs_cil_second_part(type);
    spell_type(spell, type + 1);
    hs_buffer_char(spell->out, opening);
    for (const hs_cil_type *part = second; part < hs_cil_next(type); part = hs_cil_next(part)) {
        hs_buffer_string(spell->out, part == second ? "" : ",");
        spell_type(spell, part);
    }
    hs_buffer_char(spell->out, closing);
}

static void spell_function(spelling *spell, const hs_cil_type *function)
{
    const char *convention = conventions[function->convention & HS_CIL_CONVENTION_MASK];
    hs_buffer_string(spell->out, function->convention & HS_CIL_HAS_THIS ? INSTANCE : "");
    hs_buffer_string(spell->out, convention ? convention : "");
    spell_list(spell, function, '(', ')');
}

static void spell_type(spelling *spell, const hs_cil_type *type)
{
    hs_buffer *out = spell->out;
    spell->is_sound = spell->is_sound && spell->size <= HS_MAX_SIGNATURE_BYTES;
    if (!spell->is_sound)
        return;
    switch (type->element) {
    case HS_CIL_CLASS:
    case HS_CIL_VALUE_TYPE:
        spell_name(spell, type->element == HS_CIL_CLASS ? "class " : "value class ", type);
        break;
    case HS_CIL_REQUIRED_MODIFIER:
    case HS_CIL_OPTIONAL_MODIFIER:
        spell_name(spell,
                   type->element == HS_CIL_REQUIRED_MODIFIER ? "required_modifier "
                                                             : "optional_modifier ",
                   type + 1);
        hs_buffer_char(out, ' ');
        spell_type(spell, hs_cil_second_part(type));
        break;
    case HS_CIL_TYPE_VARIABLE:
    case HS_CIL_METHOD_VARIABLE:
        hs_buffer_format(out, "%s%u", type->element == HS_CIL_TYPE_VARIABLE ? "!" : "!!",
                         type->number);
        break;
    case HS_CIL_POINTER:
    case HS_CIL_BY_REFERENCE:
        spell_type(spell, type + 1);
        hs_buffer_char(out, type->element == HS_CIL_POINTER ? '*' : '&');
        break;
    case HS_CIL_VECTOR:
    case HS_CIL_ARRAY:
        spell_type(spell, type + 1);
        hs_cil_write_brackets(out, type);
        break;
    case HS_CIL_INSTANCE:
        spell_list(spell, type, '<', '>');
        break;
    case HS_CIL_FUNCTION:
        hs_buffer_string(out, "fnptr ");
        spell_function(spell, type);
        break;
    case HS_CIL_SENTINEL:
        hs_buffer_string(out, "...,");
        spell_type(spell, type + 1);
        break;
    default:
        hs_buffer_string(out, keywords[type->element]);
    }
}

bool hs_coreclr_signature_write(hs_buffer *out, const hs_assembly *assembly,
                                const hs_cil_type *method)
{
    spelling spell = {out, assembly, .is_sound = true};
    spell_function(&spell, method);
    return spell.is_sound;
}

hs_text hs_coreclr_signature_of_trace(bool *is_generic, hs_arena *arena, hs_text traced)
{
    hs_buffer out = {arena};
    hs_buffer_reserve(&out, traced.size);
    hs_buffer_string(&out, hs_text_skip(&traced, HS_TEXT(INSTANCE)) ? INSTANCE : "");
    *is_generic = hs_text_skip(&traced, HS_TEXT("generic "));
    size_t gap = hs_text_search(traced, HS_TEXT("  ("));
    hs_buffer_text(&out, hs_text_slice(traced, 0, gap));
    hs_buffer_text(&out, hs_text_from(traced, gap + 2));
    return hs_buffer_view(&out);
}

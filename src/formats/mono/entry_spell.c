#include "formats/mono/entry.h"
#include "formats/mono/spelling.h"

/* Compilers put pairs of angle brackets in names, and those can stay as they are. */
static bool has_stray_bracket(hs_text name)
{
    size_t depth = 0;
    for (size_t at = 0; at < name.size; at++) {
        if (name.data[at] == '<' && hs_text_starts(hs_text_from(name, at), HS_TEXT("<[")))
            return true;
        depth += name.data[at] == '<';
        if (name.data[at] == '>' && depth-- == 0)
            return true;
    }
    return depth > 0;
}

static void spell_name(hs_buffer *out, hs_text name)
{
    bool is_plain = !has_stray_bracket(name) && !hs_text_ends(name, HS_TEXT(","));
    hs_buffer_escape_with(out, name, is_plain ? " :" : " :<>,");
}

static void spell_type(hs_buffer *out, const hs_aprof *aprof, uint32_t position);

static void spell_instance(hs_buffer *out, const hs_aprof *aprof, hs_aprof_instance instance)
{
    for (uint32_t i = 0; i < instance.count; i++) {
        hs_buffer_string(out, i ? ", " : "<");
        spell_type(out, aprof, instance.types[i]);
    }
    if (instance.count)
        hs_buffer_char(out, '>');
}

static void spell_type(hs_buffer *out, const hs_aprof *aprof, uint32_t position)
{
    const hs_aprof_type *type = &aprof->types.items[position];
    bool is_global = type->name.size > 1 && hs_text_find_last(type->name, '.') == 0;
    hs_buffer_char(out, '[');
    hs_buffer_escape_with(out, hs_aprof_assembly_of(aprof, position), "[]:;#");
    hs_buffer_char(out, ']');
    spell_name(out, hs_text_from(type->name, is_global));
    spell_instance(out, aprof, type->instance);
}

static void spell_method(hs_buffer *out, const hs_aprof *aprof, const hs_aprof_method *method)
{
    hs_text result = method->signature, parameters;
    spell_type(out, aprof, method->type);
    hs_buffer_char(out, ':');
    spell_name(out, method->name);
    spell_instance(out, aprof, method->instance);
    hs_buffer_char(out, ' ');
    if (hs_spelling_take_parameters(&parameters, &result) && result.size && result.data[0] != ' ' &&
        hs_spelling_count(parameters) == method->parameter_count) {
        hs_buffer_escape(out, method->signature);
    } else {
        hs_buffer_escape_with(out, method->signature, " ");
        hs_buffer_format(out, " #%u", method->parameter_count);
    }
}

static void add_entry(hs_profile *profile, hs_buffer *name, hs_kind kind)
{
    hs_profile_add(profile,
                   (hs_entry){hs_text_copy(profile->arena, hs_buffer_view(name)),
                              .kind = (uint8_t)kind, .flags = kind == HS_METHOD ? HS_HOT : 0});
    name->size = 0;
}

void hs_entries_from_aprof(hs_profile *profile, const hs_aprof *aprof)
{
    hs_buffer name = {.arena = aprof->arena};
    for (uint32_t i = 0; i < aprof->types.count; i++) {
        if (aprof->types.items[i].is_listed) {
            spell_type(&name, aprof, i);
            add_entry(profile, &name, HS_CLASS);
        }
    }
    for (size_t i = 0; i < aprof->methods.count; i++) {
        spell_method(&name, aprof, &aprof->methods.items[i]);
        add_entry(profile, &name, HS_METHOD);
    }
}

#include "formats/coreclr/bind.h"

#include "formats/coreclr/signature.h"

hs_coreclr_binder hs_coreclr_binder_new(hs_arena *arena, const hs_assemblies *app)
{
    return (hs_coreclr_binder){app, {arena}, {arena}};
}

/* NULL if there is none. If its assembly is untold, only one of the app's may have such a type. */
static hs_type_def *find_type(hs_coreclr_binder *binder, const hs_coreclr_type *type)
{
    hs_text rest = type->name;
    binder->text.size = 0;
    hs_buffer_string(&binder->text, hs_text_has(hs_text_cut(&rest, '/'), '.') ? "" : ".");
    hs_buffer_text(&binder->text, type->name);
    hs_type_defs named = hs_assemblies_find(binder->app, hs_buffer_view(&binder->text));
    if (hs_text_is(type->assembly, HS_UNTOLD))
        return named.count == 1 ? named.items[0] : NULL;
    for (size_t i = 0; i < named.count; i++)
        if (hs_text_equal(named.items[i]->assembly->name, type->assembly))
            return named.items[i];
    return NULL;
}

static void note_definition(hs_coreclr_type *type, const hs_type_def *definition)
{
    *type = (hs_coreclr_type){definition->assembly->name,
                              type->name,
                              type->arguments,
                              definition->assembly,
                              hs_token(HS_TABLE_TYPE_DEF, definition->row),
                              hs_type_is_value(definition)};
}

const hs_type_def *hs_coreclr_find_overloads(hs_coreclr_binder *binder,
                                             const hs_coreclr_method *method)
{
    hs_type_def *type = find_type(binder, &method->type);
    hs_method_defs named =
        type ? hs_type_find_methods(binder->app->arena, type, method->name) : (hs_method_defs){0};
    binder->overloads.count = 0;
    for (size_t i = 0; i < named.count; i++) {
        const hs_metadata *metadata = &type->assembly->metadata;
        const hs_cil_type *signature =
            hs_cil_decode_method(&binder->decoder, metadata, named.items[i].signature);
        uint32_t flags = hs_metadata_cell(metadata, HS_TABLE_METHOD_DEF, named.items[i].row,
                                          HS_METHOD_DEF_FLAGS);
        binder->text.size = 0;
        if (signature && !(flags & HS_METHOD_ABSTRACT) &&
            hs_coreclr_signature_write(&binder->text, type->assembly, signature) &&
            hs_text_equal(hs_buffer_view(&binder->text), method->signature))
            HS_PUSH(binder->text.arena, &binder->overloads,
                    (hs_coreclr_overload){named.items[i], signature->number});
    }
    return type;
}

static hs_presence worse(hs_presence a, hs_presence b)
{
    return a == HS_ABSENT || b == HS_BOUND ? a : b;
}

/* A generic definition is no instance: the compiler would pass over it in silence. */
static hs_presence compare_counts(hs_coreclr_types arguments, uint32_t parameter_count)
{
    bool is_count_untold = arguments.count == 0 || hs_text_is(arguments.items[0].name, HS_UNTOLD);
    return arguments.count == parameter_count   ? HS_BOUND
           : parameter_count && is_count_untold ? HS_UNCHECKED
                                                : HS_ABSENT;
}

static hs_presence bind_arguments(hs_coreclr_binder *binder, hs_coreclr_types arguments);

static hs_presence bind_argument(hs_coreclr_binder *binder, hs_coreclr_type *type)
{
    bool is_untold = hs_text_starts(type->name, HS_TEXT(HS_UNTOLD));
    if (!type->assembly.size)
        return is_untold ? HS_UNCHECKED : HS_BOUND;
    const hs_type_def *definition = is_untold ? NULL : find_type(binder, type);
    if (definition && !hs_type_is_value(definition)) {
        *type = hs_coreclr_shared_type();
        return HS_BOUND;
    }
    hs_presence inner = bind_arguments(binder, type->arguments);
    if (!definition)
        return !is_untold && hs_assemblies_have(binder->app, type->assembly)
                   ? HS_ABSENT
                   : worse(inner, HS_UNCHECKED);
    note_definition(type, definition);
    return worse(inner, compare_counts(type->arguments, definition->parameter_count));
}

static hs_presence bind_arguments(hs_coreclr_binder *binder, hs_coreclr_types arguments)
{
    hs_presence presence = HS_BOUND;
    for (size_t i = 0; i < arguments.count; i++)
        presence = worse(presence, bind_argument(binder, &arguments.items[i]));
    return presence;
}

void hs_coreclr_complete(hs_coreclr_binder *binder, hs_coreclr_method *method)
{
    bind_arguments(binder, method->type.arguments);
    bind_arguments(binder, method->arguments);
}

hs_presence hs_coreclr_bind(hs_coreclr_methods *found, hs_coreclr_binder *binder,
                            hs_coreclr_method method)
{
    /* No other assembly can refer to a global method. */
    if (!hs_assemblies_have(binder->app, method.type.assembly) ||
        hs_text_is(method.type.name, HS_GLOBAL_TYPE))
        return HS_UNCHECKED;
    hs_presence of_types = worse(bind_arguments(binder, method.type.arguments),
                                 bind_arguments(binder, method.arguments));
    const hs_type_def *type = hs_coreclr_find_overloads(binder, &method);
    if (!type)
        return HS_ABSENT;
    note_definition(&method.type, type);
    of_types = worse(of_types, compare_counts(method.type.arguments, type->parameter_count));
    hs_presence best = HS_ABSENT;
    for (size_t i = 0; i < binder->overloads.count; i++) {
        const hs_coreclr_overload *overload = &binder->overloads.items[i];
        hs_presence presence =
            worse(of_types, compare_counts(method.arguments, overload->parameter_count));
        best = best == HS_ABSENT || presence == HS_BOUND ? presence : best;
        method.blob = overload->method.signature;
        if (found && presence == HS_BOUND)
            HS_PUSH(binder->text.arena, found, method);
    }
    return best;
}

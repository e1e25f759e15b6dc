#include "formats/mono/bind.h"

#include "formats/mono/entry.h"
#include "formats/mono/signature.h"
#include "formats/mono/spelling.h"

typedef struct binder {
    const hs_aprof *aprof;
    const hs_assemblies *app;
    hs_mono_speller speller;
} binder;

static binder new_binder(const hs_aprof *aprof, const hs_assemblies *app)
{
    return (binder){aprof, app, {{aprof->arena}, {aprof->arena}}};
}

static hs_text own_name(const hs_assembly *assembly, uint32_t row)
{
    return hs_metadata_string(&assembly->metadata, HS_TABLE_TYPE_DEF, row, HS_TYPE_NAME);
}

void hs_mono_index_short_names(hs_assemblies *app)
{
    for (size_t i = 0; i < app->all.count; i++) {
        const hs_assembly *assembly = app->all.items[i];
        for (uint32_t row = 1; row <= assembly->metadata.tables[HS_TABLE_TYPE_DEF].row_count;
             row++) {
            hs_type_def *type = &assembly->types[row];
            if (!type->outer || !assembly->types[type->outer].outer)
                continue;
            hs_text outer = own_name(assembly, type->outer), own = own_name(assembly, row);
            hs_assemblies_index(
                app, hs_text_of(hs_format(app->arena, ".%.*s/%.*s", HS_SHOW(outer), HS_SHOW(own))),
                type);
        }
    }
}

bool hs_mono_is_untyped(const hs_aprof_method *method)
{
    hs_text rest = method->signature;
    return hs_text_skip(&rest, HS_UNKNOWN_RETURN) && hs_text_starts(rest, HS_TEXT("("));
}

/* The definitions that a type record can mean. */
static hs_type_defs find_definitions(const binder *bind, uint32_t type)
{
    hs_type_defs own = {0},
                 all = hs_assemblies_find(bind->app, bind->aprof->types.items[type].name);
    for (size_t i = 0; i < all.count; i++)
        if (hs_text_equal(all.items[i]->assembly->name, hs_aprof_assembly_of(bind->aprof, type)))
            HS_PUSH(bind->aprof->arena, &own, all.items[i]);
    return own;
}

typedef enum fit { FITS_NOT, FITS, UNREADABLE } fit;

/* Where it FITS, *out is the definition's signature with the record's type arguments filled in. */
static fit compare(hs_mono_signature *out, binder *bind, const hs_aprof_method *method,
                   const hs_type_def *type, const hs_method_def *definition)
{
    hs_mono_signature_context context = {type->assembly, bind->aprof,
                                         bind->aprof->types.items[method->type].instance,
                                         method->instance};
    bool is_untyped = hs_mono_is_untyped(method);
    for (int attempt = 0; attempt < 2; attempt++, context.omits_modifiers = true) {
        if (!hs_mono_signature_spell(out, &bind->speller, &context, definition->signature))
            return UNREADABLE;
        /* A recording can lose a method's type arguments, and a log cannot. */
        if (out->parameter_count != method->parameter_count ||
            (out->generic_count != method->instance.count &&
             (method->instance.count || is_untyped)))
            return FITS_NOT;
        size_t start = is_untyped ? HS_UNKNOWN_RETURN.size : 0;
        if (hs_text_fits(hs_text_from(method->signature, start),
                         is_untyped ? out->parameters : out->whole, HS_ANY_TYPE))
            return FITS;
    }
    return FITS_NOT;
}

/* A method whose signature cannot be read may be the one, and nothing is dropped on a doubt. */
static bool defines(binder *bind, hs_type_def *type, const hs_aprof_method *method)
{
    hs_method_defs named = hs_type_find_methods(bind->app->arena, type, method->name);
    for (size_t i = 0; i < named.count; i++)
        if (compare(&(hs_mono_signature){0}, bind, method, type, &named.items[i]) != FITS_NOT)
            return true;
    return false;
}

/* Drops the types that do not define `method`. */
static void narrow(hs_type_defs *types, binder *bind, const hs_aprof_method *method)
{
    size_t kept = 0;
    for (size_t i = 0; i < types->count; i++)
        if (defines(bind, types->items[i], method))
            types->items[kept++] = types->items[i];
    types->count = kept;
}

static bool lacks_argument(const binder *bind, hs_aprof_instance instance)
{
    for (uint32_t i = 0; i < instance.count; i++) {
        uint32_t type = instance.types[i];
        if ((hs_assemblies_have(bind->app, hs_aprof_assembly_of(bind->aprof, type)) &&
             find_definitions(bind, type).count == 0) ||
            lacks_argument(bind, bind->aprof->types.items[type].instance))
            return true;
    }
    return false;
}

static hs_presence find_presence(binder *bind, hs_kind kind, uint32_t position)
{
    const hs_aprof_method *method =
        kind == HS_METHOD ? &bind->aprof->methods.items[position] : NULL;
    uint32_t type = method ? method->type : position;
    if (!hs_assemblies_have(bind->app, hs_aprof_assembly_of(bind->aprof, type)))
        return HS_UNCHECKED;
    hs_type_defs definitions = find_definitions(bind, type);
    if (method)
        narrow(&definitions, bind, method);
    bool is_absent = definitions.count == 0 ||
                     lacks_argument(bind, bind->aprof->types.items[type].instance) ||
                     (method && lacks_argument(bind, method->instance));
    return is_absent ? HS_ABSENT : HS_BOUND;
}

void hs_mono_bind(hs_profile *profile, const hs_assemblies *app)
{
    hs_aprof aprof = {hs_arena_new()};
    binder bind = new_binder(&aprof, app);
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_entry *entry = &profile->entries.items[i];
        hs_kind kind;
        uint32_t position;
        bool is_malformed = hs_entry_to_aprof(&kind, &position, &aprof, entry->name);
        entry->presence =
            (uint8_t)(is_malformed ? HS_UNCHECKED : find_presence(&bind, kind, position));
    }
    hs_arena_free(aprof.arena);
}

/* An untyped method's signature with `result` in front, unless `signatures` has it already. */
static void add_signature(hs_texts *signatures, hs_arena *arena, hs_text result, hs_text untyped)
{
    hs_buffer whole = {.arena = arena};
    hs_buffer_text(&whole, result);
    hs_buffer_text(&whole, hs_text_from(untyped, HS_UNKNOWN_RETURN.size));
    hs_texts_add_once(signatures, arena, hs_buffer_view(&whole));
}

hs_texts hs_mono_signatures(const hs_aprof *aprof, const hs_aprof_method *method,
                            const hs_assemblies *app)
{
    binder bind = new_binder(aprof, app);
    hs_texts signatures = {0};
    hs_type_defs types = find_definitions(&bind, method->type);
    for (size_t i = 0; i < types.count; i++) {
        hs_method_defs named = hs_type_find_methods(app->arena, types.items[i], method->name);
        for (size_t j = 0; j < named.count; j++) {
            hs_mono_signature found;
            if (compare(&found, &bind, method, types.items[i], &named.items[j]) == FITS &&
                !hs_text_has(found.result, HS_ANY_TYPE) && hs_text_is_utf8(found.result))
                add_signature(&signatures, aprof->arena, found.result, method->signature);
        }
    }
    return signatures;
}

void hs_mono_redefine(hs_aprof_method *method, const hs_aprof *aprof, const hs_type_def *type,
                      const hs_method_def *definition)
{
    binder bind = new_binder(aprof, NULL);
    hs_mono_signature found;
    hs_mono_signature_context context = {
        type->assembly, aprof, aprof->types.items[method->type].instance, method->instance};
    method->name = definition->name;
    if (compare(&found, &bind, method, type, definition) != FITS_NOT ||
        !hs_mono_signature_spell(&found, &bind.speller, &context, definition->signature) ||
        hs_text_has(found.whole, HS_ANY_TYPE))
        return;
    method->signature = found.whole;
    method->parameter_count = found.parameter_count;
    method->instance.count = found.generic_count ? method->instance.count : 0;
}

/* A shortened name can mean several types. The methods recorded for it tell which. */
static void complete_types(hs_aprof *aprof, const hs_assemblies *app)
{
    binder bind = new_binder(aprof, app);
    hs_type_defs *meanings = HS_NEW(aprof->arena, hs_type_defs, aprof->types.count);
    for (uint32_t i = 0; i < aprof->types.count; i++)
        if (aprof->types.items[i].name.data[0] == '.')
            meanings[i] = find_definitions(&bind, i);
    for (size_t i = 0; i < aprof->methods.count; i++)
        if (meanings[aprof->methods.items[i].type].count > 1)
            narrow(&meanings[aprof->methods.items[i].type], &bind, &aprof->methods.items[i]);
    for (size_t i = 0; i < aprof->types.count; i++) {
        bool is_sure = meanings[i].count > 0;
        for (size_t j = 1; j < meanings[i].count; j++)
            is_sure =
                is_sure && hs_text_equal(meanings[i].items[j]->name, meanings[i].items[0]->name);
        if (is_sure && hs_text_is_utf8(meanings[i].items[0]->name))
            aprof->types.items[i].name = meanings[i].items[0]->name;
    }
}

void hs_mono_complete(hs_aprof *aprof, const hs_assemblies *app)
{
    complete_types(aprof, app);
    for (size_t i = 0, count = aprof->methods.count; i < count; i++) {
        hs_aprof_method method = aprof->methods.items[i];
        if (!hs_mono_is_untyped(&method))
            continue;
        hs_texts signatures = hs_mono_signatures(aprof, &method, app);
        for (size_t j = 0; j < signatures.count; j++) {
            method.signature = signatures.items[j];
            if (j == 0)
                aprof->methods.items[i] = method;
            else
                HS_PUSH(aprof->arena, &aprof->methods, method);
        }
    }
}

#include "formats/dex/match/mentions.h"

static bool is_of_platform(hs_text element)
{
    return element.size == 1 || hs_text_starts(element, HS_TEXT("Ljava/")) ||
           hs_text_starts(element, HS_TEXT("Ljavax/")) ||
           hs_text_starts(element, HS_TEXT("Landroid/"));
}

static hs_mention mention_type(hs_text descriptor)
{
    hs_text element = hs_descriptor_element(descriptor);
    uint32_t key = hs_mention_of_class(element);
    return (hs_mention){key, is_of_platform(element) ? key : HS_ANY_APP_CLASS};
}

/* Returns the type's invariant key. */
static uint32_t add_type(hs_signature *signature, hs_text descriptor)
{
    hs_mention type = mention_type(descriptor);
    uint32_t depth = (uint32_t)(descriptor.size - hs_descriptor_element(descriptor).size);
    signature->key = hs_key_join(signature->key + depth, type.key);
    if (type.invariant == HS_ANY_APP_CLASS && signature->mention_count < HS_SIGNATURE_MENTIONS)
        signature->mentions[signature->mention_count++] = type.key;
    return hs_key_join(depth, type.invariant);
}

hs_signature hs_signature_of(const hs_method_name *method)
{
    hs_signature signature = {0};
    uint32_t parameters = 0;
    signature.result = (uint8_t)add_type(&signature, method->result);
    for (hs_text rest = method->parameters; rest.size;)
        parameters = hs_key_join(parameters, add_type(&signature, hs_descriptor_take(&rest)));
    signature.parameters = (uint16_t)parameters;
    return signature;
}

uint32_t hs_method_id_of(const hs_method_name *method)
{
    hs_signature signature = hs_signature_of(method);
    return hs_method_id(method->name, &signature);
}

static void hash_protos(hs_mentions *out, hs_symbols *symbols, const hs_dex *dex)
{
    hs_arena *arena = symbols->arena;
    bool *is_hashed = HS_NEW(arena, bool, dex->protos.count);
    for (uint32_t i = 0; i < dex->methods.count; i++) {
        uint16_t proto = hs_dex_id_at(&dex->methods, i).shape;
        if (is_hashed[proto])
            continue;
        hs_method_name name = hs_dex_method_name(dex, i, &symbols->scratch);
        name.parameters = hs_name_to_utf8(arena, name.parameters);
        name.result = hs_symbols_source_type(symbols, name.result);
        if (symbols->mapping) {
            symbols->joined.size = 0;
            hs_mapping_restore(&symbols->joined, symbols->mapping, name.parameters);
            name.parameters = hs_buffer_view(&symbols->joined);
        }
        out->protos[proto] = hs_signature_of(&name);
        is_hashed[proto] = true;
    }
}

/* Finds the source name of a method of a shrunk app. Another dex file may define the method. */
static bool find_source_name(hs_method_name *out, hs_symbols *symbols, hs_dex_ref method)
{
    const hs_links *links = &symbols->links;
    const hs_dex *dex = hs_app_dex_at(symbols->app, method.dex);
    if (!hs_dex_defines(dex, method.index)) {
        hs_method_name in_dex = hs_dex_method_name(dex, method.index, &symbols->scratch);
        if (!hs_app_find_method(&method, symbols->app, &in_dex))
            return false;
    }
    uint32_t link = links->first_of_method[method.dex][method.index];
    return link != HS_NONE &&
           hs_method_name_split(out, links->names.texts.items[links->all.items[link].name]);
}

static hs_mention mention_method(const hs_mentions *keys, hs_symbols *symbols, hs_dex_ref method)
{
    const hs_dex *dex = hs_app_dex_at(symbols->app, method.dex);
    hs_dex_id id = hs_dex_id_at(&dex->methods, method.index);
    hs_mention owner = keys->types[id.owner];
    hs_text name = hs_name_to_utf8(symbols->arena, hs_dex_string(dex, id.name));
    hs_signature signature = keys->protos[id.shape];
    hs_method_name source;
    if (symbols->mapping && owner.invariant == HS_ANY_APP_CLASS) {
        /* A call through a subclass uses a minified name that the mapping does not list for the
         * subclass, so that name stays out of the key. */
        name = HS_TEXT("");
        if (find_source_name(&source, symbols, method)) {
            owner.key = hs_mention_of_class(source.owner);
            name = source.name;
            signature = hs_signature_of(&source);
        }
    }
    uint32_t key = hs_mention_of_method(owner.key, hs_method_id(name, &signature));
    return (hs_mention){key, owner.invariant == HS_ANY_APP_CLASS ? signature.result : key};
}

hs_mentions hs_mentions_of(hs_arena *arena, const hs_symbols *symbols, uint32_t dex_index)
{
    const hs_dex *dex = hs_app_dex_at(symbols->app, dex_index);
    hs_symbols own = hs_symbols_in(arena, symbols);
    hs_mentions out = {
        HS_NEW(arena, hs_mention, dex->types.count), HS_NEW(arena, hs_mention, dex->methods.count),
        HS_NEW(arena, uint32_t, dex->fields.count), HS_NEW(arena, hs_signature, dex->protos.count)};
    for (uint32_t i = 0; i < dex->types.count; i++)
        out.types[i] = mention_type(hs_symbols_source_type(&own, dex->descriptors[i]));
    hash_protos(&out, &own, dex);
    for (uint32_t i = 0; i < dex->methods.count; i++)
        out.methods[i] = mention_method(&out, &own, (hs_dex_ref){dex_index, i});
    for (uint32_t i = 0; i < dex->fields.count; i++) {
        /* Field names are not read from a mapping, so in a mapped app a field is keyed by its
         * type. */
        hs_dex_id id = hs_dex_id_at(&dex->fields, i);
        uint32_t key = symbols->mapping ? out.types[id.shape].invariant
                                        : hs_key_of(hs_dex_string(dex, id.name));
        out.fields[i] = hs_key_join(key, 'f') & HS_MENTION_MASK;
    }
    return out;
}

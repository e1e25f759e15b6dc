#include "formats/dex/match/mentions.h"

#include "base/bits.h"
#include "formats/dex/match/stem.h"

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

static uint32_t count_dimensions(hs_text descriptor)
{
    return (uint32_t)(descriptor.size - hs_descriptor_element(descriptor).size);
}

/* Returns the type's invariant key. */
static uint32_t add_type(hs_signature *signature, hs_mention type, uint32_t dimensions)
{
    signature->key = hs_key_join(signature->key + dimensions, type.key);
    if (type.invariant == HS_ANY_APP_CLASS && signature->mention_count < HS_SIGNATURE_MENTIONS)
        signature->mentions[signature->mention_count++] = type.key;
    return hs_key_join(dimensions, type.invariant);
}

static uint32_t add_descriptor(hs_signature *signature, hs_text descriptor)
{
    return add_type(signature, mention_type(descriptor), count_dimensions(descriptor));
}

hs_signature hs_signature_of(const hs_method_name *method)
{
    hs_signature signature = {0};
    uint32_t parameters = 0;
    signature.result = (uint8_t)add_descriptor(&signature, method->result);
    for (hs_text rest = method->parameters; rest.size;)
        parameters = hs_key_join(parameters, add_descriptor(&signature, hs_descriptor_take(&rest)));
    signature.parameters = (uint16_t)parameters;
    return signature;
}

uint32_t hs_method_id_of(const hs_method_name *method)
{
    hs_signature signature = hs_signature_of(method);
    return hs_method_id(hs_key_of(method->name), &signature);
}

hs_name_keys hs_name_keys_of(hs_text name)
{
    hs_stem stem = hs_stem_of(name);
    return (hs_name_keys){hs_key_of(name), (uint16_t)stem.key, stem.is_numbered,
                          hs_text_starts(name, HS_TEXT("<"))};
}

/* As hs_signature_of, from the keys of the file's types. */
static hs_signature hash_proto(const hs_dex *dex, hs_dex_proto proto, const hs_mention *types,
                               const uint32_t *dimensions)
{
    hs_signature signature = {0};
    uint32_t parameters = 0;
    signature.result = (uint8_t)add_type(&signature, types[proto.result], dimensions[proto.result]);
    for (hs_cursor rest = hs_dex_parameter_types(dex->bytes, proto); hs_cursor_left(&rest);) {
        uint16_t type = hs_cursor_u16(&rest);
        parameters = hs_key_join(parameters, add_type(&signature, types[type], dimensions[type]));
    }
    signature.parameters = (uint16_t)parameters;
    return signature;
}

static void hash_types(hs_mentions *out, hs_symbols *symbols, const hs_dex *dex)
{
    uint32_t *dimensions = HS_NEW(symbols->arena, uint32_t, dex->types.count);
    for (uint32_t i = 0; i < dex->types.count; i++) {
        out->types[i] = mention_type(hs_symbols_source_type(symbols, dex->descriptors[i]));
        dimensions[i] = count_dimensions(dex->descriptors[i]);
    }
    for (uint32_t i = 0; i < dex->protos.count; i++)
        out->protos[i] = hash_proto(dex, hs_dex_proto_at(&dex->protos, i), out->types, dimensions);
}

static hs_bits list_names(hs_arena *arena, const hs_dex_table *ids)
{
    hs_bits names = {0};
    for (uint32_t i = 0; i < ids->count; i++)
        hs_bits_add(&names, arena, hs_dex_id_at(ids, i).name);
    return names;
}

/* Many members share a name, and in the order of the file the reading waits for no memory. */
static void hash_names(hs_mentions *out, const hs_symbols *symbols, const hs_dex *dex)
{
    hs_arena *scratch = hs_arena_new();
    hs_name_keys *keys = HS_NEW(scratch, hs_name_keys, dex->strings.count);
    hs_bits names = list_names(scratch, &dex->methods);
    HS_EACH_BIT (name, &names)
        keys[name] = hs_name_keys_of(hs_name_to_utf8(scratch, hs_dex_string(dex, name)));
    for (uint32_t i = 0; i < dex->methods.count; i++)
        out->names[i] = keys[hs_dex_id_at(&dex->methods, i).name];

    names = list_names(scratch, &dex->fields);
    HS_EACH_BIT (name, &names)
        keys[name].key = hs_key_of(hs_dex_string(dex, name));
    for (uint32_t i = 0; i < dex->fields.count; i++) {
        /* Field names are not read from a mapping, so in a mapped app a field is keyed by its
         * type. */
        hs_dex_id id = hs_dex_id_at(&dex->fields, i);
        uint32_t key = symbols->mapping ? out->types[id.shape].invariant : keys[id.name].key;
        out->fields[i] = hs_key_join(key, 'f') & HS_MENTION_MASK;
    }
    hs_arena_free(scratch);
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
    uint32_t name = keys->names[method.index].key;
    hs_signature signature = keys->protos[id.shape];
    hs_method_name source;
    if (symbols->mapping && owner.invariant == HS_ANY_APP_CLASS) {
        /* A call through a subclass uses a minified name that the mapping does not list for the
         * subclass, so that name stays out of the key. */
        name = hs_key_of(HS_TEXT(""));
        if (find_source_name(&source, symbols, method)) {
            owner.key = hs_mention_of_class(source.owner);
            name = hs_key_of(source.name);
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
        HS_NEW(arena, uint32_t, dex->fields.count), HS_NEW(arena, hs_signature, dex->protos.count),
        HS_NEW(arena, hs_name_keys, dex->methods.count)};
    hash_types(&out, &own, dex);
    hash_names(&out, &own, dex);
    for (uint32_t i = 0; i < dex->methods.count; i++)
        out.methods[i] = mention_method(&out, &own, (hs_dex_ref){dex_index, i});
    return out;
}

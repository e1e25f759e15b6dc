#include "formats/dex/fingerprint.h"

#include "base/hash.h"
#include "formats/dex/code.h"

static uint64_t hash_type(hs_symbols *symbols, const hs_dex *dex, uint32_t type, uint64_t seed)
{
    return hs_hash(hs_symbols_source_type(symbols, dex->descriptors[type]), seed);
}

/* Field names are not read from a mapping, so in a mapped app a field is hashed by its class and
 * type. */
static uint64_t hash_field(hs_symbols *symbols, const hs_dex *dex, uint32_t field, uint64_t seed)
{
    hs_dex_id id = hs_dex_id_at(&dex->fields, field);
    seed = hash_type(symbols, dex, id.shape, hash_type(symbols, dex, id.owner, seed));
    return symbols->mapping ? seed : hs_hash(hs_dex_string(dex, id.name), seed);
}

/* In a mapped app a method is hashed by its types alone, like a field. A call through a subclass
 * uses an id that nothing defines, and the mapping does not list its minified name for the
 * subclass. */
static uint64_t hash_method(hs_symbols *symbols, const hs_dex *dex, uint32_t method, uint64_t seed)
{
    hs_method_name name = hs_dex_method_name(dex, method, &symbols->scratch);
    seed = hs_hash(hs_symbols_source_type(symbols, name.owner), seed);
    while (name.parameters.size)
        seed = hs_hash(hs_symbols_source_type(symbols, hs_descriptor_take(&name.parameters)), seed);
    seed = hs_hash(hs_symbols_source_type(symbols, name.result), seed);
    return symbols->mapping ? seed : hs_hash(name.name, seed);
}

uint64_t hs_fingerprint_code(hs_symbols *symbols, hs_dex_ref method)
{
    const hs_dex *dex = hs_app_dex_at(symbols->app, method.dex);
    uint64_t hash = 0;
    hs_code code = hs_code_of(dex, method.index);
    for (hs_instruction at; hs_code_next(&at, &code);) {
        hash = hs_hash(hs_instruction_tail(&at), hs_hash(hs_text_slice(at.bytes, 0, 2), hash));
        if (at.operand == HS_OPERAND_STRING)
            hash = hs_hash(hs_dex_string(dex, at.index), hash);
        else if (at.operand == HS_OPERAND_TYPE)
            hash = hash_type(symbols, dex, at.index, hash);
        else if (at.operand == HS_OPERAND_FIELD)
            hash = hash_field(symbols, dex, at.index, hash);
        else if (at.operand == HS_OPERAND_METHOD)
            hash = hash_method(symbols, dex, at.index, hash);
    }
    return hash;
}

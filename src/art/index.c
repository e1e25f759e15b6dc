/* Turning a bound profile into the indices of one version. */
#include "art/bind.h"
#include "art/naming.h"
#include "dex/fingerprint.h"

typedef struct indexer {
    hs_art_profile all; /* an entry for each of the app's dex files */
    hs_symbols *symbols;
    hs_dex_refs methods;
    hs_bits used; /* the dex files that something refers to */
} indexer;

static uint32_t own_type(indexer *index, uint32_t position, hs_text descriptor)
{
    uint32_t type = hs_dex_find_type(hs_app_dex_at(index->symbols->app, position), descriptor);
    if (type != HS_NONE || index->all.version < HS_ART_015 || !hs_descriptor_is_valid(descriptor))
        return type;
    return hs_art_add_extra(&index->all, &index->all.dexes.items[position], descriptor);
}

static void index_class(indexer *index, hs_text name)
{
    hs_text descriptor = hs_symbols_dex_type(index->symbols, name);
    uint32_t position;
    if (!hs_art_place_class(&position, index->symbols->app, descriptor))
        return;
    uint32_t type = own_type(index, position, descriptor);
    if (type != HS_NONE && index->all.version == HS_ART_001)
        type = hs_app_dex_at(index->symbols->app, position)->class_of_type[type];
    if (type >= HS_ART_NO_TYPE)
        return;
    hs_bits_add(&index->all.dexes.items[position].classes, index->all.arena, type);
    hs_bits_add(&index->used, index->all.arena, position);
}

/* Before 015 there are no extra descriptors, but a receiver can be a type of another dex file. */
static uint32_t index_receiver(indexer *index, uint32_t position, hs_text name)
{
    hs_text descriptor = hs_symbols_dex_type(index->symbols, name);
    uint32_t type = own_type(index, position, descriptor);
    hs_dex_ref class;
    if (type != HS_NONE || index->all.version >= HS_ART_015 ||
        !hs_app_find_class(&class, index->symbols->app, descriptor))
        return type == HS_ART_NO_TYPE ? HS_NONE : type;
    hs_bits_add(&index->used, index->all.arena, class.dex);
    return (class.dex + 1) << HS_ART_FOREIGN_SHIFT | class.index;
}

static void index_caches(indexer *index, hs_dex_ref method, const hs_caches *caches)
{
    /* Binding has dropped the caches of other code, unless the name stands for several bodies. */
    bool is_one_body = index->methods.count == 1;
    uint64_t fingerprint = is_one_body ? 0 : hs_fingerprint_code(index->symbols, method);
    for (size_t i = 0; i < caches->count; i++) {
        const hs_cache *named = &caches->items[i];
        if (named->pc > UINT16_MAX || (!is_one_body && named->code != fingerprint))
            continue;
        hs_art_cache cache = {(uint16_t)method.index, (uint16_t)named->pc, (uint8_t)named->state};
        for (size_t r = 0; r < named->receiver_count; r++)
            hs_art_cache_add_receiver(&cache,
                                      index_receiver(index, method.dex, named->receivers[r]));
        hs_art_add_cache(&index->all.dexes.items[method.dex], index->all.arena, &cache);
    }
}

static void index_method(indexer *index, const hs_entry *entry)
{
    hs_art_version version = index->all.version;
    unsigned flags = version < HS_ART_009 ? HS_HOT : entry->flags;
    hs_symbols_find_method(&index->methods, index->symbols, entry->name);
    for (size_t i = 0; i < index->methods.count; i++) {
        hs_dex_ref method = index->methods.items[i];
        hs_art_add_method(&index->all.dexes.items[method.dex], index->all.arena, method.index,
                          flags);
        hs_bits_add(&index->used, index->all.arena, method.dex);
        if (entry->caches && version != HS_ART_001)
            index_caches(index, method, entry->caches);
    }
}

static hs_art_dex in_version(hs_arena *arena, hs_art_dex dex, hs_art_version version)
{
    size_t mark = hs_text_find_last(dex.key, '!');
    if (version < HS_ART_009 && mark < dex.key.size)
        dex.key = hs_text_of(hs_format(arena, "%.*s:%.*s", (int)mark, dex.key.data,
                                       HS_SHOW(hs_text_from(dex.key, mark + 1))));
    dex.type_count = version < HS_ART_015 ? 0 : dex.type_count;
    dex.method_count = version < HS_ART_009 ? 0 : dex.method_count;
    return dex;
}

static void move_foreign_receivers(hs_art_dex *dex, const uint32_t *new_positions)
{
    for (size_t i = 0; i < dex->caches.count; i++) {
        hs_art_cache *cache = &dex->caches.items[i];
        for (size_t r = 0; r < cache->receiver_count; r++) {
            uint32_t foreign = cache->receivers[r] >> HS_ART_FOREIGN_SHIFT;
            if (foreign)
                cache->receivers[r] = (new_positions[foreign - 1] + 1) << HS_ART_FOREIGN_SHIFT |
                                      (uint16_t)cache->receivers[r];
        }
    }
}

hs_art_profile hs_art_index(hs_arena *arena, const hs_profile *profile, hs_symbols *symbols,
                            hs_art_version version)
{
    indexer index = {hs_art_profile_of_app(arena, symbols->app), symbols};
    index.all.version = version;
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        if (entry->presence == HS_BOUND && entry->kind == HS_CLASS)
            index_class(&index, entry->name);
        else if (entry->presence == HS_BOUND)
            index_method(&index, entry);
    }
    hs_art_settle(&index.all);

    hs_art_profile listed = hs_art_profile_new(arena, version);
    uint32_t *new_positions = hs_names_none(arena, index.all.dexes.count);
    listed.extras = index.all.extras;
    HS_EACH_BIT (position, &index.used) {
        hs_art_dex dex = in_version(arena, index.all.dexes.items[position], version);
        new_positions[position] = hs_names_add(&listed.keys, dex.key);
        HS_PUSH(arena, &listed.dexes, dex);
    }
    for (size_t i = 0; i < listed.dexes.count; i++)
        move_foreign_receivers(&listed.dexes.items[i], new_positions);
    return listed;
}

hs_art_metadata hs_art_metadata_of(hs_arena *arena, const hs_art_profile *profile,
                                   const hs_app *app)
{
    hs_art_metadata metadata = {.version = 2};
    for (uint32_t i = 0; i < profile->dexes.count; i++) {
        const hs_art_dex *listed = &profile->dexes.items[i];
        uint32_t position = hs_art_match_dex(app, profile, listed);
        if (position == HS_NONE)
            continue;
        const hs_dex *dex = hs_app_dex_at(app, position);
        hs_art_metadata_dex added = {listed->key, i, dex->types.count};
        HS_EACH_BIT (type, &listed->classes)
            if (type < dex->types.count && dex->class_of_type[type] != HS_NONE)
                hs_bits_add(&added.class_defs, arena, dex->class_of_type[type]);
        HS_PUSH(arena, &metadata.dexes, added);
    }
    return metadata;
}

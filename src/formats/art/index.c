#include "formats/art/index.h"

#include "formats/art/bind.h"
#include "formats/art/implied.h"
#include "formats/art/naming.h"
#include "formats/dex/code.h"
#include "formats/dex/fingerprint.h"

hs_art_dex *hs_art_indexer_entry(hs_art_indexer *index, uint32_t position)
{
    hs_arena *arena = index->all.arena;
    uint32_t entry = index->annotation.size ? HS_NONE : index->entries[position];
    if (entry == HS_NONE) {
        hs_art_dex like = hs_art_dex_of(&index->find.symbols->app->dexes.items[position]);
        hs_error ignored;
        index->key.size = 0;
        hs_buffer_text(&index->key, like.key);
        if (index->annotation.size)
            hs_buffer_format(&index->key, ":%.*s", HS_SHOW(index->annotation));
        like.key = hs_buffer_view(&index->key);
        if (like.key.size > HS_ART_MOST_KEY_BYTES && index->annotation.size)
            return NULL;
        if (!hs_art_add_dex(&entry, &index->all, &like, &ignored))
            return NULL;
        if (!index->annotation.size)
            index->entries[position] = entry;
    }
    hs_bits_add(&index->used, arena, entry);
    return &index->all.dexes.items[entry];
}

hs_art_indexer hs_art_indexer_new(hs_arena *arena, hs_symbols *symbols, hs_art_version version,
                                  hs_dialect dialect)
{
    size_t count = symbols->app->dexes.count;
    hs_art_indexer index = {.find = {symbols, dialect},
                            .all = hs_art_profile_new(arena, version),
                            .entries = hs_names_none(arena, count),
                            .key.arena = arena};
    /* Adding the entries now puts them in the app's order. profman orders them by first use. */
    for (uint32_t position = 0; dialect != HS_DIALECT_PROFMAN && position < count; position++)
        hs_art_indexer_entry(&index, position);
    index.used = (hs_bits){0};
    return index;
}

/* `type` is the dex file's id for the descriptor, if it has one. */
static uint32_t own_type(hs_art_indexer *index, uint32_t position, uint32_t type,
                         hs_text descriptor)
{
    if (type != HS_NONE || index->all.version < HS_ART_015 || !hs_descriptor_is_valid(descriptor))
        return type;
    hs_art_dex like = hs_art_dex_of(&index->find.symbols->app->dexes.items[position]);
    return hs_art_add_extra(&index->all, &like, descriptor);
}

static bool index_type(hs_art_indexer *index, uint32_t position, uint32_t type)
{
    if (type != HS_NONE && index->all.version == HS_ART_001)
        type = hs_app_dex_at(index->find.symbols->app, position)->class_of_type[type];
    hs_art_dex *entry = type < HS_ART_NO_TYPE ? hs_art_indexer_entry(index, position) : NULL;
    if (entry)
        hs_bits_add(&entry->classes, index->all.arena, type);
    return entry != NULL;
}

bool hs_art_index_class(hs_art_indexer *index, hs_text name)
{
    hs_symbols *symbols = index->find.symbols;
    bool is_added = false;
    hs_art_find_class(&index->find, name);
    for (size_t i = 0; i < index->find.found.count; i++) {
        hs_dex_ref class = index->find.found.items[i];
        uint32_t type = own_type(index, class.dex, class.index, hs_symbols_dex_type(symbols, name));
        is_added = index_type(index, class.dex, type) || is_added;
    }
    return is_added;
}

hs_art_dex *hs_art_index_method(hs_art_indexer *index, hs_dex_ref method, unsigned flags)
{
    hs_art_dex *entry = hs_art_indexer_entry(index, method.dex);
    if (entry)
        hs_art_add_method(entry, index->all.arena, method.index,
                          index->all.version < HS_ART_009 ? HS_HOT : flags);
    return entry;
}

/* Before 015 there are no extra descriptors, but a receiver can be a type of another dex file. */
uint32_t hs_art_index_receiver(hs_art_indexer *index, uint32_t position, hs_text name)
{
    const hs_app *app = index->find.symbols->app;
    hs_text descriptor = hs_symbols_dex_type(index->find.symbols, name);
    uint32_t type = hs_dex_find_type(hs_app_dex_at(app, position), descriptor);
    hs_dex_ref class;
    type = own_type(index, position, type, descriptor);
    if (type != HS_NONE || index->all.version >= HS_ART_015 ||
        !hs_app_find_class(&class, app, descriptor) || !hs_art_indexer_entry(index, class.dex))
        return type == HS_ART_NO_TYPE ? HS_NONE : type;
    return (index->entries[class.dex] + 1) << HS_ART_FOREIGN_SHIFT | class.index;
}

static void index_caches(hs_art_indexer *index, hs_art_dex *entry, hs_dex_ref method,
                         const hs_caches *caches)
{
    /* Binding has already dropped the caches of changed code, unless the name stands for several
     * method bodies. */
    bool is_one_body = index->find.found.count == 1;
    uint64_t fingerprint = is_one_body ? 0 : hs_fingerprint_code(index->find.symbols, method);
    for (size_t i = 0; i < caches->count; i++) {
        const hs_cache *named = &caches->items[i];
        if (named->pc > UINT16_MAX || (!is_one_body && named->code != fingerprint))
            continue;
        hs_art_cache cache = {(uint16_t)method.index, (uint16_t)named->pc, (uint8_t)named->state};
        for (size_t r = 0; r < named->receiver_count; r++)
            hs_art_cache_add_receiver(
                &cache, hs_art_index_receiver(index, method.dex, named->receivers[r]));
        hs_art_add_cache(entry, index->all.arena, &cache);
    }
}

static void index_entry(hs_art_indexer *index, const hs_entry *entry)
{
    hs_art_find_bound(&index->find, entry);
    for (size_t i = 0; i < index->find.found.count; i++) {
        hs_dex_ref method = index->find.found.items[i];
        hs_art_dex *holder = hs_art_index_method(index, method, entry->flags);
        if (holder && entry->caches && index->all.version != HS_ART_001)
            index_caches(index, holder, method, entry->caches);
    }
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

hs_art_profile hs_art_indexer_finish(hs_art_indexer *index)
{
    hs_arena *arena = index->all.arena;
    hs_art_profile listed = hs_art_profile_new(arena, index->all.version);
    uint32_t *new_positions = hs_names_none(arena, index->all.dexes.count);
    hs_art_settle(&index->all);
    listed.extras = index->all.extras;
    HS_EACH_BIT (position, &index->used) {
        hs_art_dex dex = hs_art_dex_in(arena, index->all.dexes.items[position], listed.version);
        new_positions[position] = hs_names_add(&listed.keys, dex.key);
        HS_PUSH(arena, &listed.dexes, dex);
    }
    for (size_t i = 0; i < listed.dexes.count; i++)
        move_foreign_receivers(&listed.dexes.items[i], new_positions);
    return listed;
}

static void index_implied(hs_art_indexer *index, const hs_profile *profile)
{
    hs_arena *scratch = hs_arena_new();
    hs_symbols *symbols = index->find.symbols;
    hs_art_implied implied = hs_art_imply(scratch, profile, symbols);
    for (size_t i = 0; i < implied.methods.count; i++)
        hs_art_index_method(index, implied.methods.items[i].id, implied.methods.items[i].flags);
    for (size_t i = 0; i < implied.classes.count; i++)
        index_type(index, implied.classes.items[i].dex, implied.classes.items[i].index);
    hs_arena_free(scratch);
}

static hs_art_indexer index_listed(hs_arena *arena, const hs_profile *profile, hs_symbols *symbols,
                                   hs_art_version version)
{
    hs_art_indexer index = hs_art_indexer_new(arena, symbols, version, HS_DIALECT_HOTSET);
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        if (entry->presence == HS_BOUND && entry->kind == HS_CLASS)
            hs_art_index_class(&index, entry->name);
        else if (entry->presence == HS_BOUND)
            index_entry(&index, entry);
    }
    return index;
}

hs_art_profile hs_art_index(hs_arena *arena, const hs_profile *profile, hs_symbols *symbols,
                            hs_art_version version)
{
    hs_art_indexer index = index_listed(arena, profile, symbols, version);
    index_implied(&index, profile);
    return hs_art_indexer_finish(&index);
}

hs_art_profile hs_art_index_listed(hs_arena *arena, const hs_profile *profile, hs_symbols *symbols)
{
    hs_art_indexer index = index_listed(arena, profile, symbols, HS_ART_010);
    return hs_art_indexer_finish(&index);
}

void hs_art_measure_entries(hs_profile *bound, hs_symbols *symbols)
{
    hs_symbols own = hs_symbols_in(hs_arena_new(), symbols);
    hs_bits *measured = HS_NEW(own.arena, hs_bits, symbols->app->dexes.count);
    hs_art_finder find = {&own, HS_DIALECT_HOTSET};
    for (size_t i = 0; i < bound->entries.count; i++) {
        hs_entry *entry = &bound->entries.items[i];
        if (entry->presence != HS_BOUND || entry->kind != HS_METHOD)
            continue;
        entry->code_bytes = 0;
        hs_art_find_bound(&find, entry);
        for (size_t m = 0; m < find.found.count; m++) {
            const hs_dex_ref *method = &find.found.items[m];
            if (!hs_bits_has(&measured[method->dex], method->index))
                entry->code_bytes +=
                    hs_code_size(hs_app_dex_at(symbols->app, method->dex), method->index);
            hs_bits_add(&measured[method->dex], own.arena, method->index);
        }
    }
    hs_art_implied implied = hs_art_imply(own.arena, bound, symbols);
    for (size_t i = 0; i < implied.methods.count; i++) {
        const hs_art_implied_method *method = &implied.methods.items[i];
        if (!hs_bits_has(&measured[method->id.dex], method->id.index))
            bound->entries.items[method->entry].code_bytes +=
                hs_code_size(hs_app_dex_at(symbols->app, method->id.dex), method->id.index);
    }
    hs_arena_free(own.arena);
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

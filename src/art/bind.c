#include "art/bind.h"

#include "dex/code.h"
#include "dex/fingerprint.h"

typedef struct binder {
    hs_arena *arena;
    hs_symbols *symbols;
    hs_dex_refs methods;
    hs_cache_list caches;
} binder;

bool hs_art_place_class(uint32_t *out, const hs_app *app, hs_text dex_descriptor)
{
    hs_text element = hs_descriptor_element(dex_descriptor);
    hs_dex_ref class = {0};
    bool is_placed = element.size == 1 || hs_app_find_class(&class, app, element);
    *out = class.dex;
    return is_placed;
}

static void tie_to_calls(binder *bind, hs_cache cache, hs_dex_ref method, uint64_t fingerprint)
{
    const hs_dex *dex = hs_app_dex_at(bind->symbols->app, method.dex);
    hs_text wanted = cache.declared;
    hs_code code = hs_code_of(dex, method.index);
    for (hs_instruction at; hs_code_next(&at, &code) && at.pc <= UINT16_MAX;) {
        if (!hs_instruction_dispatches(&at))
            continue;
        hs_text owner = dex->descriptors[hs_dex_id_at(&dex->methods, at.index).owner];
        cache.declared = hs_symbols_source_type(bind->symbols, owner);
        cache.pc = at.pc;
        cache.code = fingerprint;
        if (wanted.size == 0 || hs_text_equal(wanted, cache.declared))
            HS_PUSH(bind->arena, &bind->caches, cache);
        if (wanted.size == 0)
            return;
    }
}

static const hs_caches *bind_caches(binder *bind, const hs_caches *caches)
{
    for (size_t m = 0; m < bind->methods.count; m++) {
        uint64_t fingerprint = hs_fingerprint_code(bind->symbols, bind->methods.items[m]);
        for (size_t i = 0; i < caches->count; i++) {
            if (caches->items[i].pc == HS_NONE)
                tie_to_calls(bind, caches->items[i], bind->methods.items[m], fingerprint);
            else if (caches->items[i].code == fingerprint)
                HS_PUSH(bind->arena, &bind->caches, caches->items[i]);
        }
    }
    return hs_caches_make(bind->arena, &bind->caches);
}

static bool is_defined(binder *bind, hs_entry *entry)
{
    hs_symbols *symbols = bind->symbols;
    uint32_t position;
    if (entry->kind == HS_CLASS)
        return hs_art_place_class(&position, symbols->app,
                                  hs_symbols_dex_type(symbols, entry->name));
    hs_symbols_find_method(&bind->methods, symbols, entry->name);
    if (entry->caches && bind->methods.count)
        entry->caches = bind_caches(bind, entry->caches);
    return bind->methods.count > 0;
}

void hs_art_bind(hs_profile *profile, hs_symbols *symbols)
{
    binder bind = {profile->arena, symbols};
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_entry *entry = &profile->entries.items[i];
        hs_text rest = entry->name;
        if (is_defined(&bind, entry))
            entry->presence = HS_BOUND;
        else if (!symbols->mapping)
            entry->presence = HS_ABSENT;
        else if (hs_symbols_knows_class(symbols, hs_descriptor_element(hs_descriptor_take(&rest))))
            entry->presence = HS_SHRUNK;
        else
            entry->presence = HS_UNLISTED;
    }
}

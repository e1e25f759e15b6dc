#include "formats/art/bind.h"

#include "base/task.h"
#include "formats/art/find.h"
#include "formats/art/place.h"
#include "formats/dex/fingerprint.h"
#include "formats/dex/synthetic.h"

enum { SHARE = 4096 };
/* A few numbers may fit by chance. */
enum { LEAST_FITTING_NUMBERS = 10, OF_BUILD_PERCENT = 95 };

/* Binds one thread's share of the entries. */
typedef struct binder {
    hs_arena *arena;
    hs_symbols symbols;
    hs_art_finder find;
    hs_cache_list caches;
    hs_entry *first, *end;
    bool keeps_bound;
} binder;

static void tie_to_calls(binder *bind, hs_cache cache, hs_dex_ref method, uint64_t fingerprint)
{
    hs_art_find_calls(&bind->find, method, cache.declared);
    for (size_t i = 0; i < bind->find.calls.count; i++) {
        cache.declared = bind->find.calls.items[i].declared;
        cache.pc = bind->find.calls.items[i].pc;
        cache.code = fingerprint;
        HS_PUSH(bind->arena, &bind->caches, cache);
    }
}

static const hs_caches *bind_caches(binder *bind, const hs_caches *caches)
{
    for (size_t m = 0; m < bind->find.found.count; m++) {
        hs_dex_ref method = bind->find.found.items[m];
        uint64_t fingerprint = hs_fingerprint_code(bind->find.symbols, method);
        for (size_t i = 0; i < caches->count; i++) {
            if (caches->items[i].pc == HS_NONE)
                tie_to_calls(bind, caches->items[i], method, fingerprint);
            else if (caches->items[i].code == fingerprint)
                HS_PUSH(bind->arena, &bind->caches, caches->items[i]);
        }
    }
    return hs_caches_make(bind->arena, &bind->caches);
}

static bool is_defined(binder *bind, hs_entry *entry)
{
    entry->place = 0;
    if (!entry->has_app_numbers && hs_synthetic_is_numbered(bind->find.symbols, entry->name))
        return false;
    if (entry->kind == HS_CLASS)
        return hs_art_find_class(&bind->find, entry->name);
    if (!hs_art_find_method(&bind->find, entry->name))
        return false;
    if (bind->find.found.count == 1)
        entry->place = hs_art_place_of(bind->find.found.items[0]);
    if (entry->caches)
        entry->caches = bind_caches(bind, entry->caches);
    return true;
}

static void bind_share(void *binders, size_t index)
{
    binder *bind = (binder *)binders + index;
    hs_symbols *symbols = bind->find.symbols;
    for (hs_entry *entry = bind->first; entry < bind->end; entry++) {
        hs_text rest = entry->name;
        if (bind->keeps_bound && entry->presence == HS_BOUND && !entry->caches)
            continue;
        hs_entry_fetch_ahead(entry, bind->end);
        if (is_defined(bind, entry))
            entry->presence = HS_BOUND;
        else if (hs_synthetic_is_possible(symbols, entry->name))
            entry->presence = HS_UNCHECKED;
        else if (!symbols->mapping)
            entry->presence = HS_ABSENT;
        else if (hs_symbols_knows_class(symbols, hs_descriptor_element(hs_descriptor_take(&rest))))
            entry->presence = HS_SHRUNK;
        else
            entry->presence = HS_UNLISTED;
    }
}

static void bind_entries(hs_profile *profile, const hs_symbols *symbols, bool keeps_bound)
{
    size_t total = profile->entries.count, count = (total + SHARE - 1) / SHARE;
    binder *binders = HS_NEW(profile->arena, binder, count);
    for (size_t i = 0; i < count; i++) {
        hs_arena *arena = hs_arena_child(profile->arena);
        binders[i] = (binder){arena,
                              hs_symbols_in(arena, symbols),
                              {&binders[i].symbols, HS_DIALECT_HOTSET},
                              .first = profile->entries.items + i * SHARE,
                              .end = profile->entries.items + HS_MIN((i + 1) * SHARE, total),
                              .keeps_bound = keeps_bound};
    }
    hs_task_parallel(count, bind_share, binders);
}

void hs_art_bind(hs_profile *profile, const hs_symbols *symbols)
{
    bind_entries(profile, symbols, false);
}

void hs_art_bind_rest(hs_profile *profile, const hs_symbols *symbols)
{
    bind_entries(profile, symbols, true);
}

typedef struct fit {
    size_t methods, defined;
} fit;

static fit measure_fit(const hs_profile *rules, hs_symbols *symbols, bool only_numbered)
{
    fit found = {0};
    hs_dex_refs definitions = {0};
    for (size_t i = 0; i < rules->entries.count; i++) {
        const hs_entry *entry = &rules->entries.items[i];
        if (entry->kind != HS_METHOD ||
            (only_numbered && !hs_synthetic_is_numbered(symbols, entry->name)))
            continue;
        hs_symbols_find_method(&definitions, symbols, entry->name);
        found.methods++;
        found.defined += definitions.count > 0;
    }
    return found;
}

static bool is_close(fit found)
{
    return found.defined >= LEAST_FITTING_NUMBERS &&
           found.defined * 100 >= found.methods * OF_BUILD_PERCENT;
}

size_t hs_art_mark_if_recorded(hs_profile *rules, hs_symbols *symbols)
{
    fit numbered = symbols->mapping ? measure_fit(rules, symbols, true) : (fit){0};
    if (!is_close(numbered) || !is_close(measure_fit(rules, symbols, false)))
        return numbered.defined;
    hs_profile_mark_recorded(rules);
    return 0;
}

#include "formats/art/profile.h"

#include "base/limits.h"
#include "base/sort.h"

hs_art_profile hs_art_profile_new(hs_arena *arena, hs_art_version version)
{
    return (hs_art_profile){arena, version, .keys.arena = arena, .extras.arena = arena};
}

bool hs_art_add_dex(uint32_t *out, hs_art_profile *profile, const hs_art_dex *like, hs_error *error)
{
    *out = hs_names_find(&profile->keys, like->key);
    if (*out == HS_NONE) {
        if (profile->dexes.count == HS_ART_MOST_DEXES)
            return hs_fail(error, HS_BAD_INPUT, "a profile cannot list more than %d dex files",
                           HS_ART_MOST_DEXES);
        if (like->method_count > HS_MAX_DEX_IDS)
            return hs_fail(error, HS_BAD_INPUT, "%.*s has more than a dex file's 65,536 methods",
                           HS_SHOW(like->key));
        *out = hs_names_add_copy(&profile->keys, like->key);
        HS_PUSH(profile->arena, &profile->dexes,
                (hs_art_dex){profile->keys.texts.items[*out], like->checksum, like->type_count,
                             like->method_count});
    }
    const hs_art_dex *known = &profile->dexes.items[*out];
    if (known->checksum != like->checksum)
        return hs_fail(error, HS_BAD_INPUT, "%.*s has two checksums, %08x and %08x",
                       HS_SHOW(like->key), known->checksum, like->checksum);
    return (known->type_count == like->type_count && known->method_count == like->method_count) ||
           hs_fail(error, HS_BAD_INPUT, "%.*s has one checksum but two numbers of types or methods",
                   HS_SHOW(like->key));
}

hs_art_dex hs_art_dex_in(hs_arena *arena, hs_art_dex dex, hs_art_version version)
{
    size_t mark = hs_text_find_last(dex.key, '!');
    if (version < HS_ART_009 && mark < dex.key.size)
        dex.key = hs_text_of(hs_format(arena, "%.*s:%.*s", (int)mark, dex.key.data,
                                       HS_SHOW(hs_text_from(dex.key, mark + 1))));
    dex.type_count = version < HS_ART_015 ? 0 : dex.type_count;
    dex.method_count = version < HS_ART_009 ? 0 : dex.method_count;
    return dex;
}

void hs_art_add_method(hs_art_dex *dex, hs_arena *arena, uint32_t method, unsigned flags)
{
    for (unsigned row = 0; flags >> row; row++)
        if (flags >> row & 1)
            hs_bits_add(&dex->methods[row], arena, method);
}

uint32_t hs_art_add_extra(hs_art_profile *profile, const hs_art_dex *dex, hs_text descriptor)
{
    uint32_t number = hs_names_find(&profile->extras, descriptor);
    uint64_t index = dex->type_count + (number == HS_NONE ? profile->extras.texts.count : number);
    if (index >= HS_ART_NO_TYPE)
        return HS_NONE;
    hs_names_add_copy(&profile->extras, descriptor);
    return (uint32_t)index;
}

static void raise_state(hs_art_cache *cache, uint8_t state)
{
    cache->state = HS_MAX(cache->state, state);
    if (cache->state != HS_CACHE_TYPES)
        cache->receiver_count = 0;
}

void hs_art_cache_add_receiver(hs_art_cache *cache, uint32_t receiver)
{
    size_t at = 0;
    while (at < cache->receiver_count && cache->receivers[at] < receiver)
        at++;
    if (at < cache->receiver_count && cache->receivers[at] == receiver)
        return;
    if (receiver == HS_NONE) {
        raise_state(cache, HS_CACHE_MISSING_TYPES);
    } else if (cache->state != HS_CACHE_TYPES || cache->receiver_count == HS_MAX_RECEIVERS) {
        raise_state(cache, HS_CACHE_MEGAMORPHIC);
    } else {
        for (size_t i = cache->receiver_count++; i > at; i--)
            cache->receivers[i] = cache->receivers[i - 1];
        cache->receivers[at] = receiver;
    }
}

static int site_order(const void *left, const void *right)
{
    const hs_art_cache *a = left, *b = right;
    return a->method != b->method ? HS_ORDER(a->method, b->method) : HS_ORDER(a->pc, b->pc);
}

static void unite_cache(hs_art_cache *into, const hs_art_cache *from)
{
    raise_state(into, from->state);
    for (size_t i = 0; i < from->receiver_count; i++)
        hs_art_cache_add_receiver(into, from->receivers[i]);
}

static void settle_dex(hs_art_dex *dex)
{
    hs_art_cache *caches = dex->caches.items;
    size_t kept = 0;
    HS_SORT(&dex->caches, site_order);
    for (size_t i = 0; i < dex->caches.count; i++) {
        if (kept && site_order(&caches[kept - 1], &caches[i]) == 0)
            unite_cache(&caches[kept - 1], &caches[i]);
        else
            caches[kept++] = caches[i];
    }
    dex->caches.count = dex->settled_count = kept;
}

void hs_art_settle(hs_art_profile *profile)
{
    for (size_t i = 0; i < profile->dexes.count; i++)
        settle_dex(&profile->dexes.items[i]);
}

/* The first settled cache that does not sort before `site`. */
static size_t lower_bound(const hs_art_dex *dex, const hs_art_cache *site)
{
    size_t at;
    HS_BISECT(at, 0, dex->settled_count, site_order(&dex->caches.items[at], site) < 0);
    return at;
}

void hs_art_add_cache(hs_art_dex *dex, hs_arena *arena, const hs_art_cache *cache)
{
    size_t count = dex->caches.count;
    if (count == dex->settled_count &&
        (count == 0 || site_order(&dex->caches.items[count - 1], cache) < 0)) {
        HS_PUSH(arena, &dex->caches, *cache);
        dex->settled_count++;
        return;
    }
    size_t at = lower_bound(dex, cache);
    if (at < dex->settled_count && site_order(&dex->caches.items[at], cache) == 0) {
        unite_cache(&dex->caches.items[at], cache);
        return;
    }
    HS_PUSH(arena, &dex->caches, *cache);
    if (count > 2 * dex->settled_count)
        settle_dex(dex);
}

void hs_art_unite_methods(hs_art_dex *into, hs_arena *arena, const hs_art_dex *from)
{
    for (size_t row = 0; row < HS_ART_ROWS; row++)
        hs_bits_unite(&into->methods[row], arena, &from->methods[row]);
}

/* Converts a type of one of `from`'s dex files to its number in `into`. */
static uint32_t renumber(hs_art_profile *into, const hs_art_profile *from, const hs_art_dex *dex,
                         uint32_t type)
{
    if (type < dex->type_count)
        return type;
    return hs_art_add_extra(into, dex, from->extras.texts.items[type - dex->type_count]);
}

static bool unite_classes(hs_art_profile *into, hs_art_dex *target, const hs_art_profile *from,
                          const hs_art_dex *source)
{
    bool has_extras = hs_bits_next(&source->classes, source->type_count) != HS_BITS_END;
    if (!has_extras) {
        hs_bits_unite(&target->classes, into->arena, &source->classes);
        return true;
    }
    HS_EACH_BIT (type, &source->classes) {
        uint32_t renumbered = renumber(into, from, source, type);
        if (renumbered == HS_NONE)
            return false;
        hs_bits_add(&target->classes, into->arena, renumbered);
    }
    return true;
}

static bool unite_dex(hs_art_profile *into, hs_art_dex *target, const hs_art_profile *from,
                      const hs_art_dex *source)
{
    hs_art_unite_methods(target, into->arena, source);
    if (!unite_classes(into, target, from, source))
        return false;
    for (size_t i = 0; i < source->caches.count; i++) {
        const hs_art_cache *seen = &source->caches.items[i];
        hs_art_cache cache = {seen->method, seen->pc, seen->state};
        for (size_t r = 0; r < seen->receiver_count; r++)
            hs_art_cache_add_receiver(&cache, renumber(into, from, source, seen->receivers[r]));
        hs_art_add_cache(target, into->arena, &cache);
    }
    return true;
}

bool hs_art_unite(hs_art_profile *into, const hs_art_profile *from, hs_error *error)
{
    for (size_t i = 0; i < from->extras.texts.count; i++)
        hs_names_add_copy(&into->extras, from->extras.texts.items[i]);
    bool has_room = into->extras.texts.count <= HS_ART_NO_TYPE;
    for (size_t i = 0; has_room && i < from->dexes.count; i++) {
        uint32_t position;
        if (!hs_art_add_dex(&position, into, &from->dexes.items[i], error))
            return false;
        has_room = unite_dex(into, &into->dexes.items[position], from, &from->dexes.items[i]);
    }
    return has_room || hs_fail(error, HS_BAD_INPUT, "there are too many extra descriptors");
}

unsigned hs_art_flags_of(const hs_art_dex *dex, uint32_t method)
{
    unsigned flags = 0;
    for (unsigned row = 0; row < HS_ART_ROWS; row++)
        flags |= (unsigned)hs_bits_has(&dex->methods[row], method) << row;
    return flags;
}

unsigned hs_art_flags_used(const hs_art_dex *dex)
{
    unsigned flags = 0;
    for (unsigned row = 0; row < HS_ART_ROWS; row++)
        flags |= (unsigned)hs_bits_any(&dex->methods[row]) << row;
    return flags;
}

hs_bits hs_art_methods_with(hs_arena *arena, const hs_art_dex *dex, unsigned flags)
{
    hs_bits methods = {0};
    for (unsigned row = 0; row < HS_ART_ROWS; row++)
        if (flags >> row & 1)
            hs_bits_unite(&methods, arena, &dex->methods[row]);
    return methods;
}

size_t hs_art_caches_of(const hs_art_cache **out, const hs_art_dex *dex, uint32_t method)
{
    size_t first = lower_bound(dex, &(hs_art_cache){.method = (uint16_t)method}), end = first;
    while (end < dex->settled_count && dex->caches.items[end].method == method)
        end++;
    *out = end > first ? &dex->caches.items[first] : NULL;
    return end - first;
}

hs_profile_size hs_art_measure_dex(const hs_art_dex *dex)
{
    hs_arena *scratch = hs_arena_new();
    hs_bits methods = hs_art_methods_with(scratch, dex, ~0U);
    hs_profile_size size = {hs_bits_count(&methods), hs_bits_count(&dex->methods[0]),
                            hs_bits_count(&dex->classes), dex->caches.count};
    hs_arena_free(scratch);
    return size;
}

hs_profile_size hs_art_measure(const hs_art_profile *profile)
{
    hs_profile_size total = {0};
    for (size_t i = 0; i < profile->dexes.count; i++) {
        hs_profile_size size = hs_art_measure_dex(&profile->dexes.items[i]);
        total.methods += size.methods;
        total.hot_methods += size.hot_methods;
        total.classes += size.classes;
        total.caches += size.caches;
    }
    return total;
}

size_t hs_art_count_no_preload(const hs_art_profile *profile)
{
    size_t count = 0;
    for (size_t i = 0; i < profile->dexes.count; i++)
        count += hs_bits_count(&profile->dexes.items[i].no_preload);
    return count;
}

hs_text hs_art_key_without_annotation(hs_text key)
{
    return hs_text_slice(key, 0, hs_text_find_last(key, ':'));
}

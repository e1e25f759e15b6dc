#include "profile/cache.h"

#include <stdlib.h>

#include "base/sort.h"

static void raise_state(hs_cache *cache, hs_cache_state state)
{
    cache->state = HS_MAX(cache->state, state);
    if (cache->state != HS_CACHE_TYPES)
        cache->receiver_count = 0;
}

void hs_cache_add_receiver(hs_cache *cache, hs_text receiver)
{
    size_t at = 0;
    while (at < cache->receiver_count && hs_text_compare(cache->receivers[at], receiver) < 0)
        at++;
    if (at < cache->receiver_count && hs_text_equal(cache->receivers[at], receiver))
        return;
    if (cache->state != HS_CACHE_TYPES || cache->receiver_count == HS_MAX_RECEIVERS) {
        raise_state(cache, HS_CACHE_MEGAMORPHIC);
        return;
    }
    for (size_t i = cache->receiver_count++; i > at; i--)
        cache->receivers[i] = cache->receivers[i - 1];
    cache->receivers[at] = receiver;
}

void hs_cache_unite(hs_cache *into, const hs_cache *from)
{
    raise_state(into, from->state);
    for (size_t i = 0; i < from->receiver_count; i++)
        hs_cache_add_receiver(into, from->receivers[i]);
}

static int site_order(const void *left, const void *right)
{
    const hs_cache *a = left, *b = right;
    if (a->code != b->code)
        return HS_ORDER(a->code, b->code);
    return a->pc != b->pc ? HS_ORDER(a->pc, b->pc) : hs_text_compare(a->declared, b->declared);
}

static hs_caches *allocate(hs_arena *arena, size_t count)
{
    return hs_arena_alloc(arena, 1, sizeof(hs_caches) + count * sizeof(hs_cache));
}

static void sort_and_unite(hs_caches *caches)
{
    size_t kept = 0;
    hs_sort(caches->items, caches->count, sizeof(hs_cache), site_order);
    for (size_t i = 0; i < caches->count; i++) {
        if (kept && site_order(&caches->items[kept - 1], &caches->items[i]) == 0)
            hs_cache_unite(&caches->items[kept - 1], &caches->items[i]);
        else
            caches->items[kept++] = caches->items[i];
    }
    caches->count = kept;
}

static void append(hs_caches *caches, const hs_cache *items, size_t count)
{
    memcpy(caches->items + caches->count, items, count * sizeof *items);
    caches->count += count;
}

const hs_caches *hs_caches_make(hs_arena *arena, hs_cache_list *list)
{
    if (list->count == 0)
        return NULL;
    hs_caches *caches = allocate(arena, list->count);
    append(caches, list->items, list->count);
    sort_and_unite(caches);
    list->count = 0;
    return caches;
}

const hs_caches *hs_caches_copy(hs_arena *arena, const hs_caches *caches)
{
    if (!caches)
        return NULL;
    hs_caches *copy = allocate(arena, caches->count);
    append(copy, caches->items, caches->count);
    for (size_t i = 0; i < copy->count; i++) {
        hs_cache *cache = &copy->items[i];
        cache->declared = hs_text_copy(arena, cache->declared);
        for (size_t r = 0; r < cache->receiver_count; r++)
            cache->receivers[r] = hs_text_copy(arena, cache->receivers[r]);
    }
    return copy;
}

const hs_caches *hs_caches_unite(hs_arena *arena, const hs_caches *a, const hs_caches *b)
{
    if (!a || !b)
        return a ? a : b;
    if (hs_caches_cover(a, b))
        return a;
    hs_caches *both = allocate(arena, a->count + b->count);
    append(both, a->items, a->count);
    append(both, b->items, b->count);
    sort_and_unite(both);
    return both;
}

bool hs_caches_cover(const hs_caches *whole, const hs_caches *part)
{
    if (!whole || !part)
        return !part;
    for (size_t i = 0; i < part->count; i++) {
        const hs_cache *known =
            bsearch(&part->items[i], whole->items, whole->count, sizeof *known, site_order);
        if (!known)
            return false;
        hs_cache both = *known;
        hs_cache_unite(&both, &part->items[i]);
        if (both.state != known->state || both.receiver_count != known->receiver_count)
            return false;
    }
    return true;
}

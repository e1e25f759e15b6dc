/* A table of items by a 64-bit key, such as an address in the profiled program. */
#ifndef HS_BASE_MAP_H
#define HS_BASE_MAP_H

#include "base/text.h"

typedef struct hs_map_slot {
    uint64_t key;
    void *item; /* NULL in a free slot */
} hs_map_slot;

/* All zeroes is an empty one. Items never move. */
typedef struct hs_map {
    hs_map_slot *slots;
    size_t slot_count;
    HS_LIST(hs_map_slot) all; /* in the order added, with those that were replaced */
} hs_map;

/* The slot that holds `key`, or the free one where it belongs. The map must have slots. */
static inline hs_map_slot *hs_map_probe(const hs_map *map, uint64_t key)
{
    for (size_t at = (size_t)(key * 0x9e3779b97f4a7c15U >> 32);; at++) {
        hs_map_slot *slot = &map->slots[at & (map->slot_count - 1)];
        if (slot->key == key || !slot->item)
            return slot;
    }
}

/* NULL if there is none. */
static inline void *hs_map_find(const hs_map *map, uint64_t key)
{
    return map->slots ? hs_map_probe(map, key)->item : NULL;
}

/* A new zeroed item, which takes over `key`. */
void *hs_map_add(hs_map *map, hs_arena *arena, uint64_t key, size_t item_size);

static inline void *hs_map_get(hs_map *map, hs_arena *arena, uint64_t key, size_t item_size)
{
    void *item = hs_map_find(map, key);
    return item ? item : hs_map_add(map, arena, key, item_size);
}

/* The item of `key`, which is added if need be. */
#define HS_MAP_ITEM(arena, type, map, key) ((type *)hs_map_get(map, arena, key, sizeof(type)))

#endif

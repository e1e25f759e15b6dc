#include "base/map.h"

static void double_slots(hs_map *map, hs_arena *arena)
{
    hs_arena_release(map->slots, map->slot_count, sizeof *map->slots);
    map->slot_count = HS_MAX(map->slot_count * 2, 16);
    map->slots = HS_NEW(arena, hs_map_slot, map->slot_count);
    for (size_t i = 0; i < map->all.count; i++)
        *hs_map_probe(map, map->all.items[i].key) = map->all.items[i];
}

void *hs_map_add(hs_map *map, hs_arena *arena, uint64_t key, size_t item_size)
{
    if (map->all.count * 2 >= map->slot_count)
        double_slots(map, arena);
    hs_map_slot added = {key, hs_arena_alloc(arena, 1, item_size)};
    HS_PUSH(arena, &map->all, added);
    *hs_map_probe(map, key) = added;
    return added.item;
}

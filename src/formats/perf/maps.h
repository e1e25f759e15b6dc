/* An address space. Every step takes logarithmic time, and a fork copies nothing: a system-wide
 * recording has thousands of processes that each start with the zygote's thousands of maps. */
#ifndef HS_FORMATS_PERF_MAPS_H
#define HS_FORMATS_PERF_MAPS_H

#include "base/text.h"

typedef struct hs_perf_map {
    uint64_t start, end;
    uint64_t file_offset; /* of `start` */
    uint32_t image;
    bool is_jit; /* its symbols have absolute addresses */
} hs_perf_map;

/* What the spaces of one recording share. */
typedef struct hs_perf_map_pool {
    hs_arena *arena; /* the only field to set at first */
    struct hs_perf_map_node *first_free;
    size_t node_count, added_count; /* the memory and the time spent, for the caller to limit */
    uint64_t latest_version;
} hs_perf_map_pool;

typedef struct hs_perf_maps {
    hs_perf_map_pool *pool;
    struct hs_perf_map_node *root;
    /* Never 0, and unique among the spaces. As long as it stays the same, so does the map of each
     * mapped address. */
    uint64_t version;
} hs_perf_maps;

hs_perf_maps hs_perf_maps_empty(hs_perf_map_pool *pool);
/* The new map wins: older ones are trimmed, cut in two or dropped. An empty one does nothing. */
void hs_perf_maps_add(hs_perf_maps *maps, hs_perf_map map);
/* Adds all of the parent's maps to the child's. From then on each changes alone. */
void hs_perf_maps_inherit(hs_perf_maps *child, const hs_perf_maps *parent);
/* Empties it, and gives its memory to the pool. */
void hs_perf_maps_clear(hs_perf_maps *maps);
/* NULL if nothing is mapped there. Valid until the next change. */
const hs_perf_map *hs_perf_maps_find(const hs_perf_maps *maps, uint64_t address);

#endif

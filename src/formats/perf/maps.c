/* A treap by start address, copied on write. It has no recursion, so no input can run it out of
 * stack. */
#include "formats/perf/maps.h"

#include "base/hash.h"

typedef struct hs_perf_map_node {
    union {
        hs_perf_map map;
        struct hs_perf_map_node *next_free;
    };
    struct hs_perf_map_node *below, *above;
    uint32_t priority;
    uint32_t references;
} node;

static node *share(node *tree)
{
    if (tree)
        tree->references++;
    return tree;
}

/* A free node keeps its children until it is used again. */
static void drop(hs_perf_map_pool *pool, node *tree)
{
    if (tree && --tree->references == 0) {
        tree->next_free = pool->first_free;
        pool->first_free = tree;
    }
}

static node *keep_node(hs_perf_map_pool *pool, node value)
{
    node *kept = pool->first_free;
    if (kept) {
        pool->first_free = kept->next_free;
        drop(pool, kept->below);
        drop(pool, kept->above);
    } else {
        kept = HS_NEW(pool->arena, node, 1);
        pool->node_count++;
    }
    *kept = value;
    kept->references = 1;
    return kept;
}

static node *new_node(hs_perf_map_pool *pool, hs_perf_map map)
{
    /* The seed differs from run to run, so no input can choose the tree's shape. */
    uint64_t priority =
        hs_hash((hs_bytes){(const char *)&map.start, sizeof map.start}, (uintptr_t)pool);
    return keep_node(pool, (node){.map = map, .priority = (uint32_t)priority});
}

/* Copy on write: gives up a reference to `tree`, and returns a root that is not shared. */
static node *writable(hs_perf_map_pool *pool, node *tree)
{
    if (tree->references == 1)
        return tree;
    share(tree->below);
    share(tree->above);
    tree->references--;
    return keep_node(pool, *tree);
}

static node *join(hs_perf_map_pool *pool, node *low, node *high)
{
    node *root = NULL, **link = &root;
    while (low && high) {
        if (low->priority > high->priority) {
            *link = writable(pool, low);
            link = &(*link)->above;
            low = *link;
        } else {
            *link = writable(pool, high);
            link = &(*link)->below;
            high = *link;
        }
    }
    *link = low ? low : high;
    return root;
}

/* Splits `tree` at an address. A map that spans the address is cut in two. */
static void split(node **low, node **high, hs_perf_map_pool *pool, node *tree, uint64_t address)
{
    node **low_link = low, **high_link = high, *last_low = NULL;
    while (tree) {
        tree = writable(pool, tree);
        if (tree->map.start < address) {
            *low_link = last_low = tree;
            low_link = &tree->above;
            tree = tree->above;
        } else {
            *high_link = tree;
            high_link = &tree->below;
            tree = tree->below;
        }
    }
    *low_link = *high_link = NULL;
    if (last_low && last_low->map.end > address) {
        hs_perf_map rest = last_low->map;
        rest.file_offset += address - rest.start;
        rest.start = last_low->map.end = address;
        *high = join(pool, new_node(pool, rest), *high);
    }
}

/* The map that holds `address`, or else the next above it. */
static const hs_perf_map *find_from(const hs_perf_maps *maps, uint64_t address)
{
    const hs_perf_map *next = NULL;
    for (const node *at = maps->root; at;) {
        if (address >= at->map.end) {
            at = at->above;
        } else {
            next = &at->map;
            at = address < at->map.start ? at->below : NULL;
        }
    }
    return next;
}

hs_perf_maps hs_perf_maps_empty(hs_perf_map_pool *pool)
{
    return (hs_perf_maps){pool, .version = ++pool->latest_version};
}

static bool maps_equal(const hs_perf_map *a, const hs_perf_map *b)
{
    return a->start == b->start && a->end == b->end && a->file_offset == b->file_offset &&
           a->image == b->image && a->is_jit == b->is_jit;
}

void hs_perf_maps_add(hs_perf_maps *maps, hs_perf_map map)
{
    hs_perf_map_pool *pool = maps->pool;
    const hs_perf_map *old = find_from(maps, map.start);
    pool->added_count++;
    if (map.start >= map.end || (old && maps_equal(old, &map)))
        return;
    node *low, *covered, *high;
    split(&low, &high, pool, maps->root, map.end);
    split(&low, &covered, pool, low, map.start);
    drop(pool, covered);
    maps->root = join(pool, join(pool, low, new_node(pool, map)), high);
    if (covered)
        maps->version = ++pool->latest_version;
}

void hs_perf_maps_inherit(hs_perf_maps *child, const hs_perf_maps *parent)
{
    if (!child->root) {
        child->root = share(parent->root);
        return;
    }
    for (const hs_perf_map *map = find_from(parent, 0); map; map = find_from(parent, map->end))
        hs_perf_maps_add(child, *map);
}

void hs_perf_maps_clear(hs_perf_maps *maps)
{
    drop(maps->pool, maps->root);
    *maps = hs_perf_maps_empty(maps->pool);
}

const hs_perf_map *hs_perf_maps_find(const hs_perf_maps *maps, uint64_t address)
{
    const hs_perf_map *map = find_from(maps, address);
    return map && map->start <= address ? map : NULL;
}

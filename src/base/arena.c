#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/os/os.h"

#define HUGE_PAGE_BYTES ((size_t)2 << 20)
#define DISCARDED_BYTES ((size_t)1 << 20)
#define CHUNK_BYTES ((size_t)64 * 1024)
#define SMALL_CHUNKS 32 /* after which an arena takes chunks that can have huge pages */
/* From this size an allocation is a block of its own, which can grow in place or be freed. That
 * lets AddressSanitizer see the end of every one. */
#define LARGE_BYTES (HS_SANITIZE ? 1 : CHUNK_BYTES / 4)

typedef struct block {
    alignas(max_align_t) struct block *previous;
    struct block *next;
    size_t size;
} block;

typedef struct deferred {
    void (*release)(void *);
    void *resource;
    struct deferred *earlier;
} deferred;

struct hs_arena {
    block blocks; /* the head of a ring */
    char *free_space;
    size_t free_size, chunk_count;
    deferred *latest;
};

static size_t total_size(size_t count, size_t item_size)
{
    if (item_size != 0 && count > SIZE_MAX / 4 / item_size)
        hs_out_of_memory();
    return HS_MAX(count * item_size, 1);
}

static void *link_block(hs_arena *arena, block *added, size_t size)
{
    if (!added)
        hs_out_of_memory();
    /* Faulting in small pages is an eighth of a large job's time. */
    if (size >= HUGE_PAGE_BYTES)
        hs_os_prefer_huge_pages(added, size);
    *added = (block){.previous = &arena->blocks, .next = arena->blocks.next, .size = size};
    added->previous->next = added->next->previous = added;
    return added + 1;
}

static block *unlink_block(void *items)
{
    block *removed = (block *)items - 1;
    removed->previous->next = removed->next;
    removed->next->previous = removed->previous;
    return removed;
}

/* An allocator may keep a large one for a while, and so let the job's peak rise all the same. */
static void free_block(block *freed, size_t least_discarded)
{
    if (freed->size >= least_discarded)
        hs_os_discard(freed + 1, freed->size);
    free(freed);
}

hs_arena *hs_arena_new(void)
{
    hs_arena *arena = calloc(1, sizeof *arena);
    if (!arena)
        hs_out_of_memory();
    arena->blocks.previous = arena->blocks.next = &arena->blocks;
    return arena;
}

static void free_child(void *child)
{
    hs_arena_free(child);
}

hs_arena *hs_arena_child(hs_arena *parent)
{
    hs_arena *child = hs_arena_new();
    hs_arena_defer(parent, free_child, child);
    return child;
}

static void clear(hs_arena *arena, size_t least_discarded)
{
    for (const deferred *call = arena->latest; call; call = call->earlier)
        call->release(call->resource);
    for (block *at = arena->blocks.next, *next; at != &arena->blocks; at = next) {
        next = at->next;
        free_block(at, least_discarded);
    }
    *arena = (hs_arena){.blocks = {&arena->blocks, &arena->blocks}};
}

void hs_arena_clear(hs_arena *arena)
{
    clear(arena, DISCARDED_BYTES);
}

void hs_arena_discard(hs_arena *arena)
{
    clear(arena, CHUNK_BYTES);
    free(arena);
}

void hs_arena_free(hs_arena *arena)
{
    hs_arena_clear(arena);
    free(arena);
}

void hs_arena_defer(hs_arena *arena, void (*release)(void *), void *resource)
{
    deferred *call = HS_NEW(arena, deferred, 1);
    *call = (deferred){release, resource, arena->latest};
    arena->latest = call;
}

static void *take(hs_arena *arena, size_t size, size_t alignment)
{
    if (size >= LARGE_BYTES)
        return link_block(arena, malloc(sizeof(block) + size), size);
    /* A chunk ends on a multiple of any alignment. */
    size_t padding = arena->free_size % alignment;
    if (padding + size > arena->free_size) {
        arena->free_size = arena->chunk_count++ < SMALL_CHUNKS ? CHUNK_BYTES : 2 * HUGE_PAGE_BYTES;
        arena->free_space = take(arena, arena->free_size, alignment);
        padding = 0;
    }
    char *items = arena->free_space + padding;
    arena->free_space = items + size;
    arena->free_size -= padding + size;
    return items;
}

void *hs_arena_take(hs_arena *arena, size_t size)
{
    return take(arena, total_size(size, 1), 1);
}

void *hs_arena_alloc(hs_arena *arena, size_t count, size_t item_size)
{
    size_t size = total_size(count, item_size);
    if (size < LARGE_BYTES)
        return memset(take(arena, size, alignof(max_align_t)), 0, size);
    /* Fresh pages are zero already, and only calloc knows whether it has those. */
    return link_block(arena, calloc(1, sizeof(block) + size), size);
}

void *hs_arena_grow(hs_arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size)
{
    size_t old_size = *capacity * item_size;
    *capacity = HS_MAX(HS_MAX(needed, *capacity * 2), 4);
    if (items && old_size >= LARGE_BYTES) {
        size_t size = total_size(*capacity, item_size);
        return link_block(arena, realloc(unlink_block(items), sizeof(block) + size), size);
    }
    void *grown = take(arena, total_size(*capacity, item_size), alignof(max_align_t));
    return items ? memcpy(grown, items, old_size) : grown;
}

void *hs_arena_move(hs_arena *to, void *items, size_t count, size_t item_size)
{
    size_t size = total_size(count, item_size);
    if (size >= LARGE_BYTES)
        return link_block(to, unlink_block(items), size);
    return memcpy(take(to, size, alignof(max_align_t)), items, size);
}

void hs_arena_release(void *items, size_t count, size_t item_size)
{
    if (items && count * item_size >= LARGE_BYTES)
        free_block(unlink_block(items), DISCARDED_BYTES);
}

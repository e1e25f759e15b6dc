/* A job allocates from an arena and frees once. Allocation never fails: see hs_out_of_memory. */
#ifndef HS_BASE_ARENA_H
#define HS_BASE_ARENA_H

#include <stddef.h>

/* Used by one thread at a time. */
typedef struct hs_arena hs_arena;

hs_arena *hs_arena_new(void);
/* An arena that is freed with `parent` and never by itself: one for each thread. */
hs_arena *hs_arena_child(hs_arena *parent);
/* Runs the deferred calls, the latest first, and frees everything. */
void hs_arena_free(hs_arena *arena);
/* The same, but the arena stays, as a child must. */
void hs_arena_clear(hs_arena *arena);
/* As hs_arena_free, but the system gets back the small blocks too. It is for an arena that another
 * thread has filled, since an allocator may keep them for that thread alone. */
void hs_arena_discard(hs_arena *arena);
void hs_arena_defer(hs_arena *arena, void (*release)(void *), void *resource);

/* `count` zeroed items. Never NULL, even for none. */
void *hs_arena_alloc(hs_arena *arena, size_t count, size_t item_size);
/* `size` bytes that are neither zeroed nor aligned, for the caller to fill. */
void *hs_arena_take(hs_arena *arena, size_t size);
/* Makes room for `needed` items, and at least doubles *capacity. New items are not zeroed. */
void *hs_arena_grow(hs_arena *arena, void *items, size_t *capacity, size_t needed,
                    size_t item_size);
/* Takes a whole allocation of one or more items from another arena. Only a small one is copied. */
void *hs_arena_move(hs_arena *to, void *items, size_t count, size_t item_size);
/* Gives an allocation back early, where it is large enough for that to matter. */
void hs_arena_release(void *items, size_t count, size_t item_size);

#define HS_NEW(arena, type, count) ((type *)hs_arena_alloc(arena, count, sizeof(type)))
#define HS_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define HS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define HS_MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, for comparison functions. */
#define HS_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* A growing array; all zeroes is an empty one. It must always grow in the same arena. */
#define HS_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define HS_RESERVE(arena, list, needed)                                                            \
    do {                                                                                           \
        if ((needed) > (list)->capacity || !(list)->items)                                         \
            (list)->items = hs_arena_grow(arena, (list)->items, &(list)->capacity, needed,         \
                                          sizeof *(list)->items); /* NOLINT(bugprone-sizeof-*) */  \
    } while (0)

/* Appends a value. Pointers into the list do not survive it. */
#define HS_PUSH(arena, list, ...)                                                                  \
    do {                                                                                           \
        HS_RESERVE(arena, list, (list)->count + 1);                                                \
        (list)->items[(list)->count] = (__VA_ARGS__);                                              \
        (list)->count++;                                                                           \
    } while (0)

/* Binary search. Sets the variable `at` to the first position from `start` on where `is_before`, an
 * expression in `at`, is false; or to `end`. */
#define HS_BISECT(at, start, end, is_before)                                                       \
    do {                                                                                           \
        size_t low_ = (start), high_ = (end);                                                      \
        while (low_ < high_) {                                                                     \
            (at) = low_ + (high_ - low_) / 2;                                                      \
            if (is_before)                                                                         \
                low_ = (at) + 1;                                                                   \
            else                                                                                   \
                high_ = (at);                                                                      \
        }                                                                                          \
        (at) = low_;                                                                               \
    } while (0)

#endif

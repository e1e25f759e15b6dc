#include "base/sort.h"

#include <stdlib.h>

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        hs_out_of_memory();
    return memory;
}

/* `spare` has room for half of the items. */
static void merge_sort(char *items, size_t count, size_t item_size, char *spare,
                       int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    size_t left_size = count / 2 * item_size;
    char *right = items + left_size, *end = items + count * item_size;
    merge_sort(items, count / 2, item_size, spare, compare);
    merge_sort(right, count - count / 2, item_size, spare, compare);
    if (compare(right - item_size, right) <= 0)
        return;
    char *left = memcpy(spare, items, left_size), *left_end = left + left_size;
    for (; left < left_end && right < end; items += item_size) {
        char **first = compare(left, right) <= 0 ? &left : &right;
        memcpy(items, *first, item_size);
        *first += item_size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

void hs_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    char *spare = allocate(count / 2 * item_size);
    merge_sort(items, count, item_size, spare, compare);
    free(spare);
}

/* Texts are sorted by their first seven bytes, then those that tie by the next seven, and so on.
 * That reads each byte once, where comparing pairs would wait for memory at every step. */
enum { STEP = 7, FEW = 32, LOOK_AHEAD = 64 };

/* The rank is the step's bytes, and below them how many are left, up to STEP + 1. */
typedef hs_ranked key;

static hs_text text_of(key ranked)
{
    return *(const hs_text *)ranked.item;
}

static uint64_t rank_of(hs_text rest)
{
    uint8_t bytes[STEP + 1] = {0};
    uint64_t word;
    if (rest.size > STEP)
        memcpy(bytes, rest.data, sizeof bytes);
    else if (rest.size)
        memcpy(bytes, rest.data, rest.size);
    memcpy(&word, bytes, sizeof word);
    return (__builtin_bswap64(word) & ~(uint64_t)UINT8_MAX) | HS_MIN(rest.size, sizeof bytes);
}

static void sort_few_by_rank(key *keys, size_t count)
{
    for (size_t i = 1, at; i < count; i++) {
        key moved = keys[i];
        for (at = i; at > 0 && keys[at - 1].rank > moved.rank; at--)
            keys[at] = keys[at - 1];
        keys[at] = moved;
    }
}

/* A radix sort, from the first byte in which the ranks differ. */
static void sort_by_rank(key *keys, size_t count, key *spare)
{
    if (count <= FEW) {
        sort_few_by_rank(keys, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= keys[i].rank ^ keys->rank;
    if (!differing)
        return;
    int shift = (63 - __builtin_clzll(differing)) / 8 * 8;
    size_t next[UINT8_MAX + 2] = {0}; /* the next place for each value of that byte */
    for (size_t i = 0; i < count; i++)
        next[(uint8_t)(keys[i].rank >> shift) + 1]++;
    for (size_t byte = 1; byte <= UINT8_MAX; byte++)
        next[byte] += next[byte - 1];
    for (size_t i = 0; i < count; i++)
        spare[next[(uint8_t)(keys[i].rank >> shift)]++] = keys[i];
    memcpy(keys, spare, count * sizeof *keys);
    for (size_t start = 0, end; start < count; start = end) {
        end = next[(uint8_t)(keys[start].rank >> shift)];
        sort_by_rank(keys + start, end - start, spare);
    }
}

void hs_sort_ranked(hs_ranked *items, size_t count)
{
    hs_ranked *spare = count > FEW ? allocate(count * sizeof *spare) : NULL;
    sort_by_rank(items, count, spare);
    free(spare);
}

/* Where the texts part, at `depth` or later. They are compared a piece at a time, since the last
 * may part long before the others. */
static size_t pass_shared(const key *keys, size_t count, size_t depth)
{
    hs_text shared;
    do {
        shared = hs_text_slice(text_of(*keys), depth, depth + LOOK_AHEAD);
        for (size_t i = 1; i < count && shared.size; i++)
            shared.size = hs_text_shared_size(shared, hs_text_from(text_of(keys[i]), depth));
        depth += shared.size;
    } while (shared.size == LOOK_AHEAD);
    return depth;
}

/* The texts have their first `depth` bytes in common. Passing over all that they share keeps the
 * recursion shallow: each call has fewer texts than its caller. */
static void sort_from(key *keys, size_t count, size_t depth, key *spare)
{
    depth = pass_shared(keys, count, depth);
    for (size_t i = 0; i < count; i++)
        keys[i].rank = rank_of(hs_text_from(text_of(keys[i]), depth));
    sort_by_rank(keys, count, spare);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && keys[end].rank == keys[start].rank)
            end++;
        if (end - start > 1 && (uint8_t)keys[start].rank > STEP)
            sort_from(keys + start, end - start, depth + STEP, spare);
    }
}

static bool is_in_order(const char *items, size_t count, size_t item_size)
{
    for (size_t i = 1; i < count; i++)
        if (hs_texts_order(items + (i - 1) * item_size, items + i * item_size) > 0)
            return false;
    return true;
}

/* Moves each item to the position of its key, one cycle of moves at a time. */
static void rearrange(char *items, size_t count, size_t item_size, key *keys)
{
    char *first = allocate(item_size);
    for (size_t start = 0; start < count; start++) {
        if (!keys[start].item)
            continue;
        memcpy(first, items + start * item_size, item_size);
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): each key is of an item */
        for (size_t to = start, from; keys[to].item; to = from) {
            from = (size_t)((const char *)keys[to].item - items) / item_size;
            memcpy(items + to * item_size, from == start ? first : keys[to].item, item_size);
            keys[to].item = NULL;
        }
    }
    free(first);
}

void hs_sort_by_text(void *items, size_t count, size_t item_size)
{
    if (is_in_order(items, count, item_size))
        return;
    key *keys = allocate(2 * count * sizeof *keys);
    for (size_t i = 0; i < count; i++)
        keys[i].item = (char *)items + i * item_size;
    sort_from(keys, count, 0, keys + count);
    rearrange(items, count, item_size, keys);
    free(keys);
}

int hs_numbers_order(const void *a, const void *b)
{
    return HS_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

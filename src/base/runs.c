#include "base/runs.h"

#include "base/sort.h"

void hs_runs_sort(hs_texts *texts)
{
    size_t kept = 0;
    HS_SORT_TEXTS(texts);
    for (size_t i = 0; i < texts->count; i++)
        if (kept == 0 || !hs_text_equal(texts->items[kept - 1], texts->items[i]))
            texts->items[kept++] = texts->items[i];
    texts->count = kept;
}

static void move(hs_texts *out, hs_texts *run, size_t count)
{
    for (; count; count--, run->count--)
        out->items[out->count++] = *run->items++;
}

/* How many of the run sort before `limit`; its first does. It looks ahead in steps that double, so
 * a short stretch costs little too. */
static size_t count_before(const hs_texts *run, hs_text limit)
{
    size_t reach = 1, count = 0;
    while (reach < run->count && hs_text_compare(run->items[reach], limit) < 0)
        reach *= 2;
    HS_BISECT(count, reach / 2 + 1, HS_MIN(reach, run->count),
              hs_text_compare(run->items[count], limit) < 0);
    return count;
}

static hs_texts merge_two(hs_arena *arena, hs_texts a, hs_texts b)
{
    hs_texts out = {0};
    HS_RESERVE(arena, &out, a.count + b.count);
    while (a.count && b.count) {
        int order = hs_text_compare(*a.items, *b.items);
        if (order < 0)
            move(&out, &a, count_before(&a, *b.items));
        else if (order > 0)
            move(&out, &b, count_before(&b, *a.items));
        else
            b = (hs_texts){b.items + 1, b.count - 1};
    }
    move(&out, &a, a.count);
    move(&out, &b, b.count);
    return out;
}

static hs_texts merge(hs_arena *arena, const hs_texts *runs, size_t count)
{
    size_t half = count / 2;
    if (count == 1)
        return *runs;
    hs_arena *scratch = hs_arena_new();
    hs_texts left = merge(scratch, runs, half);
    hs_texts both = merge_two(arena, left, merge(scratch, runs + half, count - half));
    hs_arena_free(scratch);
    return both;
}

hs_texts hs_runs_merge(hs_arena *arena, const hs_sorted_runs *runs)
{
    return runs->count ? merge(arena, runs->items, runs->count) : (hs_texts){0};
}

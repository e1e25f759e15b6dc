#include "formats/dartino/info.h"

#include "base/sort.h"

const char *hs_dartino_model_name(hs_dartino_model model)
{
    static const char *const names[] = {"b64double", "b64float", "b32double", "b32float"};
    return names[model];
}

hs_dartino_model hs_dartino_model_of(bool has_32_bits, bool has_floats)
{
    if (has_32_bits)
        return has_floats ? HS_DARTINO_32_FLOAT : HS_DARTINO_32_DOUBLE;
    return has_floats ? HS_DARTINO_64_FLOAT : HS_DARTINO_64_DOUBLE;
}

hs_text hs_dartino_info_string(const hs_dartino_info *info, uint32_t string)
{
    return string == HS_NONE ? HS_TEXT("") : info->strings.items[string];
}

typedef struct placed_pair {
    hs_dartino_pair pair;
    size_t place;
} placed_pair;

static int offset_order(const void *left, const void *right)
{
    const placed_pair *a = left, *b = right;
    return a->pair.offset != b->pair.offset ? HS_ORDER(a->pair.offset, b->pair.offset)
                                            : HS_ORDER(a->place, b->place);
}

hs_dartino_pairs hs_dartino_pairs_settle(hs_arena *arena, const hs_dartino_pairs *pairs)
{
    placed_pair *sorted = HS_NEW(arena, placed_pair, pairs->count);
    for (size_t i = 0; i < pairs->count; i++)
        sorted[i] = (placed_pair){pairs->items[i], i};
    hs_sort(sorted, pairs->count, sizeof *sorted, offset_order);
    hs_dartino_pairs settled = {0};
    for (size_t i = 0; i < pairs->count; i++)
        if (i + 1 == pairs->count || sorted[i + 1].pair.offset != sorted[i].pair.offset)
            HS_PUSH(arena, &settled, sorted[i].pair);
    hs_arena_release(sorted, pairs->count, sizeof *sorted);
    return settled;
}

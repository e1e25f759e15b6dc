#include "profile/origin.h"

const hs_origin *hs_origin_with(hs_arena *arena, const hs_origin *origin, hs_fact fact,
                                hs_text value)
{
    hs_origin *changed = HS_NEW(arena, hs_origin, 1);
    if (origin)
        *changed = *origin;
    changed->facts[fact] = value;
    return changed;
}

const hs_origin *hs_origin_copy(hs_arena *arena, const hs_origin *origin)
{
    hs_origin *copy = origin ? HS_NEW(arena, hs_origin, 1) : NULL;
    for (hs_fact fact = 0; copy && fact < HS_FACT_COUNT; fact++)
        copy->facts[fact] = hs_text_copy(arena, origin->facts[fact]);
    return copy;
}

const hs_origin *hs_origin_choose(const hs_origin *a, const hs_origin *b)
{
    if (!a || !b)
        return a ? a : b;
    int order = 0;
    for (hs_fact fact = 0; fact < HS_FACT_COUNT && !order; fact++)
        order = hs_text_compare(a->facts[fact], b->facts[fact]);
    return order >= 0 ? a : b;
}

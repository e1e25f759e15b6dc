#include "commands/explain/aliases.h"

void hs_aliases_add(hs_aliases *aliases, hs_arena *arena, hs_alias last, const hs_events *events)
{
    HS_PUSH(arena, aliases, last);
    for (size_t i = 0; i < events->count; i++)
        if (events->items[i].kind == HS_EVENT_CARRIED)
            HS_PUSH(arena, aliases, (hs_alias){events->items[i].detail, last.position});
}

hs_aliases hs_aliases_find(const hs_aliases *aliases, hs_text name)
{
    size_t first = 0, count = 0;
    HS_BISECT(first, 0, aliases->count, hs_text_compare(aliases->items[first].name, name) < 0);
    while (first + count < aliases->count &&
           hs_text_equal(aliases->items[first + count].name, name))
        count++;
    return (hs_aliases){count ? aliases->items + first : NULL, count};
}

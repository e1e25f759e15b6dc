#include "formats/art/receivers.h"

#include "base/sort.h"
#include "formats/art/rule.h"
#include "formats/dex/code.h"

hs_text hs_art_descriptor_of(const hs_art_bound_dex *bound, uint32_t type)
{
    if (type >= bound->entry->type_count)
        return bound->profile->extras.texts.items[type - bound->entry->type_count];
    return type < bound->dex->types.count ? bound->dex->descriptors[type] : HS_TEXT("");
}

/* Within a class, the least precise state comes first. */
static int receiver_order(const void *left, const void *right)
{
    const hs_art_receiver *a = left, *b = right;
    if (a->declared != b->declared)
        return HS_ORDER(a->declared, b->declared);
    if (a->state != b->state)
        return HS_ORDER(b->state, a->state);
    return a->rank != b->rank ? HS_ORDER(a->rank, b->rank)
                              : hs_text_compare(a->descriptor, b->descriptor);
}

static void drop_repeats(hs_art_receivers *list)
{
    size_t kept = 0;
    HS_SORT(list, receiver_order);
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || receiver_order(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

void hs_art_receivers_add(hs_art_receivers *list, hs_arena *arena, const hs_art_bound_dex *bound,
                          uint32_t method, bool sorts_by_name)
{
    const hs_art_cache *cache;
    size_t left = hs_art_caches_of(&cache, bound->entry, method);
    if (left == 0)
        return;
    hs_code code = hs_code_of(bound->dex, method);
    for (hs_instruction at; left > 0 && hs_code_next(&at, &code);) {
        for (; left > 0 && cache->pc < at.pc; left--)
            cache++;
        if (left == 0 || cache->pc != at.pc || at.operand != HS_OPERAND_METHOD)
            continue;
        uint16_t declared = hs_dex_id_at(&bound->dex->methods, at.index).owner;
        if (cache->state != HS_CACHE_TYPES)
            HS_PUSH(arena, list, (hs_art_receiver){declared, cache->state});
        for (size_t r = 0; r < cache->receiver_count; r++) {
            uint32_t type = cache->receivers[r];
            hs_text descriptor = hs_art_descriptor_of(bound, type);
            if (type >= bound->entry->type_count)
                descriptor = hs_text_copy(arena, descriptor);
            HS_PUSH(
                arena, list,
                (hs_art_receiver){declared, HS_CACHE_TYPES, sorts_by_name ? 0 : type, descriptor});
        }
    }
    drop_repeats(list);
}

void hs_art_receivers_write(hs_buffer *out, const hs_art_receivers *list, const hs_dex *dex)
{
    static const char *const marks[] = {"", HS_RULE_MEGAMORPHIC, HS_RULE_MISSING_TYPES};
    for (size_t i = 0, first = 0; i < list->count; i++) {
        const hs_art_receiver *seen = &list->items[i];
        if (seen->declared != list->items[first].declared)
            first = i;
        if (i == first)
            hs_buffer_format(out, "%s]%.*s%s", i ? "" : "+",
                             HS_SHOW(dex->descriptors[seen->declared]), marks[seen->state]);
        if (list->items[first].state == HS_CACHE_TYPES)
            hs_buffer_format(out, "%s%.*s", i == first ? "" : ",", HS_SHOW(seen->descriptor));
    }
}

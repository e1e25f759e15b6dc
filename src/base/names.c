#include "base/names.h"

#include "base/hash.h"

typedef struct hs_names_slot {
    uint32_t hash;
    uint32_t ordinal; /* the number plus one; 0 in a free slot */
} slot;

/* The slot that holds `text`, or the free one where it belongs. */
static slot *probe(const hs_names *names, hs_text text, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        slot *found = &names->slots[at & (names->slot_count - 1)];
        if (!found->ordinal ||
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): new slots are zeroed */
            (found->hash == hash && hs_text_equal(names->texts.items[found->ordinal - 1], text)))
            return found;
    }
}

/* Keeps half of the slots free for `count` texts. */
static void add_slots(hs_names *names, size_t count)
{
    slot *old = names->slots;
    size_t old_count = names->slot_count;
    while (names->slot_count < count * 2)
        names->slot_count = HS_MAX(names->slot_count * 2, 16);
    names->slots = HS_NEW(names->arena, slot, names->slot_count);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].ordinal)
            *probe(names, names->texts.items[old[i].ordinal - 1], old[i].hash) = old[i];
    hs_arena_release(old, old_count, sizeof *old);
}

void hs_names_reserve(hs_names *names, size_t count)
{
    HS_RESERVE(names->arena, &names->texts, count);
    if (count * 2 > names->slot_count)
        add_slots(names, count);
}

uint32_t hs_names_find(const hs_names *names, hs_text text)
{
    return names->slots ? probe(names, text, (uint32_t)hs_hash(text, 0))->ordinal - 1 : HS_NONE;
}

uint32_t hs_names_add(hs_names *names, hs_text text)
{
    if (names->texts.count * 2 >= names->slot_count)
        add_slots(names, names->texts.count + 1);
    uint32_t hash = (uint32_t)hs_hash(text, 0);
    slot *found = probe(names, text, hash);
    if (!found->ordinal) {
        HS_PUSH(names->arena, &names->texts, text);
        *found = (slot){hash, (uint32_t)names->texts.count};
    }
    return found->ordinal - 1;
}

hs_names hs_names_of(hs_arena *arena, const hs_strings *strings)
{
    hs_names names = {arena};
    for (size_t i = 0; i < strings->count; i++)
        hs_names_add(&names, hs_text_of(strings->items[i]));
    return names;
}

uint32_t hs_names_add_copy(hs_names *names, hs_text text)
{
    size_t count = names->texts.count;
    uint32_t number = hs_names_add(names, text);
    if (number == count)
        names->texts.items[number] = hs_text_copy(names->arena, text);
    return number;
}

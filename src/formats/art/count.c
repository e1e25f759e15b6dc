#include "formats/art/count.h"

/* The tally's number for a name of a method. Only a mapping gives a method more than one. */
typedef struct hs_art_number {
    uint32_t number, next; /* `next` is a position in `more`, or HS_NONE */
} link;

/* By index. A number is HS_NONE until a profile holds that id. */
typedef struct hs_art_numbers {
    link *methods;
    uint32_t *types;
} numbers;

/* The counting of one profile. */
typedef struct counting {
    hs_art_counter *counter;
    const hs_art_profile *adopted;
    hs_symbols symbols;
    hs_texts names;
} counting;

hs_art_counter *hs_art_counter_new(hs_arena *arena, hs_tally *tally, const hs_symbols *symbols)
{
    const hs_app *app = symbols->app;
    hs_art_counter *counter = HS_NEW(arena, hs_art_counter, 1);
    *counter = (hs_art_counter){arena, tally, symbols, HS_NEW(arena, numbers, app->dexes.count)};
    size_t method_ids = 0;
    for (uint32_t i = 0; i < app->dexes.count; i++) {
        const hs_dex *dex = hs_app_dex_at(app, i);
        method_ids += dex->methods.count;
        counter->dexes[i] = (numbers){HS_NEW(arena, link, dex->methods.count),
                                      hs_names_none(arena, dex->types.count)};
        for (uint32_t index = 0; index < dex->methods.count; index++)
            counter->dexes[i].methods[index].number = HS_NONE;
    }
    hs_tally_reserve(tally, HS_METHOD, method_ids);
    return counter;
}

static const link *next_link(const hs_art_counter *counter, const link *name)
{
    return name->next == HS_NONE ? NULL : &counter->more.items[name->next];
}

static link number_method(counting *count, hs_dex_ref method)
{
    hs_art_counter *counter = count->counter;
    hs_symbols_name_method(&count->names, &count->symbols, method);
    link first = {.next = HS_NONE};
    for (size_t i = count->names.count; i-- > 0;) {
        first.number = hs_tally_number(counter->tally, HS_METHOD, count->names.items[i]);
        if (i > 0) {
            HS_PUSH(counter->arena, &counter->more, first);
            first.next = (uint32_t)counter->more.count - 1;
        }
    }
    return first;
}

static void list_method(counting *count, hs_dex_ref method, unsigned flags)
{
    hs_art_counter *counter = count->counter;
    link *first = &counter->dexes[method.dex].methods[method.index];
    if (first->number == HS_NONE)
        *first = number_method(count, method);
    for (const link *name = first; name; name = next_link(counter, name))
        HS_PUSH(counter->arena, &counter->held, (hs_held){name->number, flags});
}

static uint64_t word_of(const hs_bits *bits, size_t at)
{
    return at < bits->word_count ? bits->words[at] : 0;
}

static void count_methods(counting *count, uint32_t position)
{
    const hs_art_dex *dex = &count->adopted->dexes.items[position];
    for (uint32_t at = 0; at * 64 < dex->method_count; at++) {
        uint64_t hot = word_of(&dex->methods[0], at), startup = word_of(&dex->methods[1], at),
                 later = word_of(&dex->methods[2], at);
        for (uint64_t left = hot | startup | later; left; left &= left - 1) {
            uint32_t bit = (uint32_t)__builtin_ctzll(left);
            list_method(count, (hs_dex_ref){position, at * 64 + bit},
                        (unsigned)((hot >> bit & 1) * HS_HOT | (startup >> bit & 1) * HS_STARTUP |
                                   (later >> bit & 1) * HS_POST_STARTUP));
        }
    }
    hs_tally_hold(count->counter->tally, HS_METHOD, &count->counter->held);
}

static uint32_t number_descriptor(counting *count, hs_text descriptor)
{
    return hs_tally_number(count->counter->tally, HS_CLASS,
                           hs_symbols_source_type(&count->symbols, descriptor));
}

static uint32_t number_type(counting *count, uint32_t position, uint32_t type)
{
    const hs_dex *dex = hs_app_dex_at(count->symbols.app, position);
    if (type >= dex->types.count)
        return number_descriptor(count,
                                 count->adopted->extras.texts.items[type - dex->types.count]);
    uint32_t *number = &count->counter->dexes[position].types[type];
    if (*number == HS_NONE)
        *number = number_descriptor(count, dex->descriptors[type]);
    return *number;
}

static void count_classes(counting *count, uint32_t position)
{
    hs_art_counter *counter = count->counter;
    HS_EACH_BIT (type, &count->adopted->dexes.items[position].classes)
        HS_PUSH(counter->arena, &counter->held, (hs_held){number_type(count, position, type)});
    hs_tally_hold(counter->tally, HS_CLASS, &counter->held);
}

void hs_art_count(hs_art_counter *counter, const hs_art_profile *adopted)
{
    counting count = {counter, adopted, hs_symbols_in(adopted->arena, counter->symbols)};
    for (uint32_t position = 0; position < adopted->dexes.count; position++) {
        count_methods(&count, position);
        count_classes(&count, position);
    }
}

bool hs_art_counter_name_method(hs_texts *out, hs_arena *arena, const hs_art_counter *counter,
                                hs_dex_ref method)
{
    const link *name = &counter->dexes[method.dex].methods[method.index];
    for (out->count = 0; name && name->number != HS_NONE; name = next_link(counter, name))
        HS_PUSH(arena, out, counter->tally->names[HS_METHOD].texts.items[name->number]);
    return out->count > 0;
}

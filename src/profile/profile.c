#include "profile/profile.h"

#include "base/sort.h"

enum { NEAR_FOR_PAIRING = 4, NEAR_FOR_SEEKING = 32 };

int hs_entry_order(const void *left, const void *right)
{
    const hs_entry *a = left, *b = right;
    /* Profiles that derive from one another share their names, which then need not be read. */
    int order = a->name.data == b->name.data ? HS_ORDER(a->name.size, b->name.size)
                                             : hs_text_compare(a->name, b->name);
    return order ? order : HS_ORDER(a->kind, b->kind);
}

void hs_entry_set_flag_age(hs_entry *entry, unsigned bit, uint64_t age)
{
    bool lags = (entry->flags >> bit & 1) && age > entry->age;
    entry->lags[bit] = lags ? (uint16_t)HS_MIN(age - entry->age, UINT16_MAX) : 0;
}

static uint64_t age_if_set(const hs_entry *entry, unsigned bit)
{
    return entry->flags >> bit & 1 ? hs_entry_flag_age(entry, bit) : UINT64_MAX;
}

static void unite_flags(hs_entry *into, const hs_entry *from)
{
    hs_entry before = *into;
    into->flags |= from->flags;
    into->age = HS_MIN(into->age, from->age);
    for (unsigned bit = 0; bit < HS_FLAG_COUNT; bit++)
        hs_entry_set_flag_age(into, bit, HS_MIN(age_if_set(&before, bit), age_if_set(from, bit)));
}

/* The origin of a union is that of an entry that counts, and a part stays one until it is listed.
 */
static int rank_origin(const hs_entry *entry)
{
    if (hs_origin_fact(entry->origin, HS_FACT_ENTERED).size)
        return hs_entry_counts(entry) ? 3 : 0;
    return hs_origin_part_of(entry->origin).size ? 2 : hs_entry_counts(entry);
}

void hs_entry_unite(hs_entry *into, hs_arena *arena, const hs_entry *from)
{
    int order = rank_origin(from) - rank_origin(into);
    if (order == 0)
        into->origin = hs_origin_choose(into->origin, from->origin);
    else if (order > 0)
        into->origin = from->origin;
    unite_flags(into, from);
    into->presence = HS_MAX(into->presence, from->presence);
    into->place = HS_MAX(into->place, from->place);
    into->was_bound = into->was_bound || from->was_bound;
    into->has_app_numbers = into->has_app_numbers || from->has_app_numbers;
    into->is_unbound = into->is_unbound || from->is_unbound;
    into->code_bytes = HS_MAX(into->code_bytes, from->code_bytes);
    into->caches = hs_caches_unite(arena, into->caches, from->caches);
}

bool hs_entry_adds_to(const hs_entry *entry, const hs_entry *known)
{
    return !known || (entry->flags & ~known->flags) ||
           (entry->presence == HS_BOUND && hs_entry_is_shrunk_away(known)) ||
           !hs_caches_cover(known->caches, entry->caches);
}

/* Their caches are united at once: one by one, each would copy all that came before. */
static hs_entry unite_run(hs_arena *arena, hs_entry *run, size_t count, hs_cache_list *scratch)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; run[i].caches && c < run[i].caches->count; c++)
            HS_PUSH(arena, scratch, run[i].caches->items[c]);
        run[i].caches = NULL;
        hs_entry_unite(run, arena, &run[i]);
    }
    run->caches = hs_caches_make(arena, scratch);
    return *run;
}

void hs_profile_seal(hs_profile *profile)
{
    hs_entry *entries = profile->entries.items;
    hs_cache_list scratch = {0};
    size_t kept = 0;
    HS_SORT_TEXTS(&profile->entries);
    for (size_t i = 0, end = 1; i < profile->entries.count; i = end++) {
        while (end < profile->entries.count && hs_text_equal(entries[end].name, entries[i].name))
            end++;
        hs_sort(entries + i, end - i, sizeof *entries, hs_entry_order); /* by kind */
        for (size_t next = i + 1; i < end; i = next++) {
            while (next < end && entries[next].kind == entries[i].kind)
                next++;
            entries[kept++] = next == i + 1
                                  ? entries[i]
                                  : unite_run(profile->arena, &entries[i], next - i, &scratch);
        }
    }
    profile->entries.count = kept;
}

/* Searches from *at up to `end`, and leaves in *at where the entry is or would be. */
static const hs_entry *bisect(size_t *at, size_t end, const hs_entry *entries,
                              const hs_entry *wanted)
{
    size_t found;
    HS_BISECT(found, *at, end, hs_entry_order(&entries[found], wanted) < 0);
    *at = found;
    return found < end && hs_entry_order(&entries[found], wanted) == 0 ? &entries[found] : NULL;
}

const hs_entry *hs_profile_find(const hs_profile *profile, hs_kind kind, hs_text name)
{
    return bisect(&(size_t){0}, profile->entries.count, profile->entries.items,
                  &(hs_entry){name, .kind = (uint8_t)kind});
}

/* Profiles that derive from one another share their names. This looks for that very name among the
 * next `count` entries, which fetches no name from memory. */
static const hs_entry *find_shared(const hs_profile *profile, size_t first, size_t count,
                                   const hs_entry *wanted)
{
    const hs_entry *entries = profile->entries.items;
    for (size_t i = first; i < HS_MIN(first + count, profile->entries.count); i++)
        if (entries[i].name.data == wanted->name.data)
            return hs_entry_order(&entries[i], wanted) == 0 ? &entries[i] : NULL;
    return NULL;
}

const hs_entry *hs_seeker_find(hs_seeker *seeker, hs_kind kind, hs_text name)
{
    const hs_entry *entries = seeker->profile->entries.items,
                   wanted = {name, .kind = (uint8_t)kind};
    size_t count = seeker->profile->entries.count, end = seeker->at;
    const hs_entry *shared = find_shared(seeker->profile, seeker->at, NEAR_FOR_SEEKING, &wanted);
    if (shared) {
        seeker->at = (size_t)(shared - entries);
        return shared;
    }
    if (end && hs_entry_order(&entries[end - 1], &wanted) >= 0)
        seeker->at = 0;
    else
        for (size_t step = 1;
             (end += step) < count && hs_entry_order(&entries[end - 1], &wanted) < 0; step *= 2)
            seeker->at = end;
    return bisect(&seeker->at, HS_MIN(end, count), entries, &wanted);
}

hs_profile_size hs_profile_measure(const hs_profile *profile)
{
    hs_profile_size size = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        size.methods += entry->kind == HS_METHOD;
        size.hot_methods += (entry->flags & HS_HOT) != 0;
        size.classes += entry->kind == HS_CLASS;
        size.caches += entry->caches ? entry->caches->count : 0;
    }
    return size;
}

size_t hs_profile_guess_text_size(const hs_profile *profile)
{
    enum { BYTES_BESIDE_A_NAME = 64 };
    size_t size = 0;
    for (size_t i = 0; i < profile->entries.count; i++)
        size += profile->entries.items[i].name.size + BYTES_BESIDE_A_NAME;
    return size;
}

hs_profile hs_profile_clone(hs_arena *arena, const hs_profile *profile)
{
    hs_profile clone = {.arena = arena};
    HS_RESERVE(arena, &clone.entries, profile->entries.count);
    for (size_t i = 0; i < profile->entries.count; i++)
        clone.entries.items[clone.entries.count++] = profile->entries.items[i];
    return clone;
}

void hs_profile_release(hs_profile *profile)
{
    hs_arena_release(profile->entries.items, profile->entries.capacity, sizeof(hs_entry));
    *profile = (hs_profile){profile->arena};
}

hs_profile hs_profile_without_absent(hs_arena *arena, const hs_profile *profile)
{
    hs_profile kept = {.arena = arena};
    HS_RESERVE(arena, &kept.entries, profile->entries.count);
    for (size_t i = 0; i < profile->entries.count; i++)
        if (profile->entries.items[i].presence != HS_ABSENT)
            hs_profile_add(&kept, profile->entries.items[i]);
    return kept;
}

void hs_profile_mark_recorded(hs_profile *profile)
{
    for (size_t i = 0; i < profile->entries.count; i++)
        profile->entries.items[i].has_app_numbers = true;
}

bool hs_pairing_next(hs_pairing *pairing)
{
    const hs_profile *a = pairing->a, *b = pairing->b;
    const hs_entry *in_a =
        pairing->next_a < a->entries.count ? &a->entries.items[pairing->next_a] : NULL;
    const hs_entry *in_b =
        pairing->next_b < b->entries.count ? &b->entries.items[pairing->next_b] : NULL;
    int order = 0;
    if (in_a && in_b) {
        bool is_later = in_a->name.data != in_b->name.data &&
                        find_shared(b, pairing->next_b, NEAR_FOR_PAIRING, in_a);
        order = is_later ? 1 : hs_entry_order(in_a, in_b);
    }
    pairing->in_a = order > 0 ? NULL : in_a;
    pairing->in_b = order < 0 ? NULL : in_b;
    pairing->next_a += pairing->in_a != NULL;
    pairing->next_b += pairing->in_b != NULL;
    return in_a || in_b;
}

static hs_entry copy_entry(hs_arena *arena, hs_entry entry)
{
    entry.name = hs_text_copy(arena, entry.name);
    entry.caches = hs_caches_copy(arena, entry.caches);
    entry.origin = hs_origin_copy(arena, entry.origin);
    return entry;
}

static void copy_entries(hs_profile *profile)
{
    hs_entry *end = profile->entries.items + profile->entries.count;
    for (hs_entry *entry = profile->entries.items; entry < end; entry++) {
        hs_entry_fetch_ahead(entry, end);
        *entry = copy_entry(profile->arena, *entry);
    }
}

typedef struct insertion {
    const hs_entry *entry;
    size_t place; /* how many of the old entries come before it */
} insertion;

/* In place, so that uniting ten thousand similar profiles takes no more memory than two. */
void hs_profile_unite(hs_profile *into, const hs_profile *from)
{
    hs_arena *arena = into->arena;
    bool must_copy = from->arena != arena;
    if (into->entries.count == 0) {
        *into = hs_profile_clone(arena, from);
        if (must_copy)
            copy_entries(into);
        return;
    }
    hs_arena *scratch = hs_arena_new();
    HS_LIST(insertion) added = {0};
    for (hs_pairing pair = {.a = into, .b = from};
         pair.next_b < from->entries.count && hs_pairing_next(&pair);) {
        if (!pair.in_a) {
            HS_PUSH(scratch, &added, (insertion){pair.in_b, pair.next_a});
        } else if (pair.in_b) {
            hs_entry seen = *pair.in_b;
            if (must_copy && !hs_caches_cover(pair.in_a->caches, seen.caches))
                seen.caches = hs_caches_copy(arena, seen.caches);
            if (must_copy)
                seen.origin = hs_origin_copy(arena, seen.origin);
            hs_entry_unite(&into->entries.items[pair.next_a - 1], arena, &seen);
        }
    }
    size_t old = into->entries.count;
    HS_RESERVE(arena, &into->entries, old + added.count);
    into->entries.count = old + added.count;
    hs_entry *entries = into->entries.items;
    for (size_t left = added.count; left; left--) {
        insertion last = added.items[left - 1];
        for (; old > last.place; old--)
            entries[old - 1 + left] = entries[old - 1];
        entries[old + left - 1] = must_copy ? copy_entry(arena, *last.entry) : *last.entry;
    }
    hs_arena_free(scratch);
}

void hs_profile_take(hs_profile *into, hs_profile *from)
{
    if (into->entries.count || from->entries.count == 0) {
        hs_profile_unite(into, from);
    } else if (into->arena == from->arena) {
        *into = *from;
    } else {
        into->entries = from->entries;
        into->entries.items = hs_arena_move(into->arena, from->entries.items,
                                            from->entries.capacity, sizeof(hs_entry));
        copy_entries(into);
    }
    *from = (hs_profile){from->arena};
}

void hs_profile_age(hs_profile *profile, const hs_profile *held)
{
    for (hs_pairing pair = {.a = profile, .b = held}; hs_pairing_next(&pair);) {
        if (!pair.in_a)
            continue;
        hs_entry before = *pair.in_a, *entry = &profile->entries.items[pair.next_a - 1];
        entry->age = pair.in_b ? 0 : HS_MIN(before.age, UINT32_MAX - 1) + 1;
        for (unsigned bit = 0; bit < HS_FLAG_COUNT; bit++) {
            bool is_held = pair.in_b && (pair.in_b->flags >> bit & 1);
            hs_entry_set_flag_age(entry, bit, is_held ? 0 : hs_entry_flag_age(&before, bit) + 1);
        }
    }
}

void hs_profile_expire(hs_profile *profile, uint32_t limit)
{
    size_t count = profile->entries.count;
    profile->entries.count = 0;
    for (size_t i = 0; i < count; i++) {
        hs_entry entry = profile->entries.items[i];
        for (unsigned bit = 0; bit < HS_FLAG_COUNT; bit++) {
            if (hs_entry_flag_age(&entry, bit) >= limit) {
                entry.flags &= (uint8_t) ~(1U << bit);
                entry.lags[bit] = 0;
            }
        }
        if (entry.age < limit)
            hs_profile_add(profile, entry);
    }
}

hs_profile hs_profile_subtract(hs_arena *arena, const hs_profile *a, const hs_profile *b)
{
    hs_profile rest = {.arena = arena};
    if (a->entries.count > b->entries.count)
        HS_RESERVE(arena, &rest.entries, a->entries.count - b->entries.count);
    for (hs_pairing pair = {.a = a, .b = b}; hs_pairing_next(&pair);) {
        if (pair.in_a && hs_entry_adds_to(pair.in_a, pair.in_b))
            hs_profile_add(&rest, *pair.in_a);
    }
    return rest;
}

const char *hs_flags_spell(unsigned flags)
{
    static const char *const letters[] = {"", "H", "S", "HS", "P", "HP", "SP", "HSP"};
    return letters[flags & HS_ALL_FLAGS];
}

uint8_t hs_flags_take(hs_text *text)
{
    static const uint8_t by_letter[UINT8_MAX + 1] = {
        ['H'] = HS_HOT, ['S'] = HS_STARTUP, ['P'] = HS_POST_STARTUP};
    uint8_t flags = 0;
    size_t count = 0;
    for (; count < text->size && by_letter[(uint8_t)text->data[count]]; count++)
        flags |= by_letter[(uint8_t)text->data[count]];
    *text = hs_text_from(*text, count);
    return flags;
}

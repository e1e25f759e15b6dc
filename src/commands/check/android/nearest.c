#include "commands/check/android/nearest.h"

#include "base/sort.h"

/* Each rule is held against all of a class, and a suggestion is not worth waiting for. */
enum { MOST_COMPARED = 2000000 };

/* From 0 to 1: how much of two texts lies outside the one stretch in which they differ. */
static double similarity(hs_text a, hs_text b)
{
    size_t shorter = HS_MIN(a.size, b.size), front = 0, back = 0;
    while (front < shorter && a.data[front] == b.data[front])
        front++;
    while (front + back < shorter && a.data[a.size - 1 - back] == b.data[b.size - 1 - back])
        back++;
    return shorter ? 2.0 * (double)(front + back) / (double)(a.size + b.size) : 0;
}

static int simple_name_order(const void *left, const void *right)
{
    const hs_text *a = left, *b = right;
    int order = hs_text_compare(hs_class_simple_name(*a), hs_class_simple_name(*b));
    return order ? order : hs_text_compare(*a, *b);
}

typedef struct match {
    hs_text name;
    double score;
} match;

/* Only neighbours are tried, so that the work for a rule does not grow with the app. */
static void try_neighbours(match *best, const hs_texts *sorted, hs_text class,
                           int (*compare)(const void *, const void *))
{
    enum { REACH = 200 };
    size_t at;
    HS_BISECT(at, 0, sorted->count, compare(&sorted->items[at], &class) < 0);
    hs_text package = hs_class_package(class), name = hs_class_simple_name(class);
    for (size_t i = at - HS_MIN(at, REACH); i < HS_MIN(at + REACH, sorted->count); i++) {
        hs_text other = sorted->items[i], its_package = hs_class_package(other);
        double alike = similarity(name, hs_class_simple_name(other));
        double beside = similarity(package, its_package);
        /* It is renamed or it has moved; both at once would be a guess. */
        if ((alike == 1 || (beside == 1 && alike >= 0.5)) && alike + beside / 2 > best->score)
            *best = (match){other, alike + beside / 2};
    }
}

static hs_text find_class(hs_nearest *nearest, hs_text class)
{
    hs_arena *arena = nearest->symbols->arena;
    if (!nearest->asked.arena) {
        nearest->asked.arena = arena;
        hs_symbols_list_classes(&nearest->by_package, nearest->symbols);
        hs_symbols_list_classes(&nearest->by_name, nearest->symbols);
        HS_SORT(&nearest->by_name, simple_name_order);
    }
    uint32_t number = hs_names_add(&nearest->asked, class);
    if (number == nearest->answers.count) {
        match best = {0};
        try_neighbours(&best, &nearest->by_package, class, hs_texts_order);
        try_neighbours(&best, &nearest->by_name, class, simple_name_order);
        HS_PUSH(arena, &nearest->answers, best.name);
    }
    return nearest->answers.items[number];
}

hs_text hs_nearest_find(hs_nearest *nearest, const hs_rule *rule)
{
    match best = {find_class(nearest, hs_descriptor_element(rule->parts.owner))};
    if (!best.name.data || rule->kind != HS_RULE_METHOD)
        return best.name;
    if (nearest->compared > MOST_COMPARED)
        return (hs_text){0};
    if (!hs_text_equal(nearest->listed, best.name))
        hs_symbols_list_methods(&nearest->methods, nearest->symbols, best.name);
    nearest->listed = best.name;
    nearest->compared += nearest->methods.count;
    bool is_guess =
        !hs_text_equal(hs_class_simple_name(best.name), hs_class_simple_name(rule->parts.owner));
    hs_text member = hs_text_from(rule->name, rule->parts.owner.size);
    for (size_t i = 0; i < nearest->methods.count; i++) {
        hs_text name = nearest->methods.items[i];
        hs_method_name parts;
        if (!hs_method_name_split(&parts, name))
            continue;
        /* Of a class that is itself a guess, only the same method is worth naming. */
        if (is_guess && !hs_text_equal(rule->parts.name, parts.name))
            continue;
        double score = 4 * similarity(rule->parts.name, parts.name) +
                       similarity(member, hs_text_from(name, parts.owner.size));
        if (score > best.score)
            best = (match){name, score};
    }
    return best.name;
}

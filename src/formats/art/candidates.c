#include "formats/art/candidates.h"

#include "base/limits.h"
#include "base/sort.h"
#include "formats/art/wildcard.h"

/* A rule, prepared for matching against many names. */
typedef struct chooser {
    const hs_rule *rule;
    hs_wildcard owner, name, parameters, result;
    uint64_t name_marks;
    bool takes_any_signature;
    size_t shared; /* the length of the prefix that all tested classes share and `owner` omits */
    uint64_t *steps;
} chooser;

/* A Bloom filter of a name. It has a bit for the first two bytes, one for the first five, and, if
 * `is_whole`, one for the whole name. */
static uint64_t marks_of(hs_text start, bool is_whole)
{
    uint64_t marks = 0, hash = 0;
    for (size_t i = 0; i < start.size; i++) {
        hash = hash * 31 + (uint8_t)start.data[i];
        if (i == 1 || i == 4)
            marks |= UINT64_C(1) << hash % 61;
    }
    return marks | (uint64_t)is_whole << hash % 61;
}

hs_candidate *hs_candidates_add_class(hs_candidates *candidates, hs_text name)
{
    uint32_t number = hs_names_add(&candidates->names, name);
    if (number == candidates->classes.count)
        HS_PUSH(candidates->names.arena, &candidates->classes, (hs_candidate){name});
    return &candidates->classes.items[number];
}

static void add_to(hs_candidates *candidates, hs_candidate *class, hs_candidate_method method)
{
    candidates->method_count++;
    HS_PUSH(candidates->names.arena, &class->methods, method);
}

void hs_candidates_add_method(hs_candidates *candidates, hs_text name, hs_dex_ref id, bool has_code)
{
    hs_method_name parts;
    hs_candidate *class = candidates->being_listed;
    if (!hs_method_name_split(&parts, name))
        return;
    /* A damaged method name can appear to belong to a class other than the one being listed. */
    if (class && !hs_text_equal(class->name, parts.owner))
        return;
    add_to(candidates, class ? class : hs_candidates_add_class(candidates, parts.owner),
           (hs_candidate_method){name, parts.name, id, has_code});
}

void hs_candidates_add_id(hs_candidates *candidates, hs_text member, hs_dex_ref id, bool has_code)
{
    add_to(candidates, candidates->being_listed, (hs_candidate_method){{0}, member, id, has_code});
}

static void sort_classes(hs_candidates *candidates)
{
    size_t count = candidates->classes.count;
    candidates->sorted = HS_NEW(candidates->names.arena, hs_sorted_candidate, count);
    for (size_t i = 0; i < count; i++) {
        hs_candidate *class = &candidates->classes.items[i];
        candidates->sorted[i] = (hs_sorted_candidate){class->name, UINT64_MAX, class};
    }
    hs_sort_by_text(candidates->sorted, count, sizeof *candidates->sorted);
}

/* Counts the classes that sort before `prefix`. With `counts_them`, it also counts those that start
 * with it. */
static size_t count_up_to(const hs_candidates *candidates, hs_text prefix, bool counts_them)
{
    size_t low = 0, high = candidates->classes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        hs_text start = hs_text_slice(candidates->sorted[middle].name, 0, prefix.size);
        int order = hs_text_compare(start, prefix);
        if (order < 0 || (order == 0 && counts_them))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_exhausted(const hs_candidates *candidates)
{
    uint64_t count = candidates->classes.count + candidates->method_count;
    return candidates->steps > HS_MAX_WILDCARD_STEPS + count * HS_MAX_WILDCARD_STEPS_EACH;
}

static bool matches_method(hs_candidates *candidates, const chooser *choose,
                           hs_candidate_method *method)
{
    hs_method_name parts;
    if (choose->rule->kind == HS_RULE_WHOLE_CLASS)
        return method->has_code;
    if (!hs_wildcard_test(&choose->name, method->member, choose->steps))
        return false;
    if (choose->takes_any_signature)
        return true;
    if (method->name.size == 0)
        method->name = candidates->name_method(candidates, method->id);
    return hs_method_name_split(&parts, method->name) &&
           hs_wildcard_test(&choose->parameters, parts.parameters, choose->steps) &&
           hs_wildcard_test(&choose->result, parts.result, choose->steps);
}

/* Returns the union of its methods' name filters. */
static uint64_t list_class(hs_candidates *candidates, hs_candidate *class)
{
    uint64_t all_marks = 0;
    if (candidates->list_methods) {
        candidates->being_listed = class;
        candidates->list_methods(candidates, class->name);
    }
    class->is_listed = true;
    class->first_marks = candidates->marks.count;
    for (size_t i = 0; i < class->methods.count; i++) {
        uint64_t marks = marks_of(class->methods.items[i].member, true);
        all_marks |= marks;
        HS_PUSH(candidates->names.arena, &candidates->marks, marks);
    }
    return all_marks;
}

/* Whether the rule has chosen anything, here or before. */
static bool choose_in_class(hs_candidates *candidates, const chooser *choose,
                            hs_sorted_candidate *sorted, bool chose)
{
    const hs_rule *rule = choose->rule;
    hs_candidate *class = sorted->class;
    candidates->steps++;
    if ((choose->name_marks & ~sorted->name_marks) ||
        !hs_wildcard_test(&choose->owner, hs_text_from(sorted->name, choose->shared),
                          choose->steps))
        return chose;
    if (rule->kind != HS_RULE_METHOD)
        chose = class->is_chosen = true;
    if (rule->kind == HS_RULE_CLASS)
        return true;
    if (!class->is_listed)
        sorted->name_marks = list_class(candidates, class);
    candidates->steps += class->methods.count;
    for (size_t i = 0; i < class->methods.count; i++) {
        if (choose->name_marks & ~candidates->marks.items[class->first_marks + i])
            continue;
        if (is_exhausted(candidates))
            break;
        hs_candidate_method *method = &class->methods.items[i];
        bool is_news = !chose || (rule->flags & ~method->flags);
        if ((is_news || candidates->matches) && matches_method(candidates, choose, method)) {
            method->flags |= rule->flags;
            chose = true;
            if (candidates->matches)
                HS_PUSH(candidates->names.arena, candidates->matches, method);
        }
    }
    return chose;
}

bool hs_candidates_choose(hs_candidates *candidates, const hs_rule *rule)
{
    if (!candidates->sorted)
        sort_classes(candidates);
    chooser choose = {rule, hs_wildcard_of(rule->parts.owner), hs_wildcard_of(rule->parts.name),
                      hs_wildcard_of(rule->parts.parameters), hs_wildcard_of(rule->parts.result)};
    choose.takes_any_signature =
        hs_text_is(rule->parts.parameters, "**") && hs_text_is(rule->parts.result, "**");
    choose.steps = &candidates->steps;
    choose.name_marks = rule->kind == HS_RULE_METHOD
                            ? marks_of(choose.name.prefix, choose.name.middle.size == 0)
                            : 0;
    size_t first = count_up_to(candidates, choose.owner.prefix, false);
    size_t end = count_up_to(candidates, choose.owner.prefix, true);
    choose.shared = choose.owner.prefix.size;
    choose.owner.prefix.size = 0;
    bool chose = false;
    if (candidates->matches)
        candidates->matches->count = 0;
    for (size_t i = first; i < end && !is_exhausted(candidates); i++)
        chose = choose_in_class(candidates, &choose, &candidates->sorted[i], chose);
    return chose;
}

bool hs_candidates_check(const hs_candidates *candidates, hs_error *error)
{
    if (!is_exhausted(candidates))
        return true;
    hs_error_set(error, HS_BAD_INPUT,
                 "the wildcards are too much work: they are over the limit of "
                 "%s steps for each class and method",
                 hs_format_count(candidates->names.arena, HS_MAX_WILDCARD_STEPS_EACH));
    return hs_hint(error, "start each rule with its package, and use fewer wildcards in it");
}

void hs_candidates_collect(hs_profile *into, const hs_candidates *candidates)
{
    for (size_t i = 0; candidates->sorted && i < candidates->classes.count; i++) {
        const hs_candidate *class = candidates->sorted[i].class;
        if (class->is_chosen && hs_descriptor_is_valid(class->name))
            hs_profile_add(into, (hs_entry){class->name, .kind = HS_CLASS});
        for (size_t m = 0; m < class->methods.count; m++) {
            const hs_candidate_method *method = &class->methods.items[m];
            hs_method_name parts;
            if (method->flags && hs_method_name_split(&parts, method->name) &&
                hs_method_name_is_valid(&parts))
                hs_profile_add(into, (hs_entry){method->name, .flags = method->flags});
        }
    }
    hs_profile_seal(into);
}

#include "art/candidates.h"

#include "art/wildcard.h"

hs_candidate *hs_candidates_add_class(hs_candidates *candidates, hs_text name)
{
    uint32_t number = hs_names_add(&candidates->names, name);
    if (number == candidates->classes.count)
        HS_PUSH(candidates->names.arena, &candidates->classes, (hs_candidate){name});
    return &candidates->classes.items[number];
}

void hs_candidates_add_method(hs_candidates *candidates, hs_text name, hs_dex_ref id, bool has_code)
{
    hs_candidate_method method = {name, .id = id, .has_code = has_code};
    /* A damaged name can seem to be of a class that it is too late to add. */
    if (!hs_method_name_split(&method.parts, name) ||
        (candidates->sorted && hs_names_find(&candidates->names, method.parts.owner) == HS_NONE))
        return;
    hs_candidate *class = hs_candidates_add_class(candidates, method.parts.owner);
    HS_PUSH(candidates->names.arena, &class->methods, method);
}

static int name_order(const void *left, const void *right)
{
    const hs_candidate *const *a = left, *const *b = right;
    return hs_text_compare((*a)->name, (*b)->name);
}

static void sort_classes(hs_candidates *candidates)
{
    size_t count = candidates->classes.count;
    candidates->sorted = HS_NEW(candidates->names.arena, hs_candidate *, count);
    for (size_t i = 0; i < count; i++)
        candidates->sorted[i] = &candidates->classes.items[i];
    hs_sort(candidates->sorted, count, sizeof(hs_candidate *), name_order);
}

static size_t first_not_before(const hs_candidates *candidates, hs_text text)
{
    size_t low = 0, high = candidates->classes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (hs_text_compare(candidates->sorted[middle]->name, text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Whether the rule, whose class matches, chose anything. */
static bool choose_in_class(hs_candidates *candidates, const hs_rule *rule, hs_candidate *class)
{
    bool chose = rule->kind != HS_RULE_METHOD;
    class->is_chosen = class->is_chosen || chose;
    if (rule->kind == HS_RULE_CLASS)
        return true;
    if (!class->is_listed && candidates->list_methods)
        candidates->list_methods(candidates, class->name);
    class->is_listed = true;
    for (size_t i = 0; i < class->methods.count; i++) {
        hs_candidate_method *method = &class->methods.items[i];
        bool is_news = !chose || (rule->flags & ~method->flags);
        if (is_news &&
            (rule->kind == HS_RULE_METHOD ? hs_wildcard_match_member(&rule->parts, &method->parts)
                                          : method->has_code)) {
            method->flags |= rule->flags;
            chose = true;
        }
    }
    return chose;
}

bool hs_candidates_choose(hs_candidates *candidates, const hs_rule *rule)
{
    if (!candidates->sorted)
        sort_classes(candidates);
    hs_text prefix = hs_wildcard_prefix(rule->parts.owner);
    bool chose = false;
    for (size_t i = first_not_before(candidates, prefix);
         i < candidates->classes.count && hs_text_starts(candidates->sorted[i]->name, prefix); i++)
        if (hs_wildcard_match(rule->parts.owner, candidates->sorted[i]->name))
            chose = choose_in_class(candidates, rule, candidates->sorted[i]) || chose;
    return chose;
}

void hs_candidates_collect(hs_profile *into, const hs_candidates *candidates)
{
    for (size_t i = 0; candidates->sorted && i < candidates->classes.count; i++) {
        const hs_candidate *class = candidates->sorted[i];
        if (class->is_chosen && hs_descriptor_is_valid(class->name))
            hs_profile_add(into, (hs_entry){class->name, .kind = HS_CLASS});
        for (size_t m = 0; m < class->methods.count; m++) {
            const hs_candidate_method *method = &class->methods.items[m];
            if (method->flags && hs_method_name_is_valid(&method->parts))
                hs_profile_add(into, (hs_entry){method->name, .flags = method->flags});
        }
    }
    hs_profile_seal(into);
}

/* Wildcard rules, against what an app defines. */
#include "art/text.h"
#include "art/wildcard.h"

/* A class, and once a rule has asked for them its methods, with the flags that rules have given. */
typedef struct candidate {
    bool is_chosen;
    hs_texts methods;
    hs_method_name *parts;
    uint8_t *flags;
} candidate;

typedef struct expander {
    hs_symbols *symbols;
    hs_texts names; /* of the classes */
    candidate *classes;
    hs_dex_refs definitions;
} expander;

static size_t first_not_before(const hs_texts *sorted, hs_text text)
{
    size_t low = 0, high = sorted->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (hs_text_compare(sorted->items[middle], text) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void list_methods(candidate *class, hs_symbols *symbols, hs_text name)
{
    hs_symbols_list_methods(&class->methods, symbols, name);
    class->parts = HS_NEW(symbols->arena, hs_method_name, class->methods.count);
    class->flags = HS_NEW(symbols->arena, uint8_t, class->methods.count);
    for (size_t i = 0; i < class->methods.count; i++)
        hs_method_name_split(&class->parts[i], class->methods.items[i]);
}

static bool has_code(expander *expand, hs_text method)
{
    hs_symbols_find_method(&expand->definitions, expand->symbols, method);
    for (size_t i = 0; i < expand->definitions.count; i++) {
        hs_dex_ref found = expand->definitions.items[i];
        if (hs_app_dex_at(expand->symbols->app, found.dex)->code_offsets[found.index] != 0)
            return true;
    }
    return false;
}

/* Whether the rule, whose class matches, chose anything. */
static bool apply_to_class(expander *expand, const hs_rule *rule, size_t number)
{
    candidate *class = &expand->classes[number];
    bool chose = rule->kind != HS_RULE_METHOD;
    class->is_chosen = class->is_chosen || chose;
    if (rule->kind == HS_RULE_CLASS)
        return true;
    if (!class->parts)
        list_methods(class, expand->symbols, expand->names.items[number]);
    for (size_t i = 0; i < class->methods.count; i++) {
        if (rule->kind == HS_RULE_METHOD ? hs_wildcard_match_member(&rule->parts, &class->parts[i])
                                         : has_code(expand, class->methods.items[i])) {
            class->flags[i] |= rule->flags;
            chose = true;
        }
    }
    return chose;
}

static bool apply(expander *expand, const hs_rule *rule)
{
    const hs_texts *names = &expand->names;
    hs_text prefix = hs_wildcard_prefix(rule->parts.owner);
    bool chose = false;
    for (size_t i = first_not_before(names, prefix);
         i < names->count && hs_text_starts(names->items[i], prefix); i++)
        if (hs_wildcard_match(rule->parts.owner, names->items[i]))
            chose = apply_to_class(expand, rule, i) || chose;
    return chose;
}

void hs_art_expand(hs_profile *profile, hs_rule_lines *idle, const hs_rule_lines *patterns,
                   hs_symbols *symbols)
{
    if (patterns->count == 0)
        return;
    expander expand = {symbols};
    hs_symbols_list_classes(&expand.names, symbols);
    expand.classes = HS_NEW(symbols->arena, candidate, expand.names.count);
    for (size_t i = 0; i < patterns->count; i++)
        if (!apply(&expand, &patterns->items[i].rule))
            HS_PUSH(profile->arena, idle, patterns->items[i]);

    for (size_t i = 0; i < expand.names.count; i++) {
        const candidate *class = &expand.classes[i];
        if (class->is_chosen && hs_descriptor_is_valid(expand.names.items[i]))
            hs_profile_add(profile, (hs_entry){expand.names.items[i], .kind = HS_CLASS});
        for (size_t m = 0; m < class->methods.count; m++)
            if (class->flags[m] && hs_method_name_is_valid(&class->parts[m]))
                hs_profile_add(profile,
                               (hs_entry){class->methods.items[m], .flags = class->flags[m]});
    }
    hs_profile_seal(profile);
}

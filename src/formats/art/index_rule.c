/* Converts rules directly to indices. The profile model cannot be used, because it has no
 * annotations and no method ids that are not definitions. */
#include "formats/art/index.h"

#define KEY_IS_TAKEN "its dex file has the key of another, or one that is too long"

enum { MOST_RECEIVERS_READ = 6 };

static bool has_type_id(hs_art_indexer *index, hs_text name)
{
    hs_text descriptor = hs_symbols_dex_type(index->find.symbols, name);
    return hs_art_find_type_ids(&index->find, descriptor).count > 0;
}

/* The method that a rule names, and the one that has its code. They differ if the code is
 * inherited. */
typedef struct cache_holder {
    hs_dex_ref named, declaring;
} cache_holder;

/* Finds the calls that a group stands for. Returns why the group makes the rule invalid, or
 * NULL. */
static const char *place_group(hs_art_indexer *index, hs_rule_cache *group, cache_holder holder)
{
    hs_symbols *symbols = index->find.symbols;
    bool is_short = group->declared.size == 0;
    hs_art_find_calls(&index->find, is_short ? holder.named : holder.declaring,
                      hs_name_to_utf8(symbols->arena, group->declared));
    if (is_short && index->find.calls.count == 0)
        return "the method has no virtual or interface call for this inline cache";
    if (!is_short && hs_dex_find_type(hs_app_dex_at(symbols->app, holder.named.dex),
                                      hs_symbols_dex_type(symbols, group->declared)) == HS_NONE)
        return NULL;
    hs_rule_cache rest = *group;
    hs_text receiver;
    for (size_t i = 0; i < MOST_RECEIVERS_READ && hs_rule_take_receiver(&receiver, &rest); i++) {
        if (has_type_id(index, receiver))
            continue;
        if (!hs_descriptor_is_valid(receiver))
            return "an inline cache has an invalid descriptor";
        group->state = HS_CACHE_MISSING_TYPES;
        return is_short ? "the app does not know a class in the inline cache" : NULL;
    }
    return NULL;
}

static void add_group(hs_art_indexer *index, hs_rule_cache group, hs_dex_ref method, unsigned flags)
{
    hs_art_dex *entry = hs_art_index_method(index, method, flags);
    hs_art_cache cache = {(uint16_t)method.index, .state = (uint8_t)group.state};
    hs_text receiver;
    for (size_t i = 0; i < MOST_RECEIVERS_READ && cache.state == HS_CACHE_TYPES &&
                       hs_rule_take_receiver(&receiver, &group);
         i++)
        hs_art_cache_add_receiver(&cache, hs_art_index_receiver(index, method.dex, receiver));
    if (cache.state == HS_CACHE_TYPES && cache.receiver_count == 0)
        return;
    for (size_t i = 0; i < index->find.calls.count; i++) {
        cache.pc = index->find.calls.items[i].pc;
        hs_art_add_cache(entry, index->all.arena, &cache);
    }
}

static const char *index_with_caches(hs_art_indexer *index, const hs_rule *rule, hs_dex_ref method)
{
    cache_holder holder = {method, {method.dex, hs_art_find_inherited(&index->find, method)}};
    hs_text caches = holder.declaring.index == HS_NONE ? HS_TEXT("") : rule->caches;
    hs_rule_cache group;
    /* An invalid rule must add nothing, so the whole rule is checked first. */
    for (hs_text rest = caches; hs_rule_take_cache(&group, &rest);) {
        const char *cause = place_group(index, &group, holder);
        if (cause)
            return cause;
    }
    if (!hs_art_index_method(index, method, rule->flags))
        return KEY_IS_TAKEN;
    for (hs_text rest = caches; (rule->flags & HS_HOT) && hs_rule_take_cache(&group, &rest);) {
        place_group(index, &group, holder);
        if (index->find.calls.count)
            add_group(index, group, holder.declaring, rule->flags);
    }
    return NULL;
}

static const char *index_method(hs_art_indexer *index, const hs_rule *rule)
{
    const hs_dex_refs *found = &index->find.found;
    if (!hs_art_find_method(&index->find, rule->name))
        return "the app has no such method";
    if (rule->caches.size && index->find.dialect == HS_DIALECT_PROFMAN)
        return index_with_caches(index, rule, found->items[0]);
    for (size_t i = 0; i < found->count; i++)
        if (!hs_art_index_method(index, found->items[i], rule->flags))
            return KEY_IS_TAKEN;
    return NULL;
}

static const char *index_class(hs_art_indexer *index, const hs_rule *rule)
{
    if (!hs_art_index_class(index, rule->name))
        return index->find.found.count ? KEY_IS_TAKEN : "the app does not define this class";
    hs_dex_ref class = index->find.found.items[0];
    if (rule->kind != HS_RULE_WHOLE_CLASS || class.index == HS_NONE)
        return NULL;
    const hs_dex *dex = hs_app_dex_at(index->find.symbols->app, class.dex);
    uint32_t end = hs_dex_first_method(dex, class.index + 1);
    for (uint32_t method = hs_dex_first_method(dex, class.index); method < end; method++)
        if (hs_dex_defines(dex, method) && dex->code_offsets[method] != 0)
            hs_art_index_method(index, (hs_dex_ref){class.dex, method}, rule->flags);
    return NULL;
}

const char *hs_art_index_rule(hs_art_indexer *index, const hs_rule *rule)
{
    if (rule->kind == HS_RULE_NONE)
        return NULL;
    index->annotation = rule->annotation;
    const char *cause = (rule->kind == HS_RULE_METHOD ? index_method : index_class)(index, rule);
    index->annotation = HS_TEXT("");
    return cause;
}

#include "formats/art/rule.h"

#include "base/limits.h"
#include "base/lines.h"
#include "formats/art/dump_syntax.h"

#define ARROW HS_TEXT("->")

typedef struct parser {
    hs_text line;
    hs_rule *rule;
    hs_dialect dialect;
    hs_rule_problem problem;
} parser;

static void remark(parser *parse, hs_text at, const char *cause)
{
    parse->problem = (hs_rule_problem){cause, (size_t)(at.data - parse->line.data) + 1};
}

static void ignore(parser *parse, hs_text at, const char *cause)
{
    remark(parse, at, cause);
    parse->rule->kind = HS_RULE_NONE;
}

static void refuse(parser *parse, hs_text at, const char *cause)
{
    ignore(parse, at, cause);
    parse->problem.is_fatal = true;
}

bool hs_rule_take_cache(hs_rule_cache *out, hs_text *rest)
{
    if (rest->size == 0)
        return false;
    *out = (hs_rule_cache){0};
    if (hs_text_skip(rest, HS_TEXT("]")))
        out->declared = hs_descriptor_take(rest);
    hs_text types = hs_text_slice(*rest, 0, hs_text_find(*rest, ']'));
    *rest = hs_text_from(*rest, types.size);
    if (hs_text_starts(types, HS_TEXT(HS_RULE_MISSING_TYPES)))
        out->state = HS_CACHE_MISSING_TYPES;
    else if (hs_text_starts(types, HS_TEXT(HS_RULE_MEGAMORPHIC)))
        out->state = HS_CACHE_MEGAMORPHIC;
    else
        out->receivers = types;
    return true;
}

bool hs_rule_take_receiver(hs_text *out, hs_rule_cache *cache)
{
    for (*out = (hs_text){0}; out->size == 0 && cache->receivers.size;)
        *out = hs_text_trim(hs_text_cut(&cache->receivers, ','));
    return out->size > 0;
}

static void check_caches(parser *parse)
{
    hs_text rest = parse->rule->caches;
    bool is_sound = true;
    for (hs_rule_cache cache; is_sound && hs_rule_take_cache(&cache, &rest);) {
        is_sound = cache.declared.size == 0 || hs_descriptor_is_valid(cache.declared);
        for (hs_text receiver; is_sound && hs_rule_take_receiver(&receiver, &cache);)
            is_sound = hs_descriptor_is_valid(receiver);
    }
    if (!is_sound) {
        remark(parse, parse->rule->caches, "these inline caches have an invalid descriptor");
        parse->rule->caches.size = 0;
    }
}

static bool has_wildcard(hs_text text)
{
    return hs_text_find_either(text, '*', '?') < text.size;
}

static void parse_class(parser *parse, hs_text owner, hs_text after)
{
    hs_rule *rule = parse->rule;
    bool is_whole = hs_text_is(after, "->*"), has_bare_arrow = hs_text_equal(after, ARROW);
    bool takes_flags = is_whole || (has_bare_arrow && parse->dialect == HS_DIALECT_PROFMAN);
    rule->kind = is_whole && rule->flags ? HS_RULE_WHOLE_CLASS : HS_RULE_CLASS;
    rule->name = rule->parts.owner = owner;
    rule->has_wildcard = has_wildcard(owner);
    if (rule->flags && !takes_flags)
        refuse(parse, after, "expected `->` and a method: a class rule takes no flags");
    else if (!rule->has_wildcard && !hs_descriptor_is_valid(owner))
        ignore(parse, owner, "this is no class descriptor such as `La/B;`, so it matches nothing");
    else if (after.size && hs_text_trim(after).data != after.data)
        remark(parse, hs_text_trim(after), "what follows the class is left out");
    else if (after.size && !is_whole && !has_bare_arrow)
        refuse(parse, after, "expected `->` or the end of the line");
}

const char *hs_rule_check(const hs_rule *rule)
{
    if (rule->kind != HS_RULE_METHOD || rule->has_wildcard || hs_method_name_is_valid(&rule->parts))
        return NULL;
    return "this is no method such as `La/B;->f(I)V`, so it matches nothing";
}

/* For profgen a `;` ends a part wherever it stands. */
static void check_semicolons(parser *parse)
{
    hs_text name = parse->rule->parts.name, result = parse->rule->parts.result;
    size_t end = hs_text_find(result, ';') + 1;
    if (end > result.size)
        end = HS_MIN(hs_text_find(result, ' '), hs_text_find(result, '\t'));
    if (hs_text_has(name, ';'))
        refuse(parse, hs_text_from(name, hs_text_find(name, ';')), "expected `(`");
    else if (end < result.size)
        refuse(parse, hs_text_from(result, end), "expected the end of the line");
}

static void check_method(parser *parse)
{
    const hs_rule *rule = parse->rule;
    const char *cause = parse->dialect == HS_DIALECT_HOTSET ? hs_rule_check(rule) : NULL;
    if (cause)
        ignore(parse, rule->name, cause);
    else if (parse->dialect == HS_DIALECT_HOTSET)
        check_caches(parse);
    else if (parse->dialect == HS_DIALECT_PROFGEN)
        check_semicolons(parse);
    else if (hs_text_has(rule->caches, '+'))
        refuse(parse, rule->caches, "a rule has only one `+`");
}

static void parse_method(parser *parse, hs_text text)
{
    hs_rule *rule = parse->rule;
    rule->kind = HS_RULE_METHOD;
    rule->caches = text;
    rule->name = hs_text_trim(hs_text_cut(&rule->caches, '+'));
    rule->has_wildcard = has_wildcard(rule->name);
    if (!rule->flags && parse->dialect != HS_DIALECT_PROFMAN)
        refuse(parse, text, "a method rule starts with one or more of the flags H, S and P");
    else if (!hs_method_name_split(&rule->parts, rule->name))
        refuse(parse, hs_text_from(rule->name, rule->name.size),
               hs_text_has(rule->name, '(') ? "expected `)`" : "expected `(`");
    else
        check_method(parse);
}

static void parse_entry(parser *parse, hs_text text)
{
    if (!hs_text_is(text, "S")) /* the class of a short */
        parse->rule->flags = hs_flags_take(&text);
    bool is_primitive =
        text.size == 1 && parse->dialect != HS_DIALECT_PROFGEN && hs_descriptor_is_valid(text);
    if (!is_primitive && !(text.size && hs_text_has(HS_TEXT("L[*?"), text.data[0]))) {
        refuse(
            parse, text,
            hs_art_dump_is_banner(text)
                ? "this is a dump, as from `pm dump-profiles` without --dump-classes-and-methods: "
                  "`hotset convert` reads one, if nothing stands above this line"
                : "expected the flags H, S or P, or a class that starts with L");
        return;
    }
    /* The class ends with its `;`, or before an arrow if it lacks that. */
    size_t end = hs_text_find_either(text, ';', '>') + 1;
    if (end <= text.size && text.data[end - 1] == '>')
        end = HS_MIN(hs_text_find(text, ';') + 1, hs_text_search(text, ARROW));
    hs_text after = hs_text_from(text, end), member = after;
    if (hs_text_skip(&member, ARROW) && member.size && !hs_text_is(member, "*"))
        parse_method(parse, text);
    else
        parse_class(parse, hs_text_slice(text, 0, end), after);
}

hs_rule_problem hs_rule_parse_as(hs_rule *out, hs_text line, hs_dialect dialect)
{
    parser parse = {line, out, dialect};
    hs_text text = hs_text_trim(hs_text_slice(line, 0, hs_text_find(line, '#')));
    *out = (hs_rule){0};
    if (text.size == 0)
        return parse.problem;
    if (dialect == HS_DIALECT_PROFGEN && text.data[0] == '[') {
        ignore(&parse, text, "a baseline profile holds no array classes, so this is left out");
        return parse.problem;
    }
    if (dialect != HS_DIALECT_PROFGEN && text.data[0] == '{' && hs_text_has(text, '}'))
        out->annotation = hs_text_from(hs_text_cut(&text, '}'), 1);
    parse_entry(&parse, text);
    if (out->has_wildcard && dialect == HS_DIALECT_PROFMAN)
        refuse(&parse, text, "profman has no wildcards but `->*`; profgen expands them");
    else if (out->name.size > (out->has_wildcard ? HS_MAX_PATTERN_BYTES : HS_MAX_RULE_BYTES))
        refuse(&parse, text, "this name is over the limit of length");
    if (parse.problem.cause && dialect == HS_DIALECT_HOTSET)
        parse.problem.cause = hs_line_explain(text, parse.problem.cause);
    return parse.problem;
}

#include "commands/explain/query.h"

#include "formats/art/wildcard.h"
#include "runtimes/android/android.h"

static bool contains(hs_text text, hs_text part)
{
    return part.size && hs_text_contains(text, part);
}

static hs_text lower(hs_buffer *out, hs_text text)
{
    size_t start = out->size;
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        hs_buffer_char(out, (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte));
    }
    return hs_text_from(hs_buffer_view(out), start);
}

/* Every language has its own marks between the words of a name. Each run becomes one dot. */
static void write_words(hs_buffer *out, hs_text name)
{
    bool needs_dot = true;
    while (name.size) {
        if (hs_text_skip(&name, HS_TEXT("->"))) {
            needs_dot = true;
            continue;
        }
        bool is_mark = hs_text_has(HS_TEXT("./$+#:;*"), name.data[0]);
        if (!is_mark && needs_dot && out->size)
            hs_buffer_char(out, '.');
        if (!is_mark)
            hs_buffer_char(out, name.data[0]);
        needs_dot = is_mark;
        name = hs_text_from(name, 1);
    }
}

/* Of `at void a.B.f(B.java:7)`, `La/B;->f` or `[App]a.B:f void(int)`, the word with the name. */
static hs_text find_name(hs_text typed)
{
    hs_text rest = hs_text_cut(&typed, '('), name = {0};
    while (rest.size) {
        hs_text word = hs_text_trim(hs_text_cut(&rest, ' '));
        if (hs_text_is(word, "at") && rest.size) /* a log may put its own fields before a frame */
            name = HS_TEXT("");
        else if (word.size && !hs_text_has(name, ':'))
            name = word;
    }
    if (hs_text_starts(name, HS_TEXT("[")) && hs_text_has(name, ']'))
        hs_text_cut(&name, ']');
    return name;
}

static hs_text without_flags(hs_text typed)
{
    hs_text rest = typed;
    hs_flags_take(&rest);
    return hs_text_starts(rest, HS_TEXT("L")) && (hs_text_has(rest, '/') || hs_text_has(rest, ';'))
               ? rest
               : typed;
}

/* For Android, whose names may be typed as rules. Returns the part to take words from. */
static hs_text parse_as_rule(hs_query *query, hs_arena *arena)
{
    hs_rule rule;
    hs_text bare = without_flags(find_name(query->name)), rest = without_flags(query->name);
    bool is_method = contains(rest, HS_TEXT("->")) && hs_text_starts(rest, HS_TEXT("L"));
    /* The parser wants flags on a method, and a person may leave them out. */
    hs_rule_parse(&rule, is_method ? hs_text_of(hs_format(arena, "H%.*s", HS_SHOW(rest))) : rest);
    if (rule.kind != HS_RULE_NONE && hs_rule_is_pattern(&rule))
        query->pattern = rule;
    query->name = rule.kind == HS_RULE_METHOD ? rule.name : rest;
    if (hs_text_has(bare, '/') || hs_text_has(bare, ';'))
        hs_text_skip(&bare, HS_TEXT("L"));
    /* A whole signature asks for one overload, so its words must not match the others. */
    return rule.kind == HS_RULE_METHOD ? (hs_text){0} : bare;
}

hs_query hs_query_parse(hs_arena *arena, const hs_runtime *runtime, const char *typed)
{
    hs_text line = hs_text_of(typed);
    hs_text name = hs_text_trim(hs_text_slice(line, 0, strcspn(typed, "\r\n")));
    hs_query query = {runtime, name, .parts = {arena}, .scratch = {arena}};
    hs_text bare = runtime == &hs_android_runtime ? parse_as_rule(&query, arena) : find_name(name);
    hs_buffer words = {arena};
    write_words(&words, bare);
    query.words = hs_buffer_view(&words);
    query.lower = lower(&(hs_buffer){arena}, query.name);
    query.lower_words = lower(&(hs_buffer){arena}, query.words);
    return query;
}

static bool fits_pattern(const hs_rule *rule, const hs_entry *entry)
{
    hs_method_name method = {.owner = entry->name};
    bool is_method = entry->kind == HS_METHOD && hs_method_name_split(&method, entry->name);
    if (rule->kind == HS_RULE_NONE || !hs_wildcard_match(rule->parts.owner, method.owner))
        return false;
    if (rule->kind == HS_RULE_METHOD)
        return is_method && hs_wildcard_match_member(&rule->parts, &method);
    return rule->kind == HS_RULE_WHOLE_CLASS || !is_method;
}

static hs_fit fit_words(hs_text words, hs_text wanted)
{
    if (!wanted.size || !hs_text_ends(words, wanted))
        return HS_FIT_NONE;
    if (words.size == wanted.size)
        return HS_FIT_DOTTED;
    return words.data[words.size - wanted.size - 1] == '.' ? HS_FIT_ENDING : HS_FIT_NONE;
}

hs_fit hs_query_try(hs_query *query, const hs_entry *entry)
{
    if (hs_text_equal(entry->name, query->name))
        return HS_FIT_EXACT;
    if (fits_pattern(&query->pattern, entry) ||
        (hs_text_has(query->name, '(') && contains(entry->name, query->name)))
        return HS_FIT_SIGNATURE;

    hs_name_parts name = query->runtime->split_name(entry, &query->parts);
    hs_buffer *words = &query->scratch;
    words->size = 0;
    write_words(words, name.parts[HS_PART_TYPE]);
    hs_fit by_class = fit_words(hs_buffer_view(words), query->words);
    write_words(words, name.parts[HS_PART_METHOD]);
    hs_fit by_method = fit_words(hs_buffer_view(words), query->words);
    if (by_class || by_method)
        return HS_MAX(by_class, by_method);

    query->parts.size = 0;
    bool is_part = contains(lower(&query->parts, hs_buffer_view(words)), query->lower_words) ||
                   contains(lower(&query->parts, entry->name), query->lower);
    return is_part ? HS_FIT_PART : HS_FIT_NONE;
}

/* The rules that a profile must hold. */
#include "commands/check/subject.h"
#include "formats/art/wildcard.h"
#include "runtimes/android/android.h"

static bool covers(const hs_rule *pattern, hs_kind kind, const hs_method_name *name)
{
    if (pattern->kind != HS_RULE_WHOLE_CLASS && hs_sheet_kind_of(pattern) != kind)
        return false;
    return hs_wildcard_match(pattern->parts.owner, name->owner) &&
           (pattern->kind != HS_RULE_METHOD || hs_wildcard_match_member(&pattern->parts, name));
}

/* What the profile has for a rule. */
typedef struct holding {
    bool is_listed, is_in_app;
    uint8_t flags; /* of the best of the matches that are in the app */
} holding;

static holding find_holding(const hs_subject *subject, const hs_rule *required)
{
    holding held = {0};
    for (size_t i = 0; i < subject->profile.entries.count; i++) {
        const hs_entry *entry = &subject->profile.entries.items[i];
        hs_method_name name = {entry->name};
        if ((entry->kind == HS_METHOD && !hs_method_name_split(&name, entry->name)) ||
            !covers(required, entry->kind, &name))
            continue;
        held.is_listed = true;
        if (entry->presence == HS_ABSENT || entry->presence == HS_UNLISTED)
            continue;
        held.is_in_app = true;
        if (required->flags & ~held.flags)
            held.flags = entry->flags;
    }
    for (size_t i = 0; i < subject->patterns.count; i++) {
        const hs_rule *pattern = &subject->patterns.items[i].rule;
        hs_kind kind = hs_sheet_kind_of(required);
        if (covers(pattern, kind, &required->parts) ||
            covers(required, hs_sheet_kind_of(pattern), &pattern->parts))
            held = (holding){true, true, held.flags | pattern->flags};
    }
    return held;
}

bool hs_check_required(const hs_subject *subject, hs_error *error)
{
    hs_arena *arena = subject->findings->arena;
    const hs_strings *all = &subject->build->settings->required_rules;
    if (all->count && subject->build->runtime != &hs_android_runtime)
        return hs_fail(error, HS_USAGE, "require-rule takes Android's rules, and %s is for %s",
                       subject->path, subject->build->runtime->title);
    for (size_t i = 0; i < all->count; i++) {
        const char *text = all->items[i], *lack = NULL;
        hs_rule rule;
        /* Here a method needs no flags: then any will do. */
        bool lacks_flags = text[0] == 'L' && strstr(text, "->");
        hs_rule_problem problem =
            hs_rule_parse(&rule, hs_text_of(lacks_flags ? hs_format(arena, "H%s", text) : text));
        if (rule.kind == HS_RULE_NONE)
            return hs_fail(error, HS_USAGE, "require-rule `%s`: %s", text,
                           problem.cause ? problem.cause : "this is no rule");
        rule.flags = lacks_flags ? 0 : rule.flags;
        holding held = find_holding(subject, &rule);
        if (!held.is_listed)
            lack = "is missing";
        else if (!held.is_in_app)
            lack = "is listed, but matches nothing in the app";
        else if (rule.flags & ~held.flags)
            lack = hs_format(arena, "is listed without the flags %s",
                             hs_flags_spell(rule.flags & ~held.flags));
        if (lack)
            hs_findings_add(subject->findings, subject->path, 1, HS_ERROR, "required",
                            hs_format(arena, "the required rule %s %s", text, lack))
                ->rule = hs_text_of(text);
    }
    return true;
}

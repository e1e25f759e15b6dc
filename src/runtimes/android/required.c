#include "runtimes/android/required.h"

#include "formats/art/rule_file.h"
#include "formats/art/wildcard.h"

static bool covers(const hs_rule *pattern, hs_kind kind, const hs_method_name *name)
{
    if (pattern->kind != HS_RULE_WHOLE_CLASS && hs_rule_entry_kind(pattern) != kind)
        return false;
    return hs_wildcard_match(pattern->parts.owner, name->owner) &&
           (pattern->kind != HS_RULE_METHOD || hs_wildcard_match_member(&pattern->parts, name));
}

/* What the profile has for a rule. */
typedef struct rule_status {
    bool is_listed, is_in_app;
    uint8_t flags; /* of the best of the matches that are in the app */
} rule_status;

static rule_status find_status(const hs_profile *profile, const hs_texts *wildcards,
                               const hs_rule *required)
{
    rule_status status = {0};
    for (size_t i = 0; i < profile->entries.count; i++) {
        const hs_entry *entry = &profile->entries.items[i];
        hs_method_name name = {entry->name};
        if ((entry->kind == HS_METHOD && !hs_method_name_split(&name, entry->name)) ||
            !covers(required, entry->kind, &name))
            continue;
        status.is_listed = true;
        if (entry->presence == HS_ABSENT || entry->presence == HS_UNLISTED)
            continue;
        status.is_in_app = true;
        if (required->flags & ~status.flags)
            status.flags = entry->flags;
    }
    for (size_t i = 0; i < wildcards->count; i++) {
        hs_rule pattern;
        hs_rule_parse(&pattern, wildcards->items[i]);
        hs_kind kind = hs_rule_entry_kind(required);
        if (covers(&pattern, kind, &required->parts) ||
            covers(required, hs_rule_entry_kind(&pattern), &pattern.parts))
            status = (rule_status){true, true, status.flags | pattern.flags};
    }
    return status;
}

bool hs_android_find_lack(const char **lack, hs_build *build, const char *text,
                          const hs_profile *bound, const hs_texts *wildcards, hs_error *error)
{
    hs_arena *arena = build->arena;
    hs_rule rule;
    /* Here a method needs no flags: then any will do. */
    bool lacks_flags = text[0] == 'L' && strstr(text, "->");
    hs_rule_problem problem =
        hs_rule_parse(&rule, hs_text_of(lacks_flags ? hs_format(arena, "H%s", text) : text));
    if (rule.kind == HS_RULE_NONE)
        return hs_fail(error, HS_USAGE, "require-rule `%s`: %s", text,
                       problem.cause ? problem.cause : "this is no rule");
    rule.flags = lacks_flags ? 0 : rule.flags;
    rule_status status = find_status(bound, wildcards, &rule);
    *lack = NULL;
    if (!status.is_listed)
        *lack = HS_RULE_IS_MISSING;
    else if (!status.is_in_app)
        *lack = HS_RULE_IS_UNMATCHED;
    else if (rule.flags & ~status.flags)
        *lack = hs_format(arena, "is listed without the flags %s",
                          hs_flags_spell(rule.flags & ~status.flags));
    return true;
}

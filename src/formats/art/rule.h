/* One line of a text profile, in the syntax of profman and of profgen together. */
#ifndef HS_FORMATS_ART_RULE_H
#define HS_FORMATS_ART_RULE_H

#include "formats/art/dialect.h"
#include "formats/dex/descriptor.h"
#include "profile/profile.h"

typedef enum hs_rule_kind {
    HS_RULE_NONE, /* a blank line or a comment */
    HS_RULE_CLASS,
    HS_RULE_METHOD,
    HS_RULE_WHOLE_CLASS, /* `->*`: the class, and its methods that have code */
} hs_rule_kind;

/* All text points into the line. */
typedef struct hs_rule {
    hs_rule_kind kind;
    uint8_t flags;
    bool has_wildcard;
    hs_text annotation;
    hs_text name;         /* the entry's whole name */
    hs_method_name parts; /* only the owner, unless it is a method */
    hs_text caches;       /* what follows the `+` */
} hs_rule;

typedef struct hs_rule_problem {
    const char *cause; /* NULL if there is none */
    size_t column;     /* in bytes, from 1 */
    bool is_fatal;     /* if false, Android's tools accept the line and then ignore it */
} hs_rule_problem;

/* If there is a problem, `out` has what could still be read of the line, which may be HS_RULE_NONE.
 * profman's dialect has no wildcards, and accepts a method with no flags. profgen's has no
 * annotations, primitives or arrays. Neither checks a method's spelling; hs_rule_check does. */
hs_rule_problem hs_rule_parse_as(hs_rule *out, hs_text line, hs_dialect dialect);

static inline hs_rule_problem hs_rule_parse(hs_rule *out, hs_text line)
{
    return hs_rule_parse_as(out, line, HS_DIALECT_HOTSET);
}

/* Why no app can have the method that a rule names, or NULL. */
const char *hs_rule_check(const hs_rule *rule);

/* Whether the rule can be expanded only against a list of classes. */
static inline bool hs_rule_is_pattern(const hs_rule *rule)
{
    return rule->has_wildcard || rule->kind == HS_RULE_WHOLE_CLASS;
}

/* One group of a rule's caches, as it is written. */
typedef struct hs_rule_cache {
    hs_text declared; /* empty in the short form */
    hs_cache_state state;
    hs_text receivers; /* descriptors between commas */
} hs_rule_cache;

/* Takes the next group off *rest. False when there is none. */
bool hs_rule_take_cache(hs_rule_cache *out, hs_text *rest);
/* Takes the next receiver off a group. False when there is none. */
bool hs_rule_take_receiver(hs_text *out, hs_rule_cache *cache);

#define HS_RULE_MEGAMORPHIC "megamorphic_types"
#define HS_RULE_MISSING_TYPES "missing_types"

#endif

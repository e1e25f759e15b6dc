/* Matching a name as a person types it: a rule, a descriptor, a stack frame, or part of one. */
#ifndef HS_COMMANDS_EXPLAIN_QUERY_H
#define HS_COMMANDS_EXPLAIN_QUERY_H

#include "engine/runtime.h"
#include "formats/art/rule.h"

/* A later one is a closer match. */
typedef enum hs_fit {
    HS_FIT_NONE,
    HS_FIT_PART,      /* it occurs anywhere, in either case */
    HS_FIT_ENDING,    /* it is the last words of the method's or its class's dotted name */
    HS_FIT_DOTTED,    /* it is all of such a name */
    HS_FIT_SIGNATURE, /* it is a wildcard rule that matches, or a part with a parenthesis */
    HS_FIT_EXACT,
} hs_fit;

typedef struct hs_query {
    const hs_runtime *runtime;
    hs_text name;    /* without a rule's flags and inline caches */
    hs_rule pattern; /* HS_RULE_NONE unless it is a rule with wildcards */
    hs_text lower;   /* the name in lower case */
    hs_text words;   /* `a.B.f`, without types and parameters; empty if that would mislead */
    hs_text lower_words;
    hs_buffer parts, scratch;
} hs_query;

hs_query hs_query_parse(hs_arena *arena, const hs_runtime *runtime, const char *typed);
/* Only the entry's name and kind are looked at. */
hs_fit hs_query_try(hs_query *query, const hs_entry *entry);

#endif

/* Finding entries by any name that they have had. */
#ifndef HS_COMMANDS_EXPLAIN_ALIASES_H
#define HS_COMMANDS_EXPLAIN_ALIASES_H

#include "commands/explain/events.h"

typedef struct hs_alias {
    hs_text name;
    size_t position; /* of its entry, in the caller's list */
} hs_alias;

typedef HS_LIST(hs_alias) hs_aliases;

/* Adds an entry's name and its former ones. Sort the list with HS_SORT_TEXTS after the last. */
void hs_aliases_add(hs_aliases *aliases, hs_arena *arena, hs_alias last, const hs_events *events);
/* The part of the sorted list that has that name. */
hs_aliases hs_aliases_find(const hs_aliases *aliases, hs_text name);

#endif

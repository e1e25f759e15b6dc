/* What the classes and methods of an old build are called in a new one. */
#ifndef HS_FORMATS_DEX_MATCH_SUCCESSOR_H
#define HS_FORMATS_DEX_MATCH_SUCCESSOR_H

#include "formats/dex/symbols.h"

typedef struct hs_successors hs_successors;

/* Matches two outlines of the present version. `symbols` are those that `new` was made from, and
 * `mapping` is the text of theirs. Fails only if `old` is damaged. */
bool hs_successors_find(hs_successors **out, hs_arena *arena, hs_bytes old, hs_bytes new,
                        const hs_symbols *symbols, hs_bytes mapping, hs_error *error);

/* The names that it has given out last as long as the arena. */
void hs_successors_free(hs_successors *successors);

/* Each gives the source name now. That is `name` itself where nothing better is known, and empty
 * where the code is gone and the name may come to stand for other code. */
hs_text hs_successor_of_class(hs_successors *successors, hs_text name);
hs_text hs_successor_of_method(hs_successors *successors, hs_text name);

#endif

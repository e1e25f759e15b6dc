/* What the classes and methods of an old build are called in a new one. */
#ifndef HS_FORMATS_DEX_MATCH_SUCCESSOR_H
#define HS_FORMATS_DEX_MATCH_SUCCESSOR_H

#include "formats/dex/match/outline.h"

typedef struct hs_successors hs_successors;

/* Matches two outlines of the current version. `new` was made from `symbols`, and `mapping` is the
 * text of their mapping. Fails only if `old` is damaged. */
bool hs_successors_find(hs_successors **out, hs_arena *arena, hs_bytes old, hs_bytes new,
                        const hs_symbols *symbols, hs_bytes mapping, hs_error *error);

/* The names that were returned stay valid as long as the arena does. */
void hs_successors_free(hs_successors *successors);

/* Both return the source name in the new build, or `name` itself if no other is known. They return
 * an empty text if the code is gone and its name may be reused for other code. */
hs_text hs_successor_of_class(hs_successors *successors, hs_text name);
hs_text hs_successor_of_method(hs_successors *successors, hs_text name);

/* Appends the source names of the parts of an old class or method. See parts.h. */
void hs_successors_list_parts(hs_texts *out, hs_successors *successors, hs_text name);

/* hs_outline_hash_code for the name of a class or method, in the old build or in the new one. */
uint64_t hs_successors_hash_code(const hs_successors *successors, bool is_old, hs_text name);

#endif

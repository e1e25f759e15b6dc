/* An outline holds only hashes of method names, so the names of the new build come from the app. */
#ifndef HS_FORMATS_DEX_MATCH_NEW_NAMES_H
#define HS_FORMATS_DEX_MATCH_NEW_NAMES_H

#include "formats/dex/match/graph.h"

typedef struct hs_new_names {
    hs_arena *scratch;
    hs_symbols *symbols; /* its arena holds the names */
    const hs_code_graph *graph;
    hs_text *by_node; /* a class's methods are filled in together */
} hs_new_names;

hs_new_names hs_new_names_of(hs_arena *scratch, hs_symbols *symbols, const hs_code_graph *graph);

/* The source name of a class or method. Empty if the app is too damaged to tell. */
hs_text hs_new_name(hs_new_names *names, const hs_node *node);

#endif

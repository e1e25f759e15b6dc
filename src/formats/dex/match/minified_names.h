/* The names that a minifier gives. Like numbers, they are given anew in each build. */
#ifndef HS_FORMATS_DEX_MATCH_MINIFIED_NAMES_H
#define HS_FORMATS_DEX_MATCH_MINIFIED_NAMES_H

#include "formats/dex/match/graph.h"

/* Sets `is_minified` in the graph's nodes, if its build looks minified and has no mapping. */
void hs_minified_names_mark(hs_code_graph *graph);

#endif

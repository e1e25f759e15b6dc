/* The names that a minifier gives. Like numbers, they are given anew in each build. */
#ifndef HS_FORMATS_DEX_MATCH_MINIFIED_NAMES_H
#define HS_FORMATS_DEX_MATCH_MINIFIED_NAMES_H

#include "formats/dex/match/graph.h"

/* Sets `is_minified` in the nodes of both graphs, if the code looks minified and has no mapping.
 * `app` is the new build. */
void hs_minified_names_mark(hs_code_graph *graphs, const hs_app *app);

#endif

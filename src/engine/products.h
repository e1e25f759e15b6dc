/* The files that `update` and `export` write. */
#ifndef HS_ENGINE_PRODUCTS_H
#define HS_ENGINE_PRODUCTS_H

#include "base/outputs.h"
#include "engine/decision.h"

#define HS_LIST_FILE "methods.txt"
#define HS_DECISION_FILE "decision.json"

typedef struct hs_product {
    const char *path;
    hs_bytes content;
} hs_product;

typedef struct hs_products {
    HS_LIST(hs_product) files;
    hs_strings outdated; /* what an earlier run may have left, and would now mislead */
} hs_products;

/* Makes methods.txt, the runtime's reference file, decision.json and each --emit, in memory.
 * `published` is the list; `bound` is what binary formats get. `decision` may be NULL. */
bool hs_products_make(hs_products *out, hs_build *build, const hs_profile *published,
                      const hs_profile *bound, const hs_decision *decision, hs_error *error);
/* Leaves out the file that would replace `path`. */
void hs_products_spare(hs_products *products, hs_arena *arena, const char *path);
bool hs_products_stage(hs_outputs *outputs, const hs_products *products, hs_error *error);

/* Every path that a run with these settings may write, resolved. */
hs_strings hs_products_list_paths(hs_arena *arena, const hs_settings *settings);
/* Fails with HS_USAGE if two outputs are one file, or an output would replace an input. */
bool hs_products_check_paths(hs_arena *arena, const hs_settings *targets, size_t count,
                             hs_error *error);
/* Whether an --emit or the depfile goes there, so that nothing else may. */
bool hs_products_take_standard_output(const hs_settings *settings);

#endif

/* The files that `update` and `export` write. */
#ifndef HS_ENGINE_PRODUCTS_H
#define HS_ENGINE_PRODUCTS_H

#include "base/outputs.h"
#include "engine/decision.h"
#include "engine/reference.h"

#define HS_LIST_FILE "methods.txt"
#define HS_STARTUP_FILE "startup.txt"
#define HS_STARTUP_FORMAT "startup"
#define HS_DECISION_FILE "decision.json"

typedef struct hs_product {
    const char *path;
    hs_bytes content;
    const hs_writer *writer; /* NULL unless it holds a reference */
    bool is_startup;         /* it holds the startup list */
    hs_arena *arena;         /* has what the writer allocated; NULL if there is none */
} hs_product;

typedef struct hs_products {
    HS_LIST(hs_product) files;
    hs_strings outdated; /* what an earlier run may have left, and would now mislead */
    bool has_startup_file;
    const char *outdated_startup; /* an earlier run's startup.txt, if this one has none; or NULL */
} hs_products;

/* Makes methods.txt, the runtime's reference file, startup.txt, each --emit and decision.json, in
 * memory. Lists get the published entries, and binary formats the bound ones. `startup` may be
 * empty, and `decision` NULL. */
bool hs_products_make(hs_products *out, hs_build *build, const hs_reference *reference,
                      const hs_profile *startup, const hs_decision *decision, hs_error *error);
bool hs_products_stage(hs_outputs *outputs, const hs_products *products, hs_error *error);
/* Gives back the memory of large files: see HS_LARGE_OUTPUT_BYTES. No writer may run after it. */
void hs_products_release(hs_products *products);

/* The format of the --emit that names the path, or NULL. */
const char *hs_products_format_emitted_at(hs_arena *arena, const hs_settings *settings,
                                          const char *path);
/* The path of the first --emit of a format, or NULL. */
const char *hs_products_find_emit(const hs_settings *settings, const char *format);
/* Every path that a run with these settings may write. startup.txt is among them only if
 * an earlier run wrote it: otherwise a file of that name is the user's. */
hs_strings hs_products_list_paths(hs_arena *arena, const hs_settings *settings);
/* Fails with HS_USAGE if two outputs are one file. */
bool hs_products_check_paths(hs_arena *arena, const hs_settings *targets, size_t count,
                             hs_error *error);
/* Whether an --emit or the depfile goes there, so that nothing else may. */
bool hs_products_take_standard_output(const hs_settings *settings);

#endif

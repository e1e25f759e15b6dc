/* The inputs of a job, kept so that no output replaces one. */
#ifndef HS_BASE_SPARED_H
#define HS_BASE_SPARED_H

#include "base/error.h"
#include "base/names.h"

typedef struct hs_spared {
    hs_names resolved;  /* its arena is the only field to set at first */
    hs_strings given;   /* each as it was first spelled */
    hs_strings waiting; /* not resolved until an output is found to exist */
} hs_spared;

/* `path` may be NULL. */
void hs_spared_add(hs_spared *spared, const char *path);
void hs_spared_add_all(hs_spared *spared, const hs_strings *paths);
/* Fails with HS_USAGE if writing `output` would replace one of them, under any of its names.
 * Writing to a pipe, a device or standard output replaces nothing. `output` may be NULL. */
bool hs_spared_check(hs_spared *spared, const char *output, hs_error *error);
/* The same for a job with one input, which may be NULL. */
bool hs_spared_check_one(hs_arena *arena, const char *input, const char *output, hs_error *error);

#endif

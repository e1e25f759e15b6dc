/* The include and exclude patterns of the settings. */
#ifndef HS_ENGINE_FILTER_H
#define HS_ENGINE_FILTER_H

#include "engine/runtime.h"

typedef struct hs_filter hs_filter;

/* *out is NULL if there are no patterns. A bad one is HS_USAGE. */
bool hs_filter_compile(hs_filter **out, hs_arena *arena, const hs_settings *settings,
                       hs_error *error);
/* Fails in the same way for one pattern. */
bool hs_filter_check(hs_arena *arena, const char *pattern, hs_error *error);

/* Both take a NULL filter. A part that a name lacks, as a class lacks a method, is not tested. */

/* Removes the entries that the patterns leave out. */
bool hs_filter_drop(hs_filter *filter, hs_profile *profile, const hs_runtime *runtime,
                    hs_error *error);
/* For a reference, where they count as lost: marks them HS_ABSENT, and sets *count. */
bool hs_filter_mark(size_t *count, hs_filter *filter, hs_profile *profile,
                    const hs_runtime *runtime, hs_error *error);

#endif

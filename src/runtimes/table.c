/* The runtimes. Messages list them in this order. */
#include "engine/runtime.h"

#define EACH_RUNTIME(ROW)                                                                          \
    ROW(hs_android_runtime)                                                                        \
    ROW(hs_mono_runtime)                                                                           \
    ROW(hs_coreclr_runtime)                                                                        \
    ROW(hs_dartino_runtime)

#define DECLARE(runtime) extern const hs_runtime runtime;
#define ADDRESS(runtime) &(runtime),

EACH_RUNTIME(DECLARE)

const hs_runtime *const hs_runtimes[] = {EACH_RUNTIME(ADDRESS) NULL};

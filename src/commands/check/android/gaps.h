/* What a trace shows of an app, and a profile lacks. */
#ifndef HS_COMMANDS_CHECK_ANDROID_GAPS_H
#define HS_COMMANDS_CHECK_ANDROID_GAPS_H

#include "engine/runtime.h"

typedef struct hs_package_gaps {
    hs_text name; /* with dots */
    hs_texts names[HS_KIND_COUNT];
} hs_package_gaps;

typedef struct hs_gaps {
    size_t shown[HS_KIND_COUNT], missed[HS_KIND_COUNT];
    size_t foreign;                    /* not among those, since the app does not define them */
    HS_LIST(hs_package_gaps) packages; /* those with the most methods first */
    hs_texts recompiled;               /* what the JIT compiled, though the profile has it as hot */
} hs_gaps;

/* `trace` is bound to the build. If it `shows_jit`, its methods are those that the JIT compiled,
 * and are missed unless they are hot. Otherwise they are all that ran, and any flag will do. */
hs_gaps hs_gaps_find(hs_build *build, const hs_profile *trace, const hs_profile *profile,
                     bool shows_jit);
/* Sets the keys of `figures` that schemas/check.schema.json has for them. */
void hs_gaps_describe(json_t *figures, const hs_gaps *gaps);

#endif

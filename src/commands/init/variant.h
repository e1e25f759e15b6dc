/* A variant's name, such as `demoRelease`, and where the Android Gradle plugin puts its build. */
#ifndef HS_COMMANDS_INIT_VARIANT_H
#define HS_COMMANDS_INIT_VARIANT_H

#include "commands/init/modules.h"

typedef struct hs_variant_build {
    const char *app;     /* an APK, bundle or AAR */
    const char *mapping; /* NULL for a library */
    bool is_built;       /* if not, the paths are those that a build would write */
} hs_variant_build;

/* `demo` and `release` make `demoRelease`. Either may be empty. */
const char *hs_variant_join(hs_arena *arena, hs_text first, hs_text second);
/* Whether its name ends in the build type `release`. */
bool hs_variant_is_release(const char *variant);
/* Whether a source set is part of it: `main`, a flavor, the build type, or the variant's own. */
bool hs_variant_takes(hs_arena *arena, const char *variant, const char *source_set);
/* Whether a source set is only for tests, debugging or benchmarks. */
bool hs_source_set_never_ships(hs_arena *arena, const char *source_set);

/* The release variants that the module has an output of. One may be listed twice. */
hs_strings hs_variants_find_built(hs_arena *arena, const hs_module *module);
hs_variant_build hs_variant_find_build(hs_arena *arena, const hs_module *module,
                                       const char *variant);

#endif

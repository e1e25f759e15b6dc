/* What aprofutil's flags ask for. */
#ifndef HS_COMPAT_APROFUTIL_FLAGS_H
#define HS_COMPAT_APROFUTIL_FLAGS_H

#include "engine/runtime.h"

typedef struct hs_aprofutil {
    hs_strings files;
    uint16_t port; /* used only if there are no files */
    bool uses_adb;

    /* Patterns for a module, a type and a method as they are listed; NULL where not given. */
    const char *filters[HS_PART_COUNT], *skips[HS_PART_COUNT];
    size_t skip_count, take_count; /* 0 and SIZE_MAX where not given */

    bool lists[HS_PART_COUNT];
    bool summarises, is_verbose;
    const char *output; /* may be NULL */
} hs_aprofutil;

#endif

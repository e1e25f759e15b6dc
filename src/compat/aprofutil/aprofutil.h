/* The job of Mono's aprofutil: list, filter and copy an AOT profile, in the order recorded. */
#ifndef HS_COMPAT_APROFUTIL_APROFUTIL_H
#define HS_COMPAT_APROFUTIL_APROFUTIL_H

#include "engine/runtime.h"
#include "formats/mono/aprof.h"

/* The original's exit codes. */
typedef enum hs_aprofutil_status {
    HS_APROFUTIL_DONE = 0,
    HS_APROFUTIL_FAILED = 1,
    HS_APROFUTIL_USAGE = 2,
    HS_APROFUTIL_NO_FILE = 3,
    HS_APROFUTIL_NO_CAPTURE = 5,
} hs_aprofutil_status;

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

/* Prints to standard output. `error` is set unless it is HS_APROFUTIL_DONE. */
hs_aprofutil_status hs_aprofutil_run(const hs_aprofutil *job, hs_arena *arena, hs_error *error);

#endif

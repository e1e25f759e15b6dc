/* The job of Mono's aprofutil: list, filter and copy an AOT profile, in the order recorded. */
#ifndef HS_COMPAT_APROFUTIL_APROFUTIL_H
#define HS_COMPAT_APROFUTIL_APROFUTIL_H

#include "compat/aprofutil/flags.h"

/* The original's exit codes. */
typedef enum hs_aprofutil_status {
    HS_APROFUTIL_DONE = 0,
    HS_APROFUTIL_FAILED = 1,
    HS_APROFUTIL_USAGE = 2,
    HS_APROFUTIL_NO_FILE = 3,
    HS_APROFUTIL_NO_CAPTURE = 5,
} hs_aprofutil_status;

/* Prints to standard output. `error` is set unless it is HS_APROFUTIL_DONE. */
hs_aprofutil_status hs_aprofutil_run(const hs_aprofutil *job, hs_arena *arena, hs_error *error);

#endif

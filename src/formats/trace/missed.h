/* What a Perfetto trace shows that an app's profile missed: the methods that the JIT compiled in
 * the app's processes, and the classes that were loaded there. */
#ifndef HS_FORMATS_TRACE_MISSED_H
#define HS_FORMATS_TRACE_MISSED_H

#include "formats/trace/perfetto.h"

/* The slices of one app: those of the process `name`, and of each `name:other`. */
typedef struct hs_app_slices {
    hs_text name;
    HS_LIST(struct hs_placed_slice) slices;
} hs_app_slices;

typedef HS_LIST(hs_app_slices) hs_apps_slices;

/* Every app that has a slice, those with the most first. */
hs_apps_slices hs_missed_list_apps(const hs_perfetto *trace);
/* The same for one name. False if no such process was running. */
bool hs_missed_find_app(hs_app_slices *out, const hs_perfetto *trace, hs_text name);

typedef struct hs_missed {
    hs_traced_list code;
    size_t methods, classes; /* how many of each that has */
    size_t unreadable;
} hs_missed;

/* Leaves out the methods whose file is not the app's. Startup lasts for `window` nanoseconds from
 * where the trace shows the app to start. `package` is the app's, and may be empty. */
hs_missed hs_missed_in(hs_arena *arena, const hs_app_slices *app, hs_text package, uint64_t window);

#endif

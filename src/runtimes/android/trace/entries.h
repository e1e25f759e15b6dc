/* From the names in a trace to a profile of the app. */
#ifndef HS_RUNTIMES_ANDROID_TRACE_ENTRIES_H
#define HS_RUNTIMES_ANDROID_TRACE_ENTRIES_H

#include "formats/trace/traced.h"
#include "runtimes/android/build.h"

/* --startup-window, in nanoseconds. */
static inline uint64_t hs_trace_startup_window(const hs_reading *reading)
{
    return (uint64_t)reading->build->settings->startup_window * 1000000;
}

/* Says that the trace lacks a part of the run. `text` follows the file's name, and must last. */
void hs_trace_tell_gap(const hs_reading *reading, const char *text);

/* Whether the app defines any of it that the framework does not. */
bool hs_trace_is_of_app(hs_arena *arena, const hs_app *app, const hs_traced_list *code);

/* Fills the reading's profile, with each method hot. With an app, it takes only that one's code,
 * and gives it source names. It fails if they are of another app, or short names of another build.
 */
bool hs_trace_take_entries(hs_reading *reading, const hs_traced_list *code, hs_error *error);

#endif

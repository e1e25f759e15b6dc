/* What either kind of trace shows of a program's code. */
#ifndef HS_FORMATS_TRACE_TRACED_H
#define HS_FORMATS_TRACE_TRACED_H

#include "base/file.h"
#include "base/limits.h"
#include "profile/profile.h"

#define HS_TRACE_TOO_MANY "it has more names or processes than the limit"

/* A method or class, named as in the dex files, and so after R8. */
typedef struct hs_traced {
    hs_text name; /* `La/B;->f(I)V` or `La/B;`: valid, and in UTF-8 */
    bool is_class;
    bool is_own;    /* the trace says that it is from the app's own files */
    uint8_t phases; /* HS_STARTUP and HS_POST_STARTUP, as far as the trace tells */
    uint64_t calls; /* 0 where the trace does not count them */
} hs_traced;

/* A name may be listed more than once. */
typedef HS_LIST(hs_traced) hs_traced_list;

/* When something happened first and last, in nanoseconds. */
typedef struct hs_span {
    uint64_t first, last;
} hs_span;

#define HS_NO_SPAN ((hs_span){UINT64_MAX, 0})

static inline void hs_span_widen(hs_span *span, uint64_t time)
{
    span->first = HS_MIN(span->first, time);
    span->last = HS_MAX(span->last, time);
}

static inline uint64_t hs_span_milliseconds(hs_span span)
{
    return (span.last - HS_MIN(span.first, span.last)) / 1000000;
}

/* The phases that a span reaches into, where startup lasts for `window` from `start`. */
static inline uint8_t hs_span_phases(hs_span span, uint64_t start, uint64_t window)
{
    return (span.first - HS_MIN(span.first, start) < window ? HS_STARTUP : 0) |
           (span.last - HS_MIN(span.last, start) >= window ? HS_POST_STARTUP : 0);
}

/* Gives back the memory of what a reader has passed, a few megabytes at a time. */
static inline void hs_trace_evict(size_t *evicted, const hs_file *file, size_t offset)
{
    if (offset < *evicted + 4 * HS_MIB)
        return;
    hs_file_evict(file, *evicted, offset);
    *evicted = offset;
}

#endif

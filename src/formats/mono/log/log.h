/* A log of Mono's log profiler (.mlpd): its header, and its buffers one at a time. */
#ifndef HS_FORMATS_MONO_LOG_LOG_H
#define HS_FORMATS_MONO_LOG_LOG_H

#include "base/buffer.h"
#include "base/cursor.h"
#include "base/file.h"
#include "base/gzip.h"
#include "base/limits.h"

enum { HS_LOG_OLDEST_VERSION = 4, HS_LOG_NEWEST_VERSION = 17 };

/* Mono's buffers hold 64 KiB, or one larger event. The header's texts have the same limit. */
#define HS_LOG_MOST_BUFFER_BYTES (16 * HS_MIB)

typedef struct hs_log_header {
    uint8_t major, minor, version, pointer_size;
    uint64_t started; /* in milliseconds since 1970 */
    uint64_t origin;  /* the same moment on the events' clock; 0 before major version 3 */
    uint32_t pid;
    hs_text arguments, architecture, system; /* empty before major version 1 */
} hs_log_header;

/* One thread's events, and the bases that their fields are differences from. */
typedef struct hs_log_buffer {
    hs_cursor in;
    uint64_t thread, pointer_base, object_base;
    uint64_t time, method; /* events move these */
    uint64_t pointer_mask;
} hs_log_buffer;

typedef struct hs_log {
    const hs_file *file;
    hs_log_header header;
    hs_gzip *gzip; /* NULL for a plain file */
    uint64_t buffer_count;
    bool is_at_end;
    bool ends_early;       /* within a buffer, or before the gzip data's own end */
    uint64_t unread_bytes; /* of the last buffer, if it is not whole */

    uint64_t offset; /* in the inflated data */
    size_t evicted;
    hs_buffer inflated;
} hs_log;

/* Looks inside gzip too. */
bool hs_log_recognise(hs_bytes bytes);
/* Reads the header. Here and below, a message names the file. */
bool hs_log_open(hs_log *out, hs_arena *arena, const hs_file *file, hs_error *error);
/* Reads the next whole buffer, which lasts until the next call, or sets `is_at_end`. */
bool hs_log_read_buffer(hs_log_buffer *out, hs_log *log, hs_error *error);

#endif

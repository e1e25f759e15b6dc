/* What hotset refuses in a recording. docs/simpleperf.md states these limits for users. */
#ifndef HS_FORMATS_PERF_LIMITS_H
#define HS_FORMATS_PERF_LIMITS_H

#include "base/limits.h"

#define HS_PERF_MAX_EVENTS 65536
#define HS_PERF_MAX_EVENT_IDS 4000000           /* there is one for each event, thread and core */
#define HS_PERF_MAX_RECORD_BYTES (64 * HS_MIB)  /* the kernel's symbols take about 10 */
#define HS_PERF_MAX_SYMBOL_BYTES (512 * HS_MIB) /* the `file` or `file2` feature */
#define HS_PERF_MAX_EXPANSION 2000              /* compressed records, against the file's size */
#define HS_PERF_MAX_THREADS 4194304             /* Linux's own limit of thread ids */
#define HS_PERF_MAX_MAPS 16000000               /* made in all, over the whole recording */
#define HS_PERF_MAX_DEMANGLED_BYTES 65536       /* a longer name stays mangled */
#define HS_PERF_MAX_RUST_DEPTH 1024             /* so does a Rust name that is nested deeper, */
#define HS_PERF_MAX_RUST_STEPS 262144           /* or reads more bytes through back references, */
#define HS_PERF_MAX_PUNYCODE_CHARACTERS 256     /* or has a longer identifier that is not ASCII */
#define HS_PERF_MAX_MERGED_BYTES (4095 * HS_MIB)

#endif

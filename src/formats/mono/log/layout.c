#include "formats/mono/log/layout.h"

/* clang-format off */
/* F(CODE, KEY), or F(CODE, KEY, .since = 13) for a field that only some versions have. */
#define F(code, ...) {HS_CODE_##code, HS_KEY_##__VA_ARGS__}
#define FIELDS(...) ((const hs_log_field[]){__VA_ARGS__, {HS_CODE_END}})

#define TIME F(TIME, NONE)
#define TIME_13 F(TIME, NONE, .since = 13)
#define FLAGS F(ULEB, NONE, .until = 12)
#define ROWS(key, since, ...) {HS_CODE_ROWS, HS_KEY_##key, since, 0, FIELDS(__VA_ARGS__)}
#define LIST(key, ...) F(COUNT, NONE), ROWS(key, 0, __VA_ARGS__)
#define CLASS_OR_VTABLE F(POINTER, CLASS, .until = 14), F(POINTER, VTABLE, .since = 15)
/* The decoder has read a metadata event's time and kind, to find its layout. */
#define METADATA(...) .fields = FIELDS(F(TAG, ACTION), F(POINTER, ID), __VA_ARGS__)

const hs_log_field hs_log_backtrace_fields[] = {
    FLAGS, LIST(FRAMES, F(POINTER, METHOD, .until = 12), F(METHOD, METHOD, .since = 13)),
    {HS_CODE_END}};

const hs_log_layout hs_log_layouts[HS_LOG_EVENT_KIND_COUNT] = {
    [HS_LOG_ENTER] = {"enter", HS_LOG_ENTER_TAG, 0, FIELDS(TIME, F(METHOD, METHOD))},
    [HS_LOG_LEAVE] = {"leave", HS_LOG_LEAVE_TAG, 0, FIELDS(TIME, F(METHOD, METHOD))},
    [HS_LOG_UNWIND] = {"unwind", HS_LOG_UNWIND_TAG, 0, FIELDS(TIME, F(METHOD, METHOD))},
    [HS_LOG_JIT] = {"jit", 0x43, 0, FIELDS(
        TIME, F(METHOD, METHOD), F(POINTER, ADDRESS), F(ULEB, SIZE), F(TEXT, NAME))},
    [HS_LOG_STUB] = {"stub", 0x18, 0, FIELDS(
        TIME, F(STUB_KIND, STUB_KIND), F(POINTER, ADDRESS), F(ULEB, SIZE), F(STUB_NAME, NAME))},
    [HS_LOG_ALLOCATION] = {"allocation", 0x00, 0x10, FIELDS(
        TIME, CLASS_OR_VTABLE, F(OBJECT, OBJECT), F(ULEB, SIZE))},

    [HS_LOG_GC_PHASE] = {"gc-phase", 0x11, 0, FIELDS(TIME, F(ENUM, PHASE), F(ENUM, GENERATION))},
    [HS_LOG_GC_RESIZE] = {"gc-resize", 0x21, 0, FIELDS(TIME, F(ULEB, SIZE))},
    [HS_LOG_GC_MOVES] = {"gc-moves", 0x31, 0, FIELDS(
        TIME, F(PAIR_COUNT, NONE), ROWS(MOVES, 0, F(OBJECT, FROM), F(OBJECT, TO)))},
    [HS_LOG_HANDLE_CREATE] = {"handle-create", 0x41, 0x61, FIELDS(
        TIME, F(ULEB, HANDLE_KIND), F(ULEB, HANDLE), F(OBJECT, OBJECT))},
    [HS_LOG_HANDLE_FREE] = {"handle-free", 0x51, 0x71, FIELDS(
        TIME, F(ULEB, HANDLE_KIND), F(ULEB, HANDLE))},
    [HS_LOG_FINALIZERS_START] = {"finalizers-start", 0x81, 0, FIELDS(TIME)},
    [HS_LOG_FINALIZERS_END] = {"finalizers-end", 0x91, 0, FIELDS(TIME)},
    [HS_LOG_FINALIZER_START] = {"finalizer-start", 0xa1, 0, FIELDS(TIME, F(OBJECT, OBJECT))},
    [HS_LOG_FINALIZER_END] = {"finalizer-end", 0xb1, 0, FIELDS(TIME, F(OBJECT, OBJECT))},

    [HS_LOG_THROW] = {"throw", 0x04, 0x84, FIELDS(TIME, F(OBJECT, OBJECT))},
    [HS_LOG_CLAUSE] = {"clause", 0x14, 0, FIELDS(
        TIME, F(ENUM, CLAUSE), F(ULEB, INDEX), F(METHOD, METHOD), F(OBJECT, OBJECT, .since = 14))},
    [HS_LOG_MONITOR] = {"monitor", 0x05, 0x85, FIELDS(
        TIME, F(TAG, STATE, .until = 13), F(BYTE, STATE, .since = 14), F(OBJECT, OBJECT))},

    [HS_LOG_HEAP_START] = {"heap-start", 0x06, 0, FIELDS(TIME)},
    [HS_LOG_HEAP_END] = {"heap-end", 0x16, 0, FIELDS(TIME)},
    [HS_LOG_HEAP_OBJECT] = {"heap-object", 0x26, 0, FIELDS(
        TIME_13, F(OBJECT, OBJECT), CLASS_OR_VTABLE, F(ULEB, SIZE),
        F(BYTE, GENERATION, .since = 16), LIST(REFERENCES, F(ULEB, OFFSET), F(OBJECT, OBJECT)))},
    [HS_LOG_HEAP_ROOTS] = {"heap-roots", 0x36, 0, FIELDS(
        TIME_13, F(COUNT, NONE), F(ULEB, COLLECTIONS, .until = 14), ROWS(ROOTS, 0,
            F(POINTER, ADDRESS, .since = 15), F(OBJECT, OBJECT),
            F(ULEB, ROOT_KIND, .until = 12), F(BYTE, ROOT_KIND, .since = 13, .until = 13),
            F(ULEB, ROOT_KIND, .since = 14, .until = 14), F(ULEB, EXTRA, .until = 14)))},
    [HS_LOG_ROOT_RANGE_ADD] = {"root-range-add", 0x46, 0, FIELDS(
        TIME, F(POINTER, ADDRESS), F(ULEB, SIZE), F(BYTE, SOURCE), F(POINTER, KEY), F(TEXT, NAME))},
    [HS_LOG_ROOT_RANGE_REMOVE] = {"root-range-remove", 0x56, 0, FIELDS(TIME, F(POINTER, ADDRESS))},

    [HS_LOG_SAMPLE] = {"sample", 0x07, 0, FIELDS(
        TIME_13, F(ENUM, SAMPLE_KIND, .until = 13), F(UPTIME, NONE, .until = 12),
        F(THREAD, NONE, .since = 11), LIST(ADDRESSES, F(POINTER, ADDRESS)),
        F(COUNT, NONE, .since = 6), ROWS(FRAMES, 6,
            F(METHOD, METHOD),
            F(SLEB, IL_OFFSET, .until = 12), F(SLEB, NATIVE_OFFSET, .until = 12)))},
    [HS_LOG_SYMBOL] = {"symbol", 0x17, 0, FIELDS(
        TIME_13, F(POINTER, ADDRESS), F(ULEB, SIZE), F(TEXT, NAME))},
    [HS_LOG_BINARY] = {"binary", 0x27, 0, FIELDS(
        TIME, F(ABSOLUTE, ADDRESS, .until = 13), F(POINTER, ADDRESS, .since = 14),
        F(ULEB, OFFSET), F(ULEB, SIZE), F(TEXT, PATH))},
    [HS_LOG_COUNTER_LIST] = {"counter-list", 0x37, 0, FIELDS(TIME_13, F(COUNTER_LIST, COUNTERS))},
    [HS_LOG_COUNTER_VALUES] = {"counter-values", 0x47, 0, FIELDS(
        TIME_13, F(UPTIME_MS, NONE, .until = 12), F(COUNTER_VALUES, COUNTERS))},

    [HS_LOG_COVERAGE_ASSEMBLY] = {"coverage-assembly", 0x09, 0, FIELDS(
        TIME_13, F(TEXT, NAME), F(TEXT, MVID), F(TEXT, PATH),
        F(ULEB, METHODS), F(ULEB, COVERED), F(ULEB, PARTLY_COVERED))},
    [HS_LOG_COVERAGE_METHOD] = {"coverage-method", 0x19, 0, FIELDS(
        TIME_13, F(TEXT, ASSEMBLY_NAME), F(TEXT, CLASS_NAME), F(TEXT, NAME), F(TEXT, SIGNATURE),
        F(TEXT, PATH), F(ULEB, TOKEN), F(ULEB, INDEX), F(ULEB, STATEMENTS))},
    [HS_LOG_COVERAGE_STATEMENT] = {"coverage-statement", 0x29, 0, FIELDS(
        TIME_13, F(ULEB, INDEX), F(ULEB, OFFSET), F(ULEB, COUNT), F(ULEB, LINE), F(ULEB, COLUMN))},
    [HS_LOG_COVERAGE_CLASS] = {"coverage-class", 0x39, 0, FIELDS(
        TIME_13, F(TEXT, ASSEMBLY_NAME), F(TEXT, NAME),
        F(ULEB, METHODS), F(ULEB, COVERED), F(ULEB, PARTLY_COVERED))},

    [HS_LOG_SYNC_POINT] = {"sync-point", 0x0a, 0, FIELDS(TIME, F(BYTE, SYNC_KIND))},
    [HS_LOG_AOT_ID] = {"aot-id", 0x1a, 0, FIELDS(TIME, F(TEXT, NAME))},

    [HS_LOG_CLASS] = {"class", METADATA(F(POINTER, IMAGE), FLAGS, F(TEXT, NAME))},
    /* Mono's notes on the format have an MVID on unload too, but its writer does not. */
    [HS_LOG_IMAGE] = {"image", METADATA(FLAGS, F(TEXT, PATH), F(TEXT_IF_LOADED, MVID, .since = 16))},
    [HS_LOG_ASSEMBLY] = {"assembly", METADATA(F(POINTER, IMAGE, .since = 14), FLAGS, F(TEXT, NAME))},
    [HS_LOG_DOMAIN] = {"domain", METADATA(FLAGS, F(TEXT_IF_NAMED, NAME))},
    [HS_LOG_THREAD] = {"thread", METADATA(FLAGS, F(TEXT_IF_NAMED, NAME))},
    [HS_LOG_CONTEXT] = {"context", METADATA(FLAGS, F(POINTER, DOMAIN))},
    [HS_LOG_VTABLE] = {"vtable", METADATA(F(POINTER, DOMAIN), F(POINTER, CLASS))},
};

static const char *const key_names[HS_LOG_KEY_COUNT] = {
    [HS_KEY_ACTION] = "action", [HS_KEY_ADDRESS] = "address", [HS_KEY_ADDRESSES] = "addresses",
    [HS_KEY_ASSEMBLY_NAME] = "assembly_name", [HS_KEY_CLASS] = "class",
    [HS_KEY_CLASS_NAME] = "class_name", [HS_KEY_CLAUSE] = "kind",
    [HS_KEY_COLLECTIONS] = "collections", [HS_KEY_COLUMN] = "column", [HS_KEY_COUNT] = "count",
    [HS_KEY_COUNTERS] = "counters", [HS_KEY_COVERED] = "covered", [HS_KEY_DOMAIN] = "domain",
    [HS_KEY_EXTRA] = "extra", [HS_KEY_FRAMES] = "frames", [HS_KEY_FROM] = "from",
    [HS_KEY_GENERATION] = "generation", [HS_KEY_HANDLE] = "handle", [HS_KEY_HANDLE_KIND] = "kind",
    [HS_KEY_ID] = "id", [HS_KEY_IL_OFFSET] = "il_offset", [HS_KEY_IMAGE] = "image",
    [HS_KEY_INDEX] = "index", [HS_KEY_KEY] = "key", [HS_KEY_LINE] = "line",
    [HS_KEY_METHOD] = "method", [HS_KEY_METHODS] = "methods", [HS_KEY_MOVES] = "moves",
    [HS_KEY_MVID] = "mvid", [HS_KEY_NAME] = "name", [HS_KEY_NATIVE_OFFSET] = "native_offset",
    [HS_KEY_OBJECT] = "object", [HS_KEY_OFFSET] = "offset",
    [HS_KEY_PARTLY_COVERED] = "partly_covered", [HS_KEY_PATH] = "path", [HS_KEY_PHASE] = "phase",
    [HS_KEY_REFERENCES] = "references", [HS_KEY_ROOT_KIND] = "root_type", [HS_KEY_ROOTS] = "roots",
    [HS_KEY_SAMPLE_KIND] = "kind", [HS_KEY_SECTION] = "section", [HS_KEY_SIGNATURE] = "signature",
    [HS_KEY_SIZE] = "size", [HS_KEY_SOURCE] = "source", [HS_KEY_STATE] = "state",
    [HS_KEY_STATEMENTS] = "statements", [HS_KEY_STUB_KIND] = "kind", [HS_KEY_SYNC_KIND] = "kind",
    [HS_KEY_TO] = "to", [HS_KEY_TOKEN] = "token", [HS_KEY_TYPE] = "type", [HS_KEY_UNIT] = "unit",
    [HS_KEY_VALUE] = "value", [HS_KEY_VARIANCE] = "variance", [HS_KEY_VTABLE] = "vtable",
};

enum { MOST_WORDS = 17 };

static const char *const words[HS_LOG_KEY_COUNT][MOST_WORDS] = {
    [HS_KEY_ACTION] = {"name", NULL, "load", NULL, "unload"},
    [HS_KEY_CLAUSE] = {"catch", "filter", "finally", NULL, "fault"},
    [HS_KEY_HANDLE_KIND] = {"weak", "weak-track-resurrection", "normal", "pinned"},
    [HS_KEY_PHASE] = {"start", "mark-start", "mark-end", "reclaim-start", "reclaim-end", "end",
        "pre-stop-world", "post-stop-world", "pre-start-world", "post-start-world",
        "pre-stop-world-locked", "post-start-world-unlocked"},
    [HS_KEY_SAMPLE_KIND] = {NULL, "cycles", "instructions", "cache-misses", "cache-references",
        "branches", "branch-misses"},
    [HS_KEY_SECTION] = {"jit", "gc", "metadata", "generics", "security", "runtime", "system", NULL,
        "profiler", "interpreter", "tiered"},
    [HS_KEY_SOURCE] = {"external", "stack", "finalizer-queue", "static", "thread-static",
        "context-static", "gc-handle", "jit", "threading", "domain", "reflection", "marshal",
        "thread-pool", "debugger", "handle", "ephemeron", "toggleref"},
    [HS_KEY_STATE] = {NULL, "contended", "acquired", "failed"},
    [HS_KEY_STUB_KIND] = {"unknown", "method", "method-trampoline", "unbox-trampoline",
        "imt-trampoline", "generics-trampoline", "specific-trampoline", "helper", "monitor",
        "delegate-invoke", "exception-handling"},
    [HS_KEY_SYNC_KIND] = {"periodic", "world-stop", "world-start"},
    [HS_KEY_TYPE] = {"int", "uint", "word", "long", "ulong", "double", "string", "time-interval"},
    [HS_KEY_UNIT] = {"raw", "bytes", "time", "count", "percentage"},
    [HS_KEY_VARIANCE] = {"unknown", "monotonic", "constant", NULL, "variable"},
};
/* clang-format on */

const char *hs_log_key_name(hs_log_key key)
{
    return key_names[key];
}

const char *hs_log_word(hs_log_key key, uint64_t number)
{
    return number < MOST_WORDS ? words[key][number] : NULL;
}

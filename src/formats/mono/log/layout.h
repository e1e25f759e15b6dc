/* What each event of a log holds, in every data version, and the words for its parts. */
#ifndef HS_FORMATS_MONO_LOG_LAYOUT_H
#define HS_FORMATS_MONO_LOG_LAYOUT_H

#include "base/text.h"

/* clang-format off */
typedef enum hs_log_event_kind {
    HS_LOG_LEAVE, HS_LOG_ENTER, HS_LOG_UNWIND, HS_LOG_JIT, HS_LOG_STUB, HS_LOG_ALLOCATION,
    HS_LOG_GC_PHASE, HS_LOG_GC_RESIZE, HS_LOG_GC_MOVES, HS_LOG_HANDLE_CREATE, HS_LOG_HANDLE_FREE,
    HS_LOG_FINALIZERS_START, HS_LOG_FINALIZERS_END, HS_LOG_FINALIZER_START, HS_LOG_FINALIZER_END,
    HS_LOG_THROW, HS_LOG_CLAUSE, HS_LOG_MONITOR,
    HS_LOG_HEAP_START, HS_LOG_HEAP_END, HS_LOG_HEAP_OBJECT, HS_LOG_HEAP_ROOTS,
    HS_LOG_ROOT_RANGE_ADD, HS_LOG_ROOT_RANGE_REMOVE,
    HS_LOG_SAMPLE, HS_LOG_SYMBOL, HS_LOG_BINARY, HS_LOG_COUNTER_LIST, HS_LOG_COUNTER_VALUES,
    HS_LOG_COVERAGE_ASSEMBLY, HS_LOG_COVERAGE_METHOD, HS_LOG_COVERAGE_STATEMENT,
    HS_LOG_COVERAGE_CLASS, HS_LOG_SYNC_POINT, HS_LOG_AOT_ID,
    /* Metadata comes last, in the order of the byte that tells these apart. */
    HS_LOG_CLASS, HS_LOG_IMAGE, HS_LOG_ASSEMBLY, HS_LOG_DOMAIN, HS_LOG_THREAD, HS_LOG_CONTEXT,
    HS_LOG_VTABLE,
    HS_LOG_EVENT_KIND_COUNT,
} hs_log_event_kind;

/* What a field means. */
typedef enum hs_log_key {
    HS_KEY_NONE, /* it is read and dropped */
    HS_KEY_ACTION, HS_KEY_ADDRESS, HS_KEY_ADDRESSES, HS_KEY_ASSEMBLY_NAME, HS_KEY_CLASS,
    HS_KEY_CLASS_NAME, HS_KEY_CLAUSE, HS_KEY_COLLECTIONS, HS_KEY_COLUMN, HS_KEY_COUNT,
    HS_KEY_COUNTERS, HS_KEY_COVERED, HS_KEY_DOMAIN, HS_KEY_EXTRA, HS_KEY_FRAMES, HS_KEY_FROM,
    HS_KEY_GENERATION, HS_KEY_HANDLE, HS_KEY_HANDLE_KIND, HS_KEY_ID, HS_KEY_IL_OFFSET, HS_KEY_IMAGE,
    HS_KEY_INDEX, HS_KEY_KEY, HS_KEY_LINE, HS_KEY_METHOD, HS_KEY_METHODS, HS_KEY_MOVES, HS_KEY_MVID,
    HS_KEY_NAME, HS_KEY_NATIVE_OFFSET, HS_KEY_OBJECT, HS_KEY_OFFSET, HS_KEY_PARTLY_COVERED,
    HS_KEY_PATH, HS_KEY_PHASE, HS_KEY_REFERENCES, HS_KEY_ROOT_KIND, HS_KEY_ROOTS, HS_KEY_SAMPLE_KIND,
    HS_KEY_SECTION, HS_KEY_SIGNATURE, HS_KEY_SIZE, HS_KEY_SOURCE, HS_KEY_STATE, HS_KEY_STATEMENTS,
    HS_KEY_STUB_KIND, HS_KEY_SYNC_KIND, HS_KEY_TO, HS_KEY_TOKEN, HS_KEY_TYPE, HS_KEY_UNIT,
    HS_KEY_VALUE, HS_KEY_VARIANCE, HS_KEY_VTABLE,
    HS_LOG_KEY_COUNT,
} hs_log_key;
/* clang-format on */

/* The values that hotset acts on, of HS_KEY_ACTION, HS_KEY_STATE and HS_KEY_PHASE. */
enum { HS_LOG_NAMED = 0, HS_LOG_LOADED = 2, HS_LOG_UNLOADED = 4 };
enum { HS_LOG_CONTENDED = 1, HS_LOG_ACQUIRED = 2, HS_LOG_FAILED = 3 };
enum { HS_LOG_GC_START = 0, HS_LOG_GC_END = 5, HS_LOG_STOP_WORLD = 6, HS_LOG_WORLD_STARTED = 9 };

/* How a field is written. */
typedef enum hs_log_code {
    HS_CODE_END,
    HS_CODE_BYTE,
    HS_CODE_ULEB,
    HS_CODE_SLEB,
    HS_CODE_ENUM,   /* a byte from version 13, a ULEB before */
    HS_CODE_TAG,    /* no bytes: the low three bits of the event's subtype */
    HS_CODE_TIME,   /* moves the buffer's clock */
    HS_CODE_UPTIME, /* the event's time, since the start */
    HS_CODE_UPTIME_MS,
    HS_CODE_THREAD,  /* the event's thread, where it is not the buffer's */
    HS_CODE_POINTER, /* from the buffer's pointer base */
    HS_CODE_ABSOLUTE,
    HS_CODE_OBJECT, /* from its object base, in units of 8 bytes */
    HS_CODE_METHOD, /* moves its running method */
    HS_CODE_TEXT,
    HS_CODE_TEXT_IF_NAMED,
    HS_CODE_TEXT_IF_LOADED,
    HS_CODE_STUB_KIND,
    HS_CODE_STUB_NAME, /* a text, for one kind of stub */
    HS_CODE_COUNT,     /* the number of rows in the next HS_CODE_ROWS */
    HS_CODE_PAIR_COUNT,
    HS_CODE_ROWS,
    HS_CODE_COUNTER_LIST,
    HS_CODE_COUNTER_VALUES,
} hs_log_code;

/* A list of these ends with HS_CODE_END. */
typedef struct hs_log_field {
    hs_log_code code;
    hs_log_key key;
    uint8_t since, until;           /* its data versions; 0 for no bound */
    const struct hs_log_field *row; /* of HS_CODE_ROWS */
} hs_log_field;

typedef struct hs_log_layout {
    const char *name;
    uint8_t tag;        /* its first byte: the subtype, then the type */
    uint8_t traced_tag; /* the first byte if a backtrace follows the fields; may be 0 */
    const hs_log_field *fields;
} hs_log_layout;

enum { HS_LOG_ENTER_TAG = 0x23, HS_LOG_LEAVE_TAG = 0x13, HS_LOG_UNWIND_TAG = 0x33 };

extern const hs_log_layout hs_log_layouts[HS_LOG_EVENT_KIND_COUNT];
extern const hs_log_field hs_log_backtrace_fields[];

const char *hs_log_key_name(hs_log_key key);
/* The word for a value of an enumeration. NULL for any other field, or an unknown value. */
const char *hs_log_word(hs_log_key key, uint64_t number);

#endif

/* Decoding a log's events into values that mean the same in every data version. */
#ifndef HS_FORMATS_MONO_LOG_EVENT_H
#define HS_FORMATS_MONO_LOG_EVENT_H

#include "base/map.h"
#include "formats/mono/log/layout.h"
#include "formats/mono/log/log.h"

/* Mono's longest event, its list of counters, has a few thousand. */
enum { HS_LOG_MOST_VALUES = 1 << 19 };

typedef enum hs_log_form {
    HS_FORM_ABSENT,
    HS_FORM_NUMBER,
    HS_FORM_SIGNED,
    HS_FORM_REAL, /* `number` has its bits */
    HS_FORM_POINTER,
    HS_FORM_TEXT,
    HS_FORM_LIST, /* of `number` records */
    HS_FORM_RECORD,
} hs_log_form;

/* A node of a tree that is laid out in preorder. */
typedef struct hs_log_value {
    uint8_t form; /* an hs_log_form */
    uint8_t key;  /* an hs_log_key */
    uint32_t descendants;
    uint64_t number;
    hs_text text;
} hs_log_value;

/* Lasts until the next is read. */
typedef struct hs_log_event {
    hs_log_event_kind kind;
    uint64_t time; /* in nanoseconds; the log starts at the decoder's `origin` */
    uint64_t thread;
    const hs_log_value *fields; /* a record. Frames are innermost first. */
} hs_log_event;

typedef struct hs_log_decoder {
    hs_arena *arena;
    hs_log log;
    hs_log_buffer buffer;
    uint64_t origin;
    uint8_t kinds[256]; /* by an event's first byte: its kind plus one, or 0 */
    HS_LIST(hs_log_value) values;
    hs_map counters; /* by index; the log holds differences */
} hs_log_decoder;

bool hs_log_decoder_open(hs_log_decoder *out, hs_arena *arena, const hs_file *file,
                         hs_error *error);
/* Moves to the next buffer, or sets `log.is_at_end`. Fails if the previous buffer had a bad
 * event. */
bool hs_log_next_buffer(hs_log_decoder *decoder, hs_error *error);
/* False at the end of the buffer, or at a bad event. */
bool hs_log_next_event(hs_log_event *out, hs_log_decoder *decoder);

/* Returns the value that follows this one and its descendants. */
static inline const hs_log_value *hs_log_after(const hs_log_value *value)
{
    return value + 1 + value->descendants;
}

/* Returns a field of a record. For a missing field, the result is HS_FORM_ABSENT and all zeroes. */
const hs_log_value *hs_log_get(const hs_log_value *record, hs_log_key key);
/* The field `key` of the first record in a list. */
const hs_log_value *hs_log_get_first(const hs_log_value *list, hs_log_key key);

#endif

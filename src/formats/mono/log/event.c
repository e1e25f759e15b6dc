#include "formats/mono/log/event.h"

enum { TYPE_BITS = 0x0f, METADATA_TYPE = 2, OLD_ERROR_BIT = 0x80, NAMED_STUB = 6 };

enum { INT32, UINT32, WORD, INT64, UINT64, DOUBLE, STRING, INTERVAL };
enum { FIRST_SECTION = 1 << 8, PERFORMANCE_SECTION = 1 << 15, UNIT_AT = 24, VARIANCE_AT = 28 };

typedef struct counter {
    uint64_t value;
    bool is_absolute;
} counter;

/* The state of reading one event. */
typedef struct reader {
    hs_log_decoder *decoder;
    hs_log_buffer *buffer;
    hs_cursor *in;
    hs_log_event *event;
    unsigned version, subtype;
    uint64_t row_count, stub_kind;
} reader;

static const hs_log_value absent;

const hs_log_value *hs_log_get(const hs_log_value *record, hs_log_key key)
{
    for (const hs_log_value *at = record + 1; at < hs_log_after(record); at = hs_log_after(at))
        if (at->key == key)
            return at;
    return &absent;
}

const hs_log_value *hs_log_get_first(const hs_log_value *list, hs_log_key key)
{
    return list->descendants ? hs_log_get(list + 1, key) : &absent;
}

/* Returns the value's position. */
static size_t push(reader *read, hs_log_value value)
{
    hs_log_decoder *decoder = read->decoder;
    HS_PUSH(decoder->arena, &decoder->values, value);
    return decoder->values.count - 1;
}

static uint64_t add(reader *read, hs_log_form form, hs_log_key key, uint64_t number)
{
    if (key != HS_KEY_NONE)
        push(read, (hs_log_value){(uint8_t)form, (uint8_t)key, .number = number});
    return number;
}

static void add_text(reader *read, hs_log_key key, hs_text text)
{
    push(read, (hs_log_value){HS_FORM_TEXT, (uint8_t)key, .text = text});
}

static void add_pointer(reader *read, hs_log_key key, uint64_t pointer)
{
    add(read, HS_FORM_POINTER, key, pointer & read->buffer->pointer_mask);
}

/* Makes all the values that were added after `parent` its descendants. */
static void close_value(reader *read, size_t parent)
{
    size_t count = read->decoder->values.count;
    read->decoder->values.items[parent].descendants = (uint32_t)(count - parent - 1);
    hs_cursor_require(read->in, count <= HS_LOG_MOST_VALUES, "it has over 524,288 values");
}

static size_t open_row(reader *read, size_t list)
{
    read->decoder->values.items[list].number++;
    return push(read, (hs_log_value){HS_FORM_RECORD});
}

static uint64_t read_enum(hs_cursor *in, bool is_byte)
{
    return is_byte ? hs_cursor_u8(in) : hs_cursor_uleb(in);
}

static uint64_t read_offset(hs_cursor *in, uint64_t base)
{
    return base + (uint64_t)hs_cursor_sleb(in);
}

/* In versions 13 and 14 these are bytes, which lose the high bits of units and variances. */
static uint64_t read_counter_enum(reader *read)
{
    return read_enum(read->in, read->version == 13 || read->version == 14);
}

static hs_text section_name(uint64_t section)
{
    for (unsigned bit = 0; bit < 16; bit++)
        if (section == (uint64_t)FIRST_SECTION << bit && hs_log_word(HS_KEY_SECTION, bit))
            return hs_text_of(hs_log_word(HS_KEY_SECTION, bit));
    return HS_TEXT("unknown");
}

static counter *counter_of(reader *read, uint64_t index)
{
    return HS_MAP_ITEM(read->decoder->arena, counter, &read->decoder->counters, index);
}

static void read_counter(reader *read)
{
    uint64_t section = hs_cursor_uleb(read->in);
    bool is_performance = section == PERFORMANCE_SECTION;
    add_text(read, HS_KEY_SECTION,
             is_performance ? hs_cursor_string(read->in) : section_name(section));
    add_text(read, HS_KEY_NAME, hs_cursor_string(read->in));
    add(read, HS_FORM_NUMBER, HS_KEY_TYPE, read_counter_enum(read));
    add(read, HS_FORM_NUMBER, HS_KEY_UNIT, read_counter_enum(read) >> UNIT_AT);
    add(read, HS_FORM_NUMBER, HS_KEY_VARIANCE, read_counter_enum(read) >> VARIANCE_AT);
    uint64_t index = add(read, HS_FORM_NUMBER, HS_KEY_INDEX, hs_cursor_uleb(read->in));
    /* Mono writes a performance counter's whole value, though its own report adds them up. */
    counter_of(read, index)->is_absolute = is_performance;
}

static void read_counter_value(reader *read, uint64_t index)
{
    hs_cursor *in = read->in;
    counter *known = counter_of(read, add(read, HS_FORM_NUMBER, HS_KEY_INDEX, index));
    uint64_t type = read_counter_enum(read);
    uint64_t base = known->is_absolute ? 0 : known->value;
    if (type == WORD)
        type = read->buffer->pointer_mask == UINT32_MAX ? INT32 : INT64;
    if (type == INT32 || type == INT64 || type == INTERVAL) {
        known->value = read_offset(in, base);
        add(read, HS_FORM_SIGNED, HS_KEY_VALUE,
            type == INT32 ? (uint64_t)(int32_t)known->value : known->value);
    } else if (type == UINT32 || type == UINT64) {
        known->value = base + hs_cursor_uleb(in);
        add(read, HS_FORM_NUMBER, HS_KEY_VALUE,
            type == UINT32 ? (uint32_t)known->value : known->value);
    } else if (type == DOUBLE) {
        add(read, HS_FORM_REAL, HS_KEY_VALUE, hs_cursor_u64(in));
    } else if (hs_cursor_require(in, type == STRING, "a counter's type is unknown") &&
               hs_cursor_u8(in)) {
        add_text(read, HS_KEY_VALUE, hs_cursor_string(in));
    }
}

static void read_fields(reader *read, const hs_log_field *fields);

static void read_list(reader *read, const hs_log_field *field)
{
    size_t list = push(read, (hs_log_value){HS_FORM_LIST, (uint8_t)field->key});
    bool has_count = field->code != HS_CODE_COUNTER_VALUES;
    uint64_t left = field->code == HS_CODE_ROWS ? read->row_count : hs_cursor_uleb(read->in);
    /* Counter values have no count: each starts with its index, and a 0 ends them. */
    for (; left && !read->in->failure; left = has_count ? left - 1 : hs_cursor_uleb(read->in)) {
        size_t row = open_row(read, list);
        if (field->code == HS_CODE_ROWS)
            read_fields(read, field->row);
        else if (has_count)
            read_counter(read);
        else
            read_counter_value(read, left);
        close_value(read, row);
    }
    close_value(read, list);
}

static bool has_text(const reader *read, hs_log_code code)
{
    return code == HS_CODE_TEXT ||
           (code == HS_CODE_TEXT_IF_NAMED && read->subtype == HS_LOG_NAMED) ||
           (code == HS_CODE_TEXT_IF_LOADED && read->subtype == HS_LOG_LOADED) ||
           (code == HS_CODE_STUB_NAME && read->stub_kind == NAMED_STUB);
}

/* Reads a field that controls the decoding and is not a value of the event. */
static void read_control(reader *read, hs_log_code code)
{
    if (code == HS_CODE_THREAD) {
        read->event->thread =
            read_offset(read->in, read->buffer->pointer_base) & read->buffer->pointer_mask;
        return;
    }
    uint64_t number = hs_cursor_uleb(read->in);
    if (code == HS_CODE_TIME)
        read->event->time = read->buffer->time += number;
    else if (code == HS_CODE_UPTIME || code == HS_CODE_UPTIME_MS)
        read->event->time = read->decoder->origin + number * (code == HS_CODE_UPTIME ? 1 : 1000000);
    else if (code == HS_CODE_COUNT)
        read->row_count = number;
    else if (hs_cursor_require(read->in, number % 2 == 0, "a move has no destination"))
        read->row_count = number / 2;
}

static void read_field(reader *read, const hs_log_field *field)
{
    hs_log_buffer *buffer = read->buffer;
    hs_cursor *in = read->in;
    hs_log_key key = field->key;
    switch (field->code) {
    case HS_CODE_BYTE:
    case HS_CODE_ULEB:
        add(read, HS_FORM_NUMBER, key, read_enum(in, field->code == HS_CODE_BYTE));
        break;
    case HS_CODE_ENUM:
        add(read, HS_FORM_NUMBER, key, read_enum(in, read->version >= 13));
        break;
    case HS_CODE_SLEB:
        add(read, HS_FORM_SIGNED, key, read_offset(in, 0));
        break;
    case HS_CODE_TAG:
        add(read, HS_FORM_NUMBER, key, read->subtype);
        break;
    case HS_CODE_STUB_KIND: /* version 14 dropped the first kind, and renumbered the rest */
        read->stub_kind = read_enum(in, read->version >= 13) + (read->version >= 14);
        add(read, HS_FORM_NUMBER, key, read->stub_kind);
        break;
    case HS_CODE_POINTER:
        add_pointer(read, key, read_offset(in, buffer->pointer_base));
        break;
    case HS_CODE_ABSOLUTE:
        add_pointer(read, key, read_offset(in, 0));
        break;
    case HS_CODE_OBJECT:
        add_pointer(read, key, read_offset(in, buffer->object_base) << 3);
        break;
    case HS_CODE_METHOD:
        buffer->method = read_offset(in, buffer->method);
        add_pointer(read, key, buffer->method);
        break;
    case HS_CODE_TEXT:
    case HS_CODE_TEXT_IF_NAMED:
    case HS_CODE_TEXT_IF_LOADED:
    case HS_CODE_STUB_NAME:
        if (has_text(read, field->code))
            add_text(read, key, hs_cursor_string(in));
        break;
    case HS_CODE_ROWS:
    case HS_CODE_COUNTER_LIST:
    case HS_CODE_COUNTER_VALUES:
        read_list(read, field);
        break;
    default:
        read_control(read, field->code);
    }
}

static void read_fields(reader *read, const hs_log_field *fields)
{
    for (const hs_log_field *field = fields; field->code != HS_CODE_END; field++)
        if (read->version >= field->since && (!field->until || read->version <= field->until))
            read_field(read, field);
}

/* A backtrace is written outermost first, unlike a sample's frames. Each row is two values. */
static void read_backtrace(reader *read)
{
    size_t low = read->decoder->values.count + 2;
    read_fields(read, hs_log_backtrace_fields);
    hs_log_value *values = read->decoder->values.items;
    for (size_t high = read->decoder->values.count - 1; low < high; low += 2, high -= 2) {
        hs_log_value outer = values[low];
        values[low] = values[high];
        values[high] = outer;
    }
}

/* The kind plus one, or 0. */
static unsigned read_metadata_kind(reader *read, uint8_t tag)
{
    if (((tag & OLD_ERROR_BIT) && read->version > 10) || !hs_log_word(HS_KEY_ACTION, read->subtype))
        return 0;
    read_control(read, HS_CODE_TIME);
    unsigned kind = hs_cursor_u8(read->in);
    return kind && HS_LOG_CLASS + kind <= HS_LOG_EVENT_KIND_COUNT ? HS_LOG_CLASS + kind : 0;
}

bool hs_log_next_event(hs_log_event *out, hs_log_decoder *decoder)
{
    hs_log_buffer *buffer = &decoder->buffer;
    if (!hs_cursor_left(&buffer->in))
        return false;
    size_t start = buffer->in.at;
    uint8_t tag = hs_cursor_u8(&buffer->in);
    reader read = {decoder, buffer, &buffer->in, out, decoder->log.header.version, tag >> 4 & 7};
    *out = (hs_log_event){.time = buffer->time, .thread = buffer->thread};
    unsigned ordinal =
        (tag & TYPE_BITS) == METADATA_TYPE ? read_metadata_kind(&read, tag) : decoder->kinds[tag];
    if (!ordinal) {
        buffer->in.at = start;
        hs_cursor_fail(&buffer->in, "its type is unknown");
        return false;
    }
    out->kind = ordinal - 1;
    const hs_log_layout *layout = &hs_log_layouts[out->kind];
    decoder->values.count = 0;
    push(&read, (hs_log_value){HS_FORM_RECORD});
    read_fields(&read, layout->fields);
    uint8_t trace_bits = layout->traced_tag ? layout->traced_tag ^ layout->tag : 0;
    if (tag & trace_bits)
        read_backtrace(&read);
    close_value(&read, 0);
    out->fields = decoder->values.items;
    return !buffer->in.failure;
}

bool hs_log_decoder_open(hs_log_decoder *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    *out = (hs_log_decoder){arena};
    if (!hs_log_open(&out->log, arena, file, error))
        return false;
    out->origin = out->log.header.origin;
    for (unsigned kind = 0; kind < HS_LOG_CLASS; kind++) {
        const hs_log_layout *layout = &hs_log_layouts[kind];
        /* Up to version 13, a monitor's state is in its subtype. */
        unsigned last = kind == HS_LOG_MONITOR && out->log.header.version <= 13 ? HS_LOG_FAILED : 0;
        for (unsigned state = 0; state <= last; state++) {
            out->kinds[layout->tag | state << 4] = (uint8_t)(kind + 1);
            if (layout->traced_tag)
                out->kinds[layout->traced_tag | state << 4] = (uint8_t)(kind + 1);
        }
    }
    return true;
}

bool hs_log_next_buffer(hs_log_decoder *decoder, hs_error *error)
{
    if (!hs_cursor_check(&decoder->buffer.in, error, "event"))
        return hs_fail_in(error, "%s", decoder->log.file->path);
    if (!hs_log_read_buffer(&decoder->buffer, &decoder->log, error))
        return false;
    if (decoder->log.is_at_end)
        decoder->buffer.in = (hs_cursor){0};
    else if (!decoder->log.header.origin && decoder->log.buffer_count == 1)
        decoder->origin = decoder->buffer.time;
    return true;
}

/* A log may have a hundred million events, so only texts and reals go through jansson. */
#include "formats/mono/log/lines.h"

#include <math.h>

struct hs_log_lines {
    hs_arena *arena;
    hs_log_decoder decoder;
    /* The name of each pointer, as JSON. It starts as the pointer's first name in the log, and an
     * event can change it. */
    hs_map methods, classes, vtables;
};

static int append(const char *data, size_t size, void *out)
{
    hs_buffer_text(out, (hs_text){data, size});
    return 0;
}

static void write_json(hs_buffer *out, json_t *value)
{
    json_dump_callback(value, append, out, JSON_ENCODE_ANY);
    json_decref(value);
}

static void set_name(hs_log_lines *lines, hs_map *names, uint64_t pointer, hs_text name)
{
    hs_buffer *json = HS_MAP_ITEM(lines->arena, hs_buffer, names, pointer);
    json->arena = lines->arena;
    json->size = 0;
    if (name.size)
        write_json(json, hs_json_text(name));
}

static void copy_names(hs_log_lines *lines, const hs_log_catalog *catalog)
{
    for (size_t i = catalog->methods.all.count; i-- > 0;) {
        hs_map_slot slot = catalog->methods.all.items[i];
        set_name(lines, &lines->methods, slot.key, ((const hs_log_method *)slot.item)->name);
    }
    for (size_t i = catalog->classes.all.count; i-- > 0;) {
        hs_map_slot slot = catalog->classes.all.items[i];
        set_name(lines, &lines->classes, slot.key, hs_log_class_name(slot.item));
    }
    for (size_t i = catalog->vtables.all.count; i-- > 0;) {
        hs_map_slot slot = catalog->vtables.all.items[i];
        set_name(lines, &lines->vtables, slot.key, hs_log_class_name(slot.item));
    }
}

static void follow_names(hs_log_lines *lines, const hs_log_event *event)
{
    const hs_log_value *fields = event->fields;
    if (event->kind == HS_LOG_JIT) {
        set_name(lines, &lines->methods, hs_log_get(fields, HS_KEY_METHOD)->number,
                 hs_log_get(fields, HS_KEY_NAME)->text);
    } else if (event->kind == HS_LOG_CLASS) {
        set_name(lines, &lines->classes, hs_log_get(fields, HS_KEY_ID)->number,
                 hs_log_get(fields, HS_KEY_NAME)->text);
    } else if (event->kind == HS_LOG_VTABLE) {
        uint64_t vtable = hs_log_get(fields, HS_KEY_ID)->number;
        const hs_buffer *name =
            hs_map_find(&lines->classes, hs_log_get(fields, HS_KEY_CLASS)->number);
        set_name(lines, &lines->vtables, vtable, HS_TEXT(""));
        if (name)
            hs_buffer_text(hs_map_find(&lines->vtables, vtable), hs_buffer_view(name));
    }
}

static inline void write_digits(hs_buffer *out, uint64_t number, unsigned base)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = "0123456789abcdef"[number % base];
    while (number /= base);
    hs_buffer_text(out, (hs_text){digits + start, sizeof digits - start});
}

static void write_signed(hs_buffer *out, uint64_t bits)
{
    if (bits > INT64_MAX)
        hs_buffer_char(out, '-');
    write_digits(out, bits > INT64_MAX ? -bits : bits, 10);
}

/* As a string, since many readers of JSON hold numbers in 53 bits. */
static void write_pointer(hs_buffer *out, uint64_t pointer)
{
    hs_buffer_string(out, "\"0x");
    write_digits(out, pointer, 16);
    hs_buffer_char(out, '"');
}

static void write_word(hs_buffer *out, const char *word)
{
    hs_buffer_char(out, '"');
    hs_buffer_string(out, word);
    hs_buffer_char(out, '"');
}

static void write_fields(hs_buffer *out, const hs_log_lines *lines, const hs_log_value *record);

static void write_list(hs_buffer *out, const hs_log_lines *lines, const hs_log_value *list)
{
    hs_buffer_char(out, '[');
    for (const hs_log_value *row = list + 1; row < hs_log_after(list); row = hs_log_after(row)) {
        if (row > list + 1)
            hs_buffer_char(out, ',');
        if (list->key == HS_KEY_ADDRESSES) {
            write_pointer(out, hs_log_get(row, HS_KEY_ADDRESS)->number);
            continue;
        }
        hs_buffer_char(out, '{');
        write_fields(out, lines, row);
        hs_buffer_char(out, '}');
    }
    hs_buffer_char(out, ']');
}

static void write_value(hs_buffer *out, const hs_log_lines *lines, const hs_log_value *value)
{
    if (value->form == HS_FORM_LIST)
        write_list(out, lines, value);
    else if (value->form == HS_FORM_POINTER)
        write_pointer(out, value->number);
    else if (value->form == HS_FORM_SIGNED)
        write_signed(out, value->number);
    else if (value->form != HS_FORM_NUMBER)
        write_json(out, hs_log_json(value));
    else if (hs_log_word(value->key, value->number))
        write_word(out, hs_log_word(value->key, value->number));
    else
        write_digits(out, value->number, 10);
}

static const hs_buffer *name_of(const hs_log_lines *lines, const hs_log_value *value)
{
    const hs_map *names = value->key == HS_KEY_METHOD   ? &lines->methods
                          : value->key == HS_KEY_CLASS  ? &lines->classes
                          : value->key == HS_KEY_VTABLE ? &lines->vtables
                                                        : NULL;
    return names ? hs_map_find(names, value->number) : NULL;
}

static void write_fields(hs_buffer *out, const hs_log_lines *lines, const hs_log_value *record)
{
    for (const hs_log_value *at = record + 1; at < hs_log_after(record); at = hs_log_after(at)) {
        if (at > record + 1)
            hs_buffer_char(out, ',');
        write_word(out, hs_log_key_name(at->key));
        hs_buffer_char(out, ':');
        write_value(out, lines, at);
        const hs_buffer *name = name_of(lines, at);
        if (name && name->size && hs_log_get(record, HS_KEY_NAME)->form == HS_FORM_ABSENT) {
            hs_buffer_string(out, ",\"name\":");
            hs_buffer_text(out, hs_buffer_view(name));
        }
    }
}

json_t *hs_log_json(const hs_log_value *value)
{
    double real;
    memcpy(&real, &value->number, sizeof real);
    if (value->form == HS_FORM_TEXT)
        return hs_json_text(value->text);
    if (value->form == HS_FORM_NUMBER)
        return hs_json_count(value->number);
    if (value->form == HS_FORM_SIGNED)
        return json_integer((json_int_t)value->number);
    return value->form == HS_FORM_REAL && isfinite(real) ? json_real(real) : json_null();
}

bool hs_log_lines_open(hs_log_lines **out, const hs_log_catalog *catalog, hs_error *error)
{
    *out = HS_NEW(catalog->arena, hs_log_lines, 1);
    (*out)->arena = catalog->arena;
    copy_names(*out, catalog);
    return hs_log_decoder_open(&(*out)->decoder, catalog->arena, catalog->decoder.log.file, error);
}

bool hs_log_lines_next(hs_buffer *out, hs_log_lines *lines, hs_error *error)
{
    enum { ENOUGH_BYTES = 64 * 1024 };
    hs_log_decoder *decoder = &lines->decoder;
    for (hs_log_event event; out->size < ENOUGH_BYTES && !decoder->log.is_at_end;) {
        if (!hs_log_next_event(&event, decoder)) {
            if (!hs_log_next_buffer(decoder, error))
                return false;
            continue;
        }
        follow_names(lines, &event);
        hs_buffer_string(out, "{\"event\":");
        write_word(out, hs_log_layouts[event.kind].name);
        hs_buffer_string(out, ",\"time\":");
        write_signed(out, event.time - decoder->origin);
        hs_buffer_string(out, ",\"thread\":");
        write_pointer(out, event.thread);
        if (event.fields->descendants)
            hs_buffer_char(out, ',');
        write_fields(out, lines, event.fields);
        hs_buffer_string(out, "}\n");
    }
    return true;
}

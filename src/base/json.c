#include "base/json.h"

#include <stdlib.h>

#include "base/limits.h"

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        hs_out_of_memory();
    return memory;
}

void hs_json_start(void)
{
    json_set_alloc_funcs(allocate, free);
}

static void release(void *value)
{
    json_decref(value);
}

json_t *hs_json_own(hs_arena *arena, json_t *value)
{
    hs_arena_defer(arena, release, value);
    return value;
}

json_t *hs_json_text(hs_text text)
{
    json_t *value = json_stringn(text.data ? text.data : "", text.size);
    if (value)
        return value;
    hs_arena *scratch = hs_arena_new();
    text = hs_text_as_utf8(scratch, text);
    value = json_stringn(text.data, text.size);
    hs_arena_free(scratch);
    return value;
}

json_t *hs_json_string(const char *string)
{
    return string ? hs_json_text(hs_text_of(string)) : json_null();
}

json_t *hs_json_count(uint64_t count)
{
    return json_integer((json_int_t)HS_MIN(count, (uint64_t)INT64_MAX));
}

json_t *hs_json_strings(const hs_strings *strings)
{
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(array, hs_json_string(strings->items[i]));
    return array;
}

void hs_json_set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, hs_json_count(count));
}

const char *hs_json_string_at(const json_t *object, const char *key)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value ? value : "";
}

uint64_t hs_json_count_at(const json_t *object, const char *key)
{
    json_int_t value = json_integer_value(json_object_get(object, key));
    return value > 0 ? (uint64_t)value : 0;
}

const char *hs_json_format_at(hs_arena *arena, const json_t *object, const char *key)
{
    return hs_format_count(arena, hs_json_count_at(object, key));
}

bool hs_json_is(const json_t *object, const char *key, const char *string)
{
    return strcmp(hs_json_string_at(object, key), string) == 0;
}

/* jansson has no limit of size, and a generous one of depth. */
const char *hs_json_find_excess(hs_text text)
{
    size_t depth = 0, containers = 0;
    bool is_in_string = false;
    if (text.size > HS_MAX_JSON_BYTES)
        return "it is larger than 64 MiB";
    for (size_t at = 0; at < text.size; at++) {
        char byte = text.data[at];
        at += byte == '\\';
        is_in_string ^= byte == '"';
        depth -= !is_in_string && depth && (byte == ']' || byte == '}');
        if (is_in_string || (byte != '[' && byte != '{'))
            continue;
        if (++depth > HS_MAX_NESTING)
            return "it is nested more than 32 deep";
        if (++containers > HS_MAX_JSON_CONTAINERS)
            return "it has more than 1,000,000 arrays and objects";
    }
    return NULL;
}

bool hs_json_parse(json_t **out, hs_arena *arena, hs_text text, const char *name, hs_error *error)
{
    json_error_t failure;
    const char *excess = hs_json_find_excess(text);
    if (excess)
        return hs_fail(error, HS_BAD_INPUT, "%s is over a limit for JSON: %s", name, excess);
    hs_text_skip(&text, HS_BYTE_ORDER_MARK);
    *out = hs_json_own(arena, json_loadb(text.data ? text.data : "", text.size, 0, &failure));
    return *out || hs_fail(error, HS_BAD_INPUT, "%s:%d:%d: bad JSON: %s", name, failure.line,
                           failure.column, failure.text);
}

static int append(const char *data, size_t size, void *out)
{
    hs_buffer_text(out, (hs_text){data, size});
    return 0;
}

void hs_json_write(hs_buffer *out, const json_t *value)
{
    json_dump_callback(value, append, out, JSON_INDENT(2) | JSON_ENCODE_ANY);
    hs_buffer_char(out, '\n');
}

void hs_json_write_line(hs_buffer *out, const json_t *value)
{
    json_dump_callback(value, append, out, JSON_COMPACT | JSON_ENCODE_ANY);
    hs_buffer_char(out, '\n');
}

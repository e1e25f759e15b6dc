#include "cli/facts.h"

enum { LABEL_WIDTH = 18 };

static hs_text label(hs_arena *arena, const char *key)
{
    hs_buffer text = {arena};
    hs_buffer_replacing(&text, hs_text_of(key), '_', ' ');
    return hs_buffer_view(&text);
}

static hs_text spell(hs_arena *arena, const json_t *value)
{
    hs_buffer text = {arena};
    if (json_is_string(value))
        hs_buffer_escape(&text, (hs_text){json_string_value(value), json_string_length(value)});
    else if (json_is_integer(value) && json_integer_value(value) >= 0)
        hs_buffer_string(&text, hs_format_count(arena, (uint64_t)json_integer_value(value)));
    else if (json_is_number(value))
        hs_buffer_format(&text, "%g", json_number_value(value));
    else if (json_is_boolean(value))
        hs_buffer_string(&text, json_is_true(value) ? "yes" : "no");
    for (size_t i = 0; i < json_array_size(value); i++) {
        hs_buffer_string(&text, i ? ", " : "");
        hs_buffer_text(&text, spell(arena, json_array_get(value, i)));
    }
    return text.size ? hs_buffer_view(&text) : HS_TEXT("none");
}

/* Row 0 is the heading. */
static hs_text cell(hs_arena *arena, const json_t *rows, size_t row, const char *key)
{
    return row ? spell(arena, json_object_get(json_array_get(rows, row - 1), key))
               : label(arena, key);
}

static void write_table(hs_buffer *out, const json_t *rows)
{
    hs_arena *arena = out->arena;
    size_t count = json_array_size(rows) + 1;
    hs_buffer *lines = HS_NEW(arena, hs_buffer, count);
    const char *key;
    const json_t *first;
    json_object_foreach (json_array_get(rows, 0), key, first) {
        int width = 0;
        for (size_t row = 0; row < count; row++)
            width = HS_MAX(width, (int)cell(arena, rows, row, key).size);
        for (size_t row = 0; row < count; row++) {
            hs_text text = cell(arena, rows, row, key);
            lines[row].arena = arena;
            hs_buffer_format(&lines[row], "  %*.*s", json_is_number(first) ? width : -width,
                             HS_SHOW(text));
        }
    }
    for (size_t row = 0; row < count; row++) {
        while (lines[row].size && lines[row].data[lines[row].size - 1] == ' ')
            lines[row].size--;
        hs_buffer_format(out, "  %.*s\n", HS_SHOW(lines[row]));
    }
}

void hs_facts_write(hs_buffer *out, json_t *facts)
{
    const char *key;
    const json_t *value;
    json_object_foreach (facts, key, value) {
        hs_text name = label(out->arena, key);
        if (json_is_object(json_array_get(value, 0))) {
            hs_buffer_format(out, "  %.*s\n", HS_SHOW(name));
            write_table(out, value);
        } else {
            hs_text text = spell(out->arena, value);
            hs_buffer_format(out, "  %-*.*s %.*s\n", LABEL_WIDTH, HS_SHOW(name), HS_SHOW(text));
        }
    }
}

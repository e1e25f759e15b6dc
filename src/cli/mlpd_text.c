#include "cli/mlpd_text.h"

enum { LABEL_WIDTH = 20, MOST_COLUMNS = 4, MOST_PADDING = 40 };

static const struct {
    const char *key, *title;
} sections[] = {
    {"log", "Log"},
    {"calls", "Calls"},
    {"jit", "JIT"},
    {"samples", "Samples"},
    {"allocations", "Allocations"},
    {"gc", "GC"},
    {"exceptions", "Exceptions"},
    {"monitors", "Monitors"},
    {"counters", "Counters"},
    {"heap_shots", "Heap shots"},
};

static bool is_time(const char *key)
{
    return hs_text_ends(hs_text_of(key), HS_TEXT("_ns"));
}

/* "total_ns" is "total", since each time is shown with its unit. */
static hs_text label_of(hs_arena *arena, const char *key)
{
    hs_buffer label = {arena};
    hs_buffer_replacing(&label, (hs_text){key, strlen(key) - (is_time(key) ? 3 : 0)}, '_', ' ');
    return hs_buffer_view(&label);
}

static hs_text text_of(hs_arena *arena, const char *key, const json_t *value)
{
    hs_buffer text = {arena};
    if (json_is_string(value))
        hs_buffer_escape(&text, (hs_text){json_string_value(value), json_string_length(value)});
    else if (json_is_boolean(value))
        hs_buffer_string(&text, json_is_true(value) ? "yes" : "no");
    else if (is_time(key))
        hs_buffer_format(&text, "%.3f ms", json_number_value(value) / 1e6);
    else if (json_is_real(value))
        hs_buffer_format(&text, "%g", json_real_value(value));
    else if (json_is_integer(value))
        hs_buffer_format(&text, "%lld", (long long)json_integer_value(value));
    return hs_buffer_view(&text);
}

static void end_line(hs_buffer *out)
{
    while (out->data[out->size - 1] == ' ')
        out->size--;
    hs_buffer_char(out, '\n');
}

/* Figures go to the right and names to the left. The column "name" is headed by the title. */
static void write_table(hs_buffer *out, const char *title, json_t *rows)
{
    hs_arena *scratch = hs_arena_new();
    size_t height = json_array_size(rows) + 1, width = 0;
    hs_text *cells = HS_NEW(scratch, hs_text, height * MOST_COLUMNS);
    int paddings[MOST_COLUMNS];
    const char *key;
    json_t *first;
    json_object_foreach (json_array_get(rows, 0), key, first) {
        if (width == MOST_COLUMNS)
            break;
        hs_text *column = &cells[width * height];
        column[0] = label_of(scratch, strcmp(key, "name") == 0 ? title : key);
        size_t widest = column[0].size;
        for (size_t i = 1; i < height; i++) {
            column[i] = text_of(scratch, key, json_object_get(json_array_get(rows, i - 1), key));
            widest = HS_MAX(widest, HS_MIN(column[i].size, MOST_PADDING));
        }
        paddings[width++] = json_is_string(first) ? -(int)widest : (int)widest;
    }
    hs_buffer_char(out, '\n');
    for (size_t i = 0; i < height; i++) {
        for (size_t j = 0; j < width; j++)
            hs_buffer_format(out, "  %*.*s", paddings[j], HS_SHOW(cells[j * height + i]));
        end_line(out);
    }
    hs_arena_free(scratch);
}

static bool is_blank(json_t *section)
{
    const char *key;
    json_t *value;
    json_object_foreach (section, key, value)
        if (json_integer_value(value) || json_array_size(value))
            return false;
    return true;
}

static void write_section(hs_buffer *out, json_t *section)
{
    const char *key;
    json_t *value;
    json_object_foreach (section, key, value) {
        if (json_array_size(value))
            write_table(out, key, value);
        hs_text label = label_of(out->arena, key), text = text_of(out->arena, key, value);
        if (text.size)
            hs_buffer_format(out, "  %-*.*s %.*s\n", LABEL_WIDTH, HS_SHOW(label), HS_SHOW(text));
    }
}

void hs_mlpd_write_report(hs_buffer *out, json_t *report)
{
    for (size_t i = 0; i < HS_COUNT(sections); i++) {
        json_t *section = json_object_get(report, sections[i].key);
        bool is_empty = is_blank(section) && !json_array_size(section);
        hs_buffer_format(out, "%s%s%s\n", i ? "\n" : "", sections[i].title,
                         is_empty ? ": none recorded" : "");
        if (!is_empty)
            write_section(out, section);
        for (size_t shot = 0; shot < json_array_size(section); shot++) {
            hs_buffer_format(out, "%s  %-*s %zu\n", shot ? "\n" : "", LABEL_WIDTH, "shot",
                             shot + 1);
            write_section(out, json_array_get(section, shot));
        }
    }
}

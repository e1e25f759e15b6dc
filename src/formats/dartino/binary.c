#include "formats/dartino/binary.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/cursor.h"

enum {
    STRINGS,
    SELECTORS,
    CLASSES,
    FUNCTIONS = CLASSES + HS_DARTINO_MODEL_COUNT,
    TABLE_COUNT = FUNCTIONS + HS_DARTINO_MODEL_COUNT,
};
enum { NUMBER_BYTES = 3, NO_NAME = 0xffffff };

/* Where each string begins in its table, by string id. */
typedef HS_LIST(size_t) string_starts;

static void split_tables(hs_cursor *tables, hs_cursor *in)
{
    uint32_t sizes[TABLE_COUNT];
    for (size_t i = 0; i < TABLE_COUNT; i++)
        sizes[i] = hs_cursor_u32(in);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        tables[i] = hs_cursor_part(in, sizes[i]);
    hs_cursor_require(in, hs_cursor_left(in) == 0, "bytes follow the last table");
}

bool hs_dartino_binary_recognise(hs_bytes bytes)
{
    hs_cursor in = hs_cursor_of(bytes), tables[TABLE_COUNT];
    split_tables(tables, &in);
    return !in.failure;
}

static string_starts read_strings(hs_texts *out, hs_arena *arena, hs_cursor *in)
{
    string_starts starts = {0};
    while (hs_cursor_left(in)) {
        HS_PUSH(arena, &starts, in->at);
        hs_text string = hs_cursor_string(in);
        hs_cursor_require(in, hs_text_is_utf8(string), "the name before it is not UTF-8");
        HS_PUSH(arena, out, string);
    }
    return starts;
}

static int start_order(const void *a, const void *b)
{
    return HS_ORDER(*(const size_t *)a, *(const size_t *)b);
}

static uint32_t read_name(hs_cursor *in, const string_starts *starts)
{
    size_t start = (size_t)hs_cursor_uint(in, NUMBER_BYTES);
    if (start == NO_NAME)
        return HS_NONE;
    const size_t *found =
        starts->count ? bsearch(&start, starts->items, starts->count, sizeof start, start_order)
                      : NULL;
    hs_cursor_require(in, found != NULL, "a name's offset is not the start of a string");
    return found ? (uint32_t)(found - starts->items) : HS_NONE;
}

static void read_pairs(hs_dartino_pairs *out, hs_arena *arena, hs_cursor *in,
                       const string_starts *starts)
{
    while (hs_cursor_left(in)) {
        hs_dartino_pair pair = {(uint32_t)hs_cursor_uint(in, NUMBER_BYTES)};
        pair.string = read_name(in, starts);
        if (pair.offset != NO_NAME)
            HS_PUSH(arena, out, pair);
    }
}

bool hs_dartino_binary_read(hs_dartino_info *out, hs_arena *arena, const hs_file *file,
                            hs_error *error)
{
    hs_cursor in = hs_cursor_of(file->bytes), tables[TABLE_COUNT];
    split_tables(tables, &in);
    out->form = HS_DARTINO_BINARY;
    string_starts starts = read_strings(&out->strings, arena, &tables[STRINGS]);
    while (hs_cursor_left(&tables[SELECTORS]))
        HS_PUSH(arena, &out->selectors, read_name(&tables[SELECTORS], &starts));
    for (size_t model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
        read_pairs(&out->classes[model], arena, &tables[CLASSES + model], &starts);
        read_pairs(&out->functions[model], arena, &tables[FUNCTIONS + model], &starts);
    }
    for (size_t i = 0; i < TABLE_COUNT; i++)
        hs_cursor_join(&in, &tables[i]);
    return hs_cursor_check(&in, error, "binary program info") ||
           hs_fail_in(error, "%s", file->path);
}

typedef struct writer {
    hs_buffer tables[TABLE_COUNT];
    size_t *starts; /* by string id */
    size_t largest; /* of the numbers written */
} writer;

static void write_number(writer *out, size_t table, size_t number)
{
    out->largest = HS_MAX(out->largest, number);
    hs_buffer_uint(&out->tables[table], number, NUMBER_BYTES);
}

static void write_pairs(writer *out, size_t table, const hs_dartino_pairs *pairs)
{
    hs_dartino_pairs settled = hs_dartino_pairs_settle(out->tables[table].arena, pairs);
    for (size_t i = 0; i < settled.count; i++) {
        if (settled.items[i].string != HS_NONE) {
            write_number(out, table, settled.items[i].offset);
            write_number(out, table, out->starts[settled.items[i].string]);
        }
    }
}

static void write_tables(writer *out, const hs_dartino_info *info)
{
    for (size_t i = 0; i < info->strings.count; i++) {
        out->starts[i] = out->tables[STRINGS].size;
        hs_buffer_text(&out->tables[STRINGS], info->strings.items[i]);
        hs_buffer_char(&out->tables[STRINGS], '\0');
    }
    for (size_t i = 0; i < info->selectors.count; i++) {
        if (info->selectors.items[i] == HS_NONE)
            hs_buffer_uint(&out->tables[SELECTORS], NO_NAME, NUMBER_BYTES);
        else
            write_number(out, SELECTORS, out->starts[info->selectors.items[i]]);
    }
    for (size_t model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
        write_pairs(out, CLASSES + model, &info->classes[model]);
        write_pairs(out, FUNCTIONS + model, &info->functions[model]);
    }
}

bool hs_dartino_binary_write(hs_bytes *out, hs_arena *arena, const hs_dartino_info *info,
                             hs_error *error)
{
    writer parts = {.starts = HS_NEW(arena, size_t, info->strings.count)};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        parts.tables[i].arena = arena;
    write_tables(&parts, info);
    if (parts.largest >= NO_NAME) {
        hs_error_set(error, HS_BAD_INPUT,
                     "%s needs an offset of %zu, and the binary form holds none above %d",
                     info->path, parts.largest, NO_NAME - 1);
        return hs_hint(error, "keep it as JSON");
    }
    hs_buffer whole = {.arena = arena};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        hs_buffer_uint(&whole, parts.tables[i].size, sizeof(uint32_t));
    for (size_t i = 0; i < TABLE_COUNT; i++)
        hs_buffer_text(&whole, hs_buffer_view(&parts.tables[i]));
    *out = hs_buffer_view(&whole);
    return true;
}

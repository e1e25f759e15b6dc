#include "formats/perf/unite.h"

#include "base/names.h"
#include "base/sort.h"
#include "formats/perf/records.h"

enum { BUILD_ID_BYTES = 20, BUILD_ID_PADDING = 4 };

typedef struct build_id {
    hs_text path;
    hs_bytes id, record;
    bool is_disputed;
} build_id;

typedef struct united_file {
    hs_perf_file file;
    bool is_disputed;
} united_file;

static build_id read_build_id(hs_cursor *in)
{
    size_t start = in->at;
    hs_cursor_text(in, 6); /* type and misc */
    size_t size = hs_cursor_u16(in);
    hs_cursor body = hs_cursor_part(in, size - HS_MIN(size, HS_PERF_RECORD_HEADER_BYTES));
    hs_cursor_u32(&body); /* pid */
    build_id entry = {.id = hs_cursor_text(&body, BUILD_ID_BYTES),
                      .record = hs_text_slice(in->bytes, start, start + size)};
    hs_cursor_text(&body, BUILD_ID_PADDING);
    entry.path = hs_cursor_string(&body);
    hs_cursor_join(in, &body);
    return entry;
}

static int build_id_order(const void *a, const void *b)
{
    return hs_text_compare(((const build_id *)a)->path, ((const build_id *)b)->path);
}

bool hs_perf_unite_build_ids(hs_bytes *out, hs_arena *arena, const hs_perf_recording *recordings,
                             size_t count, hs_error *error)
{
    hs_names paths = {arena};
    HS_LIST(build_id) all = {0};
    for (size_t i = 0; i < count; i++) {
        hs_cursor in = recordings[i].features[HS_PERF_BUILD_IDS];
        while (hs_cursor_left(&in)) {
            build_id entry = read_build_id(&in);
            uint32_t number = hs_names_add(&paths, entry.path);
            if (number >= all.count)
                HS_PUSH(arena, &all, entry);
            else if (!hs_text_equal(all.items[number].id, entry.id))
                all.items[number].is_disputed = true;
        }
        if (!hs_cursor_check(&in, error, "build id"))
            return hs_fail_in(error, "%s", recordings[i].file->path);
    }
    HS_SORT(&all, build_id_order);
    hs_buffer body = {arena};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].is_disputed)
            hs_warn("%.*s has different build ids in the recordings, so it is left with none",
                    HS_SHOW(all.items[i].path));
        else
            hs_buffer_text(&body, all.items[i].record);
    }
    *out = hs_buffer_view(&body);
    return true;
}

static int symbol_order(const void *a, const void *b)
{
    return HS_ORDER(((const hs_perf_symbol *)a)->address, ((const hs_perf_symbol *)b)->address);
}

static bool reaches(const hs_perf_symbol *symbol, uint64_t address)
{
    return address - symbol->address < symbol->size;
}

static bool symbols_equal(const hs_perf_symbol *a, const hs_perf_symbol *b)
{
    return a->address == b->address && a->size == b->size && hs_text_equal(a->name, b->name);
}

/* Keeps one symbol for each address. False if a new one overlaps another. */
static bool unite_symbols(hs_perf_symbols *into, hs_arena *arena, const hs_perf_symbols *from,
                          bool allows_overlap)
{
    hs_perf_symbols united = {0};
    united.capacity = into->count + from->count;
    united.items = HS_NEW(arena, hs_perf_symbol, united.capacity);
    for (size_t old = 0, added = 0; old < into->count || added < from->count;) {
        const hs_perf_symbol *next = old < into->count ? &into->items[old] : NULL;
        if (next && (added == from->count || next->address < from->items[added].address)) {
            united.items[united.count++] = *next;
            old++;
            continue;
        }
        const hs_perf_symbol *symbol = &from->items[added++];
        const hs_perf_symbol *last = united.count ? &united.items[united.count - 1] : NULL;
        if ((next && symbols_equal(next, symbol)) || (last && symbols_equal(last, symbol)))
            continue;
        if (!allows_overlap &&
            ((next && reaches(symbol, next->address)) || (last && reaches(last, symbol->address))))
            return false;
        if (!(next && next->address == symbol->address) &&
            !(last && last->address == symbol->address))
            united.items[united.count++] = *symbol;
    }
    hs_arena_release(into->items, into->capacity, sizeof *into->items);
    *into = united;
    return true;
}

static hs_bytes dex_offsets_of(const hs_perf_file *file)
{
    return (hs_bytes){(const char *)file->dex_offsets.items,
                      file->dex_offsets.count * sizeof(uint64_t)};
}

/* If a type has no offset, `file` and `file2` give different values for it, so it is not
 * compared. */
static bool layouts_agree(const hs_perf_file *a, const hs_perf_file *b)
{
    return a->type == b->type && a->min_address == b->min_address &&
           (!hs_perf_file_has_offset(a) || a->min_address_offset == b->min_address_offset) &&
           hs_text_equal(dex_offsets_of(a), dex_offsets_of(b));
}

static int file_order(const void *a, const void *b)
{
    return hs_text_compare(((const united_file *)a)->file.path,
                           ((const united_file *)b)->file.path);
}

bool hs_perf_unite_files(hs_bytes *out, hs_arena *arena, const hs_perf_recording *recordings,
                         size_t count, hs_error *error)
{
    hs_names paths = {arena};
    HS_LIST(united_file) all = {0};
    for (size_t i = 0; i < count; i++) {
        hs_perf_files files;
        if (!hs_perf_files_read(&files, arena, &recordings[i], error))
            return hs_fail_in(error, "%s", recordings[i].file->path);
        for (size_t at = 0; at < files.all.count; at++) {
            hs_perf_file file = files.all.items[at];
            hs_perf_symbols symbols = file.symbols;
            file.symbols = (hs_perf_symbols){0};
            HS_SORT(&symbols, symbol_order);
            uint32_t number = hs_names_add(&paths, file.path);
            bool is_first = number >= all.count;
            if (is_first)
                HS_PUSH(arena, &all, (united_file){file});
            united_file *united = &all.items[number];
            united->is_disputed = united->is_disputed || !layouts_agree(&united->file, &file) ||
                                  !unite_symbols(&united->file.symbols, arena, &symbols, is_first);
        }
    }
    HS_SORT(&all, file_order);
    hs_buffer body = {arena};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].is_disputed)
            hs_warn("%.*s has conflicting symbols in the recordings, so it is left with none",
                    HS_SHOW(all.items[i].file.path));
        else
            hs_perf_file_write(&body, &all.items[i].file);
    }
    *out = hs_buffer_view(&body);
    return true;
}

#include "formats/perf/files.h"

#include <stdlib.h>

#include "formats/perf/file2.pb-c.h"
#include "formats/perf/limits.h"

static hs_perf_file_type check_type(hs_cursor *in, uint32_t type)
{
    bool is_known = hs_cursor_require(in, type <= HS_PERF_UNKNOWN_FILE, "its type is unknown");
    return is_known ? (hs_perf_file_type)type : HS_PERF_UNKNOWN_FILE;
}

static void read_entry(hs_perf_file *out, hs_arena *arena, hs_cursor *in)
{
    out->path = hs_cursor_string(in);
    out->type = check_type(in, hs_cursor_u32(in));
    out->min_address = hs_cursor_u64(in);
    for (uint32_t left = hs_cursor_u32(in); left > 0 && !in->failure; left--) {
        hs_perf_symbol symbol = {.address = hs_cursor_u64(in)};
        symbol.size = hs_cursor_u32(in);
        symbol.name = hs_cursor_string(in);
        HS_PUSH(arena, &out->symbols, symbol);
    }
    if (out->type == HS_PERF_DEX)
        for (uint32_t left = hs_cursor_u32(in); left > 0 && !in->failure; left--)
            HS_PUSH(arena, &out->dex_offsets, hs_cursor_u64(in));
    bool has_offset = hs_perf_file_has_offset(out) && hs_cursor_left(in);
    out->min_address_offset = has_offset ? hs_cursor_u64(in) : HS_PERF_UNSET;
    hs_cursor_require(in, hs_cursor_left(in) == 0, "bytes are left over");
}

/* protobuf-c would report a lack of memory as a malformed message. */
static void *allocate(void *unused, size_t size)
{
    (void)unused;
    void *memory = malloc(HS_MAX(size, 1));
    if (!memory)
        hs_out_of_memory();
    return memory;
}

static void release(void *unused, void *memory)
{
    (void)unused;
    free(memory);
}

static hs_text copy_of(hs_arena *arena, ProtobufCBinaryData bytes)
{
    return hs_text_copy(arena, (hs_text){(const char *)bytes.data, bytes.len});
}

/* False if the message lacks what its type calls for. */
static bool take_detail(hs_perf_file *out, hs_arena *arena, const HsFile2 *message)
{
    if (out->type == HS_PERF_DEX && message->detail_case == HS_FILE2__DETAIL_CONTAINER)
        for (size_t i = 0; i < message->container->n_dex_offsets; i++)
            HS_PUSH(arena, &out->dex_offsets, message->container->dex_offsets[i]);
    else if (out->type == HS_PERF_ELF && message->detail_case == HS_FILE2__DETAIL_ELF)
        out->min_address_offset = message->elf->offset;
    else if (out->type == HS_PERF_MODULE && message->detail_case == HS_FILE2__DETAIL_MODULE)
        out->min_address_offset = message->module->offset;
    else
        return out->type != HS_PERF_DEX && !hs_perf_file_has_offset(out);
    return true;
}

static void read_message(hs_perf_file *out, hs_arena *arena, hs_cursor *in)
{
    ProtobufCAllocator allocator = {allocate, release};
    HsFile2 *message =
        hs_file2__unpack(&allocator, in->bytes.size, (const uint8_t *)in->bytes.data);
    if (!message) {
        hs_cursor_fail(in, "it is not valid protobuf");
        return;
    }
    out->path = copy_of(arena, message->path);
    out->type = check_type(in, message->type);
    out->min_address = message->min_address;
    HS_RESERVE(arena, &out->symbols, message->n_symbols);
    for (size_t i = 0; i < message->n_symbols; i++) {
        const HsFile2__Symbol *symbol = message->symbols[i];
        HS_PUSH(arena, &out->symbols,
                (hs_perf_symbol){symbol->address, symbol->size, copy_of(arena, symbol->name)});
    }
    hs_cursor_require(in, take_detail(out, arena, message), "it lacks the details of its type");
    hs_file2__free_unpacked(message, &allocator);
}

bool hs_perf_files_read(hs_perf_files *out, hs_arena *arena, const hs_perf_recording *recording,
                        hs_error *error)
{
    *out = (hs_perf_files){recording->has_feature[HS_PERF_FILE] ? HS_PERF_FILE : HS_PERF_FILE2};
    hs_cursor in = recording->features[out->feature];
    hs_cursor_require(&in, in.bytes.size <= HS_PERF_MAX_SYMBOL_BYTES,
                      "the symbols are over the limit of their size");
    while (hs_cursor_left(&in)) {
        hs_perf_file file = {.first_symbol = out->symbol_count};
        hs_cursor entry = hs_cursor_part(&in, hs_cursor_u32(&in));
        (out->feature == HS_PERF_FILE ? read_entry : read_message)(&file, arena, &entry);
        hs_cursor_require(&entry, file.path.size > 0, "it has no path");
        hs_cursor_join(&in, &entry);
        HS_PUSH(arena, &out->all, file);
        out->symbol_count += (uint32_t)file.symbols.count;
    }
    return hs_cursor_check(&in, error, "entry of the file feature");
}

static ProtobufCBinaryData binary_of(hs_text text)
{
    return (ProtobufCBinaryData){text.size, (uint8_t *)text.data};
}

static void add_symbols(HsFile2 *message, hs_arena *arena, const hs_perf_symbols *symbols)
{
    HsFile2__Symbol *messages = HS_NEW(arena, HsFile2__Symbol, symbols->count);
    message->n_symbols = symbols->count;
    message->symbols = HS_NEW(arena, HsFile2__Symbol *, symbols->count);
    for (size_t i = 0; i < symbols->count; i++) {
        hs_file2__symbol__init(&messages[i]);
        messages[i].address = symbols->items[i].address;
        messages[i].size = symbols->items[i].size;
        messages[i].name = binary_of(symbols->items[i].name);
        message->symbols[i] = &messages[i];
    }
}

void hs_perf_file_write(hs_buffer *out, const hs_perf_file *file)
{
    hs_arena *scratch = hs_arena_new();
    HsFile2 message = HS_FILE2__INIT;
    HsFile2__Container container = HS_FILE2__CONTAINER__INIT;
    HsFile2__Placement placement = HS_FILE2__PLACEMENT__INIT;
    message.path = binary_of(file->path);
    message.type = file->type;
    message.min_address = file->min_address;
    add_symbols(&message, scratch, &file->symbols);
    container.n_dex_offsets = file->dex_offsets.count;
    container.dex_offsets = file->dex_offsets.items;
    placement.offset = file->min_address_offset;
    if (file->type == HS_PERF_DEX) {
        message.detail_case = HS_FILE2__DETAIL_CONTAINER;
        message.container = &container;
    } else if (file->type == HS_PERF_ELF) {
        message.detail_case = HS_FILE2__DETAIL_ELF;
        message.elf = &placement;
    } else if (file->type == HS_PERF_MODULE) {
        message.detail_case = HS_FILE2__DETAIL_MODULE;
        message.module = &placement;
    }
    size_t size = hs_file2__get_packed_size(&message);
    hs_buffer_uint(out, size, sizeof(uint32_t));
    hs_file2__pack(&message, (uint8_t *)hs_buffer_extend(out, size));
    hs_arena_free(scratch);
}

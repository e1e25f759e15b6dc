/* Checking a dex file's tables, and building the indexes that hs_dex keeps. */
#include "formats/dex/dex.h"

#include "base/limits.h"
#include "base/task.h"

enum {
    FIRST_CONTAINER_VERSION = 41,
    LAST_VERSION = 41,
    HEADER_BYTES = 0x70,
    METHODS_WORTH_A_THREAD = 8192,
};

bool hs_dex_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_TEXT("dex\n")) || hs_text_starts(bytes, HS_TEXT("cdex"));
}

static bool read_version(hs_dex *dex, hs_cursor *in, hs_error *error)
{
    uint64_t version;
    hs_text magic = hs_cursor_text(in, 4);
    if (hs_text_is(magic, "cdex")) {
        hs_error_set(error, HS_BAD_INPUT, "compact dex is not supported");
        return hs_hint(error, "use the APK that it was made from");
    }
    if (!hs_text_is(magic, "dex\n") ||
        !hs_text_number(&version, hs_text_slice(hs_cursor_text(in, 4), 0, 3), 10))
        return hs_fail(error, HS_BAD_INPUT, "not a dex file");
    dex->version = (unsigned)version;
    return (version >= 35 && version <= LAST_VERSION && version != 36) ||
           hs_fail(error, HS_BAD_INPUT, "dex version %03u is not supported; 035 and 037 to 041 are",
                   dex->version);
}

static hs_dex_table read_table(hs_cursor *in, size_t row_size, uint32_t most_rows)
{
    uint32_t count = hs_cursor_u32(in);
    hs_cursor rows = hs_cursor_at(in->bytes, hs_cursor_u32(in));
    hs_dex_table table = {count, hs_cursor_text(&rows, (uint64_t)count * row_size).data};
    hs_cursor_require(in, count <= most_rows, "a table is too large");
    hs_cursor_require(in, !rows.failure, "a table lies outside the file");
    return table;
}

static bool read_header(hs_dex *dex, size_t start, hs_error *error)
{
    hs_cursor in = hs_cursor_at(dex->bytes, start);
    if (!read_version(dex, &in, error))
        return false;
    dex->header_checksum = hs_cursor_u32(&in);
    hs_cursor_text(&in, 20); /* SHA-1 */
    uint64_t size = hs_cursor_u32(&in);
    if (start + size > dex->bytes.size)
        return hs_fail(error, HS_BAD_INPUT, "the dex file is cut off: it has %zu bytes of %llu",
                       dex->bytes.size, (unsigned long long)(start + size));
    hs_cursor_require(&in, size >= HEADER_BYTES, "the file's size is too small");
    hs_cursor_u32(&in); /* header size */
    hs_cursor_require(&in, hs_cursor_u32(&in) == 0x12345678, "it is not little-endian");
    hs_cursor_text(&in, 12); /* link section and map */
    dex->strings = read_table(&in, sizeof(uint32_t), UINT32_MAX);
    dex->types = read_table(&in, sizeof(uint32_t), HS_MAX_DEX_IDS);
    dex->protos = read_table(&in, sizeof(hs_dex_proto), HS_MAX_DEX_IDS);
    dex->fields = read_table(&in, sizeof(hs_dex_id), UINT32_MAX);
    dex->methods = read_table(&in, sizeof(hs_dex_id), HS_MAX_DEX_IDS);
    dex->classes = read_table(&in, sizeof(hs_dex_class), HS_MAX_DEX_IDS);
    hs_cursor_text(&in, 8); /* data section */
    if (dex->version >= FIRST_CONTAINER_VERSION) {
        uint32_t container_size = hs_cursor_u32(&in);
        hs_cursor_require(&in, container_size <= dex->bytes.size, "the container is cut off");
        hs_cursor_require(&in, hs_cursor_u32(&in) == start, "it is not where it says");
        dex->next_header = start + size < container_size ? (size_t)(start + size) : 0;
    }
    return hs_cursor_check(&in, error, "dex header");
}

static bool bad_row(hs_error *error, const char *table, uint32_t index)
{
    return hs_fail(error, HS_BAD_INPUT, "damaged dex file: %s %u refers to what is not there",
                   table, index);
}

static bool check_ids(const hs_dex *dex, const hs_dex_table *table, const hs_dex_table *shapes,
                      const char *what, hs_error *error)
{
    for (uint32_t i = 0; i < table->count; i++) {
        hs_dex_id id = hs_dex_id_at(table, i);
        if (id.owner >= dex->types.count || id.shape >= shapes->count ||
            id.name >= dex->strings.count)
            return bad_row(error, what, i);
    }
    return true;
}

static void index_methods(hs_dex *dex, hs_arena *arena)
{
    dex->first_methods = HS_NEW(arena, uint32_t, dex->types.count + 1);
    for (uint32_t type = 0, method = 0; type <= dex->types.count; type++) {
        while (method < dex->methods.count && hs_dex_id_at(&dex->methods, method).owner < type)
            method++;
        dex->first_methods[type] = method;
    }
}

/* Opening has two halves, which fill different fields and so can run in parallel. */
typedef struct half {
    bool (*run)(struct half *);
    hs_dex *dex;
    hs_arena *arena;
    uint64_t weight;
    bool is_done;
    hs_error error;
} half;

static bool read_types(half *own)
{
    hs_dex *dex = own->dex;
    dex->descriptors = HS_NEW(own->arena, hs_text, dex->types.count);
    for (uint32_t i = 0; i < dex->types.count; i++) {
        dex->descriptors[i] = hs_dex_string(dex, hs_dex_u32_at(&dex->types, i));
        if (dex->descriptors[i].size == 0)
            return bad_row(&own->error, "type", i);
        own->weight += sizeof(hs_text) + dex->descriptors[i].size;
    }
    return true;
}

/* Also sets the size of each proto's signature. */
static bool check_protos(uint32_t *sizes, half *own)
{
    const hs_dex *dex = own->dex;
    for (uint32_t i = 0; i < dex->protos.count; i++) {
        hs_dex_proto proto = hs_dex_proto_at(&dex->protos, i);
        hs_cursor types = hs_dex_parameter_types(dex->bytes, proto);
        for (uint32_t type = proto.result;; type = hs_cursor_u16(&types)) {
            if (types.failure || type >= dex->types.count)
                return bad_row(&own->error, "prototype", i);
            sizes[i] += (uint32_t)dex->descriptors[type].size;
            if (hs_cursor_left(&types) == 0)
                break;
        }
        own->weight += sizes[i];
    }
    return true;
}

static bool read_names(half *own)
{
    hs_dex *dex = own->dex;
    uint32_t *signature_sizes = HS_NEW(own->arena, uint32_t, dex->protos.count);
    if (!read_types(own) || !check_protos(signature_sizes, own))
        return false;
    dex->name_heads = HS_NEW(own->arena, uint64_t, dex->methods.count);
    for (uint32_t i = 0; i < dex->methods.count; i++) {
        hs_dex_id id = hs_dex_id_at(&dex->methods, i);
        hs_text name = hs_dex_string(dex, id.name);
        dex->name_heads[i] = hs_dex_name_head(name);
        own->weight += dex->descriptors[id.owner].size + name.size + signature_sizes[id.shape];
    }
    return true;
}

static bool read_class(half *own, uint32_t index)
{
    hs_dex *dex = own->dex;
    hs_dex_class class = hs_dex_class_at(dex, index);
    if (class.type >= dex->types.count || dex->class_of_type[class.type] != HS_NONE ||
        (class.superclass >= dex->types.count && class.superclass != HS_NONE))
        return false;
    dex->class_of_type[class.type] = index;
    hs_dex_members member = hs_dex_members_of(dex, index);
    while (hs_dex_members_next(&member)) {
        bool is_method = member.kind >= HS_DIRECT_METHOD;
        const hs_dex_table *ids = is_method ? &dex->methods : &dex->fields;
        if (member.index >= ids->count || hs_dex_id_at(ids, member.index).owner != class.type ||
            member.code_offset >= dex->bytes.size)
            return false;
        if (is_method)
            dex->code_offsets[member.index] = member.code_offset;
        own->weight += sizeof(hs_dex_id);
    }
    return !member.in.failure;
}

static bool read_classes(half *own)
{
    hs_dex *dex = own->dex;
    index_methods(dex, own->arena);
    dex->class_of_type = hs_names_none(own->arena, dex->types.count);
    dex->code_offsets = hs_names_none(own->arena, dex->methods.count);
    dex->code_sizes = HS_NEW(own->arena, uint32_t, dex->methods.count);
    for (uint32_t i = 0; i < dex->classes.count; i++)
        if (!read_class(own, i))
            return bad_row(&own->error, "class", i);
    for (uint32_t i = 0; i < dex->methods.count; i++) {
        if (!hs_dex_defines(dex, i) || dex->code_offsets[i] == 0)
            continue;
        hs_cursor code =
            hs_cursor_at(dex->bytes, (uint64_t)dex->code_offsets[i] + HS_CODE_SIZE_OFFSET);
        dex->code_sizes[i] =
            (uint32_t)hs_cursor_text(&code, 2 * (uint64_t)hs_cursor_u32(&code)).size;
        own->weight += dex->code_sizes[i];
    }
    return true;
}

static void run_half(void *halves, size_t index)
{
    half *own = (half *)halves + index;
    own->is_done = own->run(own);
}

bool hs_dex_open(hs_dex *out, hs_arena *arena, hs_bytes bytes, size_t header, hs_error *error)
{
    *out = (hs_dex){.bytes = hs_text_slice(bytes, 0, UINT32_MAX)};
    if (!read_header(out, header, error) ||
        !check_ids(out, &out->fields, &out->types, "field", error) ||
        !check_ids(out, &out->methods, &out->protos, "method", error))
        return false;
    half halves[] = {{read_names, out, hs_arena_child(arena)}, {read_classes, out, arena}};
    if (out->methods.count >= METHODS_WORTH_A_THREAD)
        hs_task_parallel(HS_COUNT(halves), run_half, halves);
    out->weight = out->fields.count * sizeof(hs_dex_id);
    for (size_t i = 0; i < HS_COUNT(halves); i++) {
        if (out->methods.count < METHODS_WORTH_A_THREAD)
            run_half(halves, i);
        if (!halves[i].is_done) {
            *error = halves[i].error;
            return false;
        }
        out->weight += halves[i].weight;
    }
    return true;
}

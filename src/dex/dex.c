#include "dex/dex.h"

#include "base/limits.h"

enum {
    FIRST_CONTAINER_VERSION = 41,
    LAST_VERSION = 41,
    HEADER_BYTES = 0x70,
    MOST_PARAMETERS = 255,
    CODE_SIZE_OFFSET = 12, /* in a code item */
};

typedef struct proto_row {
    uint32_t shorty, result, parameters_offset;
} proto_row;

static uint32_t u32_row(const hs_dex_table *table, uint32_t index)
{
    uint32_t row;
    memcpy(&row, table->rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

static proto_row proto_at(const hs_dex *dex, uint32_t index)
{
    proto_row row;
    memcpy(&row, dex->protos.rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

hs_dex_id hs_dex_id_at(const hs_dex_table *methods_or_fields, uint32_t index)
{
    hs_dex_id row;
    memcpy(&row, methods_or_fields->rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

hs_dex_class hs_dex_class_at(const hs_dex *dex, uint32_t index)
{
    hs_dex_class row;
    memcpy(&row, dex->classes.rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

hs_text hs_dex_string(const hs_dex *dex, uint32_t index)
{
    if (index >= dex->strings.count)
        return HS_TEXT("");
    hs_cursor in = hs_cursor_at(dex->bytes, u32_row(&dex->strings, index));
    hs_cursor_uleb(&in);
    hs_text longest = hs_text_slice(in.bytes, in.at, in.at + HS_MAX_NAME_BYTES);
    return hs_text_slice(longest, 0, hs_text_find(longest, '\0'));
}

/* A cursor over the u16 types of a proto's parameters. */
static hs_cursor parameter_types(const hs_dex *dex, proto_row proto)
{
    if (proto.parameters_offset == 0)
        return hs_cursor_of(HS_TEXT(""));
    hs_cursor in = hs_cursor_at(dex->bytes, proto.parameters_offset);
    uint32_t count = hs_cursor_u32(&in);
    hs_cursor_require(&in, count <= MOST_PARAMETERS, "a method has too many parameters");
    hs_cursor types = hs_cursor_part(&in, (uint64_t)count * 2);
    types.failure = in.failure;
    return types;
}

hs_dex_members hs_dex_members_of(const hs_dex *dex, uint32_t class_index)
{
    uint32_t offset = hs_dex_class_at(dex, class_index).members_offset;
    hs_dex_members members = {.in = hs_cursor_at(dex->bytes, offset)};
    for (size_t kind = 0; offset != 0 && kind < HS_COUNT(members.left); kind++)
        members.left[kind] = hs_cursor_uleb(&members.in);
    return members;
}

bool hs_dex_members_next(hs_dex_members *members)
{
    for (; members->left[members->kind] == 0; members->kind++, members->index = 0)
        if (members->kind == HS_VIRTUAL_METHOD)
            return false;
    members->left[members->kind]--;
    members->index += (uint32_t)hs_cursor_uleb(&members->in);
    members->access = (uint32_t)hs_cursor_uleb(&members->in);
    if (members->kind >= HS_DIRECT_METHOD)
        members->code_offset = (uint32_t)hs_cursor_uleb(&members->in);
    return !members->in.failure;
}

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
    dex->protos = read_table(&in, sizeof(proto_row), HS_MAX_DEX_IDS);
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

static bool read_types(hs_dex *dex, hs_arena *arena, hs_error *error)
{
    dex->descriptors = HS_NEW(arena, hs_text, dex->types.count);
    for (uint32_t i = 0; i < dex->types.count; i++) {
        dex->descriptors[i] = hs_dex_string(dex, u32_row(&dex->types, i));
        if (dex->descriptors[i].size == 0)
            return bad_row(error, "type", i);
        dex->weight += sizeof(hs_text) + dex->descriptors[i].size;
    }
    return true;
}

/* Gives the size of each one's signature. */
static bool check_protos(uint32_t *sizes, hs_dex *dex, hs_error *error)
{
    for (uint32_t i = 0; i < dex->protos.count; i++) {
        proto_row proto = proto_at(dex, i);
        hs_cursor types = parameter_types(dex, proto);
        for (uint32_t type = proto.result;; type = hs_cursor_u16(&types)) {
            if (types.failure || type >= dex->types.count)
                return bad_row(error, "prototype", i);
            sizes[i] += (uint32_t)dex->descriptors[type].size;
            if (hs_cursor_left(&types) == 0)
                break;
        }
        dex->weight += sizes[i];
    }
    return true;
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

static bool read_class(hs_dex *dex, uint32_t index)
{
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
        dex->weight += sizeof(hs_dex_id);
    }
    return !member.in.failure;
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

/* The first eight bytes, as a number that sorts as they do. */
static uint64_t head_of(hs_text name)
{
    uint64_t head = 0;
    if (name.size >= sizeof head)
        memcpy(&head, name.data, sizeof head);
    else if (name.size)
        memcpy(&head, name.data, name.size);
    return __builtin_bswap64(head);
}

static void survey_methods(hs_dex *dex, hs_arena *arena, const uint32_t *signature_sizes)
{
    dex->name_heads = HS_NEW(arena, uint64_t, dex->methods.count);
    for (uint32_t i = 0; i < dex->methods.count; i++) {
        hs_dex_id id = hs_dex_id_at(&dex->methods, i);
        hs_text name = hs_dex_string(dex, id.name);
        dex->name_heads[i] = head_of(name);
        dex->weight += dex->descriptors[id.owner].size + name.size + signature_sizes[id.shape];
        if (!hs_dex_defines(dex, i) || dex->code_offsets[i] == 0)
            continue;
        hs_cursor code =
            hs_cursor_at(dex->bytes, (uint64_t)dex->code_offsets[i] + CODE_SIZE_OFFSET);
        dex->weight += hs_cursor_text(&code, 2 * (uint64_t)hs_cursor_u32(&code)).size;
    }
    dex->weight += dex->fields.count * sizeof(hs_dex_id);
}

bool hs_dex_open(hs_dex *out, hs_arena *arena, hs_bytes bytes, size_t header, hs_error *error)
{
    *out = (hs_dex){.bytes = hs_text_slice(bytes, 0, UINT32_MAX)};
    if (!read_header(out, header, error) || !read_types(out, arena, error))
        return false;
    uint32_t *signature_sizes = HS_NEW(arena, uint32_t, out->protos.count);
    if (!check_protos(signature_sizes, out, error) ||
        !check_ids(out, &out->fields, &out->types, "field", error) ||
        !check_ids(out, &out->methods, &out->protos, "method", error))
        return false;
    index_methods(out, arena);
    out->class_of_type = hs_names_none(arena, out->types.count);
    out->code_offsets = hs_names_none(arena, out->methods.count);
    for (uint32_t i = 0; i < out->classes.count; i++)
        if (!read_class(out, i))
            return bad_row(error, "class", i);
    survey_methods(out, arena, signature_sizes);
    return true;
}

hs_method_name hs_dex_method_name(const hs_dex *dex, uint32_t method, hs_buffer *scratch)
{
    hs_dex_id id = hs_dex_id_at(&dex->methods, method);
    proto_row proto = proto_at(dex, id.shape);
    scratch->size = 0;
    for (hs_cursor types = parameter_types(dex, proto); hs_cursor_left(&types);)
        hs_buffer_text(scratch, dex->descriptors[hs_cursor_u16(&types)]);
    return (hs_method_name){dex->descriptors[id.owner], hs_dex_string(dex, id.name),
                            hs_buffer_view(scratch), dex->descriptors[proto.result]};
}

hs_text hs_dex_find_string(const hs_dex *dex, hs_text prefix)
{
    uint32_t low = 0, high = dex->strings.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (hs_text_compare(hs_dex_string(dex, middle), prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    hs_text found = hs_dex_string(dex, low);
    return hs_text_starts(found, prefix) ? found : HS_TEXT("");
}

/* The tables are sorted by UTF-16 code unit, which for valid names is the order of their bytes. */
uint32_t hs_dex_find_type(const hs_dex *dex, hs_text descriptor)
{
    for (uint32_t low = 0, high = dex->types.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = hs_text_compare(dex->descriptors[middle], descriptor);
        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return HS_NONE;
}

uint32_t hs_dex_first_method(const hs_dex *dex, uint32_t owner_type)
{
    return dex->first_methods[HS_MIN(owner_type, dex->types.count)];
}

/* The order of prototypes: by result, then by parameters. */
static int signature_order(const hs_dex *dex, proto_row proto, const hs_method_name *method)
{
    int order = hs_text_compare(dex->descriptors[proto.result], method->result);
    hs_text rest = method->parameters;
    for (hs_cursor types = parameter_types(dex, proto); !order && hs_cursor_left(&types);) {
        hs_text type = dex->descriptors[hs_cursor_u16(&types)];
        order = hs_text_compare(type, hs_text_slice(rest, 0, type.size));
        rest = hs_text_from(rest, type.size);
    }
    return order ? order : -(rest.size > 0);
}

uint32_t hs_dex_find_method(const hs_dex *dex, uint32_t owner_type, const hs_method_name *method)
{
    uint64_t head = head_of(method->name);
    uint32_t low = hs_dex_first_method(dex, owner_type);
    for (uint32_t high = hs_dex_first_method(dex, owner_type + 1); low < high;) {
        uint32_t middle = (low + high) / 2;
        hs_dex_id id = hs_dex_id_at(&dex->methods, middle);
        int order = HS_ORDER(dex->name_heads[middle], head);
        order = order ? order : hs_text_compare(hs_dex_string(dex, id.name), method->name);
        order = order ? order : signature_order(dex, proto_at(dex, id.shape), method);
        if (order == 0)
            return id.owner == owner_type ? middle : HS_NONE;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return HS_NONE;
}

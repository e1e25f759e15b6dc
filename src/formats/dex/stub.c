#include "formats/dex/stub.h"

#include "base/compress.h"
#include "base/limits.h"
#include "base/sort.h"
#include "formats/dex/dex.h"

enum { HEADER_BYTES = 0x70, CODE_HEADER_BYTES = 16 };

typedef struct hs_stub_class {
    hs_text descriptor;
    hs_texts interfaces;
    bool has_lambdas;
} stub_class;

typedef struct hs_stub_method {
    hs_method_name name;
    uint16_t access;
    bool has_code;
} stub_method;

uint64_t hs_stub_weigh(const hs_class_file *class)
{
    uint64_t weight = sizeof(stub_class) + class->name.size;
    for (size_t i = 0; i < class->interfaces.count; i++)
        weight += sizeof(hs_text) + class->interfaces.items[i].size;
    for (size_t i = 0; i < class->methods.count; i++)
        weight += sizeof(stub_method) + class->name.size + class->methods.items[i].name.size +
                  class->methods.items[i].signature.size;
    return weight;
}

bool hs_stub_has_room(const hs_stub *stub, const hs_class_file *class)
{
    size_t most_types = stub->type_count + 1 + class->interfaces.count;
    for (size_t i = 0; i < class->methods.count; i++)
        most_types += class->methods.items[i].signature.size;
    return HS_MAX(stub->methods.count + class->methods.count, most_types) <= HS_MAX_DEX_IDS;
}

/* Returns the stub's own copy. */
static hs_text add_string(hs_stub *stub, hs_text text, bool is_type)
{
    uint32_t number = hs_names_add_copy(&stub->strings, text);
    if (number == stub->is_type.count)
        HS_PUSH(stub->arena, &stub->is_type, false);
    stub->type_count += is_type && !stub->is_type.items[number];
    stub->is_type.items[number] |= is_type;
    return stub->strings.texts.items[number];
}

static hs_text add_class_type(hs_stub *stub, hs_text name)
{
    return add_string(stub, hs_text_of(hs_format(stub->arena, "L%.*s;", HS_SHOW(name))), true);
}

static bool add_method(hs_stub *stub, hs_text owner, const hs_class_member *member)
{
    hs_text rest = member->signature;
    if (!hs_text_skip(&rest, HS_TEXT("(")))
        return false;
    hs_text parameters = hs_text_cut(&rest, ')');
    hs_method_name name = {owner, add_string(stub, member->name, false),
                           hs_text_copy(stub->arena, parameters), add_string(stub, rest, true)};
    HS_PUSH(stub->arena, &stub->methods,
            (stub_method){name, member->access, hs_class_member_has_code(member)});
    size_t count = 0;
    for (; parameters.size; count++)
        add_string(stub, hs_descriptor_take(&parameters), true);
    return name.result.size && count <= HS_MOST_PARAMETERS;
}

bool hs_stub_add(hs_stub *stub, const hs_class_file *class, hs_error *error)
{
    stub->strings.arena = stub->arena;
    stub_class added = {add_class_type(stub, class->name), .has_lambdas = class->has_lambdas};
    for (size_t i = 0; i < class->interfaces.count; i++)
        HS_PUSH(stub->arena, &added.interfaces, add_class_type(stub, class->interfaces.items[i]));
    HS_PUSH(stub->arena, &stub->classes, added);
    for (size_t i = 0; i < class->methods.count; i++)
        if (!add_method(stub, added.descriptor, &class->methods.items[i]))
            return hs_fail(error, HS_BAD_INPUT, "bad class file: %.*s has no valid signature",
                           HS_SHOW(class->methods.items[i].name));
    return (class->name.size || hs_fail(error, HS_BAD_INPUT, "bad class file: it has no name")) &&
           (stub->type_count <= HS_MAX_DEX_IDS ||
            hs_fail(error, HS_BAD_INPUT, "it is over the limit of %d types", HS_MAX_DEX_IDS));
}

/* The tables in the order of the header, which lists each by its count and its offset. */
enum { STRINGS, TYPES, PROTOS, FIELDS, METHODS, CLASSES, TABLE_COUNT };

typedef struct writer {
    hs_names strings, types; /* numbered as in the file */
    hs_buffer file;          /* the header and the data; the tables are appended at the end */
    hs_buffer tables[TABLE_COUNT];
} writer;

static void write_strings(writer *out, const hs_stub *stub)
{
    hs_texts sorted = {0};
    for (size_t i = 0; i < stub->strings.texts.count; i++)
        HS_PUSH(stub->arena, &sorted, stub->strings.texts.items[i]);
    HS_SORT_TEXTS(&sorted);
    for (size_t i = 0; i < sorted.count; i++) {
        hs_names_add(&out->strings, sorted.items[i]);
        hs_buffer_uint(&out->tables[STRINGS], out->file.size, 4);
        hs_buffer_uleb(&out->file, sorted.items[i].size);
        hs_buffer_text(&out->file, sorted.items[i]);
        hs_buffer_char(&out->file, '\0');
        if (stub->is_type.items[hs_names_find(&stub->strings, sorted.items[i])]) {
            hs_names_add(&out->types, sorted.items[i]);
            hs_buffer_uint(&out->tables[TYPES], i, 4);
        }
    }
}

/* Returns its offset. */
static uint32_t write_type_list(writer *out, const hs_texts *types)
{
    uint32_t offset = (uint32_t)out->file.size;
    hs_buffer_uint(&out->file, types->count, 4);
    for (size_t i = 0; i < types->count; i++)
        hs_buffer_uint(&out->file, hs_names_find(&out->types, types->items[i]), 2);
    return offset;
}

/* Each method has a proto of its own, with the same index. */
static void write_method(writer *out, const hs_method_name *name, size_t index)
{
    hs_texts parameters = {0};
    for (hs_text rest = name->parameters; rest.size;)
        HS_PUSH(out->types.arena, &parameters, hs_descriptor_take(&rest));
    hs_dex_proto proto = {.result = hs_names_find(&out->types, name->result),
                          .parameters_offset = write_type_list(out, &parameters)};
    hs_dex_id id = {(uint16_t)hs_names_find(&out->types, name->owner), (uint16_t)index,
                    hs_names_find(&out->strings, name->name)};
    hs_buffer_text(&out->tables[PROTOS], (hs_bytes){(const char *)&proto, sizeof proto});
    hs_buffer_text(&out->tables[METHODS], (hs_bytes){(const char *)&id, sizeof id});
}

/* Its methods are those from `first` up to `end`. All that have code share one empty body. */
static void write_class(writer *out, const stub_class *class, const stub_method *methods,
                        size_t first, size_t end)
{
    hs_dex_class row = {.type = hs_names_find(&out->types, class->descriptor),
                        .access = class->has_lambdas ? HS_STUB_HAS_LAMBDAS : 0,
                        .superclass = HS_NONE,
                        .interfaces_offset = write_type_list(out, &class->interfaces)};
    row.members_offset = (uint32_t)out->file.size;
    hs_buffer_text(&out->tables[CLASSES], (hs_bytes){(const char *)&row, sizeof row});
    for (hs_member_kind kind = 0; kind <= HS_VIRTUAL_METHOD; kind++)
        hs_buffer_uleb(&out->file, kind == HS_VIRTUAL_METHOD ? end - first : 0);
    for (size_t i = first; i < end; i++) {
        hs_buffer_uleb(&out->file, i == first ? first : 1);
        hs_buffer_uleb(&out->file, methods[i].access);
        hs_buffer_uleb(&out->file, methods[i].has_code ? HEADER_BYTES : 0);
    }
}

static hs_bytes finish(writer *out)
{
    static const size_t row_sizes[TABLE_COUNT] = {
        4, 4, sizeof(hs_dex_proto), sizeof(hs_dex_id), sizeof(hs_dex_id), sizeof(hs_dex_class)};
    hs_buffer header = {out->types.arena}, places = {out->types.arena};
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        hs_buffer_uint(&places, out->tables[i].size / row_sizes[i], 4);
        hs_buffer_uint(&places, out->file.size, 4);
        hs_buffer_text(&out->file, hs_buffer_view(&out->tables[i]));
    }
    hs_buffer_text(&header, HS_TEXT("dex\n035\0"));
    hs_buffer_uint(&header, hs_crc32(hs_text_from(hs_buffer_view(&out->file), HEADER_BYTES)), 4);
    memset(hs_buffer_extend(&header, 20), 0, 20); /* SHA-1 */
    hs_buffer_uint(&header, out->file.size, 4);
    hs_buffer_uint(&header, HEADER_BYTES, 4);
    hs_buffer_uint(&header, 0x12345678, 4);
    memset(hs_buffer_extend(&header, 12), 0, 12); /* link section and map */
    hs_buffer_text(&header, hs_buffer_view(&places));
    memcpy(out->file.data, header.data, header.size);
    return hs_buffer_view(&out->file);
}

static int class_order(const void *left, const void *right)
{
    return hs_text_compare(((const stub_class *)left)->descriptor,
                           ((const stub_class *)right)->descriptor);
}

/* That of a dex file's method table. */
static int method_order(const void *left, const void *right)
{
    const hs_method_name *a = &((const stub_method *)left)->name;
    const hs_method_name *b = &((const stub_method *)right)->name;
    int order = hs_text_compare(a->owner, b->owner);
    order = order ? order : hs_text_compare(a->name, b->name);
    order = order ? order : hs_text_compare(a->result, b->result);
    return order ? order : hs_text_compare(a->parameters, b->parameters);
}

hs_bytes hs_stub_write(hs_arena *arena, hs_stub *stub)
{
    writer out = {{stub->arena}, {stub->arena}, {arena}};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        out.tables[i].arena = stub->arena;
    size_t blank = HEADER_BYTES + CODE_HEADER_BYTES;
    memset(hs_buffer_extend(&out.file, blank), 0, blank);
    write_strings(&out, stub);
    HS_SORT(&stub->classes, class_order);
    HS_SORT(&stub->methods, method_order);
    const stub_method *methods = stub->methods.items;
    for (size_t i = 0, end = 0; i < stub->classes.count; i++) {
        const stub_class *class = &stub->classes.items[i];
        size_t first = end;
        for (;
             end < stub->methods.count && hs_text_equal(methods[end].name.owner, class->descriptor);
             end++)
            write_method(&out, &methods[end].name, end);
        write_class(&out, class, methods, first, end);
    }
    return finish(&out);
}

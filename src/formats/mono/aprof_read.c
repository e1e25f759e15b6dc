#include "base/cursor.h"
#include "formats/mono/aprof.h"
#include "formats/mono/aprof_layout.h"

/* What is kept of a record for the later ones that refer to it. */
typedef struct record {
    uint8_t kind;
    uint32_t position;          /* of an image or a type */
    hs_aprof_instance instance; /* of an instance */
    uint32_t depth;
    uint64_t name_size; /* with its type arguments spelled out */
} record;

typedef struct reader {
    hs_aprof *aprof;
    hs_cursor in;
    hs_names ids;
    HS_LIST(record) records; /* by the number of their id */
    uint64_t name_size;
} reader;

bool hs_aprof_recognise(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_APROF_MAGIC);
}

static hs_text read_string(hs_cursor *in)
{
    hs_text text = hs_cursor_text(in, hs_cursor_u32(in));
    hs_cursor_require(in, hs_text_is_utf8(text), "a name is not UTF-8");
    return text;
}

static hs_text read_name(hs_cursor *in, record *owner)
{
    hs_text name = read_string(in);
    hs_cursor_require(in, name.size > 0, "a name is empty");
    owner->name_size += name.size;
    return name;
}

static record read_reference(reader *read, uint8_t kind, record *owner)
{
    hs_text id = hs_cursor_text(&read->in, 4);
    if (kind == HS_APROF_INSTANCE && hs_text_equal(id, HS_TEXT("\xff\xff\xff\xff")))
        return (record){0};
    uint32_t number = hs_names_find(&read->ids, id);
    if (number >= read->records.count || read->records.items[number].kind != kind) {
        hs_cursor_fail(&read->in, "it refers to a record that does not precede it");
        return (record){0};
    }
    record found = read->records.items[number];
    owner->name_size += found.name_size + sizeof "[], ";
    owner->depth = HS_MAX(owner->depth, found.depth);
    return found;
}

static void read_image(record *out, reader *read)
{
    hs_aprof_image image = {read_name(&read->in, out), .is_listed = true};
    image.mvid = read_string(&read->in);
    out->position = (uint32_t)read->aprof->images.count;
    HS_PUSH(read->aprof->arena, &read->aprof->images, image);
}

static void read_type(record *out, reader *read)
{
    hs_aprof_type type = {.is_listed = true};
    hs_cursor_require(&read->in, hs_cursor_u8(&read->in) == HS_APROF_CLASS,
                      "a type is of an unknown kind");
    type.image = read_reference(read, HS_APROF_IMAGE, out).position;
    type.instance = read_reference(read, HS_APROF_INSTANCE, out).instance;
    type.name = read_name(&read->in, out);
    out->position = (uint32_t)read->aprof->types.count;
    HS_PUSH(read->aprof->arena, &read->aprof->types, type);
}

static void read_instance(record *out, reader *read)
{
    hs_cursor *in = &read->in;
    uint32_t count = hs_cursor_u32(in);
    if (!hs_cursor_require(in, count <= hs_cursor_left(in) / 4, "it is cut off"))
        return;
    uint32_t *types = HS_NEW(read->aprof->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = read_reference(read, HS_APROF_TYPE, out).position;
    out->instance = (hs_aprof_instance){types, count};
    hs_cursor_require(in, ++out->depth <= HS_MAX_TYPE_DEPTH,
                      "type arguments are nested more than 100 deep");
}

static void read_method(record *out, reader *read)
{
    hs_aprof_method method = {read_reference(read, HS_APROF_TYPE, out).position};
    method.instance = read_reference(read, HS_APROF_INSTANCE, out).instance;
    method.parameter_count = hs_cursor_u32(&read->in);
    hs_cursor_require(&read->in, method.parameter_count <= INT32_MAX, "a count is negative");
    method.name = read_name(&read->in, out);
    method.signature = read_string(&read->in);
    HS_PUSH(read->aprof->arena, &read->aprof->methods, method);
}

/* False at the end record, and after a failure. */
static bool read_record(reader *read)
{
    static void (*const bodies[])(record *, reader *) = {
        [HS_APROF_IMAGE] = read_image,
        [HS_APROF_TYPE] = read_type,
        [HS_APROF_INSTANCE] = read_instance,
        [HS_APROF_METHOD] = read_method,
    };
    hs_cursor *in = &read->in;
    record next = {hs_cursor_u8(in)};
    hs_text id = hs_cursor_text(in, 4);
    if (next.kind == HS_APROF_END ||
        !hs_cursor_require(in, next.kind < HS_COUNT(bodies), "a record is of an unknown kind") ||
        !hs_cursor_require(in, hs_names_add(&read->ids, id) == read->records.count,
                           "two records have one id"))
        return false;
    bodies[next.kind](&next, read);
    HS_PUSH(read->aprof->arena, &read->records, next);
    read->name_size += next.name_size;
    return hs_cursor_require(in, read->name_size <= HS_MAX_APROF_NAME_BYTES,
                             "its names spell out to more than 256 MiB");
}

bool hs_aprof_read(hs_aprof *out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    *out = (hs_aprof){arena};
    reader read = {out, hs_cursor_at(bytes, HS_APROF_MAGIC.size), .ids.arena = arena};
    if (!hs_aprof_recognise(bytes))
        return hs_fail(error, HS_BAD_INPUT, "not a Mono AOT profile: %s",
                       bytes.size ? "it does not start with AOTPROFILE" : "it is empty");
    uint32_t version = hs_cursor_u32(&read.in);
    if (!read.in.failure && version != HS_APROF_VERSION)
        return hs_fail(error, HS_BAD_INPUT,
                       "a Mono AOT profile of version %u.%u; only 1.0 is known", version >> 16,
                       version & 0xffff);
    while (read_record(&read))
        continue;
    hs_cursor_require(&read.in, hs_cursor_left(&read.in) == 0, "bytes follow the end record");
    return hs_cursor_check(&read.in, error, "Mono AOT profile") ||
           hs_hint(error, "record or copy it again; Mono writes the file only as the app ends");
}

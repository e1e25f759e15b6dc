#include "formats/mono/aprof.h"
#include "formats/mono/aprof_layout.h"

typedef struct writer {
    const hs_aprof *aprof;
    hs_buffer out;
    uint32_t next_id;
    uint32_t *image_ids, *type_ids; /* HS_NONE until written */
} writer;

static uint32_t start_record(writer *write, uint8_t kind)
{
    hs_buffer_uint(&write->out, kind, 1);
    hs_buffer_uint(&write->out, write->next_id, 4);
    return write->next_id++;
}

static void write_string(writer *write, hs_text text)
{
    hs_buffer_uint(&write->out, text.size, 4);
    hs_buffer_text(&write->out, text);
}

/* These three give the record's id, and write it and what it refers to if they have not yet. */

static uint32_t write_image(writer *write, uint32_t position)
{
    if (write->image_ids[position] == HS_NONE) {
        write->image_ids[position] = start_record(write, HS_APROF_IMAGE);
        write_string(write, write->aprof->images.items[position].name);
        write_string(write, write->aprof->images.items[position].mvid);
    }
    return write->image_ids[position];
}

static uint32_t write_type(writer *write, uint32_t position);

static uint32_t write_instance(writer *write, hs_aprof_instance instance)
{
    if (instance.count == 0)
        return HS_NONE;
    for (uint32_t i = 0; i < instance.count; i++)
        write_type(write, instance.types[i]);
    uint32_t id = start_record(write, HS_APROF_INSTANCE);
    hs_buffer_uint(&write->out, instance.count, 4);
    for (uint32_t i = 0; i < instance.count; i++)
        hs_buffer_uint(&write->out, write->type_ids[instance.types[i]], 4);
    return id;
}

static uint32_t write_type(writer *write, uint32_t position)
{
    const hs_aprof_type *type = &write->aprof->types.items[position];
    if (write->type_ids[position] == HS_NONE) {
        uint32_t image = write_image(write, type->image);
        uint32_t instance = write_instance(write, type->instance);
        write->type_ids[position] = start_record(write, HS_APROF_TYPE);
        hs_buffer_uint(&write->out, HS_APROF_CLASS, 1);
        hs_buffer_uint(&write->out, image, 4);
        hs_buffer_uint(&write->out, instance, 4);
        write_string(write, type->name);
    }
    return write->type_ids[position];
}

static void write_method(writer *write, const hs_aprof_method *method)
{
    uint32_t type = write_type(write, method->type);
    uint32_t instance = write_instance(write, method->instance);
    start_record(write, HS_APROF_METHOD);
    hs_buffer_uint(&write->out, type, 4);
    hs_buffer_uint(&write->out, instance, 4);
    hs_buffer_uint(&write->out, method->parameter_count, 4);
    write_string(write, method->name);
    write_string(write, method->signature);
}

hs_bytes hs_aprof_write(hs_arena *arena, const hs_aprof *aprof)
{
    writer write = {aprof, .out.arena = arena,
                    .image_ids = hs_names_none(arena, aprof->images.count),
                    .type_ids = hs_names_none(arena, aprof->types.count)};
    hs_buffer_text(&write.out, HS_APROF_MAGIC);
    hs_buffer_uint(&write.out, HS_APROF_VERSION, 4);
    for (uint32_t i = 0; i < aprof->images.count; i++)
        if (aprof->images.items[i].is_listed)
            write_image(&write, i);
    for (uint32_t i = 0; i < aprof->types.count; i++)
        if (aprof->types.items[i].is_listed)
            write_type(&write, i);
    for (size_t i = 0; i < aprof->methods.count; i++)
        write_method(&write, &aprof->methods.items[i]);
    hs_buffer_uint(&write.out, HS_APROF_END, 1);
    hs_buffer_uint(&write.out, 0, 4);
    return hs_buffer_view(&write.out);
}

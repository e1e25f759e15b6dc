#include "formats/mono/aprof.h"

#define NO_MVID HS_TEXT("00000000-0000-0000-0000-000000000000")

static uint32_t intern_image(hs_aprof *aprof, hs_aprof_image image)
{
    aprof->image_keys.arena = aprof->arena;
    uint32_t position = hs_names_add(&aprof->image_keys, image.name);
    if (position == aprof->images.count)
        HS_PUSH(aprof->arena, &aprof->images, image);
    return position;
}

static hs_buffer start_key(hs_arena *arena, uint32_t owner, hs_aprof_instance instance,
                           hs_text name)
{
    hs_buffer key = {.arena = arena};
    hs_buffer_uint(&key, owner, 4);
    hs_buffer_uint(&key, instance.count, 4);
    hs_buffer_text(&key, (hs_bytes){(const char *)instance.types, instance.count * (size_t)4});
    hs_buffer_uint(&key, name.size, 4);
    hs_buffer_text(&key, name);
    return key;
}

uint32_t hs_aprof_intern(hs_aprof *aprof, hs_text assembly, hs_text name,
                         hs_aprof_instance instance)
{
    hs_aprof_type type = {intern_image(aprof, (hs_aprof_image){assembly, NO_MVID}), instance, name};
    hs_buffer key = start_key(aprof->arena, type.image, instance, name);
    aprof->type_keys.arena = aprof->arena;
    uint32_t position = hs_names_add(&aprof->type_keys, hs_buffer_view(&key));
    if (position == aprof->types.count)
        HS_PUSH(aprof->arena, &aprof->types, type);
    return position;
}

static hs_aprof_instance move_instance(hs_arena *arena, hs_aprof_instance instance,
                                       const uint32_t *positions)
{
    uint32_t *types = HS_NEW(arena, uint32_t, instance.count);
    for (uint32_t i = 0; i < instance.count; i++)
        types[i] = positions[instance.types[i]];
    return (hs_aprof_instance){types, instance.count};
}

void hs_aprof_unite(hs_aprof *into, const hs_aprof *from)
{
    hs_arena *arena = into->method_keys.arena = into->arena;
    uint32_t *positions = HS_NEW(arena, uint32_t, from->types.count);
    for (size_t i = 0; i < from->images.count; i++)
        intern_image(into, from->images.items[i]);
    for (uint32_t i = 0; i < from->types.count; i++) {
        const hs_aprof_type *type = &from->types.items[i];
        positions[i] = hs_aprof_intern(into, hs_aprof_assembly_of(from, i), type->name,
                                       move_instance(arena, type->instance, positions));
        into->types.items[positions[i]].is_listed |= type->is_listed;
    }
    for (size_t i = 0; i < from->methods.count; i++) {
        hs_aprof_method method = from->methods.items[i];
        method.type = positions[method.type];
        method.instance = move_instance(arena, method.instance, positions);
        hs_buffer key = start_key(arena, method.type, method.instance, method.name);
        hs_buffer_uint(&key, method.parameter_count, 4);
        hs_buffer_text(&key, method.signature);
        if (hs_names_add(&into->method_keys, hs_buffer_view(&key)) == into->methods.count)
            HS_PUSH(arena, &into->methods, method);
    }
}

#include "formats/mono/assemblies.h"

static void index_type(hs_assemblies *app, hs_text name, hs_type_def *type)
{
    uint32_t number = hs_names_add(&app->type_names, name);
    if (number == app->types.count)
        HS_PUSH(app->arena, &app->types, (hs_type_defs){0});
    HS_PUSH(app->arena, &app->types.items[number], type);
}

static hs_text recorded_name(hs_arena *arena, const hs_type_def *type)
{
    const hs_metadata *metadata = &type->assembly->metadata;
    hs_text outer = hs_metadata_string(metadata, HS_TABLE_TYPE_DEF, type->outer, HS_TYPE_NAME);
    hs_text own = hs_metadata_string(metadata, HS_TABLE_TYPE_DEF, type->row, HS_TYPE_NAME);
    return hs_text_of(hs_format(arena, ".%.*s/%.*s", HS_SHOW(outer), HS_SHOW(own)));
}

bool hs_assemblies_add(hs_assemblies *app, hs_bytes bytes, hs_error *error)
{
    hs_assembly *assembly = HS_NEW(app->arena, hs_assembly, 1);
    app->names.arena = app->type_names.arena = app->arena;
    if (!hs_assembly_read(assembly, app->arena, bytes, &app->name_size, error))
        return false;
    hs_names_add(&app->names, assembly->name);
    HS_PUSH(app->arena, &app->all, assembly);
    for (uint32_t row = 1; row <= assembly->metadata.tables[HS_TABLE_TYPE_DEF].row_count; row++) {
        hs_type_def *type = &assembly->types[row];
        index_type(app, type->name, type);
        if (type->outer && assembly->types[type->outer].outer)
            index_type(app, recorded_name(app->arena, type), type);
    }
    return true;
}

hs_type_defs hs_assemblies_find(const hs_assemblies *app, hs_text name)
{
    uint32_t number = hs_names_find(&app->type_names, name);
    return number == HS_NONE ? (hs_type_defs){0} : app->types.items[number];
}

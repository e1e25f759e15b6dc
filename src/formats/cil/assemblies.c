#include "formats/cil/assemblies.h"

void hs_assemblies_index(hs_assemblies *app, hs_text name, hs_type_def *type)
{
    uint32_t number = hs_names_add(&app->type_names, name);
    if (number == app->types.count)
        HS_PUSH(app->arena, &app->types, (hs_type_defs){0});
    HS_PUSH(app->arena, &app->types.items[number], type);
}

bool hs_assemblies_add(hs_assemblies *app, hs_bytes bytes, hs_error *error)
{
    hs_assembly *assembly = HS_NEW(app->arena, hs_assembly, 1);
    app->names.arena = app->type_names.arena = app->arena;
    if (!hs_assembly_read(assembly, app->arena, bytes, &app->name_size, error))
        return false;
    if (hs_names_add(&app->names, assembly->name) == app->first_named.count)
        HS_PUSH(app->arena, &app->first_named, assembly);
    HS_PUSH(app->arena, &app->all, assembly);
    for (uint32_t row = 1; row <= assembly->metadata.tables[HS_TABLE_TYPE_DEF].row_count; row++)
        hs_assemblies_index(app, assembly->types[row].name, &assembly->types[row]);
    return true;
}

const hs_assembly *hs_assemblies_named(const hs_assemblies *app, hs_text name)
{
    uint32_t number = hs_names_find(&app->names, name);
    return number == HS_NONE ? NULL : app->first_named.items[number];
}

hs_type_defs hs_assemblies_find(const hs_assemblies *app, hs_text name)
{
    uint32_t number = hs_names_find(&app->type_names, name);
    return number == HS_NONE ? (hs_type_defs){0} : app->types.items[number];
}

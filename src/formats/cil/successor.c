#include "formats/cil/successor.h"

#include "formats/cil/generated.h"
#include "formats/cil/source.h"
#include "formats/dex/match/same_code.h"

static hs_text class_name_of(hs_cil_successors *self, hs_text assembly, hs_text type)
{
    self->class_name.size = 0;
    hs_cil_write_class_name(&self->class_name, assembly, type);
    return hs_buffer_view(&self->class_name);
}

/* An outline holds only hashes of some names, so the new names come from the app. */
static void find_new_types(hs_cil_successors *self, const hs_assembly *assembly)
{
    const hs_code_graph *new = &self->matches.state.graphs[HS_NEW_BUILD];
    for (uint32_t row = 1; row <= assembly->metadata.tables[HS_TABLE_TYPE_DEF].row_count; row++) {
        hs_type_def *type = &assembly->types[row];
        const hs_outline_class *class = hs_outline_find(
            &new->outline, class_name_of(self, assembly->name, hs_type_plain_name(type)));
        uint32_t node = class ? new->node_of_class[class - new->outline.classes.items] : HS_NONE;
        if (node != HS_NONE)
            self->new_types[node] = type;
    }
}

bool hs_cil_successors_find(hs_cil_successors **out, hs_bytes old, hs_bytes new,
                            const hs_assemblies *app, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_cil_successors *self = *out = HS_NEW(scratch, hs_cil_successors, 1);
    *self = (hs_cil_successors){scratch, app, .class_name.arena = scratch};
    if (!hs_matches_find(&self->matches, scratch, old, new, NULL, error)) {
        hs_arena_free(scratch);
        return false;
    }
    self->new_types =
        HS_NEW(scratch, hs_type_def *, self->matches.state.graphs[HS_NEW_BUILD].nodes.count);
    for (size_t i = 0; i < app->first_named.count; i++)
        find_new_types(self, app->first_named.items[i]);
    return true;
}

void hs_cil_successors_free(hs_cil_successors *self)
{
    hs_arena_free(self->scratch);
}

static hs_text source_of_type(hs_text name)
{
    return hs_generated_source(hs_text_after_last(name, '/'));
}

/* `new` is a class or a method. The result has no type if its assembly was not given. */
static hs_cil_successor find_definition(const hs_cil_successors *self, const hs_node *new)
{
    hs_cil_successor found = {.type = self->new_types[new->owner]};
    const hs_node *first = hs_match_node(&self->matches.state, HS_NEW_BUILD, new->owner) + 1;
    if (found.type && !hs_node_is_class(new))
        found.method = hs_type_method_at(found.type, (uint32_t)(new - first));
    return found;
}

hs_cil_successor hs_cil_successor_of(hs_cil_successors *self, hs_cil_code code)
{
    hs_matches *matches = &self->matches;
    const hs_node *class =
        hs_matches_old_class(matches, class_name_of(self, code.assembly, code.type));
    if (!class)
        return (hs_cil_successor){0};
    const hs_node *method =
        code.is_method ? hs_matches_old_method(matches, class, code.method) : NULL;
    const hs_node *old = method ? method : class, *new = hs_matches_new_node(matches, old);
    const hs_type_def *type = new ? self->new_types[new->owner] : NULL;
    /* Nothing is known of the code of an assembly that this build was not given. */
    if (!type)
        return (hs_cil_successor){(old->is_numbered || class->is_numbered) &&
                                  hs_assemblies_have(self->app, code.assembly)};
    bool has_other_source =
        !hs_text_equal(source_of_type(code.type), source_of_type(type->name)) ||
        (method && method->is_numbered && method->method.stem != new->method.stem);
    if (has_other_source && !hs_cil_may_change_source(matches, old, new))
        return (hs_cil_successor){.is_gone = true};
    return find_definition(self, new);
}

static bool is_plain_method(hs_arena *arena, hs_cil_successor part)
{
    const hs_cil_type *signature =
        part.type && !part.type->parameter_count
            ? hs_cil_decode_method(&(hs_cil_decoder){arena}, &part.type->assembly->metadata,
                                   part.method.signature)
            : NULL;
    return signature && !signature->number;
}

hs_cil_parts hs_cil_parts_of(hs_cil_successors *self, hs_arena *arena, hs_cil_code code)
{
    hs_matches *matches = &self->matches;
    hs_cil_parts parts = {0};
    const hs_node *class =
        hs_matches_old_class(matches, class_name_of(self, code.assembly, code.type));
    const hs_node *method =
        class && code.is_method ? hs_matches_old_method(matches, class, code.method) : NULL;
    hs_node_list nodes = method ? hs_parts_find(&matches->parts, method) : (hs_node_list){0};
    for (size_t i = 0; i < nodes.count; i++) {
        hs_cil_successor part =
            find_definition(self, hs_match_node(&matches->state, HS_NEW_BUILD, nodes.items[i]));
        if (is_plain_method(arena, part))
            HS_PUSH(arena, &parts, part);
    }
    return parts;
}

uint64_t hs_cil_hash_code(hs_cil_successors *self, bool is_old, hs_cil_code code)
{
    return hs_outline_hash_code(hs_matches_outline(&self->matches, is_old),
                                class_name_of(self, code.assembly, code.type),
                                code.is_method ? &code.method : NULL);
}

#include "formats/dex/match/successor.h"

#include "formats/dex/match/dex_parts.h"
#include "formats/dex/match/frames.h"
#include "formats/dex/match/matches.h"
#include "formats/dex/match/mentions.h"
#include "formats/dex/match/moves.h"
#include "formats/dex/match/same_code.h"
#include "formats/dex/match/stem.h"

struct hs_successors {
    hs_arena *scratch; /* holds everything except the names that are returned */
    hs_matches matches;
    hs_symbols symbols;
    hs_bytes mapping;
    hs_frames frames; /* read when first needed */
    hs_new_names new_names;
    hs_package_moves moves; /* found only with a mapping */
    hs_buffer outer;
};

bool hs_successors_find(hs_successors **out, hs_arena *arena, hs_bytes old, hs_bytes new,
                        const hs_symbols *symbols, hs_bytes mapping, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_successors *self = *out = HS_NEW(scratch, hs_successors, 1);
    self->scratch = scratch;
    self->mapping = mapping;
    if (!hs_matches_find(&self->matches, scratch, old, new, symbols->app, error)) {
        hs_arena_free(scratch);
        return false;
    }
    if (symbols->mapping)
        self->moves = hs_package_moves_find(scratch, &self->matches.state);
    self->outer.arena = scratch;
    self->symbols = hs_symbols_in(arena, symbols);
    self->new_names =
        hs_new_names_of(scratch, &self->symbols, &self->matches.state.graphs[HS_NEW_BUILD]);
    return true;
}

void hs_successors_free(hs_successors *self)
{
    hs_arena_discard(self->scratch);
}

uint64_t hs_successors_hash_code(const hs_successors *self, bool is_old, hs_text name)
{
    const hs_outline *outline = hs_matches_outline(&self->matches, is_old);
    hs_method_name parts;
    if (!hs_method_name_split(&parts, name))
        return hs_outline_hash_code(outline, name, NULL);
    return hs_outline_hash_code(outline, parts.owner, &(uint32_t){hs_method_id_of(&parts)});
}

/* Returns the new build's class of that name if it matches an old class, and otherwise NULL. */
static const hs_node *find_matched_new_class(const hs_successors *self, hs_text name)
{
    const hs_code_graph *new = &self->matches.state.graphs[HS_NEW_BUILD];
    const hs_outline_class *class = hs_outline_find(&new->outline, name);
    uint32_t node = class ? new->node_of_class[class - new->outline.classes.items] : HS_NONE;
    return node != HS_NONE && new->nodes.items[node].match != HS_NONE ? &new->nodes.items[node]
                                                                      : NULL;
}

static hs_text replace_start(hs_successors *self, hs_text name, size_t size, hs_text start)
{
    if (hs_text_equal(start, hs_text_slice(name, 0, size)))
        return name;
    return hs_text_of(hs_format(self->symbols.arena, "%.*s%.*s", (int)start.size, start.data,
                                (int)(name.size - size), name.data + size));
}

/* For an app with a mapping. Returns the class's new name if the mapping or the class's own match
 * shows it, and otherwise an empty text. */
static hs_text follow_own_code(hs_successors *self, hs_text name)
{
    const hs_node *old = hs_matches_old_class(&self->matches, name),
                  *new = hs_matches_new_node(&self->matches, old);
    /* A class that the shrinker has only inlined is still in the source under the same name. */
    if (!(new && old->is_numbered) && hs_symbols_knows_class(&self->symbols, name))
        return name;
    return new ? new->class->name : HS_TEXT("");
}

/* A class that the shrinker removed follows its outer class, or else its package. */
static hs_text follow_outer_or_package(hs_successors *self, hs_text name)
{
    hs_text outer = name, package = hs_class_package(name);
    for (size_t dollar; (dollar = hs_text_find_last(outer, '$')) < outer.size;) {
        outer.size = dollar;
        self->outer.size = 0;
        hs_buffer_text(&self->outer, outer);
        hs_buffer_char(&self->outer, ';');
        hs_text now = follow_own_code(self, hs_buffer_view(&self->outer));
        if (now.size)
            return replace_start(self, name, dollar, hs_text_slice(now, 0, now.size - 1));
    }
    return replace_start(self, name, package.size, hs_package_moves_follow(&self->moves, package));
}

/* `name` is not an array type. Returns an empty text if the class has no match in an app without a
 * mapping, where a shrinker cannot be the cause. */
static hs_text follow_class(hs_successors *self, hs_text name)
{
    if (self->symbols.mapping && name.size > 1) {
        hs_text now = follow_own_code(self, name);
        return now.size ? now : follow_outer_or_package(self, name);
    }
    const hs_node *old = hs_matches_old_class(&self->matches, name),
                  *new = hs_matches_new_node(&self->matches, old);
    return new ? new->class->name : old ? HS_TEXT("") : name;
}

static void write_types(hs_buffer *out, hs_successors *self, hs_text descriptors)
{
    while (descriptors.size) {
        hs_text type = hs_descriptor_take(&descriptors), element = hs_descriptor_element(type);
        hs_text successor = follow_class(self, element);
        hs_buffer_text(out, hs_text_slice(type, 0, type.size - element.size));
        hs_buffer_text(out, successor.size ? successor : element);
    }
}

hs_text hs_successor_of_class(hs_successors *self, hs_text name)
{
    hs_text element = hs_descriptor_element(name), successor = follow_class(self, element);
    if (successor.size == 0)
        return hs_node_has_given_name(hs_matches_old_class(&self->matches, element)) ? successor
                                                                                     : name;
    const hs_node *old = hs_matches_old_class(&self->matches, name);
    if (old && old->is_numbered && old->match == HS_NONE && find_matched_new_class(self, successor))
        return HS_TEXT("");
    if (hs_text_equal(successor, element))
        return name;
    hs_buffer renamed = {self->symbols.arena};
    hs_buffer_text(&renamed, hs_text_slice(name, 0, name.size - element.size));
    hs_buffer_text(&renamed, successor);
    return hs_buffer_view(&renamed);
}

static hs_text with_new_types(hs_successors *self, const hs_method_name *method)
{
    hs_buffer *out = &self->symbols.joined;
    out->size = 0;
    write_types(out, self, method->owner);
    hs_buffer_text(out, HS_TEXT("->"));
    hs_buffer_text(out, method->name);
    hs_buffer_char(out, '(');
    write_types(out, self, method->parameters);
    hs_buffer_char(out, ')');
    write_types(out, self, method->result);
    return hs_text_copy(self->symbols.arena, hs_buffer_view(out));
}

static bool is_defined(hs_successors *self, hs_text name)
{
    hs_dex_refs found = {0};
    hs_symbols_find_method(&found, &self->symbols, name);
    return found.count > 0;
}

static bool is_inlined(hs_successors *self, hs_text name)
{
    hs_method_name parts;
    if (is_defined(self, name) || !hs_method_name_split(&parts, name))
        return false;
    if (!self->frames.scratch.arena)
        self->frames = hs_frames_read(self->scratch, self->mapping);
    return hs_frames_have(&self->frames, &parts);
}

/* Whether the new build uses this name for code that had a different name before. */
static bool is_name_reused(const hs_successors *self, hs_text name, const hs_node *old_class)
{
    hs_method_name parts;
    const hs_node *class =
        hs_method_name_split(&parts, name) ? find_matched_new_class(self, parts.owner) : NULL;
    if (!class)
        return false;
    const hs_node *end = self->matches.state.graphs[HS_NEW_BUILD].nodes.items + class->end;
    uint32_t id = hs_method_id_of(&parts);
    for (const hs_node *method = class + 1; method < end; method++)
        if (method->method.id == id)
            return method->match != HS_NONE ||
                   class != hs_matches_new_node(&self->matches, old_class);
    return false;
}

/* Takes the name of a class or method. Most are of unchanged nests, and are not parsed further. */
static const hs_node *find_old_class(hs_successors *self, hs_text name)
{
    return hs_matches_old_class(&self->matches,
                                hs_text_slice(name, 0, hs_text_find(name, ';') + 1));
}

hs_text hs_successor_of_method(hs_successors *self, hs_text name)
{
    const hs_node *class = find_old_class(self, name);
    hs_method_name parts;
    if ((!class && !self->symbols.mapping) || !hs_method_name_split(&parts, name))
        return name;
    const hs_node *old =
        class ? hs_matches_old_method(&self->matches, class, hs_method_id_of(&parts)) : NULL;
    const hs_node *new = hs_matches_new_node(&self->matches, old);
    if (new &&new->method.id == old->method.id && hs_text_equal(new->class->name, parts.owner))
        return name;
    bool has_given_name = old && (hs_node_has_given_name(old) || hs_node_has_given_name(class));
    if (!self->symbols.mapping)
        return new ? hs_new_name(&self->new_names, new) : has_given_name ? HS_TEXT("") : name;
    /* A method that the shrinker removed from either build follows the renames of its classes. */
    hs_text renamed = with_new_types(self, &parts);
    if (new && (old->is_numbered || !is_inlined(self, renamed)))
        return hs_new_name(&self->new_names, new);
    /* A shrinker can change code too much to be matched. So the method counts as gone only if its
     * name now belongs to other matched code. */
    return has_given_name && is_name_reused(self, renamed, class) ? HS_TEXT("") : renamed;
}

void hs_successors_list_parts(hs_texts *out, hs_successors *self, hs_text name)
{
    hs_method_name method;
    const hs_node *old = find_old_class(self, name);
    if (old && hs_method_name_split(&method, name))
        old = hs_matches_old_method(&self->matches, old, hs_method_id_of(&method));
    if (old)
        hs_dex_parts_list(out, &self->matches.parts, &self->new_names, old);
}

#include "formats/dex/links.h"

typedef struct linker {
    hs_links *links;
    hs_arena *arena;
    const hs_mapping *mapping;
    const hs_dex *dex;
    hs_dex_ref class;
    bool has_synthesized;
    hs_buffer frame, signature, name;
} linker;

static uint32_t *first_of(const linker *link, uint32_t method)
{
    return &link->links->first_of_method[link->class.dex][method];
}

static hs_link_owner *owner_of(linker *link, hs_text descriptor)
{
    hs_links *links = link->links;
    uint32_t number = hs_names_add_copy(&links->owner_names, descriptor);
    if (number == links->owners.count)
        HS_PUSH(link->arena, &links->owners, (hs_link_owner){HS_NONE, .merged.dex = HS_NONE});
    return &links->owners.items[number];
}

/* A link is in both chains, so the search can stop at the end of the shorter one. */
static bool is_linked(const linker *link, uint32_t method, uint32_t name)
{
    const hs_link *all = link->links->all.items;
    for (uint32_t a = *first_of(link, method), b = link->links->first_of_name.items[name];
         a != HS_NONE && b != HS_NONE; a = all[a].next_of_method, b = all[b].next_of_name)
        if (all[a].name == name ||
            (all[b].method.dex == link->class.dex && all[b].method.index == method))
            return true;
    return false;
}

/* Links the method to the name in `link->name`. */
static void add_link(linker *link, uint32_t method)
{
    hs_links *links = link->links;
    hs_text text = hs_buffer_view(&link->name);
    uint32_t name = hs_names_add_copy(&links->names, text), added = (uint32_t)links->all.count;
    if (name == links->first_of_name.count)
        HS_PUSH(link->arena, &links->first_of_name, HS_NONE);
    if (is_linked(link, method, name))
        return;
    /* Insert after the first link, which must remain the method's own name. */
    uint32_t *first = first_of(link, method);
    uint32_t *place = *first == HS_NONE ? first : &links->all.items[*first].next_of_method;
    uint32_t next_of_method = *place;
    *place = added;

    hs_method_name parts;
    hs_method_name_split(&parts, text);
    hs_link_owner *owner = owner_of(link, parts.owner);
    HS_PUSH(link->arena, &links->all,
            (hs_link){name,
                      {link->class.dex, method},
                      links->first_of_name.items[name],
                      next_of_method,
                      owner->first_link});
    links->first_of_name.items[name] = owner->first_link = added;
    if (owner->host.size == 0 && hs_text_is(parts.name, "<init>") &&
        hs_text_is(hs_dex_string(link->dex, hs_dex_id_at(&link->dex->methods, method).name),
                   "<init>"))
        owner->host = link->dex->descriptors[link->class.index];
}

static void link_frame(linker *link, uint32_t method, const hs_mapped_class *holder,
                       const hs_frame *frame, bool is_synthesized)
{
    hs_method_name source = hs_mapping_frame_name(&link->frame, holder, frame, is_synthesized);
    link->name.size = 0;
    hs_method_name_write(&link->name, &source);
    add_link(link, method);
}

/* A synthesized method is not in the source, so it is also linked to the methods that it wraps. */
static void link_mapped(linker *link, uint32_t method, const hs_mapped_class *holder,
                        const hs_mapped_method *mapped)
{
    uint8_t *traits = &link->links->traits[link->class.dex][method];
    /* R8 has no comment on the method that chooses among the constants of an unboxed enum. Its
     * older versions have one only on a class. */
    bool is_synthesized = mapped->is_synthesized ||
                          (holder->is_synthesized && !mapped->frame.owner.size) ||
                          hs_text_starts(mapped->frame.name, HS_TEXT("_dispatch_"));
    link->has_synthesized |= is_synthesized;
    if (is_synthesized)
        *traits |= HS_LINK_SYNTHESIZED;
    if (!is_synthesized || mapped->wrapped.count)
        *traits |= HS_LINK_HAS_SOURCE;
    link_frame(link, method, holder, &mapped->frame, mapped->is_synthesized);
    for (size_t i = 0; i < mapped->wrapped.count; i++)
        link_frame(link, method, holder, &mapped->wrapped.items[i], false);
}

static uint32_t find_by_signature(linker *link, const hs_mapped_class *holder,
                                  const hs_mapped_method *mapped)
{
    hs_text signature = mapped->residual;
    if (signature.size == 0) {
        hs_method_name source = hs_mapping_frame_name(&link->frame, holder, &mapped->frame, false);
        link->signature.size = 0;
        hs_mapping_rename(&link->signature, link->mapping, source.parameters);
        hs_buffer_char(&link->signature, ')');
        hs_mapping_rename(&link->signature, link->mapping, source.result);
        signature = hs_buffer_view(&link->signature);
    }
    signature = hs_name_to_mutf8(link->arena, signature);
    hs_text_skip(&signature, HS_TEXT("("));
    hs_method_name wanted = {.name = hs_name_to_mutf8(link->arena, mapped->new_name),
                             .parameters = hs_text_cut(&signature, ')')};
    wanted.result = signature;
    uint32_t method = hs_dex_find_method(link->dex, link->class.index, &wanted);
    return method != HS_NONE && hs_dex_defines(link->dex, method) ? method : HS_NONE;
}

typedef struct same_name_methods {
    uint32_t count, last;
    uint32_t unclaimed_count, last_unclaimed;
} same_name_methods;

typedef HS_LIST(const hs_mapped_method *) mapped_methods;

/* Older versions of R8 changed signatures without stating the residual signature, so only the name
 * is left to go by. This links to the class's only method of that name, or else to the only one
 * that is not linked yet. */
static void link_by_name(linker *link, const hs_mapped_class *holder, const mapped_methods *left)
{
    const hs_dex *dex = link->dex;
    hs_names names = {hs_arena_new()};
    for (size_t i = 0; i < left->count; i++)
        hs_names_add(&names, left->items[i]->new_name);
    same_name_methods *all = HS_NEW(names.arena, same_name_methods, names.texts.count);
    uint32_t end = hs_dex_first_method(dex, link->class.index + 1);
    for (uint32_t method = hs_dex_first_method(dex, link->class.index); method < end; method++) {
        uint32_t number =
            hs_names_find(&names, hs_dex_string(dex, hs_dex_id_at(&dex->methods, method).name));
        if (number == HS_NONE || !hs_dex_defines(dex, method))
            continue;
        all[number].count++;
        all[number].last = method;
        if (*first_of(link, method) == HS_NONE) {
            all[number].unclaimed_count++;
            all[number].last_unclaimed = method;
        }
    }
    for (size_t i = 0; i < left->count; i++) {
        same_name_methods found = all[hs_names_find(&names, left->items[i]->new_name)];
        if (found.count == 1 || found.unclaimed_count == 1)
            link_mapped(link, found.count == 1 ? found.last : found.last_unclaimed, holder,
                        left->items[i]);
    }
    hs_arena_free(names.arena);
}

static void link_listed(linker *link, const hs_mapped_class *holder)
{
    mapped_methods left = {0};
    for (size_t i = 0; i < holder->methods.count; i++) {
        const hs_mapped_method *mapped = &holder->methods.items[i];
        uint32_t method = find_by_signature(link, holder, mapped);
        if (method != HS_NONE)
            link_mapped(link, method, holder, mapped);
        else
            HS_PUSH(link->arena, &left, mapped);
    }
    if (left.count)
        link_by_name(link, holder, &left);
}

void hs_links_write_unlisted(hs_buffer *out, const hs_mapping *mapping,
                             const hs_method_name *in_dex)
{
    hs_mapping_restore(out, mapping, hs_name_to_utf8(out->arena, in_dex->owner));
    hs_buffer_text(out, HS_TEXT("->"));
    hs_buffer_text(out, hs_name_to_utf8(out->arena, in_dex->name));
    hs_buffer_char(out, '(');
    hs_mapping_restore(out, mapping, hs_name_to_utf8(out->arena, in_dex->parameters));
    hs_buffer_char(out, ')');
    hs_mapping_restore(out, mapping, hs_name_to_utf8(out->arena, in_dex->result));
}

static hs_method_name name_of(const hs_links *links, uint32_t link)
{
    hs_method_name parts;
    hs_method_name_split(&parts, links->names.texts.items[links->all.items[link].name]);
    return parts;
}

hs_method_name hs_links_own_name(const hs_links *links, hs_dex_ref method)
{
    return name_of(links, links->first_of_method[method.dex][method.index]);
}

/* A mapping does not list the parts of a merged class. Its virtual methods show them, since R8
 * moves only static methods elsewhere. A wrapped method of another name is a lambda's body. */
static void note_parts(linker *link, const hs_mapped_class *holder)
{
    const hs_links *links = link->links;
    hs_dex_members member =
        hs_dex_members_of(link->dex, link->dex->class_of_type[link->class.index]);
    owner_of(link, holder->source)->merged = link->class;
    while (hs_dex_members_next(&member)) {
        uint32_t own = member.kind == HS_VIRTUAL_METHOD ? *first_of(link, member.index) : HS_NONE;
        for (uint32_t at = own; at != HS_NONE; at = links->all.items[at].next_of_method) {
            hs_method_name name = name_of(links, at);
            hs_link_owner *owner = owner_of(link, name.owner);
            if (owner->merged.dex == HS_NONE && hs_text_equal(name.name, name_of(links, own).name))
                owner->merged = link->class;
        }
    }
}

static void link_class(linker *link)
{
    const hs_dex *dex = link->dex;
    hs_text descriptor = hs_name_to_utf8(link->arena, dex->descriptors[link->class.index]);
    const hs_mapped_class *holder = hs_mapping_find_renamed(link->mapping, descriptor);
    owner_of(link, holder ? holder->source : descriptor);
    link->has_synthesized = false;
    if (holder)
        link_listed(link, holder);
    bool is_synthesized = holder && holder->is_synthesized;
    if (link->has_synthesized || is_synthesized)
        HS_PUSH(link->arena, &link->links->with_synthesized, link->class);
    uint32_t end = hs_dex_first_method(dex, link->class.index + 1);
    for (uint32_t method = hs_dex_first_method(dex, link->class.index); method < end; method++) {
        if (!hs_dex_defines(dex, method) || *first_of(link, method) != HS_NONE)
            continue;
        hs_method_name in_dex = hs_dex_method_name(dex, method, &link->signature);
        link->name.size = 0;
        hs_links_write_unlisted(&link->name, link->mapping, &in_dex);
        add_link(link, method);
        link->links->traits[link->class.dex][method] = is_synthesized ? HS_LINK_SYNTHESIZED : 0;
    }
    if (holder && holder->is_merged)
        note_parts(link, holder);
}

void hs_links_make(hs_links *out, hs_arena *arena, const hs_app *app, const hs_mapping *mapping)
{
    *out = (hs_links){.names.arena = arena,
                      .owner_names.arena = arena,
                      .first_of_method = HS_NEW(arena, uint32_t *, app->dexes.count),
                      .traits = HS_NEW(arena, uint8_t *, app->dexes.count)};
    for (uint32_t i = 0; i < app->dexes.count; i++) {
        out->first_of_method[i] = hs_names_none(arena, hs_app_dex_at(app, i)->methods.count);
        out->traits[i] = HS_NEW(arena, uint8_t, hs_app_dex_at(app, i)->methods.count);
    }
    linker link = {
        out, arena, mapping, .frame.arena = arena, .signature.arena = arena, .name.arena = arena};
    for (size_t i = 0; i < app->classes.count; i++) {
        link.class = app->classes.items[i];
        link.dex = hs_app_dex_at(app, link.class.dex);
        link_class(&link);
    }
}

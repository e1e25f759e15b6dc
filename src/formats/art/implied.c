#include "formats/art/implied.h"

#include "formats/art/find.h"
#include "formats/dex/code.h"
#include "formats/dex/merged.h"

/* javac, kotlinc and D8 all have this word in the name of a lambda's body. */
#define LAMBDA HS_TEXT("lambda")

enum { MOST_INTERFACES = 256 }; /* of one class */

typedef struct method_state {
    uint32_t cause; /* a position in `listed` */
    uint8_t flags;
    bool is_implied;
    bool has_reference; /* it is a lambda's method, and has a case without a target */
} method_state;

typedef struct class_state {
    bool is_listed;
    bool has_synthesized, has_lambdas;
    bool has_constructor_rule;
    uint8_t made_by; /* the flags of the methods that make an instance */
} class_state;

typedef struct listed_method {
    hs_dex_ref id;
    size_t entry;
} listed_method;

typedef struct implier {
    hs_art_implied out;
    hs_symbols symbols;
    const hs_profile *profile;
    method_state **methods; /* by dex file and index */
    class_state **classes;
    HS_LIST(listed_method) listed;
    hs_dex_refs unscanned;
    hs_texts names;
} implier;

static const hs_dex *dex_of(const implier *all, hs_dex_ref ref)
{
    return hs_app_dex_at(all->symbols.app, ref.dex);
}

static method_state *method_at(const implier *all, hs_dex_ref method)
{
    return &all->methods[method.dex][method.index];
}

static class_state *class_at(const implier *all, hs_dex_ref class)
{
    return &all->classes[class.dex][class.index];
}

static hs_dex_ref holder_of(const implier *all, hs_dex_ref method)
{
    return (hs_dex_ref){method.dex,
                        hs_dex_id_at(&dex_of(all, method)->methods, method.index).owner};
}

static hs_dex_members members_of(const implier *all, hs_dex_ref class)
{
    const hs_dex *dex = dex_of(all, class);
    return hs_dex_members_of(dex, dex->class_of_type[class.index]);
}

static const hs_mapped_class *mapped_class(const implier *all, hs_dex_ref class)
{
    static const hs_mapped_class unlisted;
    const hs_mapped_class *mapped = hs_mapping_find_renamed(
        all->symbols.mapping,
        hs_name_to_utf8(all->symbols.arena, dex_of(all, class)->descriptors[class.index]));
    return mapped ? mapped : &unlisted;
}

/* Whether R8 made it, and it holds no code of the source. */
static bool is_helper(const implier *all, hs_dex_ref method)
{
    return hs_links_traits(&all->symbols.links, method) == HS_LINK_SYNTHESIZED;
}

static hs_text source_name(const implier *all, hs_dex_ref method)
{
    return hs_links_own_name(&all->symbols.links, method).name;
}

static bool is_lambda_body(const implier *all, hs_dex_ref method)
{
    return hs_text_contains(source_name(all, method), LAMBDA);
}

/* These two go from an id to its definition, which another dex file may have. */
static bool resolve_class(hs_dex_ref *class, const implier *all)
{
    const hs_dex *dex = dex_of(all, *class);
    return class->index < dex->types.count &&
           hs_app_find_class(class, all->symbols.app, dex->descriptors[class->index]);
}

static bool resolve_method(hs_dex_ref *method, implier *all)
{
    if (all->symbols.links.first_of_method[method->dex][method->index] != HS_NONE)
        return true;
    hs_method_name name =
        hs_dex_method_name(dex_of(all, *method), method->index, &all->symbols.scratch);
    return hs_app_find_method(method, all->symbols.app, &name);
}

static void add_supertypes(hs_dex_refs *out, const implier *all, hs_dex_ref class)
{
    const hs_dex *dex = dex_of(all, class);
    hs_dex_class row = hs_dex_class_at(dex, dex->class_of_type[class.index]);
    hs_cursor in = hs_cursor_at(dex->bytes, row.interfaces_offset);
    uint32_t count = row.interfaces_offset ? hs_cursor_u32(&in) : 0;
    for (uint32_t i = 0; i <= HS_MIN(count, MOST_INTERFACES); i++) {
        hs_dex_ref super = {class.dex, i == 0 ? row.superclass : hs_cursor_u16(&in)};
        if (!in.failure && resolve_class(&super, all))
            HS_PUSH(all->symbols.arena, out, super);
    }
}

static void list_class(implier *all, hs_dex_ref class)
{
    if (!class_at(all, class)->is_listed)
        HS_PUSH(all->symbols.arena, &all->out.classes, class);
    class_at(all, class)->is_listed = true;
}

/* A method is scanned again whenever it gains a flag, which is at most three times. */
static void give_flags(implier *all, hs_dex_ref method, method_state from)
{
    method_state *state = method_at(all, method);
    if (!(from.flags & ~state->flags))
        return;
    state->cause = state->flags ? state->cause : from.cause;
    state->flags |= from.flags;
    HS_PUSH(all->symbols.arena, &all->unscanned, method);
}

static void imply(implier *all, hs_dex_ref method, method_state from)
{
    method_state *state = method_at(all, method);
    if (!(from.flags & ~state->flags))
        return;
    give_flags(all, method, from);
    list_class(all, holder_of(all, method));
    if (!state->is_implied)
        HS_PUSH(all->symbols.arena, &all->out.methods, (hs_art_implied_method){.id = method});
    state->is_implied = true;
}

static void list_method(implier *all, hs_dex_ref method, const hs_entry *entry)
{
    HS_PUSH(all->symbols.arena, &all->listed,
            (listed_method){method, (size_t)(entry - all->profile->entries.items)});
    give_flags(all, method, (method_state){(uint32_t)all->listed.count - 1, entry->flags});
}

static void take_entry(implier *all, hs_art_finder *find, const hs_entry *entry)
{
    hs_text rest = entry->name, owner = hs_descriptor_take(&rest);
    hs_dex_ref class;
    if (hs_text_starts(rest, HS_TEXT("-><init>(")) &&
        hs_merged_find_class(&class, &all->symbols, owner))
        class_at(all, class)->has_constructor_rule = true;
    if (entry->presence != HS_BOUND)
        return;
    if (entry->kind == HS_METHOD) {
        hs_art_find_method(find, entry->name);
        for (size_t i = 0; i < find->found.count; i++)
            list_method(all, find->found.items[i], entry);
    } else if (hs_text_starts(owner, HS_TEXT("L")) && hs_art_find_class(find, entry->name)) {
        list_class(all, find->found.items[0]);
    }
}

/* Whether a synthesized method is there to call `target`. Once R8 has inlined a lambda's body into
 * it, a call may be that body's. */
static bool forwards_to(const implier *all, hs_dex_ref method, bool is_in_lambda,
                        const hs_instruction *call, hs_dex_ref target)
{
    if (is_lambda_body(all, target))
        return true;
    if (!is_helper(all, method) || is_helper(all, target))
        return false;
    return is_in_lambda ? hs_instruction_calls_directly(call)
                        : hs_text_equal(source_name(all, target), source_name(all, method));
}

/* A lambda's method, or a bridge, runs when its target does. That of merged lambdas switches
 * between them, and so has several. */
static void follow_target(implier *all, hs_dex_ref method, bool is_in_lambda)
{
    hs_code code = hs_code_of(dex_of(all, method), method.index);
    class_state *class = class_at(all, holder_of(all, method));
    /* The names after its own are those of the targets that were inlined. */
    hs_symbols_name_method(&all->names, &all->symbols, method);
    size_t targets = all->names.count - 1, cases = 0;
    for (size_t i = 1; i < all->names.count; i++)
        class->has_lambdas |= hs_text_contains(all->names.items[i], LAMBDA);
    for (hs_instruction at; hs_code_next(&at, &code);) {
        hs_dex_ref target = {method.dex, at.index};
        cases = cases ? cases : hs_instruction_count_cases(&at);
        if (at.operand == HS_OPERAND_METHOD && resolve_method(&target, all) &&
            forwards_to(all, method, is_in_lambda, &at, target)) {
            imply(all, method, *method_at(all, target));
            class->has_lambdas |= is_lambda_body(all, target);
            targets++;
        }
    }
    bool is_merged = mapped_class(all, holder_of(all, method))->is_merged;
    method_at(all, method)->has_reference = is_in_lambda && targets <= (is_merged ? cases : 0);
}

/* A lambda may reach its body through a static accessor, so direct methods are done first. */
static void follow_targets(implier *all, hs_dex_ref class, hs_member_kind kind)
{
    bool is_lambda = mapped_class(all, class)->is_synthesized;
    class_at(all, class)->has_synthesized = true;
    for (hs_dex_members member = members_of(all, class); hs_dex_members_next(&member);) {
        hs_dex_ref method = {class.dex, member.index};
        if (member.kind != kind ||
            !(hs_links_traits(&all->symbols.links, method) & HS_LINK_SYNTHESIZED))
            continue;
        if (kind == HS_VIRTUAL_METHOD || is_lambda_body(all, method))
            follow_target(all, method, is_lambda || kind == HS_DIRECT_METHOD);
    }
}

static void use_class(implier *all, hs_dex_ref class, method_state user)
{
    static const hs_method_name initializer = {
        .name = {"<clinit>", 8}, .parameters = {"", 0}, .result = {"V", 1}};
    hs_dex_ref method = {class.dex,
                         hs_dex_find_method(dex_of(all, class), class.index, &initializer)};
    if (method.index != HS_NONE && is_helper(all, method) &&
        mapped_class(all, class)->is_synthesized)
        imply(all, method, user);
}

static void make_instance(implier *all, hs_dex_ref class, hs_dex_ref constructor,
                          method_state maker)
{
    class_state *state = class_at(all, class);
    const hs_mapped_class *mapped = mapped_class(all, class);
    /* A constructor that classes of the source share is theirs to list. */
    if (mapped->is_merged && !mapped->is_synthesized && !state->has_lambdas &&
        !state->has_constructor_rule)
        return;
    imply(all, constructor, maker);
    if (!(maker.flags & ~state->made_by))
        return;
    state->made_by |= maker.flags;
    /* No rule says whether a reference to a virtual or library method is run, so R8 assumes it. */
    for (hs_dex_members member = members_of(all, class); hs_dex_members_next(&member);) {
        hs_dex_ref method = {class.dex, member.index};
        if (member.kind == HS_VIRTUAL_METHOD && method_at(all, method)->has_reference)
            imply(all, method, maker);
    }
}

static void scan(implier *all, hs_dex_ref method)
{
    const hs_dex *dex = dex_of(all, method);
    method_state state = *method_at(all, method);
    hs_code code = hs_code_of(dex, method.index);
    for (hs_instruction at; hs_code_next(&at, &code);) {
        bool is_call = hs_instruction_calls_directly(&at);
        if (!is_call && !hs_instruction_reads_static(&at))
            continue;
        hs_dex_ref callee = {method.dex, at.index};
        hs_dex_ref class = {method.dex,
                            hs_dex_id_at(is_call ? &dex->methods : &dex->fields, at.index).owner};
        if (!resolve_class(&class, all) || !class_at(all, class)->has_synthesized)
            continue;
        use_class(all, class, state);
        if (!is_call || !resolve_method(&callee, all) || !is_helper(all, callee))
            continue;
        if (hs_text_is(source_name(all, callee), "<init>"))
            make_instance(all, class, callee, state);
        else
            imply(all, callee, state);
    }
}

static void imply_methods(implier *all)
{
    const hs_links *links = &all->symbols.links;
    for (hs_member_kind kind = HS_DIRECT_METHOD; kind <= HS_VIRTUAL_METHOD; kind++)
        for (size_t i = 0; i < links->with_synthesized.count; i++)
            follow_targets(all, links->with_synthesized.items[i], kind);
    for (size_t i = 0; links->with_synthesized.count && i < all->unscanned.count; i++)
        scan(all, all->unscanned.items[i]);
    for (size_t i = 0; i < all->out.methods.count; i++) {
        hs_dex_ref id = all->out.methods.items[i].id;
        const method_state *state = method_at(all, id);
        listed_method cause = all->listed.items[state->cause];
        all->out.methods.items[i] =
            (hs_art_implied_method){cause.id, cause.entry, id, state->flags};
    }
}

static void imply_supertypes(implier *all)
{
    hs_dex_refs supertypes = {0};
    for (size_t i = 0; i < all->out.classes.count; i++) {
        supertypes.count = 0;
        add_supertypes(&supertypes, all, all->out.classes.items[i]);
        for (size_t s = 0; s < supertypes.count; s++)
            list_class(all, supertypes.items[s]);
    }
}

/* A device lists R8's code itself, as far as it ran. A recording of another build shows by the
 * entries that this one lacks. */
static bool is_recording_of_build(const hs_profile *bound)
{
    for (size_t i = 0; i < bound->entries.count; i++) {
        const hs_entry *entry = &bound->entries.items[i];
        if (!entry->has_app_numbers || (entry->kind == HS_METHOD && entry->presence != HS_BOUND))
            return false;
    }
    return true;
}

hs_art_implied hs_art_imply(hs_arena *arena, const hs_profile *bound, const hs_symbols *symbols)
{
    if (!symbols->mapping || is_recording_of_build(bound))
        return (hs_art_implied){0};
    const hs_app *app = symbols->app;
    implier all = {.symbols = hs_symbols_in(arena, symbols),
                   .profile = bound,
                   .methods = HS_NEW(arena, method_state *, app->dexes.count),
                   .classes = HS_NEW(arena, class_state *, app->dexes.count)};
    for (uint32_t i = 0; i < app->dexes.count; i++) {
        all.methods[i] = HS_NEW(arena, method_state, hs_app_dex_at(app, i)->methods.count);
        all.classes[i] = HS_NEW(arena, class_state, hs_app_dex_at(app, i)->types.count);
    }
    hs_art_finder find = {&all.symbols, HS_DIALECT_HOTSET};
    for (size_t i = 0; i < bound->entries.count; i++)
        take_entry(&all, &find, &bound->entries.items[i]);
    imply_methods(&all);
    imply_supertypes(&all);
    return all.out;
}

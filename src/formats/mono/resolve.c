#include "formats/mono/resolve.h"

#include "base/sort.h"
#include "formats/mono/bind.h"
#include "formats/mono/entry.h"
#include "formats/mono/spelling.h"

#define NEW_CORE_LIBRARY HS_TEXT("System.Private.CoreLib")

struct hs_resolver {
    hs_profile *profile;
    const hs_assemblies *app;
    hs_names classes;        /* by class_key */
    HS_LIST(hs_texts) homes; /* for each class, the assemblies that it was loaded from */
    hs_names assemblies;
    hs_buffer key;
};

/* One method on its way. */
typedef struct resolving {
    hs_resolver *resolver;
    hs_aprof aprof;
    hs_resolution obstacle; /* the worst so far */
    bool is_unwritable;
} resolving;

hs_resolver *hs_resolver_new(hs_profile *profile, const hs_assemblies *app)
{
    hs_arena *arena = profile->arena;
    hs_resolver *resolver = HS_NEW(arena, hs_resolver, 1);
    *resolver = (hs_resolver){profile, app, .classes.arena = arena, .assemblies.arena = arena,
                              .key.arena = arena};
    return resolver;
}

/* What "Ns.Box`1/Lid<int>" in a method's name shares with "Ns.Box.Lid<System.Int32>", which is how
 * a class-load event spells it. */
static hs_text class_key(hs_resolver *resolver, hs_text name)
{
    uint32_t arity = hs_spelling_count(hs_spelling_take_arguments(&name));
    resolver->key.size = 0;
    while (name.size) {
        hs_text nested = hs_text_cut(&name, '/');
        hs_buffer_text(&resolver->key, hs_text_cut(&nested, '`'));
        hs_buffer_char(&resolver->key, '.');
    }
    hs_buffer_uint(&resolver->key, arity, 4);
    return hs_buffer_view(&resolver->key);
}

void hs_resolver_learn(hs_resolver *resolver, hs_text assembly, hs_text class_name)
{
    hs_arena *arena = resolver->profile->arena;
    if (assembly.size == 0 || !hs_text_is_utf8(assembly))
        return;
    uint32_t home = hs_names_add_copy(&resolver->assemblies, assembly);
    uint32_t number = hs_names_add_copy(&resolver->classes, class_key(resolver, class_name));
    if (number == resolver->homes.count)
        HS_PUSH(arena, &resolver->homes, (hs_texts){0});
    hs_texts_add_once(&resolver->homes.items[number], arena,
                      resolver->assemblies.texts.items[home]);
}

static void meet(resolving *job, hs_resolution obstacle)
{
    job->obstacle = HS_MAX(job->obstacle, obstacle);
}

/* A type's name as its record has it. */
static hs_text record_name(hs_arena *arena, hs_text spelled)
{
    hs_spelling_take_arguments(&spelled);
    hs_text expanded = hs_spelling_expand(spelled), rest = spelled;
    if (expanded.size)
        return expanded;
    hs_text outermost = hs_text_cut(&rest, '/');
    if (hs_text_has(outermost, '.'))
        return spelled;
    return hs_text_of(hs_format(arena, ".%.*s", HS_SHOW(spelled)));
}

/* The assemblies that a type can be of, sorted. */
static hs_texts find_homes(resolving *job, hs_text spelled)
{
    hs_resolver *resolver = job->resolver;
    hs_arena *arena = job->aprof.arena;
    hs_text name = record_name(arena, spelled);
    bool is_keyword = hs_spelling_expand(spelled).size > 0;
    uint32_t loaded =
        hs_names_find(&resolver->classes, class_key(resolver, is_keyword ? name : spelled));
    hs_texts homes = {0};
    for (size_t i = 0; loaded != HS_NONE && i < resolver->homes.items[loaded].count; i++)
        HS_PUSH(arena, &homes, resolver->homes.items[loaded].items[i]);
    hs_type_defs defined = hs_assemblies_find(resolver->app, name);
    for (size_t i = 0; loaded == HS_NONE && i < defined.count; i++)
        if (hs_text_equal(defined.items[i]->name, name))
            hs_texts_add_once(&homes, arena, defined.items[i]->assembly->name);
    if (homes.count == 0 && is_keyword) {
        bool is_new = hs_names_find(&resolver->assemblies, NEW_CORE_LIBRARY) != HS_NONE;
        HS_PUSH(arena, &homes, is_new ? NEW_CORE_LIBRARY : HS_TEXT("mscorlib"));
    }
    HS_SORT_TEXTS(&homes);
    return homes;
}

static bool is_capitals(hs_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if (!(text.data[i] >= 'A' && text.data[i] <= 'Z') &&
            !(text.data[i] >= '0' && text.data[i] <= '9'))
            return false;
    return text.size > 0;
}

/* U, TKey, or one of those with what stands in for it in shared code: T_REF, TKey_INST. */
static bool is_named_like_parameter(hs_text name)
{
    return name.size == 1 || (name.data[0] == 'T' && is_capitals(hs_text_slice(name, 1, 2))) ||
           is_capitals(hs_text_from(name, hs_text_find_last(name, '_') + 1));
}

/* A log spells a type parameter as it does a class of no namespace, and has a load event for it.
 * The app tells the two apart. Where it cannot, the name must. */
static bool is_parameter(const resolving *job, hs_text spelled, const hs_texts *homes)
{
    const hs_assemblies *app = job->resolver->app;
    if (spelled.data[0] == '!')
        return true;
    for (const char *byte = "./<"; *byte; byte++)
        if (hs_text_has(spelled, *byte))
            return false;
    if (hs_spelling_expand(spelled).size ||
        hs_assemblies_find(app, record_name(job->aprof.arena, spelled)).count)
        return false;
    bool is_checked = homes->count > 0;
    for (size_t i = 0; i < homes->count; i++)
        is_checked = is_checked && hs_assemblies_have(app, homes->items[i]);
    return is_checked || is_named_like_parameter(spelled);
}

/* Shared code that was compiled ahead is named after its type's definition: List`1:Clear. */
static bool is_open(hs_text type)
{
    return hs_spelling_take_arguments(&type).size == 0 && hs_text_has(type, '`');
}

static hs_aprof_instance add_arguments(resolving *job, hs_text list, unsigned depth);

static uint32_t add_type(resolving *job, hs_text assembly, hs_text spelled, unsigned depth)
{
    hs_text name = record_name(job->aprof.arena, spelled);
    hs_aprof_instance instance = add_arguments(job, hs_spelling_take_arguments(&spelled), depth);
    return hs_aprof_intern(&job->aprof, assembly, name, instance);
}

static hs_aprof_instance add_arguments(resolving *job, hs_text list, unsigned depth)
{
    HS_LIST(uint32_t) types = {0};
    while (list.size) {
        hs_text spelled = hs_text_trim(hs_spelling_cut(&list, ','));
        if (spelled.size == 0 || depth == HS_MAX_TYPE_DEPTH) {
            meet(job, HS_UNRESOLVED_MALFORMED);
            break;
        }
        hs_texts homes = find_homes(job, spelled);
        bool is_derived = strchr("]*&)", spelled.data[spelled.size - 1]);
        if (is_derived || is_parameter(job, spelled, &homes))
            job->is_unwritable = true;
        else if (homes.count == 0)
            meet(job, HS_UNRESOLVED_UNKNOWN);
        else
            HS_PUSH(job->aprof.arena, &types, add_type(job, homes.items[0], spelled, depth + 1));
        if (homes.count > 1)
            meet(job, HS_RESOLVED_SEVERAL);
    }
    return (hs_aprof_instance){types.items, (uint32_t)types.count};
}

static void list_types(hs_aprof *aprof, hs_aprof_instance instance)
{
    for (uint32_t i = 0; i < instance.count; i++) {
        aprof->types.items[instance.types[i]].is_listed = true;
        list_types(aprof, aprof->types.items[instance.types[i]].instance);
    }
}

/* With its type and type arguments, as Mono's own recorder has it. */
static void add_method(hs_aprof *aprof, hs_aprof_method method)
{
    list_types(aprof, (hs_aprof_instance){&method.type, 1});
    list_types(aprof, method.instance);
    HS_PUSH(aprof->arena, &aprof->methods, method);
}

/* Adds the method as each of `homes` has it. Its signature is untyped so far. */
static void add_in_each(resolving *job, const hs_texts *homes, hs_text type, hs_aprof_method method)
{
    hs_aprof *aprof = &job->aprof;
    const hs_assemblies *app = job->resolver->app;
    hs_aprof_method typed = method;
    bool is_constructor = hs_text_is(method.name, ".ctor") || hs_text_is(method.name, ".cctor");
    hs_text parameters = hs_text_from(method.signature, HS_UNKNOWN_RETURN.size);
    hs_text unchecked = is_constructor
                            ? hs_text_of(hs_format(aprof->arena, "void%.*s", HS_SHOW(parameters)))
                            : method.signature;
    for (size_t i = 0; i < homes->count; i++) {
        typed.type = method.type = add_type(job, homes->items[i], type, 0);
        hs_texts signatures = hs_mono_signatures(aprof, &method, app);
        if (!hs_assemblies_have(app, homes->items[i])) {
            HS_PUSH(aprof->arena, &signatures, unchecked);
            meet(job, is_constructor ? HS_RESOLVED : HS_RESOLVED_UNTYPED);
        }
        for (size_t j = 0; j < signatures.count; j++) {
            typed.signature = signatures.items[j];
            add_method(aprof, typed);
        }
    }
    if (aprof->methods.count == 0) {
        typed.signature = unchecked;
        add_method(aprof, typed);
        meet(job, HS_RESOLVED_ABSENT);
    }
    meet(job, aprof->methods.count > 1 ? HS_RESOLVED_SEVERAL : HS_RESOLVED);
}

static hs_resolution resolve(resolving *job, hs_text name)
{
    hs_arena *arena = job->aprof.arena;
    hs_text parameters;
    if (hs_text_starts(name, HS_TEXT("(wrapper ")))
        return HS_UNRESOLVED_UNWRITABLE;
    if (!hs_text_is_utf8(name) || !hs_spelling_take_parameters(&parameters, &name))
        return HS_UNRESOLVED_MALFORMED;
    hs_text type = hs_spelling_cut(&name, ':');
    name = hs_text_trim(name);
    if (type.size == 0 || name.size == 0)
        return HS_UNRESOLVED_MALFORMED;
    if (is_open(type))
        return HS_UNRESOLVED_UNWRITABLE;
    hs_aprof_method method = {
        .instance = add_arguments(job, hs_spelling_take_arguments(&name), 0),
        .parameter_count = hs_spelling_count(parameters),
        .signature = hs_text_of(
            hs_format(arena, "%.*s(%.*s)", HS_SHOW(HS_UNKNOWN_RETURN), HS_SHOW(parameters))),
    };
    method.name = name;
    hs_texts homes = find_homes(job, type);
    if (homes.count) {
        add_in_each(job, &homes, type, method);
    } else {
        add_arguments(job, hs_spelling_take_arguments(&type), 0);
        meet(job, HS_UNRESOLVED_UNKNOWN);
    }
    return job->is_unwritable ? HS_UNRESOLVED_UNWRITABLE : job->obstacle;
}

hs_resolution hs_resolver_add(hs_resolver *resolver, hs_text method)
{
    if (method.size > HS_MAX_NAME_BYTES)
        return HS_UNRESOLVED_MALFORMED;
    resolving job = {resolver, {hs_arena_new()}};
    hs_resolution outcome = resolve(&job, method);
    if (outcome < HS_UNRESOLVED_UNWRITABLE)
        hs_entries_from_aprof(resolver->profile, &job.aprof);
    hs_arena_free(job.aprof.arena);
    return outcome;
}

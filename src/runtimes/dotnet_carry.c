/* Following code from one build's assemblies to the next. */
#include "base/hash.h"
#include "formats/cil/outline.h"
#include "runtimes/dotnet.h"

typedef struct carrying {
    hs_arena *arena; /* of the new names */
    const hs_cil_dialect *dialect;
    hs_cil_successors *successors;
} carrying;

/* Equal for the same assemblies in any order. A weaver may change one and keep its MVID. */
static uint64_t stamp_of(const hs_build *build)
{
    uint64_t seed = hs_hash(hs_text_of(build->runtime->name), 0), stamp = 0;
    for (size_t i = 0; i < build->apps.count; i++)
        stamp += hs_hash(build->apps.items[i].bytes, seed);
    return stamp;
}

static hs_bytes make_outline(hs_build *build, hs_bytes earlier)
{
    const hs_dotnet_build *state = build->state;
    uint64_t stamp = stamp_of(build);
    return hs_outline_is_of_build(earlier, stamp)
               ? earlier
               : hs_cil_outline_make(build->arena, &state->app, state->dialect->spell, stamp);
}

static const char *find_obstacle(const hs_build *build, hs_bytes old_outline, const json_t *old_app)
{
    (void)build, (void)old_app;
    return hs_outline_header_of(old_outline).version == HS_OUTLINE_VERSION
               ? NULL
               : "another version of hotset outlined its code";
}

static bool match(void **matches, hs_build *build, hs_bytes old_outline, hs_error *error)
{
    const hs_dotnet_build *state = build->state;
    carrying *carry = *matches = HS_NEW(build->arena, carrying, 1);
    *carry = (carrying){build->arena, state->dialect};
    return hs_cil_successors_find(&carry->successors, old_outline, build->outline, &state->app,
                                  error);
}

static hs_text find_successor(void *matches, hs_kind kind, hs_text name)
{
    const carrying *carry = matches;
    hs_arena *scratch = hs_arena_new();
    hs_text now = carry->dialect->follow(carry->successors, scratch, name);
    (void)kind;
    now = hs_text_equal(now, name) ? name : hs_text_copy(carry->arena, now);
    hs_arena_free(scratch);
    return now;
}

static void list_parts(hs_texts *out, void *matches, hs_kind kind, hs_text name)
{
    const carrying *carry = matches;
    hs_arena *scratch = hs_arena_new();
    hs_cil_code code;
    hs_cil_parts parts = kind == HS_METHOD && carry->dialect->find_code(&code, scratch, name)
                             ? hs_cil_parts_of(carry->successors, scratch, code)
                             : (hs_cil_parts){0};
    for (size_t i = 0; i < parts.count; i++)
        HS_PUSH(carry->arena, out,
                hs_text_copy(carry->arena, carry->dialect->name_method(scratch, parts.items[i])));
    hs_arena_free(scratch);
}

static uint64_t hash_code(void *matches, bool is_old, hs_text name)
{
    const carrying *carry = matches;
    hs_cil_code code;
    return carry->dialect->find_code(&code, carry->successors->scratch, name)
               ? hs_cil_hash_code(carry->successors, is_old, code)
               : 0;
}

static void free_matches(void *matches)
{
    hs_cil_successors_free(((carrying *)matches)->successors);
}

const hs_carrier hs_dotnet_carrier = {
    .outline = make_outline,
    .find_obstacle = find_obstacle,
    .match = match,
    .find_successor = find_successor,
    .list_parts = list_parts,
    .hash_code = hash_code,
    .free_matches = free_matches,
};

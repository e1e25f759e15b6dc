#include "formats/coreclr/trace/methods.h"

#include "base/limits.h"
#include "formats/coreclr/signature.h"
#include "formats/coreclr/trace/arguments.h"

/* A method that lacks only its own type arguments. */
typedef struct draft {
    hs_coreclr_method method;
    const hs_traced_details *details; /* may be NULL */
    bool is_stub, is_generic;
} draft;

static bool is_stub(const hs_traced_method *traced)
{
    return hs_text_is(traced->type, "dynamicClass") ||
           (traced->module && !hs_token_row(traced->token));
}

/* An id is used again once its assembly is unloaded, and the token then shows the mistake. */
static const hs_traced_details *find_details(const hs_trace_catalog *catalog,
                                             const hs_traced_method *traced)
{
    const hs_traced_details *details = hs_map_find(&catalog->details, traced->id);
    return details && (!traced->module || details->token == traced->token) ? details : NULL;
}

/* The event for precompiled code has no module, so that is found through the method's type. */
static hs_text find_assembly(const hs_trace_catalog *catalog, const hs_traced_method *traced,
                             const hs_traced_details *details)
{
    if (traced->assembly.size)
        return traced->assembly;
    const hs_traced_type *type = details ? hs_map_find(&catalog->types, details->type) : NULL;
    return hs_trace_assembly_of(catalog, traced->module || !type ? traced->module : type->module);
}

/* False for a stub, and if the trace does not name its assembly. */
static bool make_draft(draft *out, hs_arena *scratch, hs_trace_arguments *known,
                       const hs_traced_method *traced)
{
    hs_coreclr_method *method = &out->method;
    hs_text type = traced->type.size ? traced->type : HS_TEXT(HS_GLOBAL_TYPE);
    *out = (draft){.method.name = traced->name, .details = find_details(known->catalog, traced)};
    out->is_stub = is_stub(traced) || !hs_coreclr_type_parse(&method->type, scratch, type);
    method->type.assembly = find_assembly(known->catalog, traced, out->details);
    if (out->is_stub || !method->type.assembly.size)
        return false;
    method->signature = hs_coreclr_signature_of_trace(&out->is_generic, scratch, traced->signature);
    if (out->details)
        hs_trace_arguments_learn(known, &method->type, out->details->type);
    return true;
}

static void add_entry(hs_trace_outcome *outcome, hs_profile *profile, hs_arena *scratch,
                      hs_trace_arguments *known, draft *made)
{
    hs_coreclr_method *method = &made->method;
    hs_buffer name = {scratch};
    if (hs_trace_builds_doubt(&outcome->builds, method)) {
        outcome->doubted++;
        return;
    }
    if (made->is_generic)
        method->arguments = made->details && made->details->arguments.size
                                ? hs_trace_arguments_name(known, scratch, made->details->arguments)
                                : hs_coreclr_untold_arguments(scratch);
    hs_coreclr_complete(&outcome->builds.binder, method);
    outcome->without_details += !made->details && hs_coreclr_is_untold(method);
    outcome->with_untold += made->is_generic && made->details && known->lacks_name;
    outcome->stubs += !hs_coreclr_method_add(profile, &name, method);
    known->size += name.size;
}

/* It goes through the methods twice, since any of them may tell the name of another's type
 * argument, or show that the build differs. */
bool hs_trace_list_methods(hs_trace_outcome *out, hs_profile *profile,
                           const hs_trace_catalog *catalog, const hs_assemblies *app,
                           hs_error *error)
{
    *out = (hs_trace_outcome){.builds = hs_trace_builds_new(profile->arena, catalog, app)};
    hs_trace_arguments known = {profile->arena, catalog, &out->builds};
    draft made;
    for (size_t i = 0; i < catalog->methods.all.count; i++) {
        const hs_traced_method *traced = catalog->methods.all.items[i].item;
        hs_arena *scratch = hs_arena_new();
        if (make_draft(&made, scratch, &known, traced))
            hs_trace_builds_compare_method(&out->builds, &made.method, traced);
        else if (made.is_stub)
            out->stubs++;
        else
            out->without_assembly++;
        hs_arena_free(scratch);
    }
    for (size_t i = 0; i < catalog->methods.all.count; i++) {
        hs_arena *scratch = hs_arena_new();
        if (make_draft(&made, scratch, &known, catalog->methods.all.items[i].item))
            add_entry(out, profile, scratch, &known, &made);
        hs_arena_free(scratch);
        if (known.size > HS_MAX_CORECLR_NAME_BYTES)
            return hs_fail(error, HS_BAD_INPUT, "its names add up to more than 256 MiB");
    }
    hs_profile_seal(profile);
    return true;
}

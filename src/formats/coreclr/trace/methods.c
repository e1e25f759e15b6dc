#include "formats/coreclr/trace/methods.h"

#include "base/limits.h"
#include "formats/coreclr/signature.h"
#include "formats/coreclr/trace/arguments.h"

/* A method that lacks only its own type arguments. */
typedef struct draft {
    hs_coreclr_method method;
    const hs_traced_details *details; /* may be NULL */
    bool is_generic;
} draft;

typedef struct lister {
    hs_trace_outcome *outcome;
    hs_trace_arguments known;
    HS_LIST(draft) drafts;
    hs_buffer scratch;
} lister;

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
    const hs_traced_type *type = details ? hs_map_find(&catalog->types, details->type) : NULL;
    return hs_trace_assembly_of(catalog, traced->module || !type ? traced->module : type->module);
}

static void add_draft(lister *list, const hs_traced_method *traced)
{
    hs_arena *arena = list->known.arena;
    draft made = {.method.name = traced->name,
                  .details = find_details(list->known.catalog, traced)};
    hs_coreclr_method *method = &made.method;
    hs_text type = traced->type.size ? traced->type : HS_TEXT(HS_GLOBAL_TYPE);
    if (is_stub(traced) || !hs_coreclr_type_parse(&method->type, arena, type)) {
        list->outcome->stubs++;
        return;
    }
    method->type.assembly = find_assembly(list->known.catalog, traced, made.details);
    if (!method->type.assembly.size) {
        list->outcome->without_assembly++;
        return;
    }
    method->signature = hs_coreclr_signature_of_trace(&made.is_generic, arena, traced->signature);
    if (made.details)
        hs_trace_arguments_learn(&list->known, &method->type, made.details->type);
    hs_trace_builds_compare_method(&list->outcome->builds, method, traced);
    HS_PUSH(arena, &list->drafts, made);
}

static void add_entry(hs_profile *profile, lister *list, draft *made)
{
    hs_trace_outcome *outcome = list->outcome;
    hs_coreclr_method *method = &made->method;
    if (hs_trace_builds_doubt(&outcome->builds, method)) {
        outcome->doubted++;
        return;
    }
    if (made->is_generic)
        method->arguments = made->details && made->details->arguments.size
                                ? hs_trace_arguments_name(&list->known, made->details->arguments)
                                : hs_coreclr_untold_arguments(list->known.arena);
    hs_coreclr_complete(&outcome->builds.binder, method);
    if (hs_coreclr_is_untold(method)) {
        outcome->without_details += !made->details;
        outcome->with_untold +=
            made->details && hs_assemblies_have(outcome->builds.binder.app, method->type.assembly);
    }
    outcome->stubs += !hs_coreclr_method_add(profile, &list->scratch, method);
    list->known.size += list->scratch.size;
}

bool hs_trace_list_methods(hs_trace_outcome *out, hs_profile *profile,
                           const hs_trace_catalog *catalog, const hs_assemblies *app,
                           hs_error *error)
{
    hs_arena *arena = profile->arena;
    *out = (hs_trace_outcome){.builds = hs_trace_builds_new(arena, catalog, app)};
    lister list = {out, {arena, catalog, &out->builds}, .scratch.arena = arena};
    for (size_t i = 0; i < catalog->methods.all.count; i++)
        add_draft(&list, catalog->methods.all.items[i].item);
    for (size_t i = 0; i < list.drafts.count; i++) {
        add_entry(profile, &list, &list.drafts.items[i]);
        if (list.known.size > HS_MAX_CORECLR_NAME_BYTES)
            return hs_fail(error, HS_BAD_INPUT, "its names add up to more than 256 MiB");
    }
    hs_profile_seal(profile);
    return true;
}

#include "runtimes/dotnet.h"

#include "base/sort.h"
#include "engine/build.h"
#include "formats/coreclr/mibc.h"

bool hs_dotnet_recognise_app(hs_bytes bytes)
{
    return hs_metadata_recognise(bytes) && !hs_mibc_is_bare(bytes);
}

/* A .dll that is not even a PE file, such as an empty one, is taken too: it is then refused by
 * name. */
static bool is_assembly_of_app(const hs_file *file)
{
    if (!hs_metadata_recognise(file->bytes))
        return hs_text_ends(hs_text_of(file->path), HS_TEXT(".dll"));
    return hs_dotnet_recognise_app(file->bytes) && !hs_metadata_lacks_assembly(file->bytes);
}

const hs_app_folder hs_dotnet_folder = {
    .takes = is_assembly_of_app,
    .file_title = ".NET assembly",
};

bool hs_dotnet_open(hs_build *build, hs_error *error)
{
    hs_assemblies *app = hs_dotnet_assemblies_of(build);
    app->arena = build->arena;
    for (size_t i = 0; i < build->apps.count; i++)
        if (!hs_assemblies_add(app, build->apps.items[i].bytes, error))
            return hs_fail_in(error, "%s", build->apps.items[i].path);
    return true;
}

static int module_order(const void *left, const void *right)
{
    const hs_dotnet_module *a = left, *b = right;
    int order = hs_text_compare(a->name, b->name);
    return order ? order : hs_text_compare(a->mvid, b->mvid);
}

json_t *hs_dotnet_describe_modules(hs_dotnet_module *modules, size_t count)
{
    json_t *all = json_array();
    hs_sort(modules, count, sizeof *modules, module_order);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(all, json_pack("{s:o, s:o}", "name", hs_json_text(modules[i].name),
                                             "mvid", hs_json_text(modules[i].mvid)));
    return all;
}

json_t *hs_dotnet_describe_app(hs_build *build)
{
    const hs_assemblies *app = hs_dotnet_assemblies_of(build);
    hs_dotnet_module *modules = HS_NEW(build->arena, hs_dotnet_module, app->all.count);
    for (size_t i = 0; i < app->all.count; i++) {
        const hs_assembly *assembly = app->all.items[i];
        modules[i] = (hs_dotnet_module){
            assembly->name, hs_text_of(hs_metadata_mvid(&assembly->metadata, build->arena))};
    }
    return hs_dotnet_describe_modules(modules, app->all.count);
}

bool hs_dotnet_write_list(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                          hs_build *build, hs_error *error)
{
    hs_buffer list = {build->arena};
    (void)writer, (void)error;
    for (size_t i = 0; i < profile->entries.count; i++)
        hs_buffer_line(&list, profile->entries.items[i].name);
    *out = hs_buffer_view(&list);
    return true;
}

hs_name_parts hs_dotnet_name_parts(hs_arena *arena, hs_text assembly, hs_text type, hs_text method,
                                   char nesting)
{
    hs_name_parts name = {
        {[HS_PART_ASSEMBLY] = assembly, [HS_PART_TYPE] = type, [HS_PART_METHOD] = method}};
    for (size_t i = 0; i < HS_PART_COUNT; i++)
        hs_text_unescape(&name.parts[i], arena, name.parts[i]);
    hs_text nested = name.parts[HS_PART_TYPE];
    name.group = hs_text_before_last(hs_text_cut(&nested, nesting), '.');
    return name;
}

/* A rule may leave out the assembly and the signature, or be a dotted name as in a stack trace. */
static bool fits_rule(hs_text rule, const hs_build *build, const hs_entry *entry,
                      hs_buffer *scratch)
{
    hs_text name = entry->name;
    if (!hs_text_starts(rule, HS_TEXT("[")))
        hs_text_cut(&name, ']');
    if (hs_text_fits(name, rule, '*') || hs_text_fits(hs_text_cut(&name, ' '), rule, '*'))
        return true;
    hs_name_parts parts = build->runtime->split_name(entry, scratch);
    hs_buffer dotted = {scratch->arena};
    hs_name_write_dotted(&dotted, &parts);
    return hs_text_fits(hs_buffer_view(&dotted), rule, '*');
}

bool hs_dotnet_find_lack(const char **lack, hs_build *build, const char *rule,
                         const hs_profile *bound, const hs_texts *wildcards, hs_error *error)
{
    hs_buffer scratch = {hs_arena_new()};
    hs_text trimmed = hs_text_trim(hs_text_of(rule));
    (void)wildcards, (void)error;
    *lack = HS_RULE_IS_MISSING;
    for (size_t i = 0; i < bound->entries.count && *lack; i++) {
        const hs_entry *entry = &bound->entries.items[i];
        bool is_compiled = hs_build_compiles_only_bound(build) ? entry->presence == HS_BOUND
                                                               : hs_entry_is_in_build(entry);
        if (fits_rule(trimmed, build, entry, &scratch))
            *lack = is_compiled ? NULL : HS_RULE_IS_UNMATCHED;
    }
    hs_arena_free(scratch.arena);
    return true;
}

#include "formats/coreclr/bind.h"
#include "formats/coreclr/carry.h"
#include "runtimes/coreclr/coreclr.h"
#include "runtimes/coreclr/mibc.h"

static bool open_build(hs_build *build, hs_error *error)
{
    hs_dotnet_build *state = build->state = HS_NEW(build->arena, hs_dotnet_build, 1);
    state->dialect = &hs_coreclr_dialect;
    return hs_dotnet_open(build, error);
}

static void bind(hs_profile *profile, hs_build *build)
{
    hs_arena *scratch = hs_arena_new();
    hs_coreclr_binder binder = hs_coreclr_binder_new(scratch, hs_dotnet_assemblies_of(build));
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_entry *entry = &profile->entries.items[i];
        hs_coreclr_method method;
        bool is_malformed = hs_coreclr_method_parse(&method, scratch, entry->name);
        entry->presence =
            (uint8_t)(is_malformed ? HS_ABSENT : hs_coreclr_bind(NULL, &binder, method));
    }
    hs_arena_free(scratch);
}

/* A record may hold entries from a run that lacked their type arguments' assemblies. */
static bool complete(hs_profile *profile, hs_build *build, hs_error *error)
{
    hs_buffer name = {hs_arena_new()};
    hs_coreclr_binder binder = hs_coreclr_binder_new(name.arena, hs_dotnet_assemblies_of(build));
    (void)error;
    for (size_t i = 0; i < profile->entries.count; i++, name.size = 0) {
        hs_entry *entry = &profile->entries.items[i];
        hs_coreclr_method method;
        if (hs_coreclr_method_parse(&method, name.arena, entry->name))
            continue;
        hs_coreclr_complete(&binder, &method);
        hs_coreclr_method_write(&name, &method);
        if (!hs_text_equal(hs_buffer_view(&name), entry->name) &&
            hs_coreclr_is_name(name.arena, HS_METHOD, hs_buffer_view(&name)))
            entry->name = hs_text_copy(profile->arena, hs_buffer_view(&name));
    }
    hs_arena_free(name.arena);
    hs_profile_seal(profile);
    return true;
}

static hs_name_parts split_name(const hs_entry *entry, hs_buffer *scratch)
{
    hs_coreclr_parts written = hs_coreclr_split(entry->name);
    return hs_dotnet_name_parts(scratch->arena, written.assembly, written.type, written.method,
                                '+');
}

static const hs_writer writers[] = {
    {"text", &hs_coreclr_runtime, .write = hs_dotnet_write_list},
    {"mibc", &hs_coreclr_runtime, .needs_app = true, .write = hs_coreclr_write_mibc},
    {"mibc-zip", &hs_coreclr_runtime, .needs_app = true, .write = hs_coreclr_write_mibc,
     .wrap = hs_coreclr_zip_mibc},
    {0},
};

static const hs_reader *const readers[] = {&hs_nettrace_reader, &hs_mibc_reader,
                                           &hs_coreclr_list_reader, NULL};

const hs_runtime hs_coreclr_runtime = {
    .name = "coreclr",
    .title = "CoreCLR",
    .readers = readers,
    .writers = writers,
    .recognise_app = hs_dotnet_recognise_app,
    .open = open_build,
    .bind = bind,
    .split_name = split_name,
    .describe_app = hs_dotnet_describe_app,

    .reference_file = "reference.mibc",
    .reference_format = "mibc",
    .format_help = "  mibc           the ReadyToRun compiler's profile, which may be renamed\n"
                   "  mibc-zip       the same in a zip, for .NET 5; it must keep its name\n",
    .compiles_only_bound = true,
    .carrier = &hs_dotnet_carrier,
    .find_lack = hs_dotnet_find_lack,
    .is_name = hs_coreclr_is_name,
    .complete = complete,
    .can_transcode = hs_coreclr_can_transcode,
    .transcode = hs_coreclr_transcode,
};

#include "runtimes/mono/mono.h"

#include "formats/mono/bind.h"
#include "formats/mono/carry.h"
#include "formats/mono/text.h"

typedef struct mono_build {
    hs_dotnet_build dotnet;
    hs_names recorded; /* the assemblies that the profiles read so far name */
    hs_texts mvids;    /* for each of them */
} mono_build;

static bool open_build(hs_build *build, hs_error *error)
{
    mono_build *state = build->state = HS_NEW(build->arena, mono_build, 1);
    state->dotnet.dialect = &hs_mono_dialect;
    state->recorded.arena = build->arena;
    if (!hs_dotnet_open(build, error))
        return false;
    hs_mono_index_short_names(&state->dotnet.app);
    return true;
}

static void bind(hs_profile *profile, hs_build *build)
{
    hs_mono_bind(profile, hs_dotnet_assemblies_of(build));
}

static hs_name_parts split_name(const hs_entry *entry, hs_buffer *scratch)
{
    hs_entry_parts written = hs_entry_split(entry->name);
    return hs_dotnet_name_parts(scratch->arena, written.assembly, written.type, written.method,
                                '/');
}

static bool make_records(hs_aprof *out, hs_arena *arena, const hs_profile *profile, hs_error *error)
{
    *out = (hs_aprof){arena};
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_text name = profile->entries.items[i].name;
        hs_kind kind;
        uint32_t position;
        const char *problem = hs_entry_to_aprof(&kind, &position, out, name);
        if (problem)
            return hs_fail(error, HS_BAD_INPUT, "`%.*s` is no entry for Mono: %s", HS_SHOW(name),
                           problem);
    }
    return true;
}

static void warn_of_untyped(const hs_aprof *aprof)
{
    size_t count = 0;
    hs_text example = {0};
    for (size_t i = 0; i < aprof->methods.count; i++)
        if (hs_mono_is_untyped(&aprof->methods.items[i]) && count++ == 0)
            example = hs_aprof_assembly_of(aprof, aprof->methods.items[i].type);
    if (count)
        hs_warn("the AOT compiler will pass over %s, since a log tells no return types: to have "
                "them compiled, give their assemblies (%.*s, for one) as --app",
                hs_format_noun(aprof->arena, count, "method"), HS_SHOW(example));
}

/* Entries into the model, with what the app can add to them. */
static void add_entries(hs_profile *profile, hs_aprof *aprof, const hs_build *build)
{
    hs_mono_complete(aprof, hs_dotnet_assemblies_of(build));
    hs_entries_from_aprof(profile, aprof);
    hs_profile_seal(profile);
}

/* A record may hold entries from a run that lacked their assembly. */
static bool complete(hs_profile *profile, hs_build *build, hs_error *error)
{
    hs_profile completed = {profile->arena};
    hs_aprof aprof;
    if (!make_records(&aprof, profile->arena, profile, error))
        return false;
    add_entries(&completed, &aprof, build);
    for (size_t i = 0; i < completed.entries.count; i++) {
        hs_entry *entry = &completed.entries.items[i];
        const hs_entry *unchanged = hs_profile_find(profile, entry->kind, entry->name);
        if (unchanged)
            *entry = *unchanged;
    }
    *profile = completed;
    return true;
}

static bool write_aprof(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                        hs_build *build, hs_error *error)
{
    const mono_build *state = build->state;
    hs_aprof aprof;
    (void)writer;
    if (!make_records(&aprof, build->arena, profile, error))
        return false;
    /* A reference has no MVIDs, or its bytes would change with each build's fresh profile. */
    for (size_t i = 0; build->is_conversion && i < aprof.images.count; i++) {
        uint32_t number = hs_names_find(&state->recorded, aprof.images.items[i].name);
        if (number != HS_NONE)
            aprof.images.items[i].mvid = state->mvids.items[number];
    }
    warn_of_untyped(&aprof);
    *out = hs_aprof_write(build->arena, &aprof);
    return true;
}

static const hs_writer writers[] = {
    {"text", &hs_mono_runtime, .write = hs_dotnet_write_list},
    {"aprof", &hs_mono_runtime, .write = write_aprof},
    {0},
};

/* Of two builds' MVIDs the greater is kept, so that the order of the files does not matter. */
static void remember_mvid(hs_build *build, const hs_aprof_image *image)
{
    mono_build *state = build->state;
    uint32_t number = hs_names_add_copy(&state->recorded, image->name);
    if (number == state->mvids.count)
        HS_PUSH(build->arena, &state->mvids, HS_TEXT(""));
    if (hs_text_compare(image->mvid, state->mvids.items[number]) > 0)
        state->mvids.items[number] = hs_text_copy(build->arena, image->mvid);
}

static bool read_records(hs_aprof *out, const hs_reading *reading, hs_error *error)
{
    return hs_aprof_read(out, reading->profile.arena, reading->file->bytes, error) ||
           hs_fail_in(error, "%s", reading->file->path);
}

static bool read_aprof(hs_reading *reading, hs_error *error)
{
    hs_aprof aprof;
    if (!read_records(&aprof, reading, error))
        return false;
    for (size_t i = 0; i < aprof.images.count; i++)
        remember_mvid(reading->build, &aprof.images.items[i]);
    add_entries(&reading->profile, &aprof, reading->build);
    return true;
}

static bool describe_aprof(json_t *facts, hs_reading *reading, hs_error *error)
{
    hs_aprof aprof;
    if (!read_records(&aprof, reading, error))
        return false;
    hs_dotnet_module *modules = HS_NEW(aprof.arena, hs_dotnet_module, aprof.images.count);
    for (size_t i = 0; i < aprof.images.count; i++)
        modules[i] = (hs_dotnet_module){aprof.images.items[i].name, aprof.images.items[i].mvid};
    json_object_set_new(facts, "assemblies",
                        hs_dotnet_describe_modules(modules, aprof.images.count));
    return true;
}

static const hs_reader aprof_reader = {
    .name = "aprof",
    .title = "a Mono AOT profile",
    .runtime = &hs_mono_runtime,
    .recognise = hs_aprof_recognise,
    .read = read_aprof,
    .describe = describe_aprof,
};

static bool read_text(hs_reading *reading, hs_error *error)
{
    hs_aprof aprof;
    if (!hs_mono_read_text(&aprof, reading->profile.arena, reading->file, error))
        return false;
    add_entries(&reading->profile, &aprof, reading->build);
    return true;
}

static const hs_reader text_reader = {
    .name = "mono-text",
    .title = "a list of Mono methods",
    .runtime = &hs_mono_runtime,
    .recognition = HS_BY_SYNTAX,
    .recognise = hs_mono_recognise_text,
    .read = read_text,
};

/* A damaged one may well have been a profile for CoreCLR, so the damage is named. */
static bool refuse_program(hs_reading *reading, hs_error *error)
{
    const hs_file *file = reading->file;
    if (!hs_metadata_lacks_assembly(file->bytes) &&
        !hs_metadata_open(&(hs_metadata){0}, file->bytes, error))
        return hs_fail_in(error, "%s", file->path);
    hs_error_set(error, HS_BAD_INPUT, "%s is a program or library, not a profile", file->path);
    return hs_hint(error, "give a .NET assembly with --app");
}

static const hs_reader program_reader = {
    .name = "program",
    .title = "a program or library",
    .recognition = HS_BY_CONTAINER,
    .recognise = hs_metadata_recognise,
    .read = refuse_program,
};

static const hs_reader *const readers[] = {&aprof_reader, &hs_mlpd_reader, &text_reader,
                                           &program_reader, NULL};

const hs_runtime hs_mono_runtime = {
    .name = "mono",
    .title = "Mono",
    .app_title = "a .NET assembly",
    .readers = readers,
    .writers = writers,
    .recognise_app = hs_dotnet_recognise_app,
    .open = open_build,
    .bind = bind,
    .split_name = split_name,
    .describe_app = hs_dotnet_describe_app,

    .reference_file = "reference.aprof",
    .reference_format = "aprof",
    .format_help = "  aprof          Mono's AOT profile\n",
    .app_folder = &hs_dotnet_folder,
    .carrier = &hs_dotnet_carrier,
    .find_lack = hs_dotnet_find_lack,
    .is_name = hs_entry_is_name,
    .complete = complete,
};

#include "base/sort.h"
#include "runtimes/mono/mono.h"

#include "formats/coreclr/identify.h"
#include "formats/mono/bind.h"
#include "formats/mono/text.h"

typedef struct mono_build {
    hs_assemblies app;
    hs_names recorded; /* the assemblies that the profiles read so far name */
    hs_texts mvids;    /* for each of them */
} mono_build;

const hs_assemblies *hs_mono_assemblies_of(const hs_build *build)
{
    return &((const mono_build *)build->state)->app;
}

static bool recognise_assembly(hs_bytes bytes)
{
    return hs_metadata_recognise(bytes) && !hs_coreclr_identify(bytes);
}

static bool open_build(hs_build *build, hs_error *error)
{
    mono_build *state = build->state = HS_NEW(build->arena, mono_build, 1);
    state->app.arena = state->recorded.arena = build->arena;
    for (size_t i = 0; i < build->apps.count; i++)
        if (!hs_assemblies_add(&state->app, build->apps.items[i].bytes, error))
            return hs_fail_in(error, "%s", build->apps.items[i].path);
    hs_mono_index_short_names(&state->app);
    return true;
}

static void bind(hs_profile *profile, hs_build *build)
{
    hs_mono_bind(profile, hs_mono_assemblies_of(build));
}

static hs_name_parts split_name(const hs_entry *entry, hs_buffer *scratch)
{
    hs_entry_parts written = hs_entry_split(entry->name);
    hs_name_parts name = {{[HS_PART_ASSEMBLY] = written.assembly,
                           [HS_PART_TYPE] = written.type,
                           [HS_PART_METHOD] = written.method}};
    for (size_t i = 0; i < HS_PART_COUNT; i++)
        hs_text_unescape(&name.parts[i], scratch->arena, name.parts[i]);
    hs_text nested = name.parts[HS_PART_TYPE];
    name.group = hs_text_before_last(hs_text_cut(&nested, '/'), '.');
    return name;
}

static json_t *describe_image(hs_text name, hs_text mvid)
{
    return json_pack("{s:o, s:o}", "name", hs_json_text(name), "mvid", hs_json_text(mvid));
}

static int image_order(const void *left, const void *right)
{
    const hs_aprof_image *a = left, *b = right;
    int order = hs_text_compare(a->name, b->name);
    return order ? order : hs_text_compare(a->mvid, b->mvid);
}

static json_t *describe_images(hs_aprof *aprof)
{
    json_t *all = json_array();
    HS_SORT(&aprof->images, image_order);
    for (size_t i = 0; i < aprof->images.count; i++)
        json_array_append_new(
            all, describe_image(aprof->images.items[i].name, aprof->images.items[i].mvid));
    return all;
}

static json_t *describe_app(hs_build *build)
{
    const hs_assemblies *app = hs_mono_assemblies_of(build);
    hs_aprof listing = {build->arena};
    for (size_t i = 0; i < app->all.count; i++) {
        const hs_assembly *assembly = app->all.items[i];
        hs_text mvid = hs_text_of(hs_metadata_mvid(&assembly->metadata, build->arena));
        HS_PUSH(build->arena, &listing.images, (hs_aprof_image){assembly->name, mvid});
    }
    return describe_images(&listing);
}

static bool write_text(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                       hs_build *build, hs_error *error)
{
    (void)writer, (void)error;
    *out = hs_mono_write_text(build->arena, profile);
    return true;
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
    hs_mono_complete(aprof, hs_mono_assemblies_of(build));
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
    {"text", &hs_mono_runtime, .write = write_text},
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
    json_object_set_new(facts, "assemblies", describe_images(&aprof));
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

/* Takes every PE file, since an unzipped .mibc is one. The refusal says which kind it is. */
static bool recognise_coreclr(hs_bytes bytes)
{
    return hs_metadata_recognise(bytes) || hs_coreclr_identify(bytes);
}

static bool refuse_coreclr(hs_reading *reading, hs_error *error)
{
    if (recognise_assembly(reading->file->bytes)) {
        hs_error_set(error, HS_BAD_INPUT, "%s is a program or library, not a profile",
                     reading->file->path);
        return hs_hint(error, "give a .NET assembly with --app");
    }
    hs_error_set(error, HS_BAD_INPUT, "%s is %s, which hotset does not read", reading->file->path,
                 hs_coreclr_identify(reading->file->bytes));
    return hs_hint(error, "`dotnet-pgo` converts and merges those; for hotset, record an .aprof "
                          "with Mono's AOT profiler");
}

static const hs_reader coreclr_reader = {
    .name = "coreclr",
    .title = "a .mibc or .nettrace file",
    .recognise = recognise_coreclr,
    .read = refuse_coreclr,
};

/* A .dll that is not even a PE file, such as an empty one, is taken too: it is then refused by
 * name. */
static bool is_assembly_of_app(const hs_file *file)
{
    if (!hs_metadata_recognise(file->bytes))
        return hs_text_ends(hs_text_of(file->path), HS_TEXT(".dll"));
    return recognise_assembly(file->bytes) && !hs_metadata_lacks_assembly(file->bytes);
}

static const hs_app_folder build_folder = {
    .takes = is_assembly_of_app,
    .file_title = ".NET assembly",
};

static const hs_reader *const readers[] = {&aprof_reader, &hs_mlpd_reader, &text_reader,
                                           &coreclr_reader, NULL};

const hs_runtime hs_mono_runtime = {
    .name = "mono",
    .title = "Mono",
    .app_title = "a .NET assembly",
    .readers = readers,
    .writers = writers,
    .recognise_app = recognise_assembly,
    .open = open_build,
    .bind = bind,
    .split_name = split_name,
    .describe_app = describe_app,

    .reference_file = "reference.aprof",
    .reference_format = "aprof",
    .format_help = "  aprof          Mono's AOT profile\n",
    .app_folder = &build_folder,
    .is_name = hs_entry_is_name,
    .complete = complete,
};

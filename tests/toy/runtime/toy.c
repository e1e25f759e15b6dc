/* A whole runtime, as small as one can be while it uses most of engine/runtime.h.
 *
 * An app is the line `toy app`, and then a line `Type.method BODY` for each method. A profile is
 * the line `toy profile`, and then a method's name on each line. A method keeps its body when it is
 * renamed. */
#include "base/hash.h"
#include "base/lines.h"
#include "base/path.h"
#include "engine/products.h"

#define APP_MAGIC HS_TEXT("toy app\n")
#define PROFILE_MAGIC HS_TEXT("toy profile\n")

extern const hs_runtime hs_toy_runtime;

/* The lines of all the apps. It is the build's state, and serves as its outline too. */
static hs_text methods_of(const hs_build *build)
{
    return hs_buffer_view(build->state);
}

/* Both give nothing if there is no such method. */
static hs_text find_body(hs_text methods, hs_text name)
{
    while (methods.size) {
        hs_text line = hs_text_cut(&methods, '\n');
        if (hs_text_equal(hs_text_cut(&line, ' '), name))
            return line;
    }
    return HS_TEXT("");
}

static hs_text find_name(hs_text methods, hs_text body)
{
    while (methods.size) {
        hs_text line = hs_text_cut(&methods, '\n'), name = hs_text_cut(&line, ' ');
        if (hs_text_equal(line, body))
            return name;
    }
    return HS_TEXT("");
}

static bool recognise_app(hs_bytes bytes)
{
    return hs_text_starts(bytes, APP_MAGIC);
}

static bool open_build(hs_build *build, hs_error *error)
{
    (void)error;
    hs_buffer *methods = build->state = HS_NEW(build->arena, hs_buffer, 1);
    methods->arena = build->arena;
    for (size_t i = 0; i < build->apps.count; i++)
        hs_buffer_text(methods, hs_text_from(build->apps.items[i].bytes, APP_MAGIC.size));
    return true;
}

static void bind_profile(hs_profile *profile, hs_build *build)
{
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_entry *entry = &profile->entries.items[i];
        entry->presence = find_body(methods_of(build), entry->name).size ? HS_BOUND : HS_ABSENT;
    }
}

static hs_name_parts split_name(const hs_entry *entry, hs_buffer *scratch)
{
    (void)scratch;
    hs_text method = entry->name, type = hs_text_cut(&method, '.');
    return (hs_name_parts){{[HS_PART_TYPE] = type, [HS_PART_METHOD] = method}, .group = type};
}

static json_t *describe_app(hs_build *build)
{
    return json_pack("[{ss}]", "digest", hs_digest_of(methods_of(build)).hex);
}

static bool recognise_profile(hs_bytes bytes)
{
    return hs_text_starts(bytes, PROFILE_MAGIC);
}

static bool read_profile(hs_reading *reading, hs_error *error)
{
    hs_lines lines;
    hs_text line;
    if (!hs_lines_open(&lines, reading->file, error))
        return false;
    for (hs_lines_next(&line, &lines); hs_lines_next_filled(&line, &lines);)
        hs_profile_add(&reading->profile, (hs_entry){line, .kind = HS_METHOD, .flags = HS_HOT});
    hs_profile_seal(&reading->profile);
    return true;
}

static bool recognise_notes(hs_bytes bytes)
{
    return hs_text_starts(bytes, HS_TEXT("toy notes\n"));
}

static bool refuse_notes(hs_reading *reading, hs_error *error)
{
    return hs_fail(error, HS_BAD_INPUT, "%s has only notes", reading->file->path);
}

static bool write_names(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                        hs_build *build, hs_error *error)
{
    (void)writer, (void)error;
    hs_buffer text = {build->arena};
    hs_buffer_text(&text, PROFILE_MAGIC);
    for (size_t i = 0; i < profile->entries.count; i++)
        hs_buffer_line(&text, profile->entries.items[i].name);
    *out = hs_buffer_view(&text);
    return true;
}

static bool write_bodies(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                         hs_build *build, hs_error *error)
{
    (void)writer, (void)error;
    hs_buffer text = {build->arena};
    for (size_t i = 0; i < profile->entries.count; i++)
        hs_buffer_line(&text, find_body(methods_of(build), profile->entries.items[i].name));
    *out = hs_buffer_view(&text);
    return true;
}

static bool add_count(hs_products *products, hs_build *build, const hs_profile *bound,
                      hs_error *error)
{
    (void)error;
    hs_product count = {hs_path_join(build->arena, build->settings->out, "count.txt"),
                        hs_text_of(hs_format(build->arena, "%zu\n", bound->entries.count))};
    HS_PUSH(build->arena, &products->files, count);
    return true;
}

static bool stamp_app(hs_buffer *out, const hs_file *apps, size_t count,
                      const hs_settings *settings)
{
    (void)settings;
    for (size_t i = 0; i < count; i++)
        hs_buffer_string(out, hs_digest_of_file(&apps[i]).hex);
    return true;
}

static bool is_part_of_app(const hs_file *file)
{
    return recognise_app(file->bytes);
}

typedef struct two_builds {
    hs_text old, new;
} two_builds;

static hs_bytes make_outline(hs_build *build, hs_bytes earlier)
{
    (void)earlier;
    return methods_of(build);
}

static bool match(void **matches, hs_build *build, hs_bytes old_outline, hs_error *error)
{
    (void)error;
    two_builds *builds = *matches = HS_NEW(build->arena, two_builds, 1);
    *builds = (two_builds){old_outline, methods_of(build)};
    return true;
}

static hs_text find_successor(void *matches, hs_kind kind, hs_text name)
{
    (void)kind;
    const two_builds *builds = matches;
    return find_name(builds->new, find_body(builds->old, name));
}

static const hs_reader profile_reader = {
    .name = "toy-profile",
    .title = "a toy profile",
    .runtime = &hs_toy_runtime,
    .recognise = recognise_profile,
    .read = read_profile,
};

static const hs_reader notes_reader = {
    .name = "toy-notes",
    .title = "notes on a toy profile",
    .sidecar_suffix = ".toynotes",
    .recognise = recognise_notes,
    .read = refuse_notes,
};

const hs_runtime hs_toy_runtime = {
    .name = "toy",
    .title = "Toy",
    .app_title = "a toy app",
    .readers = (const hs_reader *const[]){&profile_reader, &notes_reader, NULL},
    .writers = (const hs_writer[]){{"text", &hs_toy_runtime, .write = write_names},
                                   {"toy-bodies", &hs_toy_runtime, .needs_app = true,
                                    .write = write_bodies},
                                   {0}},
    .recognise_app = recognise_app,
    .open = open_build,
    .bind = bind_profile,
    .split_name = split_name,
    .describe_app = describe_app,

    .reference_file = "reference.toy",
    .reference_format = "toy-bodies",
    .format_help = "  toy-bodies     the body of each method\n",
    .app_folder = &(const hs_app_folder){is_part_of_app, "toy app", "build it first"},
    .carrier = &(const hs_carrier){.outline = make_outline,
                                   .match = match,
                                   .find_successor = find_successor},
    .add_exports = add_count,
    .stamp_app = stamp_app,
};

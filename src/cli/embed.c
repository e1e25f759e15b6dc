#include "commands/embed/embed.h"
#include "base/outputs.h"
#include "base/path.h"
#include "cli/commands.h"
#include "engine/decision_text.h"
#include "store/revision.h"

typedef struct options {
    const char *output, *target;
} options;

/* It may be one of several splits, or in a folder of them. */
static bool is_among(hs_arena *arena, const hs_strings *apps, const char *path)
{
    const char *resolved = hs_path_resolve(arena, path);
    for (size_t i = 0; i < apps->count; i++) {
        const char *app = hs_path_resolve(arena, apps->items[i]);
        if (strcmp(app, resolved) == 0 || strcmp(app, hs_path_folder(arena, resolved)) == 0)
            return true;
    }
    return false;
}

/* The mapping in hotset.yaml is only known to fit the app that is named there. */
static void take_app(hs_settings *settings, const hs_call *call)
{
    const hs_settings *flags = &call->settings;
    if (!is_among(call->arena, &settings->apps, hs_call_operand(call)))
        settings->mapping = flags->mapping;
    settings->apps = call->operands;
    settings->dex_locations = (hs_strings){0};
    settings->emits = (hs_strings){0};
    settings->force = flags->force;
    if (flags->revision)
        settings->base = flags->base;
}

static const char *format_size(hs_arena *arena, hs_profile_size size)
{
    return hs_format(arena, "%s and %s", hs_format_noun(arena, size.methods, "method"),
                     hs_format_noun(arena, size.classes, "class"));
}

static void write_summary(hs_call *call, const hs_settings *settings, const hs_embedded *result)
{
    hs_arena *arena = call->arena;
    hs_buffer_format(&call->out, "%s, from %s: embedded %s\n", settings->target,
                     result->found.revision ? hs_revision_shorten(arena, result->found.revision)
                                            : settings->reference,
                     format_size(arena, result->size));
    if (result->own.methods || result->own.classes)
        hs_buffer_format(&call->out, "  only in the package's own profile: %s\n",
                         format_size(arena, result->own));
    if (result->found.carried)
        hs_buffer_format(&call->out, "  carried to new names: %s\n",
                         hs_format_count(arena, result->found.carried));
    if (result->found.lost)
        hs_buffer_format(&call->out, "  not in the app: %s\n",
                         hs_format_count(arena, result->found.lost));
    hs_decision_write_adopted(&call->out, "  ", &result->found.adopted);
}

static void ask_for_signature(hs_arena *arena, const char *output, const hs_embedded *result)
{
    const char *signer = result->is_bundle ? "jarsigner" : "apksigner";
    const char *name = hs_output_is_standard(output) ? "the copy" : output;
    const char *detached = hs_format(arena, "%s.idsig", output);
    if (result->was_signed)
        hs_note("the signature no longer holds and was removed: sign %s again, with %s", name,
                signer);
    else
        hs_note("%s is not signed: sign it with %s", name, signer);
    if (hs_file_kind_of(detached) == HS_FILE_REGULAR)
        hs_note(
            "%s is the signature of an earlier file: have apksigner write it anew, or delete it",
            detached);
}

static bool run(hs_call *call, hs_error *error)
{
    const options *given = call->options;
    hs_settings settings;
    hs_embedded result;
    if (!given->output)
        return hs_fail(error, HS_USAGE, "-o FILE is missing");
    if (!hs_call_target(&settings, call, given->target, error))
        return false;
    take_app(&settings, call);
    call->is_aside = hs_output_is_standard(given->output);
    if (!hs_embed(&result, call->arena, &settings, given->output, error))
        return false;
    bool is_changed = result.size.methods || result.size.classes;
    if (!result.found.has_reference)
        hs_note("the target %s has no record here, so %s; --require-base makes that an error",
                settings.target,
                is_changed ? "the copy has only the package's own profile"
                           : "the copy is unchanged");
    else if (!is_changed)
        hs_note("the reference of %s has nothing that is in the app, so the copy is unchanged",
                settings.target);
    else
        write_summary(call, &settings, &result);
    if (!hs_call_flush(call, error))
        return false;
    if (is_changed)
        ask_for_signature(call->arena, given->output, &result);
    return true;
}

const hs_command hs_embed_command = {
    .name = "embed",
    .summary = "write the reference into a copy of an APK or bundle",
    .usage = "APP -o FILE [--mapping FILE] [--target NAME] [FLAG...]",
    .description =
        "The reference is carried through renames, bound to that build, and united with the\n"
        "profile that the package has. The copy is unsigned: sign it afterwards. With nothing\n"
        "to embed, it is the package unchanged, so that a project's first build works.",
    .example = "hotset embed app-release.apk --mapping mapping.txt -o app-profiled.apk",
    .least_operands = 1,
    .most_operands = 1,
    .settings =
        "mapping revision base require-base reference old-app old-mapping store no-carry force",
    .rewordings = {{"revision", HS_HELP_REVISION},
                   {"base", HS_HELP_BASE},
                   {"force", "take a reference that barely matches the app"}},
    .reads_config = true,
    .options = (const hs_option[]){{"output", HS_OPTION_PATH, offsetof(options, output), "FILE",
                                    "where to write the copy; it may be APP", 'o'},
                                   {"target", HS_OPTION_TEXT, offsetof(options, target), "NAME",
                                    "whose reference to embed"},
                                   {0}},
    .options_size = sizeof(options),
    .run = run,
};

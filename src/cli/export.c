#include "commands/export.h"
#include "cli/commands.h"
#include "commands/check/android/strays.h"
#include "engine/decision_text.h"
#include "engine/products.h"
#include "store/revision.h"

/* An export may precede the build, or be of an old revision: the target's app is not its app. */
static void take_only_flags(hs_settings *settings, const hs_settings *flags)
{
    settings->apps = flags->apps;
    settings->mapping = flags->mapping;
    if (!flags->apps.count) {
        settings->old_apps = flags->old_apps;
        settings->old_mapping = flags->old_mapping;
    }
    settings->names = flags->apps.count ? flags->names : settings->names;
    settings->emits = flags->emits;
    settings->depfile = NULL;
    settings->json = false;
    settings->force = flags->force;
    if (flags->revision)
        settings->base = flags->base;
}

static bool run(hs_call *call, hs_error *error)
{
    hs_arena *arena = call->arena;
    hs_settings settings;
    hs_exported result;
    if (!hs_call_target(&settings, call, hs_call_operand(call), error))
        return false;
    take_only_flags(&settings, &call->settings);
    call->is_aside = hs_products_take_standard_output(&settings);
    hs_warn_of_stray_outputs(arena, &settings);
    if (!hs_export(&result, arena, &settings, error))
        return false;
    if (!result.found.has_reference) {
        hs_note("the target %s has no record here, so its methods.txt is empty", settings.target);
        return true;
    }
    hs_buffer_format(&call->out, "%s, from %s: %s and %s", settings.target,
                     result.found.revision ? hs_revision_shorten(arena, result.found.revision)
                                           : settings.reference,
                     hs_format_noun(arena, result.size.methods, "method"),
                     hs_format_noun(arena, result.size.classes, "class"));
    if (result.found.carried)
        hs_buffer_format(&call->out, ", %s of them carried to new names",
                         hs_format_count(arena, result.found.carried));
    if (result.found.lost)
        hs_buffer_format(&call->out, "; %s more are not in the app",
                         hs_format_count(arena, result.found.lost));
    hs_buffer_char(&call->out, '\n');
    hs_decision_write_adopted(&call->out, "  ", &result.found.adopted);
    return true;
}

const hs_command hs_export_command = {
    .name = "export",
    .summary = "write the outputs of the nearest record",
    .usage = "[TARGET] --out DIR [--revision REV] [--names current | --app FILE...] [FLAG...]",
    .description =
        "With --names current, each entry has the last name that the store knows for it.\n"
        "With --app, the reference is carried through renames and bound to that build, and\n"
        "each APK gets .dm files of its name. With no record, methods.txt is empty, so that a\n"
        "project's first build works. The app, mapping and emit keys of hotset.yaml are not used.",
    .example = "hotset export --revision v2.1 --app app.apk --out release",
    .most_operands = 1,
    .settings = "out revision base require-base reference old-app old-mapping store @app names "
                "no-carry emit force",
    .rewordings = {{"revision", HS_HELP_REVISION},
                   {"base", HS_HELP_BASE},
                   {"force", "take a reference that barely matches the app"}},
    .reads_config = true,
    .run = run,
};

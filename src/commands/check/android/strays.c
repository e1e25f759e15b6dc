#include "commands/check/android/strays.h"

#include "base/path.h"
#include "commands/check/android/gradle.h"
#include "engine/products.h"

#define DANGER "a folder whose every file Gradle may parse as rules, which would fail the build"

void hs_check_strays(hs_findings *findings, const hs_strings *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        hs_findings_add_file(findings, paths->items[i]);
        hs_findings_add(findings, paths->items[i], 1, HS_WARNING, "stray",
                        "this is no .txt file of rules, but is in " DANGER "; move it out");
    }
}

static bool would_be_stray(hs_arena *arena, const char *path)
{
    return path && !hs_output_is_standard(path) &&
           hs_check_is_stray_path(hs_path_resolve(arena, path));
}

void hs_warn_of_stray_outputs(hs_arena *arena, const hs_settings *settings)
{
    if (settings->out &&
        would_be_stray(arena, hs_path_join(arena, settings->out, HS_DECISION_FILE)))
        hs_warn("--out puts files such as " HS_DECISION_FILE " in %s, " DANGER
                "; choose another, and put only the rules there with --emit text=FILE",
                settings->out);
    for (size_t i = 0; i < settings->emits.count; i++) {
        const char *path = hs_emit_path(settings->emits.items[i]);
        if (would_be_stray(arena, path))
            hs_warn("--emit puts %s in " DANGER "; keep that to .txt files of rules", path);
    }
    if (would_be_stray(arena, settings->depfile))
        hs_warn("--depfile puts %s in " DANGER "; choose another", settings->depfile);
}

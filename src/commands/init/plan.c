#include "commands/init/plan.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "base/sort.h"

#define USUAL_OUT "build/hotset"

typedef struct project {
    hs_arena *arena;
    const hs_settings *given;
    hs_modules modules;
    const hs_module *main_app;
    hs_profile_places places;
} project;

/* Whether `path` is `folder`, or in it. */
static bool is_within(hs_arena *arena, const char *path, const char *folder)
{
    return hs_text_starts(hs_text_of(hs_path_join(arena, hs_path_resolve(arena, path), "")),
                          hs_text_of(hs_path_join(arena, hs_path_resolve(arena, folder), "")));
}

static int likeness_to_app(hs_arena *arena, const hs_module *module)
{
    if (module->other_build || module->is_library ||
        hs_module_find_line(module, "targetProjectPath").size)
        return 0;
    /* The top script names the plugin too, but only to set its version. */
    hs_text plugin = hs_module_find_line(module, "pplication");
    bool is_applied = plugin.size && !hs_text_contains(plugin, HS_TEXT("false"));
    return 4 * (strcmp(module->name, "app") == 0) + 2 * is_applied +
           (hs_variants_find_built(arena, module).count > 0);
}

/* With none, it is the module that Android Studio would make. */
static const hs_module *find_main_app(hs_arena *arena, hs_modules *modules)
{
    size_t best = modules->count;
    int most = 0;
    for (size_t i = 0; i < modules->count; i++) {
        int likeness = likeness_to_app(arena, &modules->items[i]);
        best = likeness > most ? i : best;
        most = HS_MAX(most, likeness);
    }
    if (best == modules->count)
        HS_PUSH(arena, modules, (hs_module){"app", "app"});
    return &modules->items[best];
}

static void add_variant(hs_strings *variants, hs_arena *arena, const char *source_set,
                        const char *variant)
{
    for (size_t i = 0; i < variants->count; i++)
        if (hs_variant_takes(arena, variants->items[i], source_set))
            return;
    HS_PUSH(arena, variants, variant);
}

static bool is_flavored_release(const char *name)
{
    return hs_variant_is_release(name) && strcmp(name, "release") != 0;
}

/* Whole names go first, since `demo` or `release` beside `demoRelease` is only a part of that. */
static hs_strings list_variants(const project *found, const hs_module *module)
{
    hs_arena *arena = found->arena;
    hs_strings names = hs_variants_find_built(arena, module), variants = {0};
    const hs_profile_place *places = found->places.items;
    for (size_t i = 0; i < found->places.count; i++)
        if (places[i].module == module)
            HS_PUSH(arena, &names, places[i].source_set);
    for (size_t i = 0; i < names.count; i++)
        if (is_flavored_release(names.items[i]) && !hs_strings_have(&variants, names.items[i]))
            HS_PUSH(arena, &variants, names.items[i]);
    for (size_t at = 0; at < found->places.count; at++) {
        const hs_profile_place *place = &places[at];
        const char *name = place->source_set;
        if (place->module != module || hs_variant_is_release(name) || strcmp(name, "main") == 0)
            continue;
        /* Tools name a folder for a variant, such as `staging`; people more often for a flavor. */
        add_variant(&variants, arena, name,
                    place->kind == HS_PLACE_CHECKED_IN ? hs_format(arena, "%sRelease", name)
                                                       : name);
    }
    add_variant(&variants, arena, hs_strings_have(&names, "release") ? "release" : "main",
                "release");
    HS_SORT(&variants, hs_strings_order);
    return variants;
}

/* As the Gradle plugin names it in the store, so that both go on with one history. */
static const char *name_target(hs_arena *arena, const hs_module *module, const char *variant)
{
    hs_buffer name = {arena};
    const char *last = module->has_one_variant ? HS_MULTIPLATFORM_VARIANT : variant;
    for (const char *at = hs_path_join(arena, module->folder, last); *at; at++)
        if (isalnum((unsigned char)*at) || (name.size && strchr(".-", *at)))
            hs_buffer_char(&name, *at);
        else if (name.size)
            hs_buffer_string(&name, *at == '/' ? "-" : "_");
    return name.size ? hs_buffer_finish(&name) : "target";
}

static bool is_taken(const project *found, const hs_planned_target *target,
                     const hs_profile_place *place)
{
    const char *reference = found->given->reference;
    /* `prodRelease` is a variant of its own beside `preProdRelease`. */
    bool is_variant = is_flavored_release(place->source_set);
    return place->module == target->module &&
           (is_variant ? strcmp(target->variant, place->source_set) == 0
                       : hs_variant_takes(found->arena, target->variant, place->source_set)) &&
           !(reference && is_within(found->arena, reference, place->path));
}

static hs_planned_target plan_variant(const project *found, const hs_module *module,
                                      const char *variant)
{
    hs_arena *arena = found->arena;
    hs_planned_target target = {{name_target(arena, module, variant)},
                                module,
                                variant,
                                hs_variant_find_build(arena, module, variant),
                                HS_PLACE_NONE};
    const hs_profile_place *places = found->places.items;
    for (size_t i = 0; i < found->places.count; i++)
        if (is_taken(found, &target, &places[i]))
            target.kind = HS_MIN(target.kind, places[i].kind);
    for (size_t i = 0; i < found->places.count; i++) {
        if (!is_taken(found, &target, &places[i]))
            continue;
        if (places[i].kind == target.kind) {
            HS_PUSH(arena, &target.settings.fresh, places[i].path);
            target.has_wildcards |= places[i].has_wildcards;
        } else if (strcmp(hs_path_name(places[i].path), "baseline-prof.txt") == 0) {
            target.checked_in = places[i].path;
        }
    }
    return target;
}

/* Every variant that has profiles, and those of the main app in any case. */
static hs_plan list_candidates(const project *found)
{
    hs_plan candidates = {0};
    for (size_t m = 0; m < found->modules.count; m++) {
        const hs_module *module = &found->modules.items[m];
        hs_strings variants = module->other_build ? (hs_strings){0} : list_variants(found, module);
        for (size_t i = 0; i < variants.count; i++) {
            hs_planned_target target = plan_variant(found, module, variants.items[i]);
            const char *reference = found->given->reference;
            if (target.kind != HS_PLACE_NONE || module == found->main_app ||
                (target.build.is_built && !module->is_library) ||
                (reference && is_within(found->arena, reference,
                                        hs_path_join(found->arena, module->folder, "src"))))
                HS_PUSH(found->arena, &candidates, target);
        }
    }
    return candidates;
}

static bool can_update(const hs_planned_target *target)
{
    return target->kind != HS_PLACE_NONE && (target->build.is_built || !target->has_wildcards);
}

/* How well the flags describe a candidate. Each reason outweighs all that follow it. */
static unsigned fit_to_flags(const project *found, const hs_planned_target *target)
{
    hs_arena *arena = found->arena;
    const hs_settings *given = found->given;
    const char *sources = hs_path_join(arena, target->module->folder, "src");
    bool reasons[] = {
        given->apps.count && is_within(arena, given->apps.items[0], target->build.app),
        given->target && strcmp(given->target, target->settings.target) == 0,
        given->fresh.count && target->settings.fresh.count &&
            is_within(arena, given->fresh.items[0], target->settings.fresh.items[0]),
        given->reference && is_within(arena, given->reference, sources),
        given->reference &&
            is_within(arena, given->reference, hs_path_join(arena, sources, target->variant)),
        given->target && hs_variant_takes(arena, target->variant, given->target),
        given->target && strcmp(given->target, target->module->name) == 0,
        !given->fresh.count && target->kind != HS_PLACE_NONE,
        target->module == found->main_app,
        target->build.is_built,
    };
    unsigned fit = 0;
    for (size_t i = 0; i < HS_COUNT(reasons); i++)
        fit = 2 * fit + reasons[i];
    return fit;
}

static void note_left_out(const hs_planned_target *target, bool wants_one)
{
    const char *name = target->settings.target;
    if (target->kind == HS_PLACE_NONE && target->build.is_built && !wants_one)
        hs_note("%s gets no target, since it has no profile", name);
    else if (target->kind != HS_PLACE_NONE && wants_one)
        hs_note("%s gets no target, since the arguments describe one; without them it does", name);
    else if (target->kind != HS_PLACE_NONE)
        hs_note("%s gets no target, since its rules have wildcards and it is not built: build it, "
                "then run `hotset init --force`",
                name);
}

/* Those that `update` can run on. Where there is none, or the flags describe one, the best fit. */
static hs_plan choose(const project *found, const hs_plan *candidates)
{
    const hs_settings *given = found->given;
    bool wants_one = given->target || given->apps.count || given->mapping || given->fresh.count ||
                     given->reference;
    const hs_planned_target *all = candidates->items;
    size_t best = 0;
    bool takes_all = false;
    for (size_t i = 0; i < candidates->count; i++) {
        takes_all |= !wants_one && can_update(&all[i]);
        if (fit_to_flags(found, &all[i]) > fit_to_flags(found, &all[best]))
            best = i;
    }
    hs_plan plan = {0};
    for (size_t i = 0; i < candidates->count; i++)
        if (takes_all ? can_update(&all[i]) : i == best)
            HS_PUSH(found->arena, &plan, all[i]);
        else
            note_left_out(&all[i], wants_one);
    return plan;
}

static bool is_made_anew(hs_place_kind kind)
{
    return kind == HS_PLACE_GENERATED || kind == HS_PLACE_RECORDED;
}

/* Macrobenchmark's output is also known by the folder above those of its variants. */
static bool is_generated(const project *found, const char *path)
{
    for (size_t i = 0; i < found->places.count; i++) {
        const hs_profile_place *place = &found->places.items[i];
        if ((is_made_anew(place->kind) && is_within(found->arena, path, place->path)) ||
            (place->kind == HS_PLACE_RECORDED && is_within(found->arena, place->path, path)))
            return true;
    }
    return false;
}

/* With no profile found, `fresh` names where one is to come, so `update` fails until it has. */
static void settle_fresh(hs_planned_target *target, const project *found)
{
    hs_arena *arena = found->arena;
    const hs_settings *given = found->given;
    hs_settings *settings = &target->settings;
    bool is_recorded_anew = is_made_anew(target->kind);
    if (given->fresh.count) {
        settings->fresh = given->fresh;
        target->kind = HS_PLACE_GIVEN;
        target->has_wildcards = false;
        is_recorded_anew = true;
        for (size_t i = 0; i < given->fresh.count; i++)
            is_recorded_anew &= is_generated(found, given->fresh.items[i]);
    } else if (target->kind == HS_PLACE_NONE) {
        const char *source_set = target->module->has_one_variant ? HS_MULTIPLATFORM_VARIANT
                                 : target->module->is_library    ? "main"
                                                                 : target->variant;
        const char *generated =
            hs_path_join(arena, target->module->folder,
                         hs_format(arena, "src/%s/generated/baselineProfiles", source_set));
        is_recorded_anew = hs_module_find_line(target->module, "baselineProfile(").size &&
                           !(given->reference && is_within(arena, given->reference, generated));
        HS_PUSH(arena, &settings->fresh, is_recorded_anew ? generated : "profiles");
    }
    settings->merge = given->merge ? given->merge : is_recorded_anew ? "follow" : NULL;
}

static void settle_build(hs_planned_target *target, const project *found)
{
    const hs_settings *given = found->given;
    hs_settings *settings = &target->settings;
    settings->apps = given->apps;
    if (given->apps.count && !is_within(found->arena, given->apps.items[0], target->build.app))
        target->build.mapping = "mapping.txt";
    if (!given->apps.count && target->build.is_built)
        HS_PUSH(found->arena, &settings->apps, target->build.app);
    settings->mapping = given->mapping;
    if (!given->mapping && settings->apps.count && target->build.mapping &&
        hs_file_kind_of(target->build.mapping) != HS_FILE_MISSING)
        settings->mapping = target->build.mapping;
}

static void settle_names(hs_plan *plan, hs_arena *arena, const hs_settings *given)
{
    const char *out = given->out ? given->out : USUAL_OUT;
    hs_names taken = {arena};
    for (size_t i = 0; i < plan->count; i++) {
        hs_settings *settings = &plan->items[i].settings;
        while (hs_names_find(&taken, hs_text_of(settings->target)) != HS_NONE)
            settings->target = hs_format(arena, "%s_", settings->target);
        hs_names_add(&taken, hs_text_of(settings->target));
        settings->out = plan->count > 1 ? hs_path_join(arena, out, settings->target) : out;
        if (plan->count == 1)
            settings->target = given->target ? given->target : hs_settings_default().target;
    }
}

static void note_unread(const project *found, const hs_plan *plan)
{
    hs_strings other_builds = {0};
    for (size_t i = 0; i < found->places.count; i++) {
        const hs_profile_place *place = &found->places.items[i];
        const char *other_build = place->module->other_build;
        if (other_build && !hs_strings_have(&other_builds, other_build)) {
            HS_PUSH(found->arena, &other_builds, other_build);
            hs_note("%s has profiles, but is a project of its own: run `hotset init` there",
                    other_build);
        }
        bool is_wanted = false, is_read = false;
        for (size_t at = 0; at < plan->count; at++) {
            const hs_planned_target *one = &plan->items[at];
            is_wanted |= one->kind != HS_PLACE_GIVEN && is_taken(found, one, place);
            is_read |= hs_strings_have(&one->settings.fresh, place->path);
        }
        if (is_wanted && !is_read)
            hs_note("%s is not read; to merge it too, add it to `fresh`", place->path);
    }
}

hs_plan hs_plan_make(hs_arena *arena, const hs_settings *given)
{
    project found = {arena, given, hs_modules_find(arena)};
    found.main_app = find_main_app(arena, &found.modules);
    found.places = hs_profile_places_find(arena, &found.modules, found.main_app);
    hs_plan candidates = list_candidates(&found), plan = choose(&found, &candidates);
    for (size_t i = 0; i < plan.count; i++) {
        hs_planned_target *target = &plan.items[i];
        settle_fresh(target, &found);
        settle_build(target, &found);
        target->settings.store = given->store;
        target->settings.reference = given->reference;
    }
    settle_names(&plan, arena, given);
    note_unread(&found, &plan);
    return plan;
}

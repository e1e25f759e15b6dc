#include "engine/products.h"

#include "base/path.h"
#include "engine/build.h"
#include "engine/registry.h"

static const char *emit_path(const char *emit)
{
    return strchr(emit, '=') + 1;
}

static bool add_format(hs_products *products, hs_build *build, const char *format, const char *path,
                       const hs_profile *published, const hs_profile *present, hs_error *error)
{
    const char *reference = build->runtime->reference_format;
    const hs_writer *writer;
    hs_product product = {path};
    if (!hs_build_find_writer(&writer, build, format, error))
        return false;
    bool is_bound = writer->needs_app || (reference && strcmp(format, reference) == 0);
    if (!writer->write(&product.content, writer, is_bound ? present : published, build, error))
        return hs_fail_in(error, "%s", path);
    HS_PUSH(build->arena, &products->files, product);
    return true;
}

bool hs_products_make(hs_products *out, hs_build *build, const hs_profile *published,
                      const hs_profile *bound, const hs_decision *decision, hs_error *error)
{
    hs_arena *arena = build->arena;
    const hs_settings *settings = build->settings;
    const hs_runtime *runtime = build->runtime;
    hs_profile present = hs_profile_without_absent(arena, bound);
    *out = (hs_products){0};
    if (!add_format(out, build, "text", hs_path_join(arena, settings->out, HS_LIST_FILE), published,
                    &present, error))
        return false;
    for (size_t i = 0; hs_runtimes[i]; i++) {
        if (!hs_runtimes[i]->reference_file)
            continue;
        const char *path = hs_path_join(arena, settings->out, hs_runtimes[i]->reference_file);
        if (hs_runtimes[i] != runtime ||
            (!build->apps.count && hs_writer_named(runtime, runtime->reference_format)->needs_app))
            HS_PUSH(arena, &out->outdated, path);
        else if (!add_format(out, build, runtime->reference_format, path, published, &present,
                             error))
            return false;
    }
    for (size_t i = 0; i < settings->emits.count; i++) {
        const char *emit = settings->emits.items[i];
        const char *format = hs_format(arena, "%.*s", (int)strcspn(emit, "="), emit);
        if (!add_format(out, build, format, emit_path(emit), published, &present, error))
            return false;
    }
    const char *path = hs_path_join(arena, settings->out, HS_DECISION_FILE);
    hs_buffer text = {arena};
    if (!decision) {
        HS_PUSH(arena, &out->outdated, path);
        return true;
    }
    hs_json_write(&text, hs_decision_to_json(arena, decision));
    HS_PUSH(arena, &out->files, (hs_product){path, hs_buffer_view(&text)});
    return true;
}

void hs_products_spare(hs_products *products, hs_arena *arena, const char *path)
{
    const char *spared = hs_path_resolve(arena, path);
    size_t kept = 1;
    for (size_t i = 1; i < products->files.count; i++)
        if (strcmp(hs_path_resolve(arena, products->files.items[i].path), spared) != 0)
            products->files.items[kept++] = products->files.items[i];
    products->files.count = kept;
}

bool hs_products_stage(hs_outputs *outputs, const hs_products *products, hs_error *error)
{
    const hs_product *files = products->files.items;
    for (size_t i = 0; i < products->files.count; i++)
        if (!hs_outputs_stage(outputs, files[i].path, files[i].content, error))
            return false;
    for (size_t i = 0; i < products->outdated.count && hs_outputs_changes(outputs, files[0].path);
         i++)
        hs_outputs_stage_removal(outputs, products->outdated.items[i]);
    return true;
}

hs_strings hs_products_list_paths(hs_arena *arena, const hs_settings *settings)
{
    hs_strings paths = {0};
    HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, HS_LIST_FILE));
    HS_PUSH(arena, &paths, hs_path_join(arena, settings->out, HS_DECISION_FILE));
    for (size_t i = 0; hs_runtimes[i]; i++)
        if (hs_runtimes[i]->reference_file)
            HS_PUSH(arena, &paths,
                    hs_path_join(arena, settings->out, hs_runtimes[i]->reference_file));
    for (size_t i = 0; i < settings->emits.count; i++)
        HS_PUSH(arena, &paths, emit_path(settings->emits.items[i]));
    if (settings->depfile)
        HS_PUSH(arena, &paths, settings->depfile);
    for (size_t i = 0; i < paths.count; i++)
        paths.items[i] = hs_path_resolve(arena, paths.items[i]);
    return paths;
}

bool hs_products_take_standard_output(const hs_settings *settings)
{
    for (size_t i = 0; i < settings->emits.count; i++)
        if (hs_output_is_standard(emit_path(settings->emits.items[i])))
            return true;
    return settings->depfile && hs_output_is_standard(settings->depfile);
}

static bool check_spared(hs_names *written, const char *input, hs_error *error)
{
    return !input ||
           hs_names_find(written, hs_text_of(hs_path_resolve(written->arena, input))) == HS_NONE ||
           hs_fail(error, HS_USAGE, "%s is an input, and an output would replace it", input);
}

bool hs_products_check_paths(hs_arena *arena, const hs_settings *targets, size_t count,
                             hs_error *error)
{
    hs_names written = {arena};
    for (const hs_settings *target = targets; target < targets + count; target++) {
        if (!target->out)
            return hs_fail(error, HS_USAGE, "the target %s has no --out folder", target->target);
        if (target->json && hs_products_take_standard_output(target))
            return hs_fail(error, HS_USAGE, "--json and an output both go to standard output") ||
                   hs_hint(error, "the decision is also in " HS_DECISION_FILE);
        hs_strings paths = hs_products_list_paths(arena, target);
        for (size_t i = 0; i < paths.count; i++) {
            size_t known = written.texts.count;
            if (hs_names_add(&written, hs_text_of(paths.items[i])) < known)
                return hs_fail(error, HS_USAGE, "%s would be written twice", paths.items[i]) ||
                       hs_hint(error,
                               "give each target its own --out, and each --emit its own path");
        }
    }
    for (const hs_settings *target = targets; target < targets + count; target++) {
        bool is_spared = check_spared(&written, target->mapping, error) &&
                         check_spared(&written, target->config, error);
        for (size_t i = 0; is_spared && i < target->apps.count; i++)
            is_spared = check_spared(&written, target->apps.items[i], error);
        if (!is_spared)
            return false;
    }
    return true;
}

#include "engine/products.h"

#include "base/path.h"
#include "engine/build.h"
#include "engine/registry.h"

const char *hs_products_find_emit(const hs_settings *settings, const char *format)
{
    for (size_t i = 0; i < settings->emits.count; i++)
        if (hs_text_is(hs_emit_format(settings->emits.items[i]), format))
            return hs_emit_path(settings->emits.items[i]);
    return NULL;
}

const char *hs_products_format_emitted_at(hs_arena *arena, const hs_settings *settings,
                                          const char *path)
{
    for (size_t i = 0; i < settings->emits.count; i++)
        if (hs_path_is_same(arena, hs_emit_path(settings->emits.items[i]), path))
            return hs_text_copy(arena, hs_emit_format(settings->emits.items[i])).data;
    return NULL;
}

/* What the products are made from. */
typedef struct lists {
    const hs_profile *published, *startup;
    hs_profile present;
} lists;

static bool write_content(hs_product *product, const hs_profile *profile, hs_build *build,
                          hs_error *error)
{
    const hs_writer *writer = product->writer;
    hs_arena *lasting = build->arena;
    build->arena = product->arena = hs_arena_child(lasting);
    bool done =
        writer->write(&product->content, writer, profile, build, error) &&
        (!writer->wrap || writer->wrap(&product->content, build->arena, product->path, error));
    build->arena = lasting;
    return done;
}

static bool add_format(hs_products *products, hs_build *build, const char *format, const char *path,
                       const lists *from, hs_error *error)
{
    const char *reference = build->runtime->reference_format;
    const hs_profile *profile = from->published;
    hs_product product = {path};
    if (!hs_build_find_writer(&product.writer, build, format, error))
        return false;
    if (product.writer->needs_app || (reference && strcmp(format, reference) == 0))
        profile = &from->present;
    if (from->startup->entries.count && strcmp(format, HS_STARTUP_FORMAT) == 0) {
        profile = from->startup;
        product.writer = &build->runtime->writers[0];
    }
    product.is_startup = profile == from->startup;
    if (!write_content(&product, profile, build, error))
        return hs_fail_in(error, "%s", path);
    HS_PUSH(build->arena, &products->files, product);
    return true;
}

/* The path of startup.txt if an earlier run has written that, as its decision shows; otherwise
 * NULL. */
static const char *find_own_startup_file(hs_arena *arena, const hs_settings *settings)
{
    const char *path = hs_path_join(arena, settings->out, HS_STARTUP_FILE);
    hs_error ignored;
    hs_file file;
    json_t *decision;
    bool is_own = hs_file_kind_of(path) == HS_FILE_REGULAR &&
                  !hs_products_format_emitted_at(arena, settings, path) &&
                  hs_file_read(&file, arena, hs_path_join(arena, settings->out, HS_DECISION_FILE),
                               &ignored) &&
                  hs_json_parse(&decision, arena, file.bytes, file.path, &ignored) &&
                  hs_decision_from_json(arena, decision)->startup_rules;
    return is_own ? path : NULL;
}

static bool add_startup_file(hs_products *products, hs_build *build, const lists *from,
                             hs_error *error)
{
    hs_arena *arena = build->arena;
    const hs_settings *settings = build->settings;
    const char *path = hs_path_join(arena, settings->out, HS_STARTUP_FILE);
    products->has_startup_file =
        from->startup->entries.count && !hs_products_format_emitted_at(arena, settings, path);
    if (!products->has_startup_file) {
        if (!from->startup->entries.count && hs_settings_follow(settings) &&
            hs_products_find_emit(settings, HS_STARTUP_FORMAT))
            hs_warn("the target has no startup list, so `--emit startup=` has every rule flagged "
                    "S; record a startup-prof.txt, or leave that out");
        products->outdated_startup = find_own_startup_file(arena, settings);
        return true;
    }
    return add_format(products, build, HS_STARTUP_FORMAT, path, from, error);
}

static bool add_reference_file(hs_products *out, hs_build *build, const lists *from,
                               hs_error *error)
{
    hs_arena *arena = build->arena;
    const hs_runtime *runtime = build->runtime;
    for (size_t i = 0; hs_runtimes[i]; i++) {
        if (!hs_runtimes[i]->reference_file)
            continue;
        const char *path =
            hs_path_join(arena, build->settings->out, hs_runtimes[i]->reference_file);
        if (hs_runtimes[i] != runtime || build->is_library ||
            (!build->apps.count && hs_writer_named(runtime, runtime->reference_format)->needs_app))
            HS_PUSH(arena, &out->outdated, path);
        else if (!add_format(out, build, runtime->reference_format, path, from, error))
            return false;
    }
    return true;
}

/* After a compile that is all of them, and a copy would be a waste. */
static hs_profile list_present(hs_arena *arena, const hs_profile *bound)
{
    for (size_t i = 0; i < bound->entries.count; i++)
        if (bound->entries.items[i].presence == HS_ABSENT)
            return hs_profile_without_absent(arena, bound);
    return *bound;
}

bool hs_products_make(hs_products *out, hs_build *build, const hs_reference *reference,
                      const hs_profile *startup, const hs_decision *decision, hs_error *error)
{
    hs_arena *arena = build->arena;
    const hs_settings *settings = build->settings;
    lists from = {&reference->published, startup, list_present(arena, &reference->bound)};
    const char *doubt = hs_build_doubt_names(build, &reference->published);
    if (doubt)
        hs_warn("%s: %s", HS_LIST_FILE, doubt);
    *out = (hs_products){0};
    if (!add_format(out, build, "text", hs_path_join(arena, settings->out, HS_LIST_FILE), &from,
                    error) ||
        !add_reference_file(out, build, &from, error) ||
        !add_startup_file(out, build, &from, error))
        return false;
    for (size_t i = 0; i < settings->emits.count; i++) {
        const char *emit = settings->emits.items[i];
        const char *format = hs_text_copy(arena, hs_emit_format(emit)).data;
        if (!add_format(out, build, format, hs_emit_path(emit), &from, error))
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

bool hs_products_stage(hs_outputs *outputs, const hs_products *products, hs_error *error)
{
    const hs_product *files = products->files.items;
    for (size_t i = 0; i < products->files.count; i++)
        if (!hs_outputs_stage(outputs, files[i].path, files[i].content, error))
            return false;
    for (size_t i = 0; i < products->outdated.count && hs_outputs_changes(outputs, files[0].path);
         i++)
        hs_outputs_stage_removal(outputs, products->outdated.items[i]);
    if (products->outdated_startup)
        hs_outputs_stage_removal(outputs, products->outdated_startup);
    return true;
}

void hs_products_release(hs_products *products)
{
    for (size_t i = 0; i < products->files.count; i++) {
        hs_product *product = &products->files.items[i];
        if (product->arena && product->content.size >= HS_LARGE_OUTPUT_BYTES) {
            hs_arena_clear(product->arena);
            product->content = HS_TEXT("");
        }
    }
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
        HS_PUSH(arena, &paths, hs_emit_path(settings->emits.items[i]));
    const char *others[] = {settings->depfile, find_own_startup_file(arena, settings)};
    for (size_t i = 0; i < HS_COUNT(others); i++)
        if (others[i])
            HS_PUSH(arena, &paths, others[i]);
    return paths;
}

bool hs_products_take_standard_output(const hs_settings *settings)
{
    for (size_t i = 0; i < settings->emits.count; i++)
        if (hs_output_is_standard(hs_emit_path(settings->emits.items[i])))
            return true;
    return settings->depfile && hs_output_is_standard(settings->depfile);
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
            if (hs_names_add(&written, hs_path_key(arena, paths.items[i])) < known)
                return hs_fail(error, HS_USAGE, "%s would be written twice", paths.items[i]) ||
                       hs_hint(error,
                               "give each target its own --out, and each --emit its own path");
        }
    }
    return true;
}

#include "commands/update/digest.h"

#include "engine/build.h"

static void add_field(hs_buffer *out, const char *name, const char *value)
{
    if (value)
        hs_buffer_format(out, "%s %zu %s\n", name, strlen(value), value);
}

static void add_fields(hs_buffer *out, const char *name, const hs_strings *values)
{
    hs_strings sorted = {0};
    for (size_t i = 0; i < values->count; i++)
        HS_PUSH(out->arena, &sorted, values->items[i]);
    HS_SORT(&sorted, hs_strings_order);
    for (size_t i = 0; i < sorted.count; i++)
        add_field(out, name, sorted.items[i]);
}

hs_digest hs_digest_of_inputs(const hs_inputs *inputs, const hs_settings *settings)
{
    hs_arena *arena = inputs->arena;
    hs_buffer all = {arena};
    hs_strings fresh = {0};
    for (size_t i = 0; i < inputs->files.count; i++)
        HS_PUSH(arena, &fresh, inputs->files.items[i].digest.hex);
    add_fields(&all, "fresh", &fresh);
    add_field(&all, "empty-folder", inputs->has_empty_folder ? "true" : NULL);
    add_field(&all, "base", settings->base);
    add_field(&all, "credit", settings->credit);
    add_field(&all, "ambiguous", settings->ambiguous);
    add_field(&all, "force", settings->force ? "true" : NULL);
    for (size_t part = 0; part < HS_PART_COUNT; part++) {
        add_fields(&all, hs_format(arena, "include%zu", part), &settings->includes[part]);
        add_fields(&all, hs_format(arena, "exclude%zu", part), &settings->excludes[part]);
    }
    add_field(&all, "no-carry", settings->no_carry ? "true" : NULL);
    add_field(&all, "skip-bad", settings->skip_bad ? "true" : NULL);
    const hs_threshold *methods = &settings->thresholds[HS_METHOD];
    const hs_threshold *classes = &settings->thresholds[HS_CLASS];
    hs_buffer_format(&all, "thresholds %u %u %u %u\nfleet %u %u\ncounts %u %u %u %u\n",
                     methods->minimum, methods->percent, classes->minimum, classes->percent,
                     settings->min_share, settings->expire_after, settings->min_calls,
                     settings->samples.least_count, settings->samples.coverage,
                     settings->startup_window);
    return hs_digest_of(hs_buffer_view(&all));
}

hs_digest hs_digest_of_run(hs_build *build, hs_digest inputs)
{
    hs_buffer all = {build->arena};
    add_field(&all, "inputs", inputs.hex);
    hs_json_write_line(&all, hs_json_own(all.arena, hs_build_describe(build)));
    if (build->mapping.path)
        add_field(&all, "mapping", hs_digest_of_file(&build->mapping).hex);
    return hs_digest_of(hs_buffer_view(&all));
}

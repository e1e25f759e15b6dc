#include "commands/summary/effect.h"

#include "commands/summary/markdown.h"
#include "engine/registry.h"

static const char *const steps[] = {"new", "lost", "retired", "carried"};

static const char *format_growth(hs_arena *arena, const json_t *object)
{
    json_int_t growth = json_integer_value(json_object_get(object, "code_bytes"));
    return hs_format(arena, "%s%s",
                     growth > 0   ? "+"
                     : growth < 0 ? "-"
                                  : "",
                     hs_format_count(arena, growth < 0 ? 0 - (uint64_t)growth : (uint64_t)growth));
}

/* Such as "2 hot methods new, 5 lost". Adds nothing if none has changed. */
static void add_counts(hs_strings *parts, hs_arena *arena, const char *noun, const json_t *counts)
{
    hs_buffer part = {arena};
    for (size_t i = 0; i < HS_COUNT(steps); i++) {
        uint64_t count = hs_json_count_at(counts, steps[i]);
        if (count && part.size)
            hs_buffer_format(&part, ", %s %s", hs_format_count(arena, count), steps[i]);
        else if (count)
            hs_buffer_format(&part, "%s %s", hs_format_noun(arena, count, noun), steps[i]);
    }
    if (part.size)
        HS_PUSH(arena, parts, hs_buffer_finish(&part));
}

static void write_headline(hs_buffer *out, const hs_decision *decision)
{
    const json_t *effect = decision->effect;
    const char *since = hs_json_string_at(effect, "since");
    hs_strings parts = {0};
    add_counts(&parts, out->arena, "hot method", json_object_get(effect, "methods"));
    add_counts(&parts, out->arena, "class", json_object_get(effect, "classes"));
    if (json_integer_value(json_object_get(effect, "code_bytes")))
        HS_PUSH(out->arena, &parts,
                hs_format(out->arena, "%s bytes of code", format_growth(out->arena, effect)));
    if (!since[0])
        hs_buffer_string(out, "**Against the reference file**");
    else if (decision->revision && strcmp(since, decision->revision) == 0)
        hs_buffer_string(out, "**This run**, since the last one at this revision");
    else
        hs_markdown_value(out, "**This change**, since the record of ", since);
    for (size_t i = 0; i < parts.count; i++)
        hs_buffer_format(out, "%s%s", i ? "; " : ": ", parts.items[i]);
    hs_buffer_string(out, parts.count ? ".\n\n" : ": no hot method or class has changed.\n\n");
}

static void write_packages(hs_buffer *out, const json_t *effect)
{
    const json_t *packages = json_object_get(effect, "packages");
    bool has_sizes = json_object_get(effect, "code_bytes") != NULL;
    if (json_array_size(packages) == 0)
        return;
    hs_buffer_format(out,
                     "| Hot methods in | new | lost | retired | carried |%s\n"
                     "| --- | ---: | ---: | ---: | ---: |%s\n",
                     has_sizes ? " bytes |" : "", has_sizes ? " ---: |" : "");
    for (size_t i = 0; i < HS_MIN(json_array_size(packages), HS_MOST_ROWS); i++) {
        const json_t *package = json_array_get(packages, i);
        hs_buffer_string(out, "| ");
        hs_markdown_package(out, hs_json_string_at(package, "name"));
        for (size_t step = 0; step < HS_COUNT(steps); step++)
            hs_markdown_cell(out, hs_json_count_at(package, steps[step]));
        if (has_sizes)
            hs_buffer_format(out, " | %s", format_growth(out->arena, package));
        hs_buffer_string(out, " |\n");
    }
    hs_buffer_char(out, '\n');
}

/* As the source has it, if the runtime is known. */
static const char *shorten(hs_arena *arena, const hs_runtime *runtime, const char *name)
{
    hs_buffer dotted = {arena};
    if (!runtime)
        return name;
    hs_name_parts parts = runtime->split_name(&(hs_entry){hs_text_of(name)}, &(hs_buffer){arena});
    hs_name_write_dotted(&dotted, &parts);
    return hs_buffer_finish(&dotted);
}

static void write_example(hs_buffer *out, const hs_runtime *runtime, const json_t *example)
{
    const char *name = shorten(out->arena, runtime, hs_json_string_at(example, "name"));
    const char *from = hs_json_string_at(example, "from");
    hs_buffer_string(out, "  - ");
    hs_markdown_code(out, name);
    if (from[0] && strcmp(from = shorten(out->arena, runtime, from), name) == 0) {
        hs_buffer_string(out, ", with another signature");
    } else if (from[0]) {
        hs_buffer_string(out, ", from ");
        hs_markdown_code(out, from);
    }
    if (hs_json_count_at(example, "code_bytes"))
        hs_buffer_format(out, " (%s bytes)", hs_json_format_at(out->arena, example, "code_bytes"));
    hs_buffer_char(out, '\n');
}

static void write_examples(hs_buffer *out, const hs_decision *decision)
{
    const json_t *examples = json_object_get(decision->effect, "examples");
    for (size_t step = 0; step < HS_COUNT(steps); step++) {
        uint64_t count =
            hs_json_count_at(json_object_get(decision->effect, "methods"), steps[step]);
        size_t shown = 0;
        for (size_t i = 0; i < json_array_size(examples) && shown < HS_MOST_ROWS; i++) {
            if (!hs_json_is(json_array_get(examples, i), "change", steps[step]))
                continue;
            if (shown++ == 0)
                hs_buffer_format(out, "- %s:\n", steps[step]);
            write_example(out, hs_runtime_named(decision->runtime), json_array_get(examples, i));
        }
        if (shown && count > shown)
            hs_buffer_format(out, "  - and %s more\n", hs_format_count(out->arena, count - shown));
    }
    hs_buffer_string(out, json_array_size(examples) ? "\n" : "");
}

void hs_summary_write_effect(hs_buffer *out, const hs_decision *decision)
{
    write_headline(out, decision);
    write_packages(out, decision->effect);
    write_examples(out, decision);
}

#include "engine/settings_digest.h"

#include "base/sort.h"

/* How the first release wrote its settings. Records hold such digests, so this table never changes,
 * and a new setting does not belong in it. Numbers share a line. */
static const struct {
    const char *label, *settings;
} first_format[] = {
    {"base", "base"},
    {"credit", "credit"},
    {"ambiguous", "ambiguous"},
    {"force", "force"},
    {"include0", "include-assembly"},
    {"exclude0", "exclude-assembly"},
    {"include1", "include-type"},
    {"exclude1", "exclude-type"},
    {"include2", "include-method"},
    {"exclude2", "exclude-method"},
    {"no-carry", "no-carry"},
    {"skip-bad", "skip-bad"},
    {"thresholds",
     "min-new-methods min-new-methods-percent min-new-classes min-new-classes-percent"},
    {"fleet", "min-share expire-after"},
    {"counts", "min-calls min-samples sample-coverage startup-window"},
};

void hs_digest_add(hs_buffer *out, const char *name, const char *value)
{
    hs_buffer_format(out, "%s %zu %s\n", name, strlen(value), value);
}

void hs_digest_add_each(hs_buffer *out, const char *name, hs_strings values)
{
    HS_SORT(&values, hs_strings_order);
    for (size_t i = 0; i < values.count; i++)
        hs_digest_add(out, name, values.items[i]);
}

/* Adds the names of the settings to `added`. */
static void add_in_first_format(hs_buffer *out, hs_names *added, const hs_settings *settings)
{
    for (size_t i = 0; i < HS_COUNT(first_format); i++) {
        hs_buffer numbers = {out->arena};
        for (hs_text rest = hs_text_of(first_format[i].settings); rest.size;) {
            const hs_option *option = hs_setting_find(hs_text_cut(&rest, ' '));
            hs_strings values = hs_option_values(out->arena, option, settings);
            hs_names_add(added, hs_text_of(option->name));
            if (option->kind == HS_OPTION_NUMBER || option->kind == HS_OPTION_PERCENT)
                hs_buffer_format(&numbers, " %s", values.items[0]);
            else if (option->kind != HS_OPTION_SWITCH || hs_strings_have(&values, "true"))
                hs_digest_add_each(out, first_format[i].label, values);
        }
        if (numbers.size)
            hs_buffer_format(out, "%s%.*s\n", first_format[i].label, HS_SHOW(numbers));
    }
}

static hs_text spell(hs_arena *arena, const hs_option *option, const hs_settings *settings)
{
    hs_buffer lines = {arena};
    hs_digest_add_each(&lines, option->name, hs_option_values(arena, option, settings));
    return hs_buffer_view(&lines);
}

void hs_digest_add_settings(hs_buffer *out, const hs_setting *rows, const hs_settings *settings)
{
    hs_settings defaults = hs_settings_default();
    hs_names added = {out->arena};
    add_in_first_format(out, &added, settings);
    for (const hs_setting *row = rows; row->option.name; row++) {
        if (row->digest != HS_DIGEST_VALUE ||
            hs_names_find(&added, hs_text_of(row->option.name)) != HS_NONE)
            continue;
        hs_text lines = spell(out->arena, &row->option, settings);
        if (!hs_text_equal(lines, spell(out->arena, &row->option, &defaults)))
            hs_buffer_text(out, lines);
    }
}

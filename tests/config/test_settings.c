/* What follows from a setting's row: its entry in the schema, and its part in the digest. */
#include <ctype.h>

#include "base/file.h"
#include "base/json.h"
#include "base/path.h"
#include "engine/settings_digest.h"
#include "support/unit.h"

static json_t *describe_type(const hs_option *option)
{
    static const char *const definitions[] = {
        [HS_OPTION_NUMBER] = "number", [HS_OPTION_PERCENT] = "percent", [HS_OPTION_TEXT] = "text",
        [HS_OPTION_PATH] = "text",     [HS_OPTION_STORE] = "text",      [HS_OPTION_TEXTS] = "texts",
        [HS_OPTION_PATHS] = "texts",   [HS_OPTION_EMITS] = "emits"};
    if (option->kind == HS_OPTION_SWITCH)
        return json_pack("{ss}", "type", "boolean");
    if (option->kind != HS_OPTION_CHOICE)
        return json_pack("{ss+}", "$ref", "#/$defs/", definitions[option->kind]);
    json_t *choices = json_array();
    for (hs_text rest = hs_text_of(option->value); rest.size;)
        json_array_append_new(choices, hs_json_text(hs_text_cut(&rest, '|')));
    return json_pack("{so}", "enum", choices);
}

static json_t *schema_entry_of(hs_arena *arena, const hs_option *option)
{
    json_t *entry = hs_json_own(arena, describe_type(option));
    json_object_set_new(entry, "description",
                        json_sprintf("%c%s.", toupper(option->help[0]), option->help + 1));
    return entry;
}

static void test_the_schema_has_the_entry_of_each_row_and_no_other(void **state)
{
    hs_arena *arena = *state;
    hs_file file;
    json_t *schema, *keys;
    hs_error error = {0};
    const char *path =
        hs_path_join(arena, hs_path_folder(arena, __FILE__), "../../schemas/hotset.schema.json");
    assert_true(hs_file_read(&file, arena, path, &error));
    assert_true(hs_json_parse(&schema, arena, file.bytes, path, &error));
    assert_int_equal(json_unpack(schema, "{s{s{so}}}", "$defs", "target", "properties", &keys), 0);
    for (const hs_setting *setting = hs_all_settings; setting->option.name; setting++) {
        const char *name = setting->option.name;
        json_t *entry = schema_entry_of(arena, &setting->option);
        hs_buffer line = {arena};
        hs_json_write_line(&line, entry);
        if (!json_equal(entry, json_object_get(keys, name)))
            fail_msg("the schema needs this line:\n\"%s\": %s", name, hs_buffer_finish(&line));
        json_object_del(keys, name);
    }
    if (json_object_size(keys))
        fail_msg("the schema's key %s is no setting", json_object_iter_key(json_object_iter(keys)));
}

static void test_a_default_that_the_help_states_is_the_real_one(void **state)
{
    hs_settings defaults = hs_settings_default();
    size_t compared = 0;
    for (const hs_setting *setting = hs_all_settings; setting->option.name; setting++) {
        hs_strings values = hs_option_values(*state, &setting->option, &defaults);
        hs_text help = hs_text_of(setting->option.help);
        /* The job chooses what an unset value means, and the help states that. */
        if (!hs_text_ends(help, HS_TEXT(")")) || values.count == 0 ||
            hs_strings_have(&values, "0") ||
            hs_strings_have(&values, hs_format(*state, "%u", HS_NO_LIMIT)))
            continue;
        assert_text(*state, hs_text_after_last(help, '('),
                    hs_format(*state, "%s)", values.items[0]));
        compared++;
    }
    assert_true(compared >= 10);
}

/* The defaults, with another value for one setting. */
static hs_settings change(hs_arena *arena, const hs_option *option)
{
    hs_settings settings = hs_settings_default();
    hs_strings values = hs_option_values(arena, option, &settings);
    hs_assignment other = {option, hs_strings_have(&values, "7") ? "8" : "7"};
    if (option->kind == HS_OPTION_SWITCH)
        other.value = hs_strings_have(&values, "true") ? "false" : "true";
    hs_assignments_apply(&settings, arena, &(hs_assignments){&other, 1});
    return settings;
}

static const char *digest_text(hs_arena *arena, const hs_setting *rows, hs_settings settings)
{
    hs_buffer text = {arena};
    hs_digest_add_settings(&text, rows, &settings);
    return hs_buffer_finish(&text);
}

static void test_each_row_has_the_part_in_the_digest_that_it_states(void **state)
{
    hs_strings seen = {0};
    HS_PUSH(*state, &seen, digest_text(*state, hs_all_settings, hs_settings_default()));
    for (const hs_setting *setting = hs_all_settings; setting->option.name; setting++) {
        const char *text = digest_text(*state, hs_all_settings, change(*state, &setting->option));
        if (setting->digest != HS_DIGEST_VALUE) {
            assert_string_equal(text, seen.items[0]);
            continue;
        }
        if (hs_strings_have(&seen, text))
            fail_msg("%s does not change the digest in a way of its own", setting->option.name);
        HS_PUSH(*state, &seen, text);
    }
}

/* No row can do this by itself: commands/update/digest.c has to read the files. */
static void test_the_rows_whose_content_update_digests(void **state)
{
    hs_buffer names = {*state};
    for (const hs_setting *setting = hs_all_settings; setting->option.name; setting++) {
        hs_option_kind kind = setting->option.kind;
        if (setting->digest == HS_DIGEST_CONTENT)
            hs_buffer_format(&names, "%s ", setting->option.name);
        if (setting->digest == HS_DIGEST_VALUE &&
            (kind == HS_OPTION_PATH || kind == HS_OPTION_PATHS))
            fail_msg("%s would put a path into the digest", setting->option.name);
    }
    assert_string_equal(hs_buffer_finish(&names), "app mapping dex-location fresh fresh-startup ");
}

#define DEFAULTS_OF_FIRST_RELEASE                                                                  \
    "credit 3 top\nambiguous 4 skip\nthresholds 100 20 50 20\nfleet 0 0\ncounts 0 0 100 5000\n"

static void test_the_digests_in_existing_records_stay_valid(void **state)
{
    const char *patterns[] = {"b", "a"};
    hs_settings settings = hs_settings_default();
    assert_string_equal(digest_text(*state, hs_all_settings, settings), DEFAULTS_OF_FIRST_RELEASE);

    settings.base = "v1";
    settings.force = settings.no_carry = settings.skip_bad = true;
    settings.include_type = (hs_strings){patterns, 2};
    settings.exclude_assembly = settings.exclude_method = (hs_strings){patterns, 1};
    settings.min_new_classes_percent = 2;
    settings.min_share = 10;
    settings.expire_after = 3;
    settings.min_calls = 4;
    settings.min_samples = 5;
    assert_string_equal(
        digest_text(*state, hs_all_settings, settings),
        "base 2 v1\ncredit 3 top\nambiguous 4 skip\nforce 4 true\nexclude0 1 b\n"
        "include1 1 a\ninclude1 1 b\nexclude2 1 b\nno-carry 4 true\nskip-bad 4 true\n"
        "thresholds 100 20 50 2\nfleet 10 3\ncounts 4 5 100 5000\n");
}

/* Settings that are in no digest today stand in for new ones. */
static void test_a_new_row_joins_the_digest_unless_it_is_at_its_default(void **state)
{
    const char *names[] = {"strict", "max-methods", "order", "revision", "require-rule"};
    const char *lines[] = {"strict 4 true\n", "max-methods 1 7\n", "order 1 7\n", "revision 1 7\n",
                           "require-rule 1 7\n"};
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        const hs_setting rows[] = {{*hs_setting_find(hs_text_of(names[i])), "", HS_DIGEST_VALUE},
                                   {{0}}};
        assert_string_equal(digest_text(*state, rows, hs_settings_default()),
                            DEFAULTS_OF_FIRST_RELEASE);
        assert_string_equal(digest_text(*state, rows, change(*state, &rows[0].option)),
                            hs_format(*state, DEFAULTS_OF_FIRST_RELEASE "%s", lines[i]));
    }
}

int main(void)
{
    hs_json_start();
    const struct CMUnitTest tests[] = {
        UNIT_TEST(test_the_schema_has_the_entry_of_each_row_and_no_other),
        UNIT_TEST(test_a_default_that_the_help_states_is_the_real_one),
        UNIT_TEST(test_each_row_has_the_part_in_the_digest_that_it_states),
        UNIT_TEST(test_the_rows_whose_content_update_digests),
        UNIT_TEST(test_the_digests_in_existing_records_stay_valid),
        UNIT_TEST(test_a_new_row_joins_the_digest_unless_it_is_at_its_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "commands/size/rules.h"

#include "engine/readers.h"
#include "formats/art/matcher.h"
#include "formats/art/rule_file.h"
#include "formats/dex/library.h"
#include "runtimes/android/build.h"
#include "store/record.h"

/* *out has no lines if the file is of another kind. */
static bool read_rules(hs_rule_file *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    const hs_reader *reader = file->path ? hs_reader_of(file->bytes) : NULL;
    hs_file packed;
    *out = (hs_rule_file){0};
    if (reader == &hs_aar_reader)
        return hs_library_read_rules(&packed, arena, file, error) &&
               hs_rule_file_read(out, arena, &packed, error);
    return reader != &hs_art_text_reader || hs_rule_file_read(out, arena, file, error);
}

static bool add_listed(hs_size_table *table, const hs_profile *listed, hs_text name)
{
    const hs_entry *entry = hs_profile_find(listed, HS_METHOD, name);
    if (entry)
        hs_size_add_named(table, hs_record_current_name(entry));
    return entry != NULL;
}

/* The profile has an entry of the rule's name, unless that was a short name and was translated. */
static void add_exact(hs_size_table *table, hs_build *build, const hs_profile *listed,
                      const hs_rule *rule)
{
    hs_build *written_for = build->old ? build->old : build;
    hs_text name = hs_name_to_utf8(build->arena, rule->name);
    hs_texts translated = {0};
    if (!add_listed(table, listed, name) && written_for->mapping.path)
        build->runtime->minifier->list_source_names(&translated, written_for, HS_METHOD, name);
    for (size_t i = 0; i < translated.count; i++)
        add_listed(table, listed, translated.items[i]);
}

static void add_pattern(hs_size_table *table, hs_art_matcher *match, const hs_rule *rule)
{
    hs_art_match_pattern(match, rule);
    for (size_t i = 0; i < match->found.count; i++)
        hs_size_add_method(table, match->found.items[i]);
}

static bool add_written(hs_size_table *table, hs_arena *scratch, hs_build *build,
                        const hs_size_source *source, hs_error *error)
{
    hs_symbols symbols = hs_symbols_in(scratch, table->symbols);
    hs_rule_file rules;
    hs_art_matcher match;
    if (!read_rules(&rules, scratch, source->file, error))
        return false;
    if (rules.lines.count == 0)
        return true;
    const char *path = hs_format(build->arena, "%s", rules.file.path);
    hs_art_matcher_open(&match, &symbols);
    for (size_t i = 0; i < rules.lines.count; i++) {
        const hs_written_line *line = &rules.lines.items[i];
        if (line->rule.kind == HS_RULE_NONE || line->rule.kind == HS_RULE_CLASS)
            continue;
        hs_size_start_row(table, (hs_size_row){line->code, path, i + 1});
        if (!line->rule.flags)
            continue;
        if (hs_rule_is_pattern(&line->rule))
            add_pattern(table, &match, &line->rule);
        else
            add_exact(table, build, source->listed, &line->rule);
    }
    return hs_candidates_check(&match.candidates, error) || hs_fail_in(error, "%s", path);
}

bool hs_size_add_rules(hs_size_table *table, hs_profile *unwritten, hs_build *build,
                       const hs_size_source *source, hs_error *error)
{
    size_t first_row = table->rows.count;
    hs_profile rest = {hs_arena_new()};
    bool done = add_written(table, rest.arena, build, source, error);
    for (size_t i = 0; done && i < source->bound->entries.count; i++) {
        const hs_entry *entry = &source->bound->entries.items[i];
        if (entry->kind == HS_METHOD && !hs_size_has_named(table, first_row, entry->name))
            hs_profile_add(&rest, *entry);
    }
    hs_profile_unite(unwritten, &rest);
    hs_arena_free(rest.arena);
    return done;
}

void hs_size_add_entries(hs_size_table *table, const hs_profile *methods)
{
    hs_buffer rule = {methods->arena};
    for (size_t i = 0; i < methods->entries.count; i++) {
        const hs_entry *entry = &methods->entries.items[i];
        rule.size = 0;
        hs_buffer_string(&rule, hs_flags_spell(entry->flags));
        hs_buffer_text(&rule, entry->name);
        hs_size_start_row(table, (hs_size_row){hs_buffer_view(&rule)});
        hs_size_add_named(table, entry->name);
    }
}

bool hs_size_count_idle_patterns(size_t *count, hs_build *build, const hs_file *file,
                                 hs_error *error)
{
    hs_profile ignored = {build->arena};
    hs_rule_lines patterns = {0}, idle = {0};
    hs_rule_file rules;
    if (!read_rules(&rules, build->arena, file, error))
        return false;
    hs_rule_file_collect(&ignored, &patterns, &rules);
    bool done =
        hs_art_expand(&ignored, &idle, &patterns, &hs_android_build_of(build)->symbols, error);
    *count += idle.count;
    return done;
}

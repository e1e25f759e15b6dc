/* --create-profile-from. */
#include "compat/profman/denylist.h"
#include "compat/profman/files.h"
#include "formats/art/index.h"

enum { CANNOT_SAVE = 1 };

static const char *add_to_order(hs_dex_refs *order, hs_art_finder *find, const hs_rule *rule)
{
    if (rule->kind == HS_RULE_NONE)
        return NULL;
    if (rule->kind != HS_RULE_METHOD || rule->flags || rule->annotation.size || rule->caches.size)
        return "a bprof takes only methods such as `La/B;->f(I)V`, with no flags";
    if (!hs_art_find_method(find, rule->name))
        return "the app has no such method";
    HS_PUSH(find->symbols->arena, order, find->found.items[0]);
    return NULL;
}

/* The methods as the rules have them, repeats too. */
static hs_dex_refs read_order(hs_symbols *symbols, hs_lines *lines)
{
    hs_art_finder find = {symbols, HS_DIALECT_PROFMAN};
    hs_dex_refs order = {0};
    size_t warnings = 0;
    for (hs_text line; hs_lines_next(&line, lines);) {
        hs_rule rule;
        hs_rule_problem problem = hs_rule_parse_as(&rule, line, HS_DIALECT_PROFMAN);
        const char *cause = add_to_order(&order, &find, &rule);
        hs_rule_warn(&warnings, lines, cause ? (hs_rule_problem){cause, 1} : problem);
    }
    hs_rule_warn_of_rest(warnings, lines);
    return order;
}

/* The locations in order of first use, a zero, then each method as two numbers. */
static bool create_bprof(const hs_profman *job, hs_symbols *symbols, hs_lines *lines,
                         hs_error *error)
{
    const hs_app *app = symbols->app;
    hs_dex_refs order = read_order(symbols, lines);
    hs_buffer file = {job->arena}, methods = {job->arena};
    uint32_t *numbers = hs_names_none(job->arena, app->dexes.count), count = 0;
    for (size_t i = 0; i < order.count; i++) {
        hs_dex_ref method = order.items[i];
        if (numbers[method.dex] == HS_NONE) {
            hs_text location = hs_text_of(app->dexes.items[method.dex].location);
            if (location.size == 0 || location.size > UINT8_MAX)
                return hs_fail(error, HS_BAD_INPUT, "a bprof takes locations of 1 to 255 bytes: %s",
                               location.data);
            numbers[method.dex] = count++;
            hs_buffer_uint(&file, location.size, 1);
            hs_buffer_text(&file, location);
        }
        hs_buffer_uint(&methods, numbers[method.dex], 4);
        hs_buffer_uint(&methods, method.index, 4);
    }
    hs_buffer_uint(&file, 0, 1);
    hs_buffer_text(&file, hs_buffer_view(&methods));
    return hs_handle_write(&job->reference, hs_buffer_view(&file), error);
}

static void warn_of(const hs_art_leftovers *left, hs_lines *lines)
{
    size_t warnings = 0;
    for (size_t i = 0; i < left->lines.count; i++) {
        const hs_art_leftover *line = &left->lines.items[i];
        hs_rule rule;
        hs_rule_problem problem = hs_rule_parse_as(&rule, line->text, HS_DIALECT_PROFMAN);
        if (line->cause)
            problem = (hs_rule_problem){line->cause, 1};
        else if (!problem.cause)
            problem = (hs_rule_problem){"a method with no flag H, S or P is not added", 1};
        lines->number = line->number;
        hs_rule_warn(&warnings, lines, problem);
    }
    hs_rule_warn_of_rest(warnings, lines);
    if (left->done_count == 0 && left->lines.count == 0)
        hs_warn("%s holds no rule", lines->path);
}

static bool create_profile(const hs_profman *job, hs_symbols *symbols, hs_lines *lines,
                           const hs_names *denylist, hs_error *error)
{
    bool is_boot = job->type == HS_PROFMAN_BOOT;
    hs_art_indexer index = hs_art_indexer_new(
        job->arena, symbols, is_boot ? HS_ART_016 : HS_ART_015, HS_DIALECT_PROFMAN);
    for (uint32_t i = 0; is_boot && i < symbols->app->dexes.count; i++)
        if (!hs_art_indexer_entry(&index, i))
            return hs_fail(error, HS_BAD_INPUT, "two different dex files have the key %.*s",
                           HS_SHOW(symbols->app->dexes.items[i].key));
    hs_art_leftovers left;
    if (!hs_art_index_lines(&left, &index, lines, error))
        return false;
    warn_of(&left, lines);
    hs_profman_record_denylist(&index, denylist);
    hs_art_profile profile = hs_art_indexer_finish(&index);
    return hs_profman_save(job, &job->reference, &profile, error);
}

int hs_profman_create(const hs_profman *job)
{
    hs_arena *arena = job->arena;
    hs_file file;
    hs_lines lines;
    hs_names denylist = {arena};
    hs_error error;
    if (!hs_handle_check_output(arena, &job->reference, &error) ||
        !hs_file_read(&file, arena, job->rules, &error) || !hs_lines_open(&lines, &file, &error) ||
        (job->records_denylist && !hs_profman_read_denylist(&denylist, job, &error)))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);

    hs_app app = hs_profman_open_app(job);
    hs_symbols symbols;
    if (!hs_symbols_open(&symbols, arena, &app, NULL, &error))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);
    bool is_saved = job->type == HS_PROFMAN_BPROF
                        ? create_bprof(job, &symbols, &lines, &error)
                        : create_profile(job, &symbols, &lines, &denylist, &error);
    return is_saved ? 0 : hs_profman_fail(CANNOT_SAVE, &error);
}

/* --create-profile-from. */
#include "art/index.h"
#include "engine/profman/files.h"

enum { CANNOT_SAVE = 1 };

typedef struct creation {
    const hs_profman *job;
    hs_art_indexer index;
    hs_dex_refs order; /* for a bprof: the methods as the rules have them, repeats too */
} creation;

static const char *add_to_order(creation *create, const hs_rule *rule)
{
    if (rule->kind != HS_RULE_METHOD || rule->flags || rule->annotation.size || rule->caches.size)
        return "a bprof takes only methods such as `La/B;->f(I)V`, with no flags";
    if (!hs_art_find_method(&create->index.find, rule->name))
        return "the app has no such method";
    HS_PUSH(create->job->arena, &create->order, create->index.find.found.items[0]);
    return NULL;
}

static void add_rules(creation *create, hs_lines *lines)
{
    size_t warnings = 0;
    for (hs_text line; hs_lines_next(&line, lines);) {
        hs_rule rule;
        hs_rule_problem problem = hs_rule_parse_as(&rule, line, HS_DIALECT_PROFMAN);
        const char *cause = NULL;
        if (rule.kind != HS_RULE_NONE && create->job->type == HS_PROFMAN_BPROF)
            cause = add_to_order(create, &rule);
        else if (rule.kind != HS_RULE_NONE)
            cause = hs_art_index_rule(&create->index, &rule);
        if (!cause && rule.kind == HS_RULE_METHOD && !rule.flags &&
            create->job->type != HS_PROFMAN_BPROF)
            cause = "a method with none of the flags H, S and P is not added";
        hs_rule_warn(&warnings, lines, cause ? (hs_rule_problem){cause, 1} : problem);
    }
    hs_rule_warn_of_rest(warnings, lines);
}

/* The locations in order of first use, a zero, then each method as two numbers. */
static bool save_order(const creation *create, const hs_app *app, hs_error *error)
{
    hs_arena *arena = create->job->arena;
    hs_buffer file = {arena}, methods = {arena};
    uint32_t *numbers = hs_names_none(arena, app->dexes.count), count = 0;
    for (size_t i = 0; i < create->order.count; i++) {
        hs_dex_ref method = create->order.items[i];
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
    return hs_handle_write(&create->job->reference, hs_buffer_view(&file), error);
}

static bool list_every_dex(hs_art_indexer *index, const hs_app *app, hs_error *error)
{
    for (uint32_t i = 0; i < app->dexes.count; i++)
        if (!hs_art_indexer_entry(index, i))
            return hs_fail(error, HS_BAD_INPUT, "two different dex files have the key %.*s",
                           HS_SHOW(app->dexes.items[i].key));
    return true;
}

int hs_profman_create(const hs_profman *job)
{
    hs_arena *arena = job->arena;
    hs_file file;
    hs_lines lines;
    hs_error error;
    if (!hs_handle_check_output(arena, &job->reference, &error) ||
        !hs_file_read(&file, arena, job->rules, &error) || !hs_lines_open(&lines, &file, &error))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);

    bool is_boot = job->type == HS_PROFMAN_BOOT;
    hs_app app = hs_profman_open_app(job);
    hs_symbols symbols;
    if (!hs_symbols_open(&symbols, arena, &app, NULL, &error))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);
    creation create = {job, hs_art_indexer_new(arena, &symbols, is_boot ? HS_ART_016 : HS_ART_015,
                                               HS_DIALECT_PROFMAN)};
    if (is_boot && !list_every_dex(&create.index, &app, &error))
        return hs_profman_fail(HS_PROFMAN_FAILED, &error);
    add_rules(&create, &lines);

    hs_art_profile profile = hs_art_indexer_finish(&create.index);
    bool is_saved = job->type == HS_PROFMAN_BPROF
                        ? save_order(&create, &app, &error)
                        : hs_profman_save(&job->reference, &profile, &error);
    return is_saved ? 0 : hs_profman_fail(CANNOT_SAVE, &error);
}

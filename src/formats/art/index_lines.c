/* Converts a file of rules to indices. Union is associative, so parts of the file can be converted
 * in parallel and still give the same order as a single pass. */
#include "base/task.h"
#include "formats/art/index.h"

enum { PART_BYTES = 256 * 1024, MOST_PARTS = 32 };

/* One thread's part of the file. The thread touches nothing outside it. */
typedef struct part {
    hs_lines lines;
    hs_symbols symbols;
    hs_art_indexer index;
    hs_art_leftovers left;
} part;

static void index_part(void *parts, size_t number)
{
    part *own = (part *)parts + number;
    hs_dialect dialect = own->index.find.dialect;
    for (hs_text line; hs_lines_next(&line, &own->lines);) {
        hs_rule rule;
        hs_rule_problem problem = hs_rule_parse_as(&rule, line, dialect);
        bool waits = dialect != HS_DIALECT_PROFMAN && hs_rule_is_pattern(&rule);
        const char *cause = waits ? NULL : hs_art_index_rule(&own->index, &rule);
        bool is_partial = rule.kind == HS_RULE_METHOD &&
                          (!rule.flags || (rule.caches.size && dialect != HS_DIALECT_PROFMAN));
        if (problem.cause || waits || cause || is_partial)
            HS_PUSH(own->symbols.arena, &own->left.lines,
                    (hs_art_leftover){line, own->lines.number, cause});
        else
            own->left.done_count += rule.kind != HS_RULE_NONE;
    }
}

/* If two dex files have the same key, the first rule that uses it decides which file gets it. */
static bool has_distinct_keys(hs_arena *arena, const hs_app *app)
{
    hs_names keys = {arena};
    for (size_t i = 0; i < app->dexes.count; i++)
        hs_names_add(&keys, app->dexes.items[i].key);
    return keys.texts.count == app->dexes.count;
}

static void start_part(part *out, const hs_art_indexer *whole, const hs_lines *lines, hs_text text)
{
    hs_arena *arena = hs_arena_child(whole->all.arena);
    *out = (part){*lines, hs_symbols_in(arena, whole->find.symbols)};
    out->lines.rest = text;
    out->index = hs_art_indexer_new(arena, &out->symbols, whole->all.version, whole->find.dialect);
    out->index.find.types = whole->find.types;
    out->index.find.type_ids = whole->find.type_ids;
}

static bool join_part(hs_art_leftovers *out, hs_art_indexer *whole, const part *done,
                      size_t lines_before, hs_error *error)
{
    hs_arena *arena = whole->all.arena;
    if (!hs_art_unite(&whole->all, &done->index.all, error))
        return false;
    HS_EACH_BIT (entry, &done->index.used)
        hs_bits_add(&whole->used, arena,
                    hs_names_find(&whole->all.keys, done->index.all.dexes.items[entry].key));
    out->done_count += done->left.done_count;
    for (size_t i = 0; i < done->left.lines.count; i++) {
        hs_art_leftover line = done->left.lines.items[i];
        line.number += lines_before;
        HS_PUSH(arena, &out->lines, line);
    }
    return true;
}

bool hs_art_index_lines(hs_art_leftovers *out, hs_art_indexer *index, const hs_lines *lines,
                        hs_error *error)
{
    hs_arena *arena = index->all.arena;
    hs_text rest = lines->rest;
    size_t count = has_distinct_keys(arena, index->find.symbols->app)
                       ? HS_MIN(rest.size / PART_BYTES + 1, MOST_PARTS)
                       : 1;
    /* Build the list of type ids now, so that each part does not build its own. */
    if (index->find.dialect == HS_DIALECT_PROFGEN || hs_text_has(rest, '+'))
        hs_art_find_type_ids(&index->find, HS_TEXT(""));
    part *parts = HS_NEW(arena, part, count);
    for (size_t i = 0; i < count; i++) {
        size_t end = rest.size / (count - i);
        end += hs_text_find(hs_text_from(rest, end), '\n') + 1;
        start_part(&parts[i], index, lines, hs_text_slice(rest, 0, end));
        rest = hs_text_from(rest, end);
    }
    hs_task_parallel(count, index_part, parts);

    *out = (hs_art_leftovers){0};
    for (size_t i = 0, lines_before = 0; i < count; lines_before += parts[i++].lines.number)
        if (!join_part(out, index, &parts[i], lines_before, error))
            return hs_fail_in(error, "%s", lines->path);
    return true;
}

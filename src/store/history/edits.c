#include "store/history/edits.h"

#include "base/hash.h"
#include "base/sort.h"

enum { MOST_EDITS = 500, SAMPLE_SIZE = 8, MOST_FILES = 200 };

/* Adds the lines of `text` that `other` lacks. A new line counts together with the old line above
 * it, because the same one may be added in many places. */
static void add_missing(hs_line_edits *out, hs_graph *graph, hs_text text, hs_text other,
                        uint64_t path, bool are_new)
{
    hs_names lines = {hs_arena_new()};
    uint64_t seed = are_new ? ~path : path;
    while (other.size)
        hs_names_add(&lines, hs_text_cut(&other, '\n'));
    while (text.size) {
        hs_text line = hs_text_cut(&text, '\n');
        if (hs_names_find(&lines, line) == HS_NONE)
            HS_PUSH(graph->arena, out, (hs_line_edit){hs_hash(line, seed), path});
        else if (are_new)
            seed = hs_hash(line, ~path);
    }
    hs_arena_free(lines.arena);
}

static void add_edit(hs_graph *graph, const hs_changed_file *file, uint64_t hash)
{
    HS_PUSH(graph->arena, file->edits, (hs_line_edit){hash, file->path});
}

/* Sets the file's `edits`, sorted by hash. It has none only if a content is not here. */
static bool list_edits(hs_graph *graph, hs_changed_file *file, bool wants, hs_error *error)
{
    if (file->edits)
        return true;
    hs_arena *scratch = hs_arena_new();
    hs_bytes before = HS_TEXT(""), after = {0};
    bool is_here = true;
    file->edits = HS_NEW(graph->arena, hs_line_edits, 1);
    bool done = (!file->after ||
                 hs_patch_read_text(&after, &is_here, scratch, graph, file->after, wants, error)) &&
                (!file->before || (!after.data && is_here) ||
                 hs_patch_read_text(&before, &is_here, scratch, graph, file->before, wants, error));
    bool is_text = before.data && after.data;
    if (done && is_here && is_text) {
        add_missing(file->edits, graph, before, after, file->path, false);
        add_missing(file->edits, graph, after, before, file->path, true);
    }
    /* What no line shows: that the file comes or goes, and any other change of it as a whole. */
    if (done && is_here && file->edits->count == 0)
        add_edit(graph, file, file->blobs);
    if (done && is_here && (!is_text || !file->before))
        add_edit(graph, file, hs_hash(hs_text_of(file->before ? file->before : ""), file->modes));
    HS_SORT(file->edits, hs_numbers_order);
    hs_arena_free(scratch);
    return done;
}

bool hs_line_edits_sample(hs_line_edits *out, bool *is_whole, hs_graph *graph,
                          const hs_tree_diff *diff, hs_error *error)
{
    size_t total = 0;
    *out = (hs_line_edits){0};
    *is_whole = diff->files.count > 0 && diff->files.count <= MOST_FILES;
    for (size_t i = 0; i < HS_MIN(diff->files.count, MOST_FILES); i++) {
        hs_changed_file *file = &diff->files.items[i];
        if (!list_edits(graph, file, false, error))
            return false;
        total += file->edits->count;
        *is_whole = *is_whole && file->edits->count && total <= MOST_EDITS;
        for (size_t e = 0; e < HS_MIN(file->edits->count, MOST_EDITS); e++)
            HS_PUSH(graph->arena, out, file->edits->items[e]);
    }
    if (!*is_whole) {
        HS_SORT(out, hs_numbers_order);
        out->count = HS_MIN(out->count, SAMPLE_SIZE);
    }
    return true;
}

bool hs_line_edits_count(size_t *out, hs_graph *graph, const hs_tree_diff *diff,
                         const hs_line_edits *sample, hs_error *error)
{
    *out = 0;
    for (size_t i = 0, at; i < sample->count; i++) {
        hs_line_edit edit = sample->items[i];
        hs_changed_file *file = hs_tree_diff_find(diff, edit.path);
        if (!file)
            continue;
        if (!list_edits(graph, file, true, error))
            return false;
        HS_BISECT(at, 0, file->edits->count, file->edits->items[at].hash < edit.hash);
        *out += at < file->edits->count && file->edits->items[at].hash == edit.hash;
    }
    return true;
}

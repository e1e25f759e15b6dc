#include "store/history/patch.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/limits.h"
#include "base/sort.h"
#include "store/git/tree_object.h"

/* A larger file, like a binary one, is compared by its ids alone. */
#define MOST_TEXT_BYTES HS_MIB
#define MOST_TREE_BYTES (64 * HS_MIB) /* for one diff */
enum { MOST_DEPTH = 256, SNIFFED_BYTES = 8000, NOT_TEXT = 0 };

static uint64_t hash_number(uint64_t number, uint64_t seed)
{
    return hs_hash((hs_bytes){(const char *)&number, sizeof number}, seed);
}

static bool has_content(const hs_git_entry *entry)
{
    return entry->mode && entry->mode != HS_GIT_MODE_SUBMODULE;
}

/* An entry that is not there has mode 0. */
static void add_file(hs_tree_diff *diff, hs_graph *graph, uint64_t path, const hs_git_entry *before,
                     const hs_git_entry *after)
{
    uint64_t modes = hash_number(before->mode ^ after->mode, path);
    hs_changed_file file = {path, hs_hash(after->id, hs_hash(before->id, modes)), modes};
    file.before = has_content(before) ? hs_git_spell_id(graph->arena, before->id) : NULL;
    file.after = has_content(after) ? hs_git_spell_id(graph->arena, after->id) : NULL;
    HS_PUSH(graph->arena, &diff->files, file);
    diff->is_known = diff->files.count <= diff->most_files;
}

static bool read_tree(hs_bytes *out, hs_tree_diff *diff, hs_graph *graph, hs_arena *scratch,
                      const char *id, hs_error *error)
{
    hs_git_object tree = {HS_GIT_TREE, .bytes = HS_TEXT("")};
    if (id && !hs_git_read(&tree, scratch, graph->repository, id, MOST_TREE_BYTES, error))
        return false;
    if (tree.type == HS_GIT_MISSING) {
        hs_names_add_copy(&graph->wanted, hs_text_of(id));
        diff->is_lacking = true;
    }
    diff->tree_bytes += tree.bytes.size;
    if (tree.type != HS_GIT_TREE || !tree.bytes.data || diff->tree_bytes > MOST_TREE_BYTES)
        diff->is_known = false;
    *out = tree.bytes;
    return true;
}

static hs_git_entry next_entry(hs_bytes *tree, const hs_graph *graph)
{
    hs_git_entry entry;
    return hs_git_entry_next(&entry, tree, graph->repository->id_digits) ? entry
                                                                         : (hs_git_entry){0};
}

static const char *id_of(hs_arena *arena, const hs_git_entry *entry)
{
    return entry->mode ? hs_git_spell_id(arena, entry->id) : NULL;
}

/* Either id may be NULL, for a folder that is not there. `folder` is the hash of the path. */
static bool compare_trees(hs_tree_diff *diff, hs_graph *graph, const char *from, const char *to,
                          uint64_t folder, unsigned depth, hs_error *error)
{
    static const hs_git_entry none;
    hs_arena *scratch = hs_arena_new();
    hs_bytes old = {0}, new = {0};
    diff->is_known = diff->is_known && depth < MOST_DEPTH;
    bool done = read_tree(&old, diff, graph, scratch, from, error) &&
                read_tree(&new, diff, graph, scratch, to, error);
    hs_git_entry a = next_entry(&old, graph), b = next_entry(&new, graph);
    while (done && diff->is_known && (a.mode || b.mode)) {
        int order = !a.mode ? 1 : !b.mode ? -1 : hs_git_entries_order(&a, &b);
        const hs_git_entry *before = order <= 0 ? &a : &none, *after = order >= 0 ? &b : &none;
        const hs_git_entry *either = order <= 0 ? &a : &b;
        if (before->mode != after->mode || !hs_text_equal(before->id, after->id)) {
            uint64_t path = hs_hash(either->name, folder);
            if (either->mode == HS_GIT_MODE_FOLDER)
                done = compare_trees(diff, graph, id_of(scratch, before), id_of(scratch, after),
                                     path, depth + 1, error);
            else
                add_file(diff, graph, path, before, after);
        }
        a = order <= 0 ? next_entry(&old, graph) : a;
        b = order >= 0 ? next_entry(&new, graph) : b;
    }
    hs_arena_free(scratch);
    return done;
}

static bool add_whole_tree(hs_tree_diff *diff, hs_graph *graph, const char *id, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_bytes tree;
    bool done = read_tree(&tree, diff, graph, scratch, id, error);
    if (done && tree.size)
        HS_PUSH(graph->arena, &diff->files, (hs_changed_file){1, hs_hash(hs_text_of(id), 0)});
    hs_arena_free(scratch);
    return done;
}

static hs_patch_id sum_ids(const hs_changed_file *files, size_t count)
{
    hs_patch_id sums = {0};
    for (size_t i = 0; i < count; i++) {
        sums.paths += files[i].path;
        sums.blobs += files[i].blobs;
    }
    return sums;
}

bool hs_tree_diff_between(hs_tree_diff *out, hs_graph *graph, hs_commit *from, const hs_commit *to,
                          size_t most_files, hs_error *error)
{
    if (from && !hs_graph_read(graph, from, error))
        return false;
    *out = (hs_tree_diff){.is_known = !from || !from->is_absent,
                          .is_lacking = from && from->is_absent,
                          .most_files = most_files};
    if (out->is_lacking || (from && strcmp(from->tree, to->tree) == 0))
        return true;
    if (!(from ? compare_trees(out, graph, from->tree, to->tree, 0, 0, error)
               : add_whole_tree(out, graph, to->tree, error)))
        return hs_fail_in(error, "the commit %s", to->id);
    if (!out->is_known)
        out->files.count = 0;
    HS_SORT(&out->files, hs_numbers_order);
    out->paths = sum_ids(out->files.items, out->files.count).paths;
    return true;
}

bool hs_tree_diff_of(const hs_tree_diff **out, hs_graph *graph, hs_commit *commit, hs_error *error)
{
    hs_tree_diff *diff = commit->diff ? commit->diff : HS_NEW(graph->arena, hs_tree_diff, 1);
    hs_commit *parent = commit->parents.count ? commit->parents.items[0] : NULL;
    if (!commit->diff && !hs_tree_diff_between(diff, graph, parent, commit, SIZE_MAX, error))
        return false;
    *out = commit->diff = diff;
    return true;
}

hs_changed_file *hs_tree_diff_find(const hs_tree_diff *diff, uint64_t path)
{
    return diff->files.count ? bsearch(&path, diff->files.items, diff->files.count,
                                       sizeof *diff->files.items, hs_numbers_order)
                             : NULL;
}

/* The sum of a hash for each pair of neighbouring lines. Git merges two edits of a file only if an
 * unchanged line parts them, so an edit adds the same amount to this sum before and after a
 * rebase. That takes no diff algorithm, whose choices differ between versions. */
static uint64_t sum_lines(hs_text text)
{
    uint64_t sum = 0, above = 0;
    while (text.size) {
        hs_text line = hs_text_slice(text, 0, hs_text_find(text, '\n') + 1);
        uint64_t hash = hs_hash(line, 0);
        sum += hash_number(hash, above);
        above = hash;
        text = hs_text_from(text, line.size);
    }
    return sum + hash_number(0, above);
}

bool hs_patch_read_text(hs_bytes *out, bool *is_here, hs_arena *arena, hs_graph *graph,
                        const char *id, bool wants, hs_error *error)
{
    hs_git_object blob;
    if (!hs_git_read(&blob, arena, graph->repository, id, MOST_TEXT_BYTES, error))
        return false;
    *is_here = *is_here && blob.type != HS_GIT_MISSING;
    if (blob.type == HS_GIT_MISSING && wants)
        hs_names_add(&graph->wanted, hs_text_of(id));
    *out =
        hs_text_has(hs_text_slice(blob.bytes, 0, SNIFFED_BYTES), '\0') ? (hs_bytes){0} : blob.bytes;
    return true;
}

/* *out is NOT_TEXT where hs_patch_read_text gives none. */
static bool sum_file(uint64_t *out, bool *is_here, hs_graph *graph, const char *id, bool wants,
                     hs_error *error)
{
    uint32_t number = hs_names_find(&graph->blobs, hs_text_of(id));
    *out = number == HS_NONE ? NOT_TEXT : graph->sums_of_lines.items[number];
    if (number != HS_NONE)
        return true;
    hs_arena *scratch = hs_arena_new();
    hs_bytes text;
    bool is_found = true;
    bool done = hs_patch_read_text(&text, &is_found, scratch, graph, id, wants, error);
    *is_here = *is_here && is_found;
    if (done && is_found) {
        *out = text.data ? sum_lines(text) : NOT_TEXT;
        hs_names_add(&graph->blobs, hs_text_of(id));
        HS_PUSH(graph->arena, &graph->sums_of_lines, *out);
    }
    hs_arena_free(scratch);
    return done;
}

bool hs_patch_id_of(hs_patch_id *out, hs_graph *graph, const hs_changed_file *files, size_t count,
                    bool wants, hs_error *error)
{
    bool are_here = true;
    *out = sum_ids(files, count);
    for (const hs_changed_file *file = files; count > 0; file++, count--) {
        uint64_t before = NOT_TEXT, after = NOT_TEXT;
        bool is_here = true;
        /* The new content comes first, so that the old one of a binary file is never wanted. */
        if ((file->before && file->after &&
             !sum_file(&after, &is_here, graph, file->after, wants, error)) ||
            ((after != NOT_TEXT || !is_here) &&
             !sum_file(&before, &is_here, graph, file->before, wants, error)))
            return false;
        are_here = are_here && is_here;
        out->lines += before == NOT_TEXT ? file->blobs : hash_number(after - before, file->modes);
    }
    if (!are_here)
        out->lines = 0;
    return true;
}

bool hs_patch_compare(hs_likeness *out, hs_graph *graph, const hs_changed_file *files, size_t count,
                      hs_patch_id id, hs_error *error)
{
    hs_patch_id ours = sum_ids(files, count);
    bool has_its_paths = count && ours.paths == id.paths;
    *out = has_its_paths && ours.blobs == id.blobs ? HS_SAME_PATCH : HS_UNLIKE;
    /* Equal hashes mean that the patch edits no text file, so its blobs say all. */
    if (!has_its_paths || *out == HS_SAME_PATCH || !id.lines || id.lines == id.blobs)
        return true;
    if (!hs_patch_id_of(&ours, graph, files, count, true, error))
        return false;
    *out = !ours.lines ? HS_CANNOT_TELL : ours.lines == id.lines ? HS_SAME_PATCH : HS_UNLIKE;
    return true;
}

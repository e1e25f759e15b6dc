#include "store/pruned.h"

#include "base/lines.h"
#include "store/store.h"
#include "store/tree.h"

#define PRUNED_FILE "pruned"

static hs_text spell(hs_arena *arena, const char *revision, const char *stamp)
{
    return hs_text_of(hs_format(arena, "%s %s", revision, stamp));
}

bool hs_pruned_read(hs_names *out, hs_store *store, const char *target, hs_error *error)
{
    const char *path = hs_format(out->arena, "%s/" PRUNED_FILE, target);
    hs_file file;
    hs_lines lines;
    if (!store->backend->read(&file, store, out->arena, path, error))
        return false;
    if (!hs_lines_open(&lines, &file, error)) {
        error->status = HS_IO;
        return false;
    }
    for (hs_text line; hs_lines_next(&line, &lines);)
        hs_names_add(out, line);
    return true;
}

bool hs_pruned_has(const hs_names *pruned, const char *revision, const char *stamp)
{
    return hs_names_find(pruned, spell(pruned->arena, revision, stamp)) != HS_NONE;
}

hs_edit hs_pruned_edit(const hs_names *pruned, const char *target)
{
    hs_buffer text = {.arena = pruned->arena};
    hs_texts lines = {0};
    for (size_t i = 0; i < pruned->texts.count; i++)
        HS_PUSH(text.arena, &lines, pruned->texts.items[i]);
    HS_SORT(&lines, hs_texts_order);
    for (size_t i = 0; i < lines.count; i++)
        hs_buffer_line(&text, lines.items[i]);
    return hs_edit_file(text.arena, target, PRUNED_FILE, hs_buffer_view(&text));
}

static bool plan_removal(hs_edits *edits, hs_store *store, const hs_removal *removal,
                         hs_error *error)
{
    hs_arena *arena = store->arena;
    hs_names pruned = {.arena = arena};
    if (removal->revisions.count == 0)
        return true;
    if (!hs_pruned_read(&pruned, store, removal->target, error))
        return false;
    for (size_t i = 0; i < removal->revisions.count; i++) {
        const char *revision = removal->revisions.items[i], *stamp;
        const char *path = hs_store_record_path(arena, removal->target, revision);
        if (!store->backend->stamp(&stamp, store, arena, path, error))
            return false;
        hs_names_add(&pruned, spell(arena, revision, stamp));
        HS_PUSH(arena, edits, (hs_edit){HS_EDIT_REMOVE, path});
    }
    HS_PUSH(arena, edits, hs_pruned_edit(&pruned, removal->target));
    return true;
}

bool hs_store_remove(hs_store *store, const hs_removal *removals, size_t count, hs_error *error)
{
    hs_edits edits = {0};
    bool is_outdated = false;
    for (size_t i = 0; i < count; i++)
        if (!plan_removal(&edits, store, &removals[i], error))
            return false;
    if (edits.count && !store->backend->apply(&is_outdated, store, &edits, "Prune", error))
        return false;
    /* There is no retry, because the removals were chosen for a tree that has since changed. */
    return !is_outdated ||
           hs_fail(error, HS_IO, "%s changed during the prune, so nothing was removed",
                   store->name) ||
           hs_hint(error, "run the command again");
}

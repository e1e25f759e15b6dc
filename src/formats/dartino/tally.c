#include "formats/dartino/tally.h"

#include <inttypes.h>

#include "base/sort.h"
#include "formats/dartino/heap.h"
#include "formats/dartino/name.h"

enum { LEAST_PERCENT_SHOWN = 2 };

bool hs_dartino_tally_add(hs_dartino_tally *tally, const hs_dartino_ticks *ticks,
                          const hs_dartino_info *info, hs_error *error)
{
    if (info->form == HS_DARTINO_BINARY) {
        hs_error_set(error, HS_BAD_INPUT,
                     "%s is binary program info, which has no hashtag to tell its ticks by",
                     info->path);
        return hs_hint(error, "give the snapshot's .info.json");
    }
    hs_arena *arena = tally->functions.arena;
    hs_dartino_heap heap = hs_dartino_heap_of(arena, info, ticks->model);
    hs_buffer scratch = {.arena = arena};
    for (size_t i = 0; i < ticks->sites.count; i++) {
        const hs_dartino_site *site = &ticks->sites.items[i];
        if (site->hashtag != (uint32_t)info->hashtag)
            continue;
        tally->interpreter += site->ticks;
        const hs_dartino_object *object = hs_dartino_heap_around(&heap, site->offset);
        if (!object || object->function.size == 0) {
            tally->unnamed += site->ticks;
            continue;
        }
        uint32_t function =
            hs_names_add_copy(&tally->functions, hs_dartino_function_name(&scratch, object));
        if (function >= tally->counts.count)
            HS_PUSH(arena, &tally->counts, 0);
        tally->counts.items[function] += site->ticks;
    }
    return true;
}

uint64_t hs_dartino_tally_foreign(const hs_dartino_tally *tally, const hs_dartino_ticks *ticks)
{
    return ticks->total - ticks->runtime - tally->interpreter;
}

typedef struct row {
    hs_text label;
    uint64_t ticks;
} row;

static int row_order(const void *left, const void *right)
{
    const row *a = left, *b = right;
    return a->ticks != b->ticks ? HS_ORDER(b->ticks, a->ticks)
                                : hs_text_compare(a->label, b->label);
}

static hs_text label_of(hs_arena *arena, hs_text name, const hs_dartino_info *info)
{
    if (info->form != HS_DARTINO_LATER_JSON)
        return name;
    hs_dartino_name parts = hs_dartino_name_split(name);
    /* Dartino's report cuts a name at its first dash, even if that is part of an operator. */
    if (parts.library.size)
        parts.member.size = hs_text_find(parts.member, '-');
    hs_buffer label = {.arena = arena};
    hs_dartino_name_write(&label, parts);
    return hs_buffer_view(&label);
}

static void write_counter(hs_buffer *out, const char *name, uint64_t count)
{
    if (count)
        hs_buffer_format(out, "  %s=%" PRIu64 "\n", name, count);
}

void hs_dartino_tally_report(hs_buffer *out, const hs_dartino_tally *tally,
                             const hs_dartino_ticks *ticks, const hs_dartino_info *info)
{
    HS_LIST(row) rows = {0};
    for (size_t i = 0; i < tally->counts.count; i++)
        if (100 * tally->counts.items[i] / ticks->total >= LEAST_PERCENT_SHOWN)
            HS_PUSH(out->arena, &rows,
                    (row){label_of(out->arena, tally->functions.texts.items[i], info),
                          tally->counts.items[i]});
    HS_SORT(&rows, row_order);

    hs_buffer_string(out, "# Tick based profiler result.\n");
    for (size_t i = 0; i < rows.count; i++) {
        hs_buffer_format(out, " -%3" PRIu64 "%% ", 100 * rows.items[i].ticks / ticks->total);
        hs_buffer_escape(out, rows.items[i].label);
        hs_buffer_char(out, '\n');
    }
    hs_buffer_format(out, "# ticks in interpreter=%" PRIu64 "\n", tally->interpreter);
    write_counter(out, "runtime", ticks->runtime);
    write_counter(out, "discarded", ticks->discarded);
    write_counter(out, "other_snapshot", hs_dartino_tally_foreign(tally, ticks));
}

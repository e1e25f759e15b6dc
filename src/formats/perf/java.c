#include "formats/perf/java.h"

bool hs_perf_file_is_java(const hs_perf_file *file)
{
    hs_text path = file->path;
    hs_text base_name = hs_text_after_last(path, '/');
    return file->type == HS_PERF_DEX || hs_perf_jit_cache_name(path).size ||
           hs_text_starts(base_name, HS_TEXT("TemporaryFile")) || /* the JIT's, up to Android 10 */
           hs_text_ends(path, HS_TEXT(".oat")) || hs_text_ends(path, HS_TEXT(".odex"));
}

bool hs_perf_java_name_split(hs_perf_java_name *out, hs_text symbol)
{
    hs_text rest = symbol;
    *out = (hs_perf_java_name){hs_text_cut(&rest, '(')};
    if (out->bare.size < symbol.size) {
        out->parameters = hs_text_cut(&rest, ')');
        if (hs_text_has(out->bare, ' '))
            out->result = hs_text_cut(&out->bare, ' ');
    }
    size_t dot = hs_text_find_last(out->bare, '.');
    out->owner = hs_text_slice(out->bare, 0, dot);
    out->name = hs_text_from(out->bare, dot + 1);
    return out->owner.size && out->name.size && !hs_text_ends(symbol, HS_TEXT(" [DEDUPED]"));
}

static void add_hit(hs_perf_hits *hits, uint64_t time)
{
    hits->first_time = hits->count++ ? HS_MIN(hits->first_time, time) : time;
    hits->last_time = HS_MAX(hits->last_time, time);
}

/* Looks at the whole stack. For an interpreted method the sampled address is in the interpreter,
 * and the method itself is a frame further out. */
static void credit_sample(hs_perf_tally *tally, hs_perf_replay *replay, const uint32_t *accounts)
{
    const hs_perf_frames *stack = hs_perf_replay_stack(replay);
    uint64_t time = replay->sample.time, number = ++tally->sample_count;
    bool has_top = false;
    for (size_t i = 0; i < stack->count; i++) {
        uint32_t symbol = stack->items[i].symbol;
        uint32_t account = symbol < replay->files.symbol_count ? accounts[symbol] : HS_NONE;
        hs_perf_credit *credit = account < HS_PERF_NOBODY ? &tally->credits[account] : NULL;
        if (credit && credit->last_sample != number) {
            credit->last_sample = number;
            add_hit(&credit->stack, time);
            if (!has_top)
                add_hit(&credit->top, time);
        }
        has_top = has_top || account != HS_NONE;
    }
    tally->java_sample_count += has_top;
}

bool hs_perf_java_tally(hs_perf_tally *out, hs_arena *arena, hs_perf_replay *replay,
                        const hs_perf_accounts *accounts, const bool *events, hs_error *error)
{
    *out = (hs_perf_tally){HS_NEW(arena, hs_perf_credit, accounts->count)};
    while (hs_perf_replay_next(replay))
        if (events[replay->sample.event])
            credit_sample(out, replay, accounts->of_symbol);
    return hs_perf_replay_check(replay, error);
}

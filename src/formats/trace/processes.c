#include "formats/trace/processes.h"

#include "base/sort.h"

/* What an app's process is called before it gets its own name. */
static bool is_placeholder(hs_text name)
{
    return name.size == 0 || hs_text_is(name, "<pre-initialized>") ||
           (!hs_text_has(name, '.') &&
            (hs_text_starts(name, HS_TEXT("zygote")) || hs_text_starts(name, HS_TEXT("usap"))));
}

bool hs_processes_note(hs_processes *processes, hs_moment moment)
{
    if (moment.kind == HS_NAMED && is_placeholder(moment.name))
        return false;
    size_t *latest = HS_MAP_ITEM(processes->arena, size_t, &processes->latest,
                                 (uint64_t)moment.pid * HS_MOMENT_KINDS + moment.kind);
    const hs_moment *before = *latest ? &processes->moments.items[*latest - 1] : NULL;
    if (before && before->time == moment.time && hs_text_equal(before->name, moment.name))
        return false;
    moment.name = hs_text_copy(processes->arena, moment.name);
    HS_PUSH(processes->arena, &processes->moments, moment);
    *latest = processes->moments.count;
    return true;
}

static int moment_order(const void *left, const void *right)
{
    const hs_moment *a = left, *b = right;
    int order = HS_ORDER(a->pid, b->pid);
    order = order ? order : HS_ORDER(a->time, b->time);
    order = order ? order : HS_ORDER(a->kind, b->kind);
    return order ? order : hs_text_compare(a->name, b->name);
}

/* The moments from one fork of a pid up to the next. Its first name holds from its beginning. */
static void fill_life(hs_moment *first, const hs_moment *end)
{
    hs_text name = {0};
    uint64_t app_start = HS_NEVER;
    for (const hs_moment *moment = first; moment < end; moment++) {
        name = name.size ? name : moment->name;
        if (moment->kind == HS_APP_STARTS)
            app_start = HS_MIN(app_start, moment->time);
    }
    for (hs_moment *moment = first; moment < end; moment++) {
        name = moment->name = moment->kind == HS_NAMED ? moment->name : name;
        app_start = moment->app_start = moment->kind == HS_APP_STARTS ? moment->time : app_start;
    }
}

void hs_processes_seal(hs_processes *processes)
{
    HS_SORT(&processes->moments, moment_order);
    hs_moment *all = processes->moments.items;
    for (size_t start = 0, end; start < processes->moments.count; start = end) {
        for (end = start + 1; end < processes->moments.count; end++)
            if (all[end].pid != all[start].pid || all[end].kind == HS_FORKED)
                break;
        fill_life(all + start, all + end);
    }
}

const hs_moment *hs_processes_find(const hs_processes *processes, uint32_t pid, uint64_t time)
{
    const hs_moment *all = processes->moments.items, *found = NULL;
    size_t count = processes->moments.count, next;
    HS_BISECT(next, 0, count,
              all[next].pid < pid || (all[next].pid == pid && all[next].time <= time));
    if (next > 0 && all[next - 1].pid == pid)
        found = &all[next - 1];
    else if (next < count && all[next].pid == pid && all[next].kind != HS_FORKED)
        found = &all[next];
    return found && found->name.size ? found : NULL;
}

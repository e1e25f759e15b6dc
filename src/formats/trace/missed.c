#include "formats/trace/missed.h"

#include "base/sort.h"
#include "formats/trace/slices.h"

typedef struct hs_placed_slice {
    hs_text name;
    hs_span span;
    const hs_moment *process;
} placed_slice;

/* If its pid was used again, its first and last time may be of two processes. Returns how many. */
static size_t place(placed_slice out[2], const hs_perfetto *trace, const hs_slice *slice)
{
    const uint64_t times[] = {slice->span.first, slice->span.last};
    size_t count = 0;
    for (size_t i = 0; i < HS_COUNT(times); i++) {
        const hs_moment *process = hs_processes_find(&trace->processes, slice->pid, times[i]);
        if (process && count && hs_text_equal(process->name, out->process->name))
            out->span.last = times[i];
        else if (process)
            out[count++] = (placed_slice){slice->name, {times[i], times[i]}, process};
    }
    return count;
}

static hs_text app_of(hs_text process)
{
    return hs_text_cut(&process, ':');
}

static int app_order(const void *left, const void *right)
{
    const hs_app_slices *a = left, *b = right;
    int order = HS_ORDER(b->slices.count, a->slices.count);
    return order ? order : hs_text_compare(a->name, b->name);
}

hs_apps_slices hs_missed_list_apps(const hs_perfetto *trace)
{
    hs_apps_slices apps = {0};
    hs_names names = {trace->arena};
    for (size_t i = 0; i < trace->slices.count; i++) {
        placed_slice placed[2];
        for (size_t n = 0, count = place(placed, trace, &trace->slices.items[i]); n < count; n++) {
            hs_text name = app_of(placed[n].process->name);
            uint32_t number = hs_names_add(&names, name);
            if (number >= apps.count)
                HS_PUSH(trace->arena, &apps, (hs_app_slices){name});
            HS_PUSH(trace->arena, &apps.items[number].slices, placed[n]);
        }
    }
    HS_SORT(&apps, app_order);
    return apps;
}

static bool is_called(const hs_moment *process, hs_text name)
{
    return hs_text_equal(process->name, name) || hs_text_equal(app_of(process->name), name);
}

bool hs_missed_find_app(hs_app_slices *out, const hs_perfetto *trace, hs_text name)
{
    *out = (hs_app_slices){name};
    for (size_t i = 0; i < trace->slices.count; i++) {
        placed_slice placed[2];
        for (size_t n = 0, count = place(placed, trace, &trace->slices.items[i]); n < count; n++)
            if (is_called(placed[n].process, name))
                HS_PUSH(trace->arena, &out->slices, placed[n]);
    }
    for (size_t i = 0; name.size && i < trace->processes.moments.count; i++)
        if (is_called(&trace->processes.moments.items[i], name))
            return true;
    return false;
}

/* The package that an installed file is of, as in /data/app/~~A==/PACKAGE-B==/base.apk and in
 * /data/user/0/PACKAGE/files/split.apk. Empty if no folder has such a name. */
static hs_text find_owner(hs_text path)
{
    for (hs_text rest = hs_text_before_last(path, '/'); rest.size;) {
        hs_text folder = hs_text_cut(&rest, '/'), package = hs_text_cut(&folder, '-');
        if (hs_text_has(package, '.'))
            return package;
    }
    return HS_TEXT("");
}

static bool is_installed(hs_text path)
{
    return hs_text_starts(path, HS_TEXT("/data/")) || hs_text_starts(path, HS_TEXT("/mnt/"));
}

/* The framework is JARs. WebView and Play services load their own APKs into an app, and those have
 * short names that the app may have too. */
static bool is_of_app(hs_text path, hs_text process, hs_text package)
{
    if (hs_text_is(process, "system_server"))
        return true;
    if (!is_installed(path))
        return hs_text_ends(path, HS_TEXT(".apk")) && !hs_text_contains(path, HS_TEXT("WebView")) &&
               !hs_text_contains(path, HS_TEXT("Trichrome"));
    hs_text owner = find_owner(path);
    return !owner.size || hs_text_equal(owner, package) ||
           (hs_text_skip(&process, owner) && (!process.size || process.data[0] == '.'));
}

/* Where the app was running before the trace began, its startup is over. */
static uint8_t phases_of(const placed_slice *slice, uint64_t window)
{
    uint64_t start = slice->process->app_start;
    return start == HS_NEVER ? HS_POST_STARTUP : hs_span_phases(slice->span, start, window);
}

hs_missed hs_missed_in(hs_arena *arena, const hs_app_slices *app, hs_text package, uint64_t window)
{
    hs_missed missed = {0};
    hs_buffer scratch = {arena};
    hs_names names = {arena};
    for (size_t i = 0; i < app->slices.count; i++) {
        const placed_slice *slice = &app->slices.items[i];
        bool is_class = hs_slice_kind_of(slice->name) == HS_SLICE_CLASS;
        hs_text file = hs_slice_find_file(slice->name);
        if (file.size && !is_of_app(file, app_of(app->name), package))
            continue;
        hs_text name = hs_slice_name_code(&scratch, slice->name);
        if (!name.size) {
            missed.unreadable++;
            continue;
        }
        uint32_t number = hs_names_add_copy(&names, name);
        if (number >= missed.code.count) {
            HS_PUSH(arena, &missed.code, (hs_traced){names.texts.items[number], is_class});
            ++*(is_class ? &missed.classes : &missed.methods);
        }
        missed.code.items[number].is_own |= file.size > 0;
        missed.code.items[number].phases |= phases_of(slice, window);
    }
    return missed;
}

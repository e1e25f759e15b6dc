#include "formats/dex/app.h"

#include "base/compress.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/task.h"
#include "formats/dex/library.h"

/* The task of loading one source. A thread touches nothing outside it. */
typedef struct loading {
    const hs_dex_source *source;
    hs_arena *arena;
    hs_bytes packed;
    HS_LIST(hs_dex) dexes;
    bool is_done;
    hs_error error;
} loading;

static bool check_weight(hs_bytes file, uint64_t weight, hs_error *error)
{
    return !hs_expands_too_far(file.size, weight) ||
           hs_fail(error, HS_BAD_INPUT,
                   "its names and code, written out, are over the limit of %d times its size",
                   HS_MAX_EXPANSION);
}

static bool open_container(loading *task, hs_bytes bytes)
{
    uint64_t weight = 0;
    for (size_t header = 0; task->dexes.count <= HS_MAX_DEX_FILES;) {
        hs_dex dex;
        if (!hs_dex_open(&dex, task->arena, bytes, header, &task->error) ||
            !check_weight(bytes, weight += dex.weight, &task->error))
            return task->source->zip && hs_fail_in(&task->error, "%s", task->source->entry.name);
        HS_PUSH(task->arena, &task->dexes, dex);
        header = dex.next_header;
        if (header == 0)
            break;
    }
    return true;
}

static bool open_library(loading *task)
{
    hs_texts stubs;
    bool is_open =
        hs_library_make_stubs(&stubs, task->arena, task->source->file.bytes, &task->error);
    for (size_t i = 0; is_open && i < stubs.count; i++)
        is_open = open_container(task, stubs.items[i]);
    return is_open;
}

static void load_one(void *tasks, size_t index)
{
    loading *task = (loading *)tasks + index;
    const hs_dex_source *source = task->source;
    hs_bytes bytes = source->file.bytes;
    if (source->zip &&
        !hs_zip_unpack(&bytes, task->arena, task->packed, &source->entry, &task->error))
        return;
    if (source->zip && bytes.data != task->packed.data) {
        size_t start = (size_t)(task->packed.data - source->file.bytes.data);
        hs_file_evict(&source->file, start, start + task->packed.size);
    }
    task->is_done = source->is_library ? open_library(task) : open_container(task, bytes);
}

static bool fail_too_large(hs_error *error, const hs_dex_source *source)
{
    return hs_fail(error, HS_BAD_INPUT, "%s is over the limit of %d dex files or %zu MiB of them",
                   source->file.path, HS_MAX_DEX_FILES, HS_MAX_APP_CODE_BYTES / HS_MIB);
}

static bool prepare(loading *tasks, hs_arena *arena, const hs_dex_sources *sources, hs_error *error)
{
    uint64_t total = 0, on_disk = 0;
    for (size_t i = 0; i < sources->count; i++) {
        const hs_dex_source *source = &sources->items[i];
        loading *task = &tasks[i];
        task->source = source;
        task->arena = hs_arena_child(arena);
        if (source->zip && !hs_zip_take(&task->packed, arena, source->zip, &source->entry, error))
            return hs_fail_in(error, "%s", source->file.path);
        total += HS_MAX(source->entry.size, source->entry.packed_size);
        if (total > HS_MAX_APP_CODE_BYTES)
            return fail_too_large(error, source);
        /* Zip entries can overlap, so the limit must hold for their total and not only for each. */
        on_disk += i == 0 || source->zip != source[-1].zip ? source->file.bytes.size : 0;
        if (hs_expands_too_far(on_disk, total))
            return hs_fail(error, HS_BAD_INPUT,
                           "%s inflates to over the limit of %d times its size", source->file.path,
                           HS_MAX_EXPANSION);
    }
    return true;
}

/* `number` counts the dex files of one location, from 1. */
static void add_dex(hs_app *app, hs_arena *arena, const loading *task, uint32_t position,
                    size_t number)
{
    const hs_dex_source *source = task->source;
    hs_app_dex added = {task->dexes.items[position], source, .location = source->location};
    added.checksum = source->zip ? source->entry.crc + position : added.dex.header_checksum;
    if (number > 1)
        added.location = hs_format(arena, "%s!classes%zu.dex", source->location, number);
    added.key = hs_text_of(hs_path_name(added.location));

    for (uint32_t i = 0; i < added.dex.classes.count; i++) {
        uint32_t type = hs_dex_class_at(&added.dex, i).type;
        if (hs_names_add(&app->class_names, added.dex.descriptors[type]) == app->classes.count)
            HS_PUSH(arena, &app->classes, (hs_dex_ref){(uint32_t)app->dexes.count, type});
    }
    HS_PUSH(arena, &app->dexes, added);
}

bool hs_app_load(hs_app *out, hs_arena *arena, const hs_dex_sources *sources, hs_error *error)
{
    *out = (hs_app){.class_names.arena = arena};
    if (sources->count > HS_MAX_DEX_FILES)
        return fail_too_large(error, sources->items);
    loading *tasks = HS_NEW(arena, loading, sources->count);
    if (!prepare(tasks, arena, sources, error))
        return false;
    hs_task_parallel(sources->count, load_one, tasks);

    size_t class_count = 0;
    for (size_t i = 0; i < sources->count; i++)
        for (size_t position = 0; position < tasks[i].dexes.count; position++)
            class_count += tasks[i].dexes.items[position].classes.count;
    hs_names_reserve(&out->class_names, class_count);
    HS_RESERVE(arena, &out->classes, class_count);
    for (size_t i = 0, number = 0; i < sources->count; i++) {
        const hs_dex_source *source = &sources->items[i];
        if (!tasks[i].is_done) {
            *error = tasks[i].error;
            return hs_fail_in(error, "%s", source->file.path);
        }
        if (out->dexes.count + tasks[i].dexes.count > HS_MAX_DEX_FILES)
            return fail_too_large(error, source);
        if (i > 0 && strcmp(source->location, source[-1].location) != 0)
            number = 0;
        for (uint32_t position = 0; position < tasks[i].dexes.count; position++)
            add_dex(out, arena, &tasks[i], position, ++number);
    }
    return true;
}

bool hs_app_dex_has_checksum(const hs_app_dex *dex, uint32_t checksum)
{
    return dex->checksum == checksum || (!dex->source->zip && hs_crc32(dex->dex.bytes) == checksum);
}

bool hs_app_find_class(hs_dex_ref *out, const hs_app *app, hs_text descriptor)
{
    uint32_t number = hs_names_find(&app->class_names, descriptor);
    if (number != HS_NONE)
        *out = app->classes.items[number];
    return number != HS_NONE;
}

bool hs_app_find_member(hs_dex_ref *out, const hs_app *app, hs_dex_ref class,
                        const hs_method_name *method)
{
    const hs_dex *dex = hs_app_dex_at(app, class.dex);
    *out = (hs_dex_ref){class.dex, hs_dex_find_method(dex, class.index, method)};
    return out->index != HS_NONE && hs_dex_defines(dex, out->index);
}

bool hs_app_find_method(hs_dex_ref *out, const hs_app *app, const hs_method_name *method)
{
    return hs_app_find_class(out, app, method->owner) && hs_app_find_member(out, app, *out, method);
}

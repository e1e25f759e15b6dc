#include "formats/mono/log/catalog.h"

#include "base/names.h"
#include "base/sort.h"
#include "formats/mono/log/call.h"

/* Returns the item that an event gives a name to. The name must be the item's first field. */
static void *define(hs_log_catalog *catalog, hs_map *map, uint64_t pointer, hs_text name,
                    size_t item_size)
{
    hs_text *item = hs_map_find(map, pointer);
    if (!item || (item->size && !hs_text_equal(*item, name)))
        item = hs_map_add(map, catalog->arena, pointer, item_size);
    if (!item->size)
        *item = hs_text_copy(catalog->arena, name);
    return item;
}

static void note_code(hs_log_catalog *catalog, hs_map *map, hs_log_key pointer_key,
                      const hs_log_value *fields)
{
    hs_log_method *method = define(catalog, map, hs_log_get(fields, pointer_key)->number,
                                   hs_log_get(fields, HS_KEY_NAME)->text, sizeof *method);
    if (hs_log_get(fields, HS_KEY_ADDRESS)->number) {
        method->code = hs_log_get(fields, HS_KEY_ADDRESS)->number;
        method->code_size = hs_log_get(fields, HS_KEY_SIZE)->number;
    }
}

static hs_log_image *image_in(hs_log_catalog *catalog, const hs_log_value *fields)
{
    return HS_MAP_ITEM(catalog->arena, hs_log_image, &catalog->images,
                       hs_log_get(fields, HS_KEY_IMAGE)->number);
}

/* The path is the profiled system's, which may be Windows. */
static hs_text file_stem(hs_text path)
{
    size_t start = path.size;
    while (start && path.data[start - 1] != '/' && path.data[start - 1] != '\\')
        start--;
    path = hs_text_from(path, start);
    return hs_text_slice(path, 0, hs_text_find_last(path, '.'));
}

static void note_load(hs_log_catalog *catalog, const hs_log_event *event)
{
    hs_arena *arena = catalog->arena;
    const hs_log_value *fields = event->fields;
    uint64_t pointer = hs_log_get(fields, HS_KEY_ID)->number;
    hs_text name = hs_log_get(fields, HS_KEY_NAME)->text;
    if (event->kind == HS_LOG_CLASS) {
        hs_log_class *loaded = define(catalog, &catalog->classes, pointer, name, sizeof *loaded);
        loaded->image = image_in(catalog, fields);
    } else if (event->kind == HS_LOG_VTABLE) {
        const hs_log_class *of = hs_log_class_of(catalog, fields);
        hs_log_class *vtable = hs_map_find(&catalog->vtables, pointer);
        if (!vtable || (vtable->of && vtable->of != of))
            vtable = hs_map_add(&catalog->vtables, arena, pointer, sizeof *vtable);
        vtable->of = of;
    } else if (event->kind == HS_LOG_IMAGE) {
        hs_log_image *image = define(catalog, &catalog->images, pointer,
                                     hs_log_get(fields, HS_KEY_PATH)->text, sizeof *image);
        if (!image->mvid.size)
            image->mvid = hs_text_copy(arena, hs_log_get(fields, HS_KEY_MVID)->text);
        if (!image->assembly.size)
            image->assembly = file_stem(image->path);
    } else if (event->kind == HS_LOG_ASSEMBLY && hs_log_get(fields, HS_KEY_IMAGE)->number) {
        image_in(catalog, fields)->assembly = hs_text_copy(arena, hs_text_cut(&name, ','));
    }
}

static void note_thread(hs_log_catalog *catalog, const hs_log_value *fields)
{
    uint64_t action = hs_log_get(fields, HS_KEY_ACTION)->number;
    hs_text name = hs_log_get(fields, HS_KEY_NAME)->text;
    hs_log_thread *thread = HS_MAP_ITEM(catalog->arena, hs_log_thread, &catalog->threads,
                                        hs_log_get(fields, HS_KEY_ID)->number);
    thread->has_started |= action == HS_LOG_LOADED;
    thread->has_ended |= action == HS_LOG_UNLOADED;
    if (name.size && !hs_text_equal(name, thread->name))
        thread->name = hs_text_copy(catalog->arena, name);
}

void hs_log_catalog_note(hs_log_catalog *catalog, const hs_log_event *event)
{
    const hs_log_value *fields = event->fields;
    catalog->counts[event->kind]++;
    if (event->kind == HS_LOG_ENTER) {
        hs_log_method_at(catalog, hs_log_get(fields, HS_KEY_METHOD)->number)->calls++;
    } else if (event->kind == HS_LOG_JIT) {
        note_code(catalog, &catalog->methods, HS_KEY_METHOD, fields);
    } else if (event->kind == HS_LOG_SYMBOL) {
        note_code(catalog, &catalog->symbols, HS_KEY_ADDRESS, fields);
    } else if (event->kind == HS_LOG_SAMPLE) {
        const hs_log_value *addresses = hs_log_get(fields, HS_KEY_ADDRESSES);
        ++*HS_MAP_ITEM(catalog->arena, uint64_t, &catalog->hits,
                       hs_log_get_first(addresses, HS_KEY_ADDRESS)->number);
    } else if (event->kind == HS_LOG_THREAD) {
        note_thread(catalog, fields);
    } else if (event->kind >= HS_LOG_CLASS &&
               hs_log_get(fields, HS_KEY_ACTION)->number != HS_LOG_UNLOADED) {
        note_load(catalog, event);
    }
}

const hs_log_class *hs_log_class_of(hs_log_catalog *catalog, const hs_log_value *fields)
{
    const hs_log_value *vtable = hs_log_get(fields, HS_KEY_VTABLE);
    if (vtable->form != HS_FORM_ABSENT)
        return HS_MAP_ITEM(catalog->arena, hs_log_class, &catalog->vtables, vtable->number);
    return HS_MAP_ITEM(catalog->arena, hs_log_class, &catalog->classes,
                       hs_log_get(fields, HS_KEY_CLASS)->number);
}

typedef HS_LIST(hs_map_slot) ranges;

static int by_key(const void *a, const void *b)
{
    return HS_ORDER(((const hs_map_slot *)a)->key, ((const hs_map_slot *)b)->key);
}

/* The methods that have code, by its address. */
static ranges ranges_of(hs_arena *arena, const hs_map *methods)
{
    ranges found = {0};
    for (size_t i = 0; i < methods->all.count; i++) {
        hs_log_method *method = methods->all.items[i].item;
        if (method->code)
            HS_PUSH(arena, &found, (hs_map_slot){method->code, method});
    }
    HS_SORT(&found, by_key);
    return found;
}

/* The last one that starts at or before `address`, or NULL. */
static hs_log_method *range_before(const ranges *sorted, uint64_t address)
{
    size_t at;
    HS_BISECT(at, 0, sorted->count, sorted->items[at].key <= address);
    return at ? sorted->items[at - 1].item : NULL;
}

void hs_log_catalog_close(hs_log_catalog *catalog)
{
    /* Mono seldom knows a native function's size, and its own report then assumes this one. */
    enum { ASSUMED_SYMBOL_BYTES = 4096 };
    if (!catalog->hits.all.count)
        return;
    ranges managed = ranges_of(catalog->arena, &catalog->methods);
    ranges native = ranges_of(catalog->arena, &catalog->symbols);
    for (size_t i = 0; i < catalog->hits.all.count; i++) {
        hs_map_slot hit = catalog->hits.all.items[i];
        hs_log_method *method = range_before(&managed, hit.key);
        hs_log_method *symbol = range_before(&native, hit.key);
        if (method && hit.key - method->code < method->code_size)
            method->samples += *(uint64_t *)hit.item;
        else if (symbol && hit.key - symbol->code <
                               (symbol->code_size ? symbol->code_size : ASSUMED_SYMBOL_BYTES))
            symbol->samples += *(uint64_t *)hit.item;
    }
}

/* Works on a copy of the buffer, which the compiler can keep in registers. A catalog has no use for
 * times, so they are not decoded. Enters are collected in batches, which saves a branch. */
static void count_calls(hs_log_catalog *catalog)
{
    enum { BATCH = 256 };
    hs_log_buffer buffer = catalog->decoder.buffer;
    uint64_t entered[BATCH];
    for (size_t count = BATCH; count == BATCH;) {
        count = 0;
        for (hs_log_event_kind kind; count < BATCH && hs_log_next_call(&kind, &buffer);) {
            entered[count] = buffer.method;
            count += kind == HS_LOG_ENTER;
            catalog->counts[kind]++;
        }
        for (size_t i = 0; i < count; i++)
            hs_log_method_at(catalog, entered[i])->calls++;
    }
    catalog->decoder.buffer.in.at = buffer.in.at;
    catalog->decoder.buffer.method = buffer.method;
}

bool hs_log_catalog_open(hs_log_catalog *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    *out = (hs_log_catalog){arena};
    return hs_log_decoder_open(&out->decoder, arena, file, error);
}

bool hs_log_catalog_read(hs_log_catalog *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    if (!hs_log_catalog_open(out, arena, file, error))
        return false;
    while (!out->decoder.log.is_at_end) {
        if (!hs_log_next_buffer(&out->decoder, error))
            return false;
        for (hs_log_event event; count_calls(out), hs_log_next_event(&event, &out->decoder);)
            hs_log_catalog_note(out, &event);
    }
    hs_log_catalog_close(out);
    return true;
}

static int by_calls(const void *a, const void *b)
{
    const hs_log_method *first = a, *second = b;
    int order = HS_ORDER(second->calls, first->calls);
    return order ? order : hs_text_compare(first->name, second->name);
}

hs_log_methods hs_log_methods_by_name(hs_arena *arena, const hs_map *methods)
{
    hs_log_methods sums = {0};
    hs_names names = {arena};
    for (size_t i = 0; i < methods->all.count; i++) {
        hs_log_method method = *(const hs_log_method *)methods->all.items[i].item;
        if (!method.name.size)
            method.name = hs_text_of(hs_format(arena, "unknown method 0x%llx",
                                               (unsigned long long)methods->all.items[i].key));
        uint32_t number = hs_names_add(&names, method.name);
        if (number >= sums.count) {
            HS_PUSH(arena, &sums, method);
            continue;
        }
        hs_log_method *sum = &sums.items[number];
        sum->code = HS_MAX(sum->code, method.code);
        sum->code_size += method.code_size;
        sum->calls += method.calls;
        sum->samples += method.samples;
        sum->total_time += method.total_time;
        sum->self_time += method.self_time;
        sum->throws += method.throws;
    }
    HS_SORT(&sums, by_calls);
    return sums;
}

uint64_t hs_log_event_count(const hs_log_catalog *catalog)
{
    uint64_t total = 0;
    for (size_t kind = 0; kind < HS_LOG_EVENT_KIND_COUNT; kind++)
        total += catalog->counts[kind];
    return total;
}

size_t hs_log_compiled_count(const hs_log_catalog *catalog)
{
    size_t count = 0;
    for (size_t i = 0; i < catalog->methods.all.count; i++)
        count += ((const hs_log_method *)catalog->methods.all.items[i].item)->code != 0;
    return count;
}

bool hs_log_is_finished(const hs_log_catalog *catalog)
{
    for (size_t i = 0; i < catalog->threads.all.count; i++) {
        const hs_log_thread *thread = catalog->threads.all.items[i].item;
        if (thread->has_started && !thread->has_ended)
            return false;
    }
    return !catalog->decoder.log.ends_early;
}

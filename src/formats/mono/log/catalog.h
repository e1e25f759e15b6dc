/* The methods, classes, images and threads of a log, with their counts. The threads' buffers come
 * in any order, so a pointer may be used before it is named. Names are therefore reliable only
 * after the whole log has been read. */
#ifndef HS_FORMATS_MONO_LOG_CATALOG_H
#define HS_FORMATS_MONO_LOG_CATALOG_H

#include "formats/mono/log/event.h"

typedef struct hs_log_method {
    hs_text name;
    uint64_t code, code_size; /* 0 if the log does not tell */
    uint64_t calls, samples;
    uint64_t total_time, self_time, throws; /* only hs_log_activity_read counts these */
} hs_log_method;

typedef HS_LIST(hs_log_method) hs_log_methods;

typedef struct hs_log_image {
    hs_text path, mvid;
    hs_text assembly; /* its simple name */
} hs_log_image;

/* A class, or a vtable that stands for one. */
typedef struct hs_log_class {
    hs_text name;
    const hs_log_image *image;     /* NULL if no event loaded the class */
    const struct hs_log_class *of; /* a vtable's class */
} hs_log_class;

typedef struct hs_log_thread {
    hs_text name;
    bool has_started, has_ended;
} hs_log_thread;

typedef struct hs_log_catalog {
    hs_arena *arena;
    hs_log_decoder decoder;
    uint64_t counts[HS_LOG_EVENT_KIND_COUNT];
    /* Keyed by pointer. A pointer that is reused, as after an unload, gets a second item. */
    hs_map methods, classes, vtables, images, threads;
    hs_map symbols; /* native functions as methods, by address */
    hs_map hits;    /* a uint64_t for each address that was sampled */
} hs_log_catalog;

/* Reads the whole log, in memory that grows with the program's code and not with the log. */
bool hs_log_catalog_read(hs_log_catalog *out, hs_arena *arena, const hs_file *file,
                         hs_error *error);

/* The same in steps, for a caller that wants the events too. */
bool hs_log_catalog_open(hs_log_catalog *out, hs_arena *arena, const hs_file *file,
                         hs_error *error);
void hs_log_catalog_note(hs_log_catalog *catalog, const hs_log_event *event);
void hs_log_catalog_close(hs_log_catalog *catalog);

static inline hs_log_method *hs_log_method_at(hs_log_catalog *catalog, uint64_t pointer)
{
    return HS_MAP_ITEM(catalog->arena, hs_log_method, &catalog->methods, pointer);
}

/* The class or vtable that an allocation or a heap object has. */
const hs_log_class *hs_log_class_of(hs_log_catalog *catalog, const hs_log_value *fields);

/* Empty if no event names it. */
static inline hs_text hs_log_class_name(const hs_log_class *type)
{
    return type->of ? type->of->name : type->name;
}

/* The items of `methods` or `symbols`, with those of equal names added up, and the most called
 * first. One that no event names is called "unknown method 0x...". */
hs_log_methods hs_log_methods_by_name(hs_arena *arena, const hs_map *methods);
uint64_t hs_log_event_count(const hs_log_catalog *catalog);
/* The methods that have a code address. */
size_t hs_log_compiled_count(const hs_log_catalog *catalog);
/* False if the log has threads that never end, as while the program runs, or if it ends early. */
bool hs_log_is_finished(const hs_log_catalog *catalog);

#endif

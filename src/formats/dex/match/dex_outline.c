#include "formats/dex/match/dex_outline.h"

#include "base/sort.h"
#include "base/task.h"
#include "formats/dex/code.h"
#include "formats/dex/match/outline.h"

enum {
    ACCESS_STATIC = 8,
    CHUNK_COUNT = 32,
    ROOM_FOR_A_CLASS = 1024,
    FEWEST_CLASSES_FOR_PERCENT = 50
};

typedef struct member {
    uint32_t id;
    hs_dex_ref code;
    bool is_static, has_line;
    hs_name_keys name;
    hs_signature signature;
} member;

typedef struct listed_class {
    hs_text name;
    hs_dex_ref in_app;
    bool is_in_app; /* a shrinker may have left only some of its methods, in other classes */
} listed_class;

typedef HS_LIST(listed_class) class_list;

/* A range of classes that one thread writes. */
typedef struct chunk {
    hs_symbols symbols;
    const hs_mentions *keys; /* by dex file */
    hs_buffer out, content;
    HS_LIST(member) members;
    HS_LIST(hs_ranked) in_source_order;
    uint32_t class_key;
    hs_mention_list mentions;
} chunk;

typedef struct outline_job {
    const hs_symbols *symbols;
    class_list classes;
    hs_arena **arenas; /* for each call of `prepare` */
    hs_mentions *keys;
    chunk chunks[CHUNK_COUNT];
} outline_job;

static void write_method(chunk *at, const member *method)
{
    hs_name_keys name = method->name;
    uint8_t traits =
        (uint8_t)(method->is_static * HS_TRAIT_STATIC | name.is_constructor * HS_TRAIT_CONSTRUCTOR |
                  name.is_numbered * HS_TRAIT_NUMBERED | method->has_line * HS_TRAIT_HAS_LINE);
    for (size_t i = 0; i < method->signature.mention_count; i++)
        hs_mention_list_add(&at->mentions, method->signature.mentions[i]);
    hs_code_hash code =
        hs_code_hash_of(&at->mentions, hs_app_dex_at(at->symbols.app, method->code.dex),
                        &at->keys[method->code.dex], at->class_key, method->code.index);
    hs_outline_put_method(&at->content,
                          (hs_outline_method){method->id, name.stem, method->signature.parameters,
                                              method->signature.result, traits},
                          code, &at->mentions);
}

static void add_member(chunk *at, member added)
{
    added.id = hs_method_id(added.name.key, &added.signature);
    HS_PUSH(at->symbols.arena, &at->members, added);
}

/* Adds the class's supertypes and fields to the mentions. Without a mapping, it also lists the
 * class's methods as the members. */
static void read_class(chunk *at, hs_dex_ref class)
{
    const hs_dex *dex = hs_app_dex_at(at->symbols.app, class.dex);
    const hs_mentions *keys = &at->keys[class.dex];
    hs_dex_class row = hs_dex_class_at(dex, dex->class_of_type[class.index]);
    if (row.superclass != HS_NONE)
        hs_mention_list_add(&at->mentions, keys->types[row.superclass].key);
    hs_cursor interfaces = hs_cursor_at(dex->bytes, row.interfaces_offset);
    uint32_t count = row.interfaces_offset ? hs_cursor_u32(&interfaces) : 0;
    for (uint32_t i = 0; i < HS_MIN(count, HS_MOST_MENTIONS); i++) {
        uint16_t type = hs_cursor_u16(&interfaces);
        if (type < dex->types.count)
            hs_mention_list_add(&at->mentions, keys->types[type].key);
    }
    hs_dex_members next = hs_dex_members_of(dex, dex->class_of_type[class.index]);
    while (hs_dex_members_next(&next)) {
        if (next.kind < HS_DIRECT_METHOD) {
            hs_mention_list_add(&at->mentions, keys->fields[next.index]);
        } else if (!at->symbols.mapping) {
            hs_dex_id id = hs_dex_id_at(&dex->methods, next.index);
            add_member(at, (member){.code = {class.dex, next.index},
                                    .is_static = next.access & ACCESS_STATIC,
                                    .name = keys->names[next.index],
                                    .signature = keys->protos[id.shape]});
        }
    }
}

/* A shrinker moves methods, makes them static and rewrites their line numbers. So with a mapping,
 * the members come from the mapping and not from the dex class. */
static void add_mapped_members(chunk *at, hs_text class)
{
    const hs_links *links = &at->symbols.links;
    const hs_link_owner *owner = &links->owners.items[hs_names_find(&links->owner_names, class)];
    for (uint32_t i = owner->first_link; i != HS_NONE; i = links->all.items[i].next_of_owner) {
        const hs_link *link = &links->all.items[i];
        hs_method_name name;
        if (link->next_of_name == HS_NONE &&
            hs_method_name_split(&name, links->names.texts.items[link->name]))
            add_member(at, (member){.code = link->method,
                                    .name = hs_name_keys_of(name.name),
                                    .signature = hs_signature_of(&name)});
    }
}

/* Each line number is a cache miss. In a loop of their own, those overlap. */
static void sort_members(chunk *at)
{
    HS_RESERVE(at->symbols.arena, &at->in_source_order, at->members.count);
    for (size_t i = 0; i < at->members.count; i++) {
        member *method = &at->members.items[i];
        const hs_dex *dex = hs_app_dex_at(at->symbols.app, method->code.dex);
        uint64_t line = at->symbols.mapping ? 0 : hs_code_first_line(dex, method->code.index);
        method->has_line = line > 0;
        at->in_source_order.items[i] = (hs_ranked){line << 32 | method->id, method};
    }
    hs_sort_ranked(at->in_source_order.items, at->members.count);
}

static void write_class(chunk *at, const listed_class *class, hs_text previous)
{
    hs_text name = class->name;
    at->class_key = hs_mention_of_class(name);
    at->members.count = at->content.size = 0;
    if (class->is_in_app)
        read_class(at, class->in_app);
    hs_outline_put_mentions(&at->content, &at->mentions);
    if (at->symbols.mapping && hs_names_find(&at->symbols.links.owner_names, name) != HS_NONE)
        add_mapped_members(at, name);
    sort_members(at);
    for (size_t i = 0; i < at->members.count; i++)
        write_method(at, at->in_source_order.items[i].item);
    hs_outline_put_class(&at->out, (hs_outline_class){name, hs_buffer_view(&at->content)},
                         previous);
}

static void list_classes(class_list *out, hs_symbols *symbols)
{
    hs_texts names = {0};
    hs_symbols_list_classes(&names, symbols);
    HS_RESERVE(symbols->arena, out, names.count);
    for (size_t i = 0; i < names.count; i++) {
        listed_class class = {names.items[i]};
        class.is_in_app = hs_app_find_class(&class.in_app, symbols->app,
                                            hs_symbols_dex_type(symbols, class.name));
        HS_PUSH(symbols->arena, out, class);
    }
}

/* The keys of a dex file, or after the last of those, the list of classes. */
static void prepare(void *context, size_t index)
{
    outline_job *job = context;
    hs_symbols own = hs_symbols_in(job->arenas[index], job->symbols);
    if (index < own.app->dexes.count)
        job->keys[index] = hs_mentions_of(own.arena, &own, (uint32_t)index);
    else
        list_classes(&job->classes, &own);
}

static void write_chunk(void *context, size_t index)
{
    outline_job *job = context;
    const listed_class *classes = job->classes.items;
    size_t count = job->classes.count;
    hs_buffer_reserve(&job->chunks[index].out, count / CHUNK_COUNT * ROOM_FOR_A_CLASS);
    for (size_t i = count * index / CHUNK_COUNT; i < count * (index + 1) / CHUNK_COUNT; i++)
        write_class(&job->chunks[index], &classes[i], i ? classes[i - 1].name : HS_TEXT(""));
}

static uint8_t percent_with_short_names(const class_list *classes)
{
    size_t count = 0;
    for (size_t i = 0; i < classes->count; i++)
        count += hs_descriptor_looks_minified(classes->items[i].name);
    return classes->count < FEWEST_CLASSES_FOR_PERCENT ? 0
                                                       : (uint8_t)(count * 100 / classes->count);
}

hs_bytes hs_dex_outline_make(hs_arena *arena, const hs_symbols *symbols, uint64_t build)
{
    hs_arena *scratch = hs_arena_new();
    size_t dex_count = symbols->app->dexes.count;
    outline_job job = {symbols, .arenas = HS_NEW(scratch, hs_arena *, dex_count + 1),
                       .keys = HS_NEW(scratch, hs_mentions, dex_count)};
    for (size_t i = 0; i <= dex_count; i++)
        job.arenas[i] = hs_arena_child(scratch);
    for (size_t i = 0; i < CHUNK_COUNT; i++) {
        hs_arena *child = hs_arena_child(scratch);
        job.chunks[i] = (chunk){hs_symbols_in(child, symbols), job.keys, {child}, {child}};
    }
    hs_task_parallel(dex_count + 1, prepare, &job);
    hs_task_parallel(CHUNK_COUNT, write_chunk, &job);

    hs_buffer out = {arena};
    hs_outline_put_header(&out, (hs_outline_header){HS_OUTLINE_VERSION, symbols->mapping != NULL,
                                                    percent_with_short_names(&job.classes), build});
    size_t size = 0;
    for (size_t i = 0; i < CHUNK_COUNT; i++)
        size += job.chunks[i].out.size;
    hs_buffer_reserve(&out, size);
    for (size_t i = 0; i < CHUNK_COUNT; i++)
        hs_buffer_text(&out, hs_buffer_view(&job.chunks[i].out));
    hs_arena_free(scratch);
    return hs_buffer_view(&out);
}

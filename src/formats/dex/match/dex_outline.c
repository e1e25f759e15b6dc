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
    uint32_t line; /* 0 if it is not known */
    uint32_t id;
    hs_dex_ref code;
    bool is_static;
    hs_name_keys name;
    hs_signature signature;
} member;

/* A range of classes that one thread writes. */
typedef struct chunk {
    hs_symbols symbols;
    const hs_mentions *keys; /* by dex file */
    hs_buffer out, content;
    HS_LIST(member) members;
    uint32_t class_key;
    hs_mention_list mentions;
} chunk;

typedef struct outline_job {
    const hs_symbols *symbols;
    hs_texts classes;
    hs_arena **arenas; /* for each call of `prepare` */
    hs_mentions *keys;
    chunk chunks[CHUNK_COUNT];
} outline_job;

static void write_method(chunk *at, const member *method)
{
    hs_name_keys name = method->name;
    uint8_t traits =
        (uint8_t)(method->is_static * HS_TRAIT_STATIC | name.is_constructor * HS_TRAIT_CONSTRUCTOR |
                  name.is_numbered * HS_TRAIT_NUMBERED | (method->line > 0) * HS_TRAIT_HAS_LINE);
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
            add_member(
                at, (member){hs_code_first_line(dex, next.index), .code = {class.dex, next.index},
                             .is_static = next.access & ACCESS_STATIC,
                             .name = keys->names[next.index], .signature = keys->protos[id.shape]});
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

static int source_order(const void *left, const void *right)
{
    const member *a = left, *b = right;
    return a->line != b->line ? HS_ORDER(a->line, b->line) : HS_ORDER(a->id, b->id);
}

static void write_class(chunk *at, hs_text name, hs_text previous)
{
    hs_dex_ref class;
    at->class_key = hs_mention_of_class(name);
    at->members.count = at->content.size = 0;
    if (hs_app_find_class(&class, at->symbols.app, hs_symbols_dex_type(&at->symbols, name)))
        read_class(at, class);
    hs_outline_put_mentions(&at->content, &at->mentions);
    if (at->symbols.mapping && hs_names_find(&at->symbols.links.owner_names, name) != HS_NONE)
        add_mapped_members(at, name);
    HS_SORT(&at->members, source_order);
    for (size_t i = 0; i < at->members.count; i++)
        write_method(at, &at->members.items[i]);
    hs_outline_put_class(&at->out, (hs_outline_class){name, hs_buffer_view(&at->content)},
                         previous);
}

/* The keys of a dex file, or after the last of those, the list of classes. */
static void prepare(void *context, size_t index)
{
    outline_job *job = context;
    hs_symbols own = hs_symbols_in(job->arenas[index], job->symbols);
    if (index < own.app->dexes.count)
        job->keys[index] = hs_mentions_of(own.arena, &own, (uint32_t)index);
    else
        hs_symbols_list_classes(&job->classes, &own);
}

static void write_chunk(void *context, size_t index)
{
    outline_job *job = context;
    const hs_text *names = job->classes.items;
    size_t count = job->classes.count;
    hs_buffer_reserve(&job->chunks[index].out, count / CHUNK_COUNT * ROOM_FOR_A_CLASS);
    for (size_t i = count * index / CHUNK_COUNT; i < count * (index + 1) / CHUNK_COUNT; i++)
        write_class(&job->chunks[index], names[i], i ? names[i - 1] : HS_TEXT(""));
}

static uint8_t percent_with_short_names(const hs_texts *classes)
{
    size_t count = 0;
    for (size_t i = 0; i < classes->count; i++)
        count += hs_descriptor_looks_minified(classes->items[i]);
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

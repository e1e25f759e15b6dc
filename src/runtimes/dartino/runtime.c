#include "base/sort.h"
#include "runtimes/dartino/dartino.h"

#include "engine/readers.h"
#include "formats/dartino/heap.h"
#include "formats/dartino/info_file.h"
#include "formats/dartino/list.h"
#include "formats/dartino/name.h"

static int hashtag_order(const void *left, const void *right)
{
    const hs_dartino_info *a = left, *b = right;
    return HS_ORDER((uint32_t)a->hashtag, (uint32_t)b->hashtag);
}

static bool open_build(hs_build *build, hs_error *error)
{
    hs_dartino_snapshots *apps = build->state = HS_NEW(build->arena, hs_dartino_snapshots, 1);
    for (size_t i = 0; i < build->apps.count; i++) {
        hs_dartino_info info;
        if (!hs_dartino_info_read(&info, build->arena, &build->apps.items[i], error))
            return false;
        HS_PUSH(build->arena, apps, info);
    }
    HS_SORT(apps, hashtag_order);
    for (size_t i = 1; i < apps->count; i++) {
        const hs_dartino_info *info = &apps->items[i];
        if (info->hashtag && hashtag_order(info - 1, info) == 0) {
            hs_error_set(error, HS_BAD_INPUT,
                         "%s and %s have one hashtag, so their ticks cannot be told apart",
                         info[-1].path, info->path);
            return hs_hint(error, "give only one of them, or export one again");
        }
    }
    return true;
}

static void bind_heap(hs_profile *profile, hs_buffer *scratch, const hs_dartino_heap *heap)
{
    for (size_t i = 0; i < heap->count; i++) {
        if (heap->items[i].function.size == 0)
            continue;
        hs_text name = hs_dartino_function_name(scratch, &heap->items[i]);
        const hs_entry *entry = hs_profile_find(profile, HS_METHOD, name);
        if (entry)
            profile->entries.items[entry - profile->entries.items].presence = HS_BOUND;
    }
}

/* A list knows no memory model, so a function counts if any of them has it. */
static void bind_profile(hs_profile *profile, hs_build *build)
{
    const hs_dartino_snapshots *apps = build->state;
    hs_buffer scratch = {.arena = hs_arena_new()};
    for (size_t i = 0; i < profile->entries.count; i++)
        profile->entries.items[i].presence = HS_ABSENT;
    for (size_t i = 0; i < apps->count; i++) {
        for (hs_dartino_model model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
            hs_dartino_heap heap = hs_dartino_heap_of(scratch.arena, &apps->items[i], model);
            bind_heap(profile, &scratch, &heap);
        }
    }
    hs_arena_free(scratch.arena);
}

static hs_name_parts split_name(const hs_entry *entry, hs_buffer *scratch)
{
    scratch->size = 0;
    hs_dartino_name name = hs_dartino_name_split(entry->name);
    return (hs_name_parts){{[HS_PART_ASSEMBLY] = name.library,
                            [HS_PART_TYPE] = name.owner,
                            [HS_PART_METHOD] = name.member},
                           .group = name.library};
}

static json_t *describe_app(hs_build *build)
{
    const hs_dartino_snapshots *apps = build->state;
    json_t *described = json_array();
    for (size_t i = 0; i < apps->count; i++) {
        uint32_t hashtag = (uint32_t)apps->items[i].hashtag;
        json_array_append_new(
            described, json_pack("{ss?}", "hashtag",
                                 hashtag ? hs_dartino_spell_hashtag(build->arena, hashtag) : NULL));
    }
    return described;
}

static bool write_list(hs_bytes *out, const hs_writer *writer, const hs_profile *profile,
                       hs_build *build, hs_error *error)
{
    (void)writer;
    (void)error;
    hs_buffer names = {.arena = build->arena}, text = names;
    hs_dartino_list_write(&names, profile);
    /* A name may also start as another format's magic word does, like `Nettracer.run`. */
    if (names.size && hs_reader_of(hs_buffer_view(&names)) != &hs_dartino_text_reader)
        hs_buffer_string(&text, HS_DARTINO_HEADING "\n");
    hs_buffer_text(&text, hs_buffer_view(&names));
    *out = hs_buffer_view(&text);
    return true;
}

static const hs_reader *const readers[] = {&hs_ticks_reader, &hs_dartino_text_reader, NULL};
static const hs_writer writers[] = {{"text", &hs_dartino_runtime, .write = write_list}, {0}};

const hs_runtime hs_dartino_runtime = {
    .name = "dartino",
    .title = "Dartino",
    .app_title = "Dartino's program info",
    .readers = readers,
    .writers = writers,
    .recognise_app = hs_dartino_info_recognise,
    .open = open_build,
    .bind = bind_profile,
    .split_name = split_name,
    .describe_app = describe_app,
};

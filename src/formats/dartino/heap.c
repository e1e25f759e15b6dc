#include "formats/dartino/heap.h"

#include "formats/dartino/name.h"

static hs_dartino_heap of_one_table(hs_arena *arena, const hs_dartino_info *info,
                                    hs_dartino_model model)
{
    hs_dartino_heap heap = {0};
    hs_dartino_pairs pairs = hs_dartino_pairs_settle(arena, &info->objects[model]);
    for (size_t i = 0; i < pairs.count; i++) {
        hs_dartino_object object = {pairs.items[i].offset};
        hs_text name = hs_dartino_info_string(info, pairs.items[i].string);
        if (hs_dartino_name_is_function(name))
            object.function = name;
        else
            object.class_name = hs_dartino_name_split(name).member;
        HS_PUSH(arena, &heap, object);
    }
    return heap;
}

static uint64_t offset_at(const hs_dartino_pairs *pairs, size_t index)
{
    return index < pairs->count ? pairs->items[index].offset : UINT64_MAX;
}

static hs_dartino_heap of_two_tables(hs_arena *arena, const hs_dartino_info *info,
                                     hs_dartino_model model)
{
    hs_dartino_heap heap = {0};
    hs_dartino_pairs functions = hs_dartino_pairs_settle(arena, &info->functions[model]);
    hs_dartino_pairs classes = hs_dartino_pairs_settle(arena, &info->classes[model]);
    for (size_t f = 0, c = 0; f < functions.count || c < classes.count;) {
        uint64_t offset = HS_MIN(offset_at(&functions, f), offset_at(&classes, c));
        hs_dartino_object object = {(uint32_t)offset};
        if (f < functions.count && functions.items[f].offset == offset)
            object.function = hs_dartino_info_string(info, functions.items[f++].string);
        if (c < classes.count && classes.items[c].offset == offset)
            object.class_name = hs_dartino_info_string(info, classes.items[c++].string);
        HS_PUSH(arena, &heap, object);
    }
    return heap;
}

hs_dartino_heap hs_dartino_heap_of(hs_arena *arena, const hs_dartino_info *info,
                                   hs_dartino_model model)
{
    return (info->form == HS_DARTINO_LATER_JSON ? of_one_table : of_two_tables)(arena, info, model);
}

const hs_dartino_object *hs_dartino_heap_around(const hs_dartino_heap *heap, uint64_t offset)
{
    size_t at;
    HS_BISECT(at, 0, heap->count, heap->items[at].offset <= offset);
    return at ? &heap->items[at - 1] : NULL;
}

const hs_dartino_object *hs_dartino_heap_at(const hs_dartino_heap *heap, uint64_t offset)
{
    const hs_dartino_object *object = hs_dartino_heap_around(heap, offset);
    return object && object->offset == offset ? object : NULL;
}

hs_text hs_dartino_function_name(hs_buffer *scratch, const hs_dartino_object *function)
{
    scratch->size = 0;
    hs_buffer_text(scratch, function->class_name);
    if (function->class_name.size)
        hs_buffer_char(scratch, '.');
    hs_buffer_text(scratch, function->function);
    return hs_buffer_view(scratch);
}

static uint32_t intern(hs_names *strings, hs_text name)
{
    return name.size ? hs_names_add_copy(strings, name) : HS_NONE;
}

static void add_pair(hs_dartino_pairs *pairs, hs_names *strings, uint32_t offset, hs_text name)
{
    if (name.size)
        HS_PUSH(strings->arena, pairs, (hs_dartino_pair){offset, intern(strings, name)});
}

hs_dartino_info hs_dartino_info_shorten(hs_arena *arena, const hs_dartino_info *later)
{
    hs_dartino_info info = {later->path, HS_DARTINO_JSON, .hashtag = later->hashtag};
    hs_names strings = {.arena = arena};
    hs_buffer member = {.arena = arena};
    for (size_t i = 0; i < later->selectors.count; i++)
        HS_PUSH(arena, &info.selectors,
                intern(&strings, hs_dartino_info_string(later, later->selectors.items[i])));
    for (hs_dartino_model model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
        hs_dartino_heap heap = hs_dartino_heap_of(arena, later, model);
        for (size_t i = 0; i < heap.count; i++) {
            const hs_dartino_object *object = &heap.items[i];
            hs_dartino_name name = hs_dartino_name_split(object->function);
            add_pair(&info.classes[model], &strings, object->offset,
                     object->function.size ? name.owner : object->class_name);
            member.size = name.owner.size = 0;
            hs_dartino_name_write(&member, name);
            add_pair(&info.functions[model], &strings, object->offset, hs_buffer_view(&member));
        }
    }
    info.strings = strings.texts;
    return info;
}

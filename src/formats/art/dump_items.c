#include "formats/art/dump_items.h"

#include "base/limits.h"
#include "formats/dex/descriptor.h"

#define BAD_CACHE "an inline cache is malformed"
#define BAD_TYPE "a type is out of range"

static const hs_dex *dex_of(const hs_art_dump_entry *entry)
{
    return hs_app_dex_at(entry->app, entry->position);
}

static hs_art_dex *target_of(const hs_art_dump_entry *entry)
{
    return &entry->out->adopted.dexes.items[entry->position];
}

/* HS_NONE if there is no room for another extra descriptor. */
static uint32_t number_descriptor(hs_art_dump_entry *entry, hs_text descriptor)
{
    uint32_t type = hs_dex_find_type(dex_of(entry), descriptor);
    return type != HS_NONE ? type
                           : hs_art_add_extra(&entry->out->adopted, target_of(entry), descriptor);
}

/* From its number in the dumped profile to that in `adopted`. False if it is out of range. */
static bool renumber(uint32_t *type, hs_art_dump_entry *entry)
{
    size_t own_count = dex_of(entry)->types.count;
    if (*type >= own_count + entry->extras.texts.count)
        return false;
    if (*type >= own_count)
        *type = number_descriptor(entry, entry->extras.texts.items[*type - own_count]);
    return true;
}

static const char *add_receiver(hs_art_cache *cache, hs_art_dump_entry *entry, uint32_t listed,
                                uint32_t type)
{
    if (listed == HS_NONE) {
        if (!renumber(&type, entry))
            return BAD_TYPE;
    } else if (listed >= entry->positions.count) {
        return "a dex file is not listed";
    } else if (entry->positions.items[listed] == HS_NONE) {
        type = HS_NONE;
    } else {
        const hs_dex *holder = hs_app_dex_at(entry->app, entry->positions.items[listed]);
        if (type >= holder->types.count)
            return BAD_TYPE;
        type = number_descriptor(entry, holder->descriptors[type]);
    }
    hs_art_cache_add_receiver(cache, type);
    return NULL;
}

/* Takes a hot method's `[...]` off *rest, if it is there. */
static const char *take_caches(hs_art_dump_entry *entry, uint32_t method, hs_text *rest)
{
    bool is_of_app = entry->position != HS_NONE;
    if (entry->list->flags != HS_HOT || !hs_text_skip(rest, HS_TEXT("[")))
        return NULL;
    while (!hs_text_skip(rest, HS_TEXT("]"))) {
        hs_art_cache cache = {(uint16_t)method};
        hs_text receivers;
        if (!hs_art_dump_take_cache(&cache, &receivers, rest))
            return BAD_CACHE;
        for (uint32_t listed, type; receivers.size;) {
            if (!hs_art_dump_take_receiver(&listed, &type, &receivers))
                return BAD_CACHE;
            const char *cause = is_of_app ? add_receiver(&cache, entry, listed, type) : NULL;
            if (cause)
                return cause;
        }
        if (is_of_app)
            hs_art_add_cache(target_of(entry), entry->name.arena, &cache);
        else
            entry->out->unusable.caches++;
    }
    return NULL;
}

/* `index` is a number of `adopted`. */
static const char *add_to_app(hs_art_dump_entry *entry, uint32_t index)
{
    hs_arena *arena = entry->name.arena;
    bool is_class = entry->list->kind == HS_CLASS;
    if (index >= (is_class ? HS_ART_NO_TYPE : dex_of(entry)->methods.count))
        return is_class ? BAD_TYPE : "a method is out of range";
    if (is_class)
        hs_bits_add(&target_of(entry)->classes, arena, index);
    else
        hs_art_add_method(target_of(entry), arena, index, entry->list->flags);
    return NULL;
}

static const char *add_index(hs_art_dump_entry *entry, uint32_t index)
{
    hs_art_dumped *out = entry->out;
    bool is_class = entry->list->kind == HS_CLASS;
    if (entry->list->is_no_preload) {
        out->no_preload++;
        return NULL;
    }
    if (entry->position != HS_NONE)
        return is_class && !renumber(&index, entry) ? BAD_TYPE : add_to_app(entry, index);
    if (!out->first_numbered.dex.key.size)
        out->first_numbered = entry->heading;
    if (is_class) {
        out->unusable.classes++;
    } else if (!hs_bits_has(&entry->numbered, index)) {
        hs_bits_add(&entry->numbered, entry->name.arena, index);
        out->unusable.methods++;
    }
    return NULL;
}

const char *hs_art_dump_add_indices(hs_art_dump_entry *entry, hs_text text)
{
    for (uint32_t index; (text = hs_text_trim(text)).size;) {
        if (!hs_art_dump_take_index(&index, &text))
            return "expected an index below 65,536";
        const char *cause = add_index(entry, index);
        cause = cause ? cause : take_caches(entry, index, &text);
        if (cause)
            return cause;
        if (!hs_text_skip(&text, HS_TEXT(",")))
            return "an index has no comma after it: the list seems cut off";
    }
    return NULL;
}

static void add_to_named(hs_art_dump_entry *entry)
{
    hs_arena *arena = entry->name.arena;
    hs_text name = hs_name_to_utf8(arena, hs_text_copy(arena, hs_buffer_view(&entry->name)));
    if (!entry->names) {
        HS_PUSH(arena, &entry->out->named, (hs_art_dumped_names){entry->heading, {arena}});
        entry->names = &entry->out->named.items[entry->out->named.count - 1].names;
    }
    hs_profile_add(entry->names, (hs_entry){name, .kind = (uint8_t)entry->list->kind,
                                            .flags = entry->list->flags});
}

static hs_text name_in_dex(const hs_art_dump_entry *entry)
{
    return hs_name_to_mutf8(entry->name.arena, hs_buffer_view(&entry->name));
}

static const char *add_class_of_app(hs_art_dump_entry *entry, hs_text descriptor)
{
    if (hs_dex_find_type(dex_of(entry), descriptor) == HS_NONE &&
        hs_names_find(&entry->extras, descriptor) == HS_NONE)
        return "this class is neither a type of its dex file nor an extra descriptor";
    return add_to_app(entry, number_descriptor(entry, descriptor));
}

static const char *add_class(hs_art_dump_entry *entry, hs_text line)
{
    if (!hs_art_dump_read_class(&entry->name, line))
        return "this is no class such as `a.B`";
    if (entry->list->is_no_preload)
        entry->out->no_preload++;
    else if (entry->position == HS_NONE)
        add_to_named(entry);
    else
        return add_class_of_app(entry, name_in_dex(entry));
    return NULL;
}

static uint32_t find_method(const hs_art_dump_entry *entry)
{
    hs_method_name parts;
    hs_method_name_split(&parts, name_in_dex(entry));
    uint32_t owner = hs_dex_find_type(dex_of(entry), parts.owner);
    return owner == HS_NONE ? HS_NONE : hs_dex_find_method(dex_of(entry), owner, &parts);
}

static const char *add_method(hs_art_dump_entry *entry, hs_text line)
{
    uint32_t method = 0;
    if (!hs_art_dump_take_method(&entry->name, &line))
        return "this is no method such as `void a.B.f(int)`";
    if (entry->position == HS_NONE)
        add_to_named(entry);
    else
        method = find_method(entry);
    if (method == HS_NONE)
        return "its dex file has no such method, although the checksum is that of the app's";
    const char *cause = entry->position == HS_NONE ? NULL : add_to_app(entry, method);
    cause = cause ? cause : take_caches(entry, method, &line);
    hs_text_skip(&line, HS_TEXT(","));
    return cause || line.size == 0 ? cause : "expected the end of the line";
}

const char *hs_art_dump_add_name(hs_art_dump_entry *entry, hs_text line)
{
    if (line.size >= HS_MAX_RULE_BYTES)
        return "this name is over the limit of length";
    entry->name.size = 0;
    return entry->list->kind == HS_CLASS ? add_class(entry, line) : add_method(entry, line);
}

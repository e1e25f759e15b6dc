#include "formats/art/transcode.h"

#include "formats/art/layout.h"

typedef struct transcoder {
    hs_art_profile *into;
    hs_profile_size *lost;
    const hs_art_profile *from;
    const hs_art_metadata *metadata;
    uint32_t *positions; /* in `into`, by position in `from` */
} transcoder;

static const hs_art_metadata_dex *metadata_of(const transcoder *code, size_t position)
{
    for (size_t i = 0; code->metadata && i < code->metadata->dexes.count; i++)
        if (code->metadata->dexes.items[i].position == position &&
            code->metadata->dexes.count == code->from->dexes.count)
            return &code->metadata->dexes.items[i];
    return NULL;
}

static bool add_dex(const transcoder *code, size_t position, hs_error *error)
{
    hs_art_version version = code->into->version, old = code->from->version;
    const hs_art_dex *dex = &code->from->dexes.items[position];
    const hs_art_metadata_dex *metadata = metadata_of(code, position);
    hs_art_dex like = {dex->key, dex->checksum, dex->type_count, dex->method_count};
    if (old < HS_ART_015 && metadata)
        like.type_count = metadata->type_count;
    like = hs_art_dex_in(code->into->arena, like, version);

    bool needs_app =
        (old < HS_ART_009 && version >= HS_ART_009) || (old == HS_ART_001 && version != HS_ART_001);
    bool lacks_metadata = (version >= HS_ART_015 && old < HS_ART_015 && !like.type_count) ||
                          (version == HS_ART_001 && old != HS_ART_001 && !metadata);
    if (!needs_app && !lacks_metadata)
        return hs_art_add_dex(&code->positions[position], code->into, &like, error);
    hs_error_set(error, HS_BAD_INPUT, "version %03d lacks numbers that version %03d needs",
                 (int)old, (int)version);
    return hs_hint(error, "give the app with --app%s",
                   needs_app || metadata ? "" : ", or the profile's .profm as one more input");
}

/* Returns HS_NONE if the new version cannot represent the type. */
static uint32_t move_type(const transcoder *code, size_t position, uint32_t type)
{
    const hs_art_dex *source = &code->from->dexes.items[position];
    bool has_extras = code->into->version >= HS_ART_015;
    uint32_t foreign = type >> HS_ART_FOREIGN_SHIFT;
    if (foreign)
        return has_extras
                   ? HS_NONE
                   : (code->positions[foreign - 1] + 1) << HS_ART_FOREIGN_SHIFT | (uint16_t)type;
    const hs_art_dex *target = &code->into->dexes.items[code->positions[position]];
    if (code->from->version < HS_ART_015 || type < source->type_count)
        return !has_extras || type < target->type_count ? type : HS_NONE;
    hs_text descriptor = code->from->extras.texts.items[type - source->type_count];
    return has_extras ? hs_art_add_extra(code->into, target, descriptor) : HS_NONE;
}

static void move_classes(const transcoder *code, size_t position, hs_bits *into,
                         const hs_bits *from)
{
    HS_EACH_BIT (index, from) {
        uint32_t type = move_type(code, position, index);
        code->lost->classes += type == HS_NONE;
        if (type != HS_NONE)
            hs_bits_add(into, code->into->arena, type);
    }
}

static void move_content(const transcoder *code, size_t position)
{
    hs_arena *arena = code->into->arena;
    hs_art_version version = code->into->version;
    const hs_art_dex *source = &code->from->dexes.items[position];
    hs_art_dex *target = &code->into->dexes.items[code->positions[position]];
    unsigned flags = hs_art_version_flags(version);
    for (unsigned row = 0; row < HS_ART_ROWS; row++)
        if (flags >> row & 1 || (flags == HS_HOT && HS_ALL_FLAGS >> row & 1))
            hs_bits_unite(&target->methods[flags == HS_HOT ? 0 : row], arena,
                          &source->methods[row]);

    if (version == HS_ART_001 && code->from->version != HS_ART_001) {
        hs_bits_unite(&target->classes, arena, &metadata_of(code, position)->class_defs);
        code->lost->caches += source->caches.count;
        return;
    }
    move_classes(code, position, &target->classes, &source->classes);
    if (version >= HS_ART_015)
        move_classes(code, position, &target->no_preload, &source->no_preload);
    for (size_t i = 0; i < source->caches.count; i++) {
        const hs_art_cache *seen = &source->caches.items[i];
        hs_art_cache cache = {seen->method, seen->pc, seen->state};
        for (size_t r = 0; r < seen->receiver_count; r++)
            hs_art_cache_add_receiver(&cache, move_type(code, position, seen->receivers[r]));
        code->lost->caches += cache.state != seen->state;
        hs_art_add_cache(target, arena, &cache);
    }
}

bool hs_art_transcode(hs_art_profile *into, hs_profile_size *lost, const hs_art_profile *from,
                      const hs_art_metadata *metadata, hs_error *error)
{
    transcoder code = {into, lost, from, metadata,
                       HS_NEW(from->arena, uint32_t, from->dexes.count)};
    for (size_t i = 0; i < from->dexes.count; i++)
        if (!add_dex(&code, i, error))
            return false;
    for (size_t i = 0; i < from->dexes.count; i++)
        move_content(&code, i);
    return true;
}

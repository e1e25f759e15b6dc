/* Matches the entries of a binary profile to the dex files of an app. */
#include "base/path.h"
#include "formats/art/naming.h"

hs_art_dex hs_art_dex_of(const hs_app_dex *dex)
{
    return (hs_art_dex){dex->key, dex->checksum, dex->dex.types.count, dex->dex.methods.count};
}

bool hs_art_dex_is_keyed(const hs_art_dex *entry, const hs_app_dex *dex)
{
    return entry->checksum == dex->checksum &&
           hs_text_equal(hs_art_key_without_annotation(entry->key), dex->key);
}

hs_art_profile hs_art_profile_of_app(hs_arena *arena, const hs_app *app)
{
    hs_art_profile profile = hs_art_profile_new(arena, HS_ART_015);
    for (size_t i = 0; i < app->dexes.count; i++) {
        const hs_app_dex *dex = &app->dexes.items[i];
        hs_names_add(&profile.keys, dex->key);
        HS_PUSH(arena, &profile.dexes, hs_art_dex_of(dex));
    }
    return profile;
}

uint32_t hs_art_match_dex(const hs_app *app, const hs_art_profile *profile, const hs_art_dex *dex)
{
    for (uint32_t i = 0; i < app->dexes.count; i++) {
        const hs_dex *own = hs_app_dex_at(app, i);
        /* profgen writes no type count where it was given no metadata. */
        if ((profile->version < HS_ART_009 || dex->method_count == own->methods.count) &&
            (dex->type_count == 0 || dex->type_count == own->types.count) &&
            hs_app_dex_has_checksum(&app->dexes.items[i], dex->checksum))
            return i;
    }
    return HS_NONE;
}

typedef struct key_parts {
    hs_text apk;   /* empty in profgen's keys */
    hs_text entry; /* classes2.dex */
} key_parts;

static key_parts split_key(hs_text key)
{
    hs_text apk = hs_text_slice(key, 0, HS_MIN(hs_text_find(key, '!'), hs_text_find(key, ':')));
    hs_text rest = hs_text_from(key, apk.size + 1);
    hs_text entry = hs_text_cut(&rest, ':');
    if (hs_text_starts(apk, HS_TEXT("classes")) && hs_text_ends(apk, HS_TEXT(".dex")))
        return (key_parts){HS_TEXT(""), apk};
    return (key_parts){apk, hs_text_ends(entry, HS_TEXT(".dex")) ? entry : HS_TEXT("classes.dex")};
}

static bool is_in_apk(const hs_app_dex *dex, hs_text apk)
{
    return apk.size == 0 || hs_text_equal(split_key(dex->key).apk, apk) ||
           hs_text_is(apk, hs_path_name(dex->source->file.path));
}

uint32_t hs_art_match_unchecked_dex(const hs_app *app, const hs_art_dex *dex)
{
    key_parts key = split_key(dex->key);
    uint32_t by_types = HS_NONE;
    for (uint32_t i = 0; i < app->dexes.count; i++) {
        const hs_app_dex *own = &app->dexes.items[i];
        if ((dex->type_count && dex->type_count != own->dex.types.count) ||
            hs_bits_next(&dex->classes, own->dex.classes.count) != HS_BITS_END)
            continue;
        if (hs_text_equal(split_key(own->key).entry, key.entry) && is_in_apk(own, key.apk))
            return i;
        /* Packaging may give a dex file another name after its profile was compiled. */
        if (dex->type_count && by_types == HS_NONE)
            by_types = i;
    }
    return by_types;
}

bool hs_art_fail_for_build(hs_error *error, const hs_app *app, const hs_art_dex *recorded,
                           const char *path)
{
    key_parts key = split_key(recorded->key);
    const hs_app_dex *same = NULL;
    for (size_t i = 0; i < app->dexes.count; i++) {
        const hs_app_dex *dex = &app->dexes.items[i];
        if (hs_text_equal(split_key(dex->key).entry, key.entry) &&
            (!same || (is_in_apk(dex, key.apk) && !is_in_apk(same, key.apk))))
            same = dex;
    }
    const char *app_path = (same ? same : app->dexes.items)->source->file.path;
    hs_text apk = key.apk.size ? key.apk : HS_TEXT("the app");
    hs_error_set(error, HS_BAD_INPUT, "%s was recorded on another build of %.*s", path,
                 HS_SHOW(apk));
    if (!same)
        hs_error_set_detail(error, "it has a %.*s, and %s has none", HS_SHOW(key.entry), app_path);
    else if (same->checksum == recorded->checksum)
        hs_error_set_detail(error, "%.*s has another number of methods or types there than in %s",
                            HS_SHOW(key.entry), app_path);
    else
        hs_error_set_detail(error, "%.*s has checksum %08x there, %08x in %s", HS_SHOW(key.entry),
                            recorded->checksum, same->checksum, app_path);
    return hs_hint(error, "record it again on this build, or convert it to text with the APK it "
                          "came from");
}

hs_text hs_art_apk_of(hs_text key)
{
    return split_key(key).apk;
}

bool hs_art_is_of_other_apk(const hs_app *app, const hs_names *matched_apks, hs_text key)
{
    hs_text apk = hs_art_apk_of(key);
    bool is_ours = !matched_apks->texts.count || hs_names_find(matched_apks, apk) != HS_NONE;
    for (size_t i = 0; i < app->dexes.count && !is_ours; i++)
        is_ours = is_in_apk(&app->dexes.items[i], apk);
    return !is_ours;
}

void hs_art_leave_out(hs_profile_size *foreign, hs_arena *scratch, hs_profile_size size,
                      hs_text key, const char *path)
{
    foreign->methods += size.methods;
    foreign->classes += size.classes;
    if (size.methods || size.classes)
        hs_warn("%s: %s and %s of %.*s are left out, since no --app has that dex file", path,
                hs_format_noun(scratch, size.methods, "method"),
                hs_format_noun(scratch, size.classes, "class"), HS_SHOW(key));
}

bool hs_art_check_build(hs_profile_size *foreign, const hs_app *app, const hs_art_profile *profile,
                        const char *path, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    hs_names matched_apks = {.arena = scratch};
    HS_LIST(hs_art_dex) strangers = {0};
    for (size_t i = 0; i < profile->dexes.count; i++) {
        const hs_art_dex *dex = &profile->dexes.items[i];
        if (hs_art_match_dex(app, profile, dex) == HS_NONE)
            HS_PUSH(scratch, &strangers, *dex);
        else
            hs_names_add(&matched_apks, hs_art_apk_of(dex->key));
    }
    bool is_same_build = true;
    for (size_t i = 0; i < strangers.count && is_same_build; i++)
        is_same_build = hs_art_is_of_other_apk(app, &matched_apks, strangers.items[i].key) ||
                        hs_art_fail_for_build(error, app, &strangers.items[i], path);
    for (size_t i = 0; i < strangers.count && is_same_build; i++)
        hs_art_leave_out(foreign, scratch, hs_art_measure_dex(&strangers.items[i]),
                         strangers.items[i].key, path);
    hs_arena_free(scratch);
    return is_same_build;
}

typedef struct adoption {
    hs_art_profile *into;
    const hs_app *app;
    const hs_art_profile *from;
    const uint32_t *matches; /* by position in `from` */
} adoption;

/* Converts a class or receiver of `from`'s entry at `position` to its number in `into`. Returns
 * HS_NONE if it has none. */
static uint32_t adopt_type(const adoption *adopt, size_t position, uint32_t type)
{
    const hs_art_dex *source = &adopt->from->dexes.items[position];
    const hs_dex *dex = hs_app_dex_at(adopt->app, adopt->matches[position]);
    uint32_t foreign = type >> HS_ART_FOREIGN_SHIFT;
    hs_text descriptor;
    if (foreign) {
        if (adopt->matches[foreign - 1] == HS_NONE)
            return HS_NONE;
        const hs_dex *other = hs_app_dex_at(adopt->app, adopt->matches[foreign - 1]);
        if ((uint16_t)type >= other->types.count)
            return HS_NONE;
        descriptor = other->descriptors[(uint16_t)type];
    } else if (adopt->from->version >= HS_ART_015 && type >= source->type_count) {
        descriptor = adopt->from->extras.texts.items[type - source->type_count];
    } else {
        return type < dex->types.count ? type : HS_NONE;
    }
    uint32_t own = hs_dex_find_type(dex, descriptor);
    return own != HS_NONE
               ? own
               : hs_art_add_extra(adopt->into, &adopt->into->dexes.items[adopt->matches[position]],
                                  descriptor);
}

static bool adopt_dex(const adoption *adopt, size_t position)
{
    const hs_art_dex *source = &adopt->from->dexes.items[position];
    const hs_dex *dex = hs_app_dex_at(adopt->app, adopt->matches[position]);
    hs_art_dex *target = &adopt->into->dexes.items[adopt->matches[position]];
    hs_arena *arena = adopt->into->arena;
    if (hs_bits_next(&source->methods[0], dex->methods.count) != HS_BITS_END)
        return false;
    hs_art_unite_methods(target, arena, source);
    HS_EACH_BIT (index, &source->classes) {
        uint32_t type = adopt->from->version != HS_ART_001 ? adopt_type(adopt, position, index)
                        : index < dex->classes.count       ? hs_dex_class_at(dex, index).type
                                                           : HS_NONE;
        if (type == HS_NONE)
            return false;
        hs_bits_add(&target->classes, arena, type);
    }
    for (size_t i = 0; i < source->caches.count; i++) {
        const hs_art_cache *seen = &source->caches.items[i];
        hs_art_cache cache = {seen->method, seen->pc, seen->state};
        for (size_t r = 0; r < seen->receiver_count; r++)
            hs_art_cache_add_receiver(&cache, adopt_type(adopt, position, seen->receivers[r]));
        hs_art_add_cache(target, arena, &cache);
    }
    return true;
}

bool hs_art_adopt(hs_art_profile *into, const hs_app *app, const hs_art_profile *from,
                  hs_error *error)
{
    uint32_t *matches = HS_NEW(from->arena, uint32_t, from->dexes.count);
    for (size_t i = 0; i < from->dexes.count; i++)
        matches[i] = hs_art_match_dex(app, from, &from->dexes.items[i]);
    adoption adopt = {into, app, from, matches};
    for (size_t i = 0; i < from->dexes.count; i++)
        if (matches[i] != HS_NONE && !adopt_dex(&adopt, i))
            return hs_fail(error, HS_BAD_INPUT,
                           "the profile is damaged: it has an index that %.*s does not have",
                           HS_SHOW(from->dexes.items[i].key));
    return true;
}

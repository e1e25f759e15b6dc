#include "runtimes/android/indexed.h"

#include "formats/art/file.h"
#include "formats/art/losses.h"
#include "formats/art/transcode.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/android.h"

bool hs_android_can_transcode(const hs_inputs *inputs, const hs_writer *writer)
{
    size_t profiles = 0;
    for (size_t i = 0; i < inputs->files.count; i++) {
        const hs_reader *reader = inputs->files.items[i].reader;
        if (reader == &hs_art_profile_reader || reader == &hs_art_archive_reader)
            profiles++;
        else if (reader != &hs_profm_reader)
            return false;
    }
    return profiles && hs_text_starts(hs_text_of(writer->name), HS_TEXT("art-"));
}

/* The metadata in the profile's own archive, or else in the .profm among the inputs. */
static bool find_metadata(hs_art_metadata *out, hs_arena *arena, const hs_inputs *inputs,
                          const hs_file *profile, hs_error *error)
{
    hs_art_embedded found;
    if (!hs_art_unwrap(&found, arena, profile, error))
        return false;
    hs_file file = {profile->path, found.metadata};
    for (size_t i = 0; i < inputs->files.count && !found.has_metadata; i++) {
        if (inputs->files.items[i].reader != &hs_profm_reader)
            continue;
        if (inputs->files.count != 2)
            return hs_fail(error, HS_USAGE, "a .profm belongs to one profile: give just the two");
        if (!hs_input_open(&file, arena, &inputs->files.items[i], error))
            return false;
    }
    *out = (hs_art_metadata){0};
    return !file.bytes.size || hs_art_metadata_read(out, arena, file.bytes, error) ||
           hs_fail_in(error, "%s", file.path);
}

bool hs_android_transcode(hs_bytes *out, const hs_inputs *inputs, const hs_writer *writer,
                          hs_error *error)
{
    hs_arena *arena = inputs->arena;
    hs_art_profile united = hs_art_profile_new(arena, (hs_art_version)writer->variant);
    hs_profile_size lost = {0};
    bool is_read = true;
    for (size_t i = 0; i < inputs->files.count && is_read; i++) {
        if (inputs->files.items[i].reader == &hs_profm_reader)
            continue;
        hs_arena *scratch = hs_arena_new();
        hs_file file;
        hs_art_profile profile;
        hs_art_metadata metadata;
        is_read = hs_input_open(&file, scratch, &inputs->files.items[i], error) &&
                  hs_art_read_file(&profile, scratch, &file, error) &&
                  find_metadata(&metadata, scratch, inputs, &file, error) &&
                  (hs_art_transcode(&united, &lost, &profile, &metadata, error) ||
                   hs_fail_in(error, "%s", file.path));
        if (is_read)
            hs_art_warn_of_losses(scratch, hs_art_losses_of(&profile, united.version >= HS_ART_015),
                                  file.path);
        hs_arena_free(scratch);
    }
    if (is_read && (lost.classes || lost.caches))
        hs_warn("without the app, %s cannot hold %s and the receivers of %s", writer->name,
                hs_format_noun(arena, lost.classes, "class"),
                hs_format_noun(arena, lost.caches, "inline cache"));
    hs_art_settle(&united);
    if (!is_read || !hs_art_write(out, arena, &united, error))
        return false;
    if (united.version != HS_ART_016)
        hs_art_warn_if_large(arena, *out, hs_format(arena, "%s profile", writer->name));
    return true;
}

/* `classes2.dex` for `base.apk!classes2.dex`, since tools disagree about the base APK's name. */
static hs_text plain_key(hs_text key)
{
    if (hs_text_skip(&key, HS_TEXT("base.apk")))
        key = hs_text_from(key, 1);
    return key.size ? key : HS_TEXT("classes.dex");
}

static hs_text name_type(hs_arena *arena, const hs_art_profile *profile, const hs_art_dex *dex,
                         uint32_t type)
{
    uint32_t foreign = type >> HS_ART_FOREIGN_SHIFT;
    hs_text key = plain_key((foreign ? &profile->dexes.items[foreign - 1] : dex)->key);
    if (profile->version >= HS_ART_015 && type >= dex->type_count)
        return hs_text_of(hs_format(arena, "%.*s class %.*s", HS_SHOW(key),
                                    HS_SHOW(profile->extras.texts.items[type - dex->type_count])));
    return hs_text_of(hs_format(arena, "%.*s %s %u", HS_SHOW(key),
                                profile->version == HS_ART_001 ? "class_def" : "class",
                                (uint16_t)type));
}

static const hs_caches *name_caches(hs_arena *arena, const hs_art_profile *profile,
                                    const hs_art_dex *dex, uint32_t method)
{
    hs_cache_list list = {0};
    const hs_art_cache *seen;
    for (size_t left = hs_art_caches_of(&seen, dex, method); left; left--, seen++) {
        hs_cache cache = {seen->pc, .state = seen->state};
        for (size_t r = 0; r < seen->receiver_count; r++)
            hs_cache_add_receiver(&cache, name_type(arena, profile, dex, seen->receivers[r]));
        HS_PUSH(arena, &list, cache);
    }
    return hs_caches_make(arena, &list);
}

hs_profile hs_art_name_indices(hs_arena *arena, const hs_art_profile *profile)
{
    hs_profile named = {arena};
    for (size_t i = 0; i < profile->dexes.count; i++) {
        const hs_art_dex *dex = &profile->dexes.items[i];
        hs_text key = plain_key(dex->key);
        hs_bits methods = hs_art_methods_with(arena, dex, HS_ALL_FLAGS);
        HS_EACH_BIT (method, &methods)
            hs_profile_add(
                &named,
                (hs_entry){hs_text_of(hs_format(arena, "%.*s method %u", HS_SHOW(key), method)),
                           name_caches(arena, profile, dex, method), HS_METHOD,
                           (uint8_t)(hs_art_flags_of(dex, method) & HS_ALL_FLAGS)});
        HS_EACH_BIT (type, &dex->classes)
            hs_profile_add(&named,
                           (hs_entry){name_type(arena, profile, dex, type), .kind = HS_CLASS});
        HS_EACH_BIT (type, &dex->no_preload) {
            hs_text class = name_type(arena, profile, dex, type);
            const char *name = hs_format(arena, "%.*s not to preload", HS_SHOW(class));
            hs_profile_add(&named, (hs_entry){hs_text_of(name), .kind = HS_CLASS});
        }
    }
    hs_profile_seal(&named);
    return named;
}

void hs_art_compare_framing(hs_strings *out, hs_arena *arena, const hs_art_profile *a,
                            const hs_art_profile *b)
{
    hs_names keys = {arena};
    uint32_t *positions = HS_NEW(arena, uint32_t, b->dexes.count);
    for (uint32_t i = 0; i < b->dexes.count; i++)
        positions[hs_names_add(&keys, plain_key(b->dexes.items[i].key))] = i;
    bool other_keys = a->dexes.count != b->dexes.count, other_sums = false, other_order = false;
    bool other_types = false;
    for (size_t i = 0; i < a->dexes.count; i++) {
        const hs_art_dex *dex = &a->dexes.items[i];
        uint32_t number = hs_names_find(&keys, plain_key(dex->key));
        const hs_art_dex *twin = number == HS_NONE ? NULL : &b->dexes.items[positions[number]];
        other_keys = other_keys || !twin || !hs_text_equal(twin->key, dex->key);
        other_sums = other_sums || (twin && twin->checksum != dex->checksum);
        other_types = other_types || (twin && twin->checksum == dex->checksum && twin->type_count &&
                                      dex->type_count && twin->type_count != dex->type_count);
        other_order = other_order || (twin && positions[number] != i);
    }
    for (size_t i = 0; i < HS_MIN(a->extras.texts.count, b->extras.texts.count); i++)
        other_order |= !hs_text_equal(a->extras.texts.items[i], b->extras.texts.items[i]);
    const char *found[] = {a->version != b->version ? "version" : NULL, other_keys ? "keys" : NULL,
                           other_sums ? "checksums" : NULL, other_types ? "types" : NULL,
                           other_order ? "order" : NULL};
    for (size_t i = 0; i < HS_COUNT(found); i++)
        if (found[i])
            HS_PUSH(arena, out, found[i]);
}

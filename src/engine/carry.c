#include "engine/carry.h"

#include "engine/base_record.h"
#include "engine/revision.h"
#include "engine/table.h"
#include "formats/dex/match/outline.h"
#include "formats/dex/match/successor.h"
#include "runtimes/android/android.h"
#include "store/parts.h"

/* A rise by so many points in the share of short class names means that a minifier has run. */
enum { MINIFIED_RISE = 30 };

typedef struct carrier {
    hs_arena *arena;
    const hs_runtime *runtime;
    hs_successors *successors;
    hs_profile *changes;
    hs_cache_list caches;
} carrier;

/* Equal for builds with the same dex files and mapping. */
static uint64_t stamp_of(const hs_build *build)
{
    const hs_app *app = &hs_art_build_of(build)->app;
    hs_buffer all = {build->arena};
    for (size_t i = 0; i < app->dexes.count; i++)
        hs_buffer_uint(&all, app->dexes.items[i].checksum, sizeof(uint32_t));
    if (build->mapping.path)
        hs_buffer_string(&all, hs_digest_of_file(&build->mapping).hex);
    return hs_hash(hs_buffer_view(&all), 0);
}

/* The outline of a record of the same build will do. */
static hs_bytes outline_of(hs_build *build, const hs_record *record)
{
    hs_art_build *art = hs_art_build_of(build);
    if (art->outline.size)
        return art->outline;
    uint64_t stamp = stamp_of(build);
    hs_outline_header kept = hs_outline_header_of(record ? record->outline : HS_TEXT(""));
    art->outline = record && kept.version == HS_OUTLINE_VERSION && kept.build == stamp
                       ? record->outline
                       : hs_outline_make(build->arena, &art->symbols, stamp);
    return art->outline;
}

hs_bytes hs_carry_outline(hs_build *build, const hs_record *base)
{
    if (build->settings->no_carry)
        return HS_TEXT("");
    if (hs_art_build_of(build))
        return outline_of(build, base);
    return base ? base->outline : HS_TEXT("");
}

/* Empty if there is none. Nothing has verified the dex file, and no record may get a bad name. */
static hs_text successor_of(carrier *carry, hs_kind kind, hs_text name)
{
    hs_text successor = kind == HS_CLASS ? hs_successor_of_class(carry->successors, name)
                                         : hs_successor_of_method(carry->successors, name);
    return hs_text_equal(successor, name) || carry->runtime->is_name(carry->arena, kind, successor)
               ? successor
               : HS_TEXT("");
}

static hs_text follow_class(carrier *carry, hs_text name)
{
    hs_text successor = name.size ? successor_of(carry, HS_CLASS, name) : name;
    return successor.size ? successor : name;
}

/* Binding decides later whether the code that a cache is tied to is still the same. */
static const hs_caches *follow_receivers(carrier *carry, const hs_caches *caches)
{
    for (size_t i = 0; caches && i < caches->count; i++) {
        hs_cache cache = caches->items[i];
        cache.declared = follow_class(carry, cache.declared);
        cache.receiver_count = 0;
        for (size_t r = 0; r < caches->items[i].receiver_count; r++)
            hs_cache_add_receiver(&cache, follow_class(carry, caches->items[i].receivers[r]));
        HS_PUSH(carry->arena, &carry->caches, cache);
    }
    return caches ? hs_caches_make(carry->arena, &carry->caches) : NULL;
}

static void note_change(carrier *carry, const hs_entry *entry, hs_text name, hs_text successor)
{
    hs_origin *origin = HS_NEW(carry->arena, hs_origin, 1);
    if (entry->origin)
        *origin = *entry->origin;
    origin->facts[HS_FACT_CAUSE] = hs_text_of(successor.size ? HS_CAUSE_CARRIED : HS_CAUSE_LOST);
    origin->facts[HS_FACT_NOW] = successor;
    hs_profile_add(carry->changes,
                   (hs_entry){name, .kind = entry->kind, .flags = entry->flags, .origin = origin});
}

/* `name` is the entry's in the old build. Empty if it is gone. */
static hs_text follow(carrier *carry, hs_entry *entry, hs_text name)
{
    hs_text successor = successor_of(carry, entry->kind, name);
    entry->caches = follow_receivers(carry, entry->caches);
    if (carry->changes && !hs_text_equal(successor, name))
        note_change(carry, entry, name, successor);
    return successor;
}

static void carry_reference(carrier *carry, hs_profile *reference)
{
    for (size_t i = 0; i < reference->entries.count; i++) {
        hs_entry *entry = &reference->entries.items[i];
        hs_text name = hs_record_current_name(entry);
        if (name.size)
            hs_record_rename(entry, carry->arena, follow(carry, entry, name));
    }
}

static void carry_pending(carrier *carry, hs_profile *pending)
{
    size_t kept = 0;
    for (size_t i = 0; i < pending->entries.count; i++) {
        hs_entry entry = pending->entries.items[i];
        entry.name = follow(carry, &entry, entry.name);
        if (entry.name.size)
            pending->entries.items[kept++] = entry;
    }
    pending->entries.count = kept;
    hs_profile_seal(pending);
}

/* NULL if the two can be matched. */
static const char *obstacle_between(hs_outline_header old, hs_outline_header new)
{
    if (old.version != new.version)
        return "another version of hotset outlined its code";
    if (old.is_mapped != new.is_mapped)
        return "only one of the two builds has a --mapping";
    if (new.short_names >= old.short_names + MINIFIED_RISE)
        return "its build had source names, and this one looks minified";
    return NULL;
}

/* Apps have their libraries in common, so another app's record would be carried as well as any.
 * A variant's id is the app's with a suffix. */
static const char *tell_other_app(const hs_record *record, const hs_build *build)
{
    const char *old = hs_json_string_at(json_array_get(record->build, 0), "package");
    const char *new = hs_art_build_of(build)->sources.items[0].package;
    if (!new || strncmp(old, new, HS_MIN(strlen(old), strlen(new))) == 0)
        return NULL;
    return hs_format(build->arena, "it is of another app, %s, and this is %s", old, new);
}

bool hs_carry_record(hs_record *record, hs_profile *changes, hs_build *build, hs_error *error)
{
    if (!record || !record->outline.size || !hs_art_build_of(build) || build->settings->no_carry)
        return true;
    hs_bytes old = record->outline, new = record->outline = outline_of(build, record);
    if (old.data == new.data || hs_text_equal(old, new))
        return true;
    const char *revision = hs_revision_shorten(build->arena, record->revision);
    const char *obstacle = obstacle_between(hs_outline_header_of(old), hs_outline_header_of(new));
    obstacle = obstacle ? obstacle : tell_other_app(record, build);
    if (obstacle) {
        hs_note("the record at %s is matched by names alone: %s", revision, obstacle);
        return true;
    }
    carrier carry = {build->arena, build->runtime, .changes = changes};
    if (!hs_successors_find(&carry.successors, build->arena, old, new,
                            &hs_art_build_of(build)->symbols, build->mapping.bytes, error))
        return hs_fail_in(error, "the record of %s at %s", record->target, revision) ||
               hs_record_fail_damaged(record, error);
    carry_reference(&carry, &record->reference);
    carry_pending(&carry, &record->pending);
    hs_successors_free(carry.successors);
    return true;
}

bool hs_carry_find_base(hs_record **out, hs_profile *changes, const hs_target *target,
                        hs_build *build, hs_error *error)
{
    hs_records bases;
    if (!hs_base_find_all(&bases, target, error))
        return false;
    *out = bases.count ? bases.items[0] : NULL;
    for (size_t i = 0; i < bases.count; i++)
        if (!hs_carry_record(bases.items[i], changes, build, error) ||
            (i > 0 && !hs_record_unite(*out, bases.items[i], error)))
            return false;
    return true;
}

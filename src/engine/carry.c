#include "engine/carry.h"

#include <inttypes.h>

#include "engine/build.h"
#include "engine/matching.h"
#include "engine/registry.h"
#include "engine/translation.h"
#include "store/parts.h"
#include "store/revision.h"

typedef struct carrying {
    hs_arena *arena;
    const hs_runtime *runtime;
    void *matches;
    hs_profile *changes;
    hs_cache_list caches;
    bool seeks_parts;
    hs_texts part_names;
    hs_profile parts; /* of the entries of the list at hand */
} carrying;

static bool can_carry(const hs_build *build)
{
    return build->apps.count && build->runtime->carrier;
}

static hs_bytes outline_of(hs_build *build, const hs_record *record)
{
    hs_bytes earlier = record ? record->outline : HS_TEXT("");
    if (!build->outline.size)
        build->outline = build->runtime->carrier->outline(build, earlier);
    return build->outline;
}

hs_bytes hs_carry_outline(hs_build *build, const hs_record *base)
{
    if (build->settings->no_carry)
        return HS_TEXT("");
    if (can_carry(build))
        return outline_of(build, base);
    return base ? base->outline : HS_TEXT("");
}

/* The app may be damaged, and an invalid name must not reach a record. */
static bool is_valid(const carrying *carry, hs_kind kind, hs_text name)
{
    return !carry->runtime->is_name || carry->runtime->is_name(carry->arena, kind, name);
}

/* Empty if there is none. */
static hs_text successor_of(carrying *carry, hs_kind kind, hs_text name)
{
    hs_text successor = carry->runtime->carrier->find_successor(carry->matches, kind, name);
    return hs_text_equal(successor, name) || is_valid(carry, kind, successor) ? successor
                                                                              : HS_TEXT("");
}

static hs_text follow_class(carrying *carry, hs_text name)
{
    hs_text successor = name.size ? successor_of(carry, HS_CLASS, name) : name;
    return successor.size ? successor : name;
}

/* Binding decides later whether the code that a cache is tied to is still the same. */
static const hs_caches *follow_receivers(carrying *carry, const hs_caches *caches)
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

static void note_change(carrying *carry, const hs_entry *entry, hs_text name, hs_text successor)
{
    hs_origin *origin = HS_NEW(carry->arena, hs_origin, 1);
    if (entry->origin)
        *origin = *entry->origin;
    origin->facts[HS_FACT_CAUSE] = hs_text_of(successor.size ? HS_CAUSE_CARRIED : HS_CAUSE_LOST);
    origin->facts[HS_FACT_NOW] = successor;
    hs_profile_add(carry->changes,
                   (hs_entry){name, .kind = entry->kind, .flags = entry->flags, .origin = origin});
}

static uint64_t hash_code(const carrying *carry, bool is_old, hs_text name)
{
    const hs_carrier *carrier = carry->runtime->carrier;
    return carrier->hash_code ? carrier->hash_code(carry->matches, is_old, name) : 0;
}

/* A listed entry that gives up a name notes what code had it, so that a revert can be told from
 * other code that takes the name. The note is `HASH` for the published name, and then `,HASH,NAME`
 * if the entry was lost under another. */
static void note_code(const carrying *carry, hs_entry *entry, hs_text name, hs_text successor)
{
    hs_text note = hs_origin_fact(entry->origin, HS_FACT_CAUSE);
    if (hs_text_equal(successor, entry->name)) {
        note = HS_TEXT("");
    } else if (hs_text_equal(name, entry->name)) {
        hs_buffer digits = {carry->arena};
        hs_buffer_reserve(&digits, 2 * sizeof(uint64_t));
        hs_buffer_number(&digits, hash_code(carry, true, name), 16);
        note = hs_buffer_view(&digits);
    } else if (name.size && !successor.size) {
        hs_text first = hs_text_cut(&note, ',');
        note = hs_text_of(hs_format(carry->arena, "%.*s,%" PRIx64 ",%.*s", HS_SHOW(first),
                                    hash_code(carry, true, name), HS_SHOW(name)));
    }
    entry->origin = hs_origin_with(carry->arena, entry->origin, HS_FACT_CAUSE, note);
}

static bool has_code_again(const carrying *carry, hs_text name, hs_text digits)
{
    uint64_t hash;
    return hs_text_number(&hash, digits, 16) && hash && hash == hash_code(carry, false, name);
}

/* A name that the entry has given up, and under which this build has its code again; or else empty.
 */
static hs_text find_reverted(const carrying *carry, const hs_entry *entry)
{
    hs_text rest = hs_origin_fact(entry->origin, HS_FACT_CAUSE);
    if (has_code_again(carry, entry->name, hs_text_cut(&rest, ',')))
        return entry->name;
    hs_text digits = hs_text_cut(&rest, ',');
    return !hs_record_current_name(entry).size && has_code_again(carry, rest, digits) ? rest
                                                                                      : HS_TEXT("");
}

/* From the entry's name in the old build to its name in this one. Either is empty if its code is
 * gone. */
static hs_text follow(carrying *carry, hs_entry *entry, hs_text name)
{
    hs_text successor =
        hs_text_equal(name, entry->name) ? HS_TEXT("") : find_reverted(carry, entry);
    if (!name.size)
        return successor;
    successor = successor.size ? successor : successor_of(carry, entry->kind, name);
    entry->caches = follow_receivers(carry, entry->caches);
    if (carry->changes && !hs_text_equal(successor, name))
        note_change(carry, entry, name, successor);
    return successor;
}

/* A part has the flags and the age of its entry. No compile has listed it, so it is pending. */
static void add_parts(carrying *carry, const hs_entry *entry, hs_text name, bool is_listed)
{
    carry->part_names.count = 0;
    if (carry->seeks_parts && name.size)
        carry->runtime->carrier->list_parts(&carry->part_names, carry->matches, entry->kind, name);
    if (carry->part_names.count == 0)
        return;
    hs_origin *origin = HS_NEW(carry->arena, hs_origin, 1);
    origin->facts[HS_FACT_INPUT] = HS_TEXT(HS_INPUT_OF_PARTS);
    if (is_listed || hs_origin_part_of(entry->origin).size)
        origin->facts[HS_FACT_CAUSE] =
            hs_text_of(hs_format(carry->arena, HS_CAUSE_PART_OF "%.*s", HS_SHOW(name)));
    hs_entry part = {.kind = entry->kind,
                     .flags = entry->flags,
                     .age = entry->age,
                     .origin = origin,
                     .has_app_numbers = entry->has_app_numbers};
    memcpy(part.lags, entry->lags, sizeof part.lags);
    for (size_t i = 0; i < carry->part_names.count; i++) {
        part.name = carry->part_names.items[i];
        if (part.name.size && is_valid(carry, part.kind, part.name))
            hs_profile_add(&carry->parts, part);
    }
}

static void carry_reference(carrying *carry, hs_profile *reference)
{
    for (size_t i = 0; i < reference->entries.count; i++) {
        hs_entry *entry = &reference->entries.items[i];
        hs_text name = hs_record_current_name(entry), successor = follow(carry, entry, name);
        add_parts(carry, entry, name, true);
        if (hs_text_equal(successor, name))
            continue;
        note_code(carry, entry, name, successor);
        hs_record_rename(entry, carry->arena, successor);
    }
}

static void carry_pending(carrying *carry, hs_profile *pending)
{
    size_t kept = 0;
    for (size_t i = 0; i < pending->entries.count; i++) {
        hs_entry entry = pending->entries.items[i];
        add_parts(carry, &entry, entry.name, false);
        entry.name = follow(carry, &entry, entry.name);
        if (entry.name.size)
            pending->entries.items[kept++] = entry;
    }
    pending->entries.count = kept;
    hs_profile_seal(pending);
    hs_profile_seal(&carry->parts);
    hs_profile_unite(pending, &carry->parts);
    carry->parts.entries.count = 0;
}

/* Whether all that was renamed or lost since the last compile is back as it was. The code that then
 * returns to its own methods was there when the list was made, and so is no part. */
static bool is_revert(const carrying *carry, const hs_profile *reference)
{
    bool has_reverted = false;
    for (size_t i = 0; i < reference->entries.count; i++) {
        const hs_entry *entry = &reference->entries.items[i];
        if (!hs_record_is_renamed(entry))
            continue;
        if (!find_reverted(carry, entry).size)
            return false;
        has_reverted = true;
    }
    return has_reverted;
}

static void carry_lists(carrying *carry, hs_record *record)
{
    carry->seeks_parts =
        carry->runtime->carrier->list_parts && !is_revert(carry, &record->reference);
    carry_reference(carry, &record->reference);
    carry_pending(carry, &record->pending);
    carry->changes = NULL;
    carry_reference(carry, &record->startup.reference);
    carry_pending(carry, &record->startup.pending);
}

static bool match_and_carry(hs_record *record, hs_profile *changes, hs_build *build,
                            hs_error *error)
{
    if (build->settings->no_carry || !can_carry(build) || !record->outline.size)
        return true;
    const hs_carrier *carrier = build->runtime->carrier;
    hs_bytes old = record->outline, new = record->outline = outline_of(build, record);
    if (old.data == new.data || hs_text_equal(old, new))
        return true;
    const char *revision =
        record->revision ? hs_revision_shorten(build->arena, record->revision) : NULL;
    const char *obstacle =
        carrier->find_obstacle ? carrier->find_obstacle(build, old, record->build) : NULL;
    if (obstacle) {
        hs_note("the %s%s is matched by names alone: %s", revision ? "record at " : "--old-app",
                revision ? revision : "", obstacle);
        return true;
    }
    carrying carry = {build->arena, build->runtime, .changes = changes, .parts = {build->arena}};
    if (!hs_matching_finish(&carry.matches, build, old, error))
        return revision && (hs_fail_in(error, "%s", hs_record_name(build->arena, record)) ||
                            hs_record_fail_damaged(record, error));
    carry_lists(&carry, record);
    if (carrier->free_matches)
        carrier->free_matches(carry.matches);
    if (record->outline_arena)
        hs_arena_clear(record->outline_arena);
    return true;
}

/* Each runtime carries in its own way, so the record's is settled first. Any other is refused when
 * the record is bound. */
static bool take_runtime(hs_build *build, const hs_record *record, hs_error *error)
{
    const hs_runtime *runtime = record->runtime ? hs_runtime_named(record->runtime) : NULL;
    return !runtime || !build->apps.count || hs_record_is_empty(record) ||
           !hs_build_can_take(build, runtime) ||
           hs_build_set_runtime(build, runtime, hs_record_name(build->arena, record), error);
}

bool hs_carry_record(hs_record *record, hs_profile *changes, hs_build *build, hs_error *error)
{
    if (!record)
        return true;
    if (!take_runtime(build, record, error))
        return false;
    if (!hs_translation_is_due(record, build))
        return match_and_carry(record, changes, build, error);
    /* With a bundle's own mapping, the record may be of an earlier build. */
    if (!match_and_carry(record, NULL, build->runtime->minifier->without_mapping(build), error))
        return false;
    hs_translate_record(record, build);
    record->outline = hs_carry_outline(build, NULL);
    return true;
}

bool hs_carry_and_unite(hs_record **out, hs_profile *changes, const hs_records *records,
                        hs_build *build, hs_error *error)
{
    *out = records->count ? records->items[0] : NULL;
    for (size_t i = 0; i < records->count; i++)
        if (!hs_carry_record(records->items[i], changes, build, error) ||
            (i > 0 && !hs_record_unite(*out, records->items[i], error)))
            return false;
    return true;
}

#include "formats/art/naming.h"

#include "base/task.h"
#include "formats/art/place.h"
#include "formats/dex/code.h"
#include "formats/dex/fingerprint.h"

/* The task of naming one dex file's entries. A thread touches nothing outside it. */
typedef struct namer {
    hs_profile profile;
    hs_symbols symbols;
    const hs_art_profile *adopted;
    const hs_art_counter *counter;
    hs_texts names;
    hs_cache_list caches;
    bool is_done;
    hs_error error;
} namer;

void hs_art_name_id(hs_texts *out, hs_symbols *symbols, hs_dex_ref method)
{
    if (symbols->mapping) {
        const hs_dex *dex = hs_app_dex_at(symbols->app, method.dex);
        hs_method_name in_dex = hs_dex_method_name(dex, method.index, &symbols->scratch);
        hs_dex_ref definition;
        if (hs_app_find_method(&definition, symbols->app, &in_dex))
            method = definition;
    }
    hs_symbols_name_method(out, symbols, method);
}

static hs_text name_type(namer *name, uint32_t position, uint32_t type)
{
    const hs_dex *dex = hs_app_dex_at(name->symbols.app, position);
    return hs_symbols_source_type(&name->symbols,
                                  type < dex->types.count
                                      ? dex->descriptors[type]
                                      : name->adopted->extras.texts.items[type - dex->types.count]);
}

static const hs_caches *name_caches(namer *name, hs_dex_ref method)
{
    const hs_art_cache *seen;
    size_t count = hs_art_caches_of(&seen, &name->adopted->dexes.items[method.dex], method.index);
    if (count == 0)
        return NULL;
    const hs_dex *dex = hs_app_dex_at(name->symbols.app, method.dex);
    uint64_t fingerprint = hs_fingerprint_code(&name->symbols, method);
    hs_code code = hs_code_of(dex, method.index);
    hs_instruction at;
    bool has_more = hs_code_next(&at, &code);
    for (size_t i = 0; i < count; i++) {
        hs_cache cache = {seen[i].pc, fingerprint, .state = seen[i].state};
        while (has_more && at.pc < cache.pc)
            has_more = hs_code_next(&at, &code);
        if (has_more && at.pc == cache.pc && hs_instruction_dispatches(&at))
            cache.declared =
                name_type(name, method.dex, hs_dex_id_at(&dex->methods, at.index).owner);
        for (size_t r = 0; r < seen[i].receiver_count; r++)
            hs_cache_add_receiver(&cache, name_type(name, method.dex, seen[i].receivers[r]));
        HS_PUSH(name->profile.arena, &name->caches, cache);
    }
    return hs_caches_make(name->profile.arena, &name->caches);
}

/* The dex file has not been verified, and an invalid name in it would corrupt a list of rules. */
static bool fail_for_name(hs_error *error, const namer *name, uint32_t position, hs_text text)
{
    return hs_fail(error, HS_BAD_INPUT, "%s has an invalid name: %.*s",
                   name->symbols.app->dexes.items[position].source->file.path, HS_SHOW(text));
}

static void add(namer *name, hs_entry entry)
{
    if (entry.caches || !name->counter || !name->counter->tally->is_the_result)
        hs_profile_add(&name->profile, entry);
}

/* Whether binding its name would lead back to it, and to nothing else. */
static bool is_own_definition(namer *name, hs_dex_ref method)
{
    const hs_dex *dex = hs_app_dex_at(name->symbols.app, method.dex);
    hs_dex_ref class;
    return !name->symbols.mapping && hs_dex_defines(dex, method.index) &&
           hs_symbols_find_dex_class(
               &class, &name->symbols,
               dex->descriptors[hs_dex_id_at(&dex->methods, method.index).owner]) &&
           class.dex == method.dex;
}

static bool name_dex(namer *name, uint32_t position, hs_error *error)
{
    const hs_art_dex *dex = &name->adopted->dexes.items[position];
    hs_bits methods = hs_art_methods_with(name->profile.arena, dex, HS_ALL_FLAGS);
    HS_RESERVE(name->profile.arena, &name->profile.entries,
               hs_bits_count(&methods) + hs_bits_count(&dex->classes));
    HS_EACH_BIT (index, &methods) {
        hs_dex_ref method = {position, index};
        hs_entry entry = {.caches = name_caches(name, method),
                          .flags = (uint8_t)(hs_art_flags_of(dex, index) & HS_ALL_FLAGS)};
        if (is_own_definition(name, method)) {
            entry.presence = HS_BOUND;
            entry.place = hs_art_place_of(method);
        }
        if (!name->counter ||
            !hs_art_counter_name_method(&name->names, name->profile.arena, name->counter, method))
            hs_symbols_name_method(&name->names, &name->symbols, method);
        for (size_t i = 0; i < name->names.count; i++) {
            hs_method_name parts;
            entry.name = name->names.items[i];
            if (!hs_method_name_split(&parts, entry.name) || !hs_method_name_is_valid(&parts))
                return fail_for_name(error, name, position, entry.name);
            add(name, entry);
        }
    }
    HS_EACH_BIT (type, &dex->classes) {
        hs_text descriptor = name_type(name, position, type);
        if (!hs_descriptor_is_valid(descriptor))
            return fail_for_name(error, name, position, descriptor);
        add(name, (hs_entry){descriptor, .kind = HS_CLASS});
    }
    return true;
}

static void name_share(void *namers, size_t position)
{
    namer *name = (namer *)namers + position;
    name->is_done = name_dex(name, (uint32_t)position, &name->error);
}

bool hs_art_name(hs_profile *into, const hs_symbols *symbols, hs_art_profile *adopted,
                 const hs_art_counter *counter, hs_error *error)
{
    size_t count = adopted->dexes.count;
    namer *namers = HS_NEW(into->arena, namer, count);
    hs_art_settle(adopted);
    for (size_t i = 0; i < count; i++) {
        hs_arena *arena = hs_arena_child(into->arena);
        namers[i] = (namer){{arena}, hs_symbols_in(arena, symbols), adopted, counter};
    }
    hs_task_parallel(count, name_share, namers);
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += namers[i].profile.entries.count;
    HS_RESERVE(into->arena, &into->entries, total);
    for (namer *name = namers; name < namers + count; name++) {
        if (!name->is_done) {
            *error = name->error;
            return false;
        }
        for (size_t i = 0; i < name->profile.entries.count; i++)
            hs_profile_add(into, name->profile.entries.items[i]);
        hs_arena_release(name->profile.entries.items, name->profile.entries.capacity,
                         sizeof(hs_entry));
    }
    hs_profile_seal(into);
    return true;
}

#include "formats/art/dump.h"

#include "formats/art/naming.h"
#include "formats/art/rule.h"
#include "formats/dex/code.h"

typedef struct dumper {
    hs_buffer *out;
    const hs_art_profile *profile;
    const hs_art_dex *entry;
    const hs_dex *dex; /* NULL if the entry is not of the app */
    hs_buffer scratch;
    HS_LIST(uint64_t) seen; /* see pack_receiver */
} dumper;

/* Empty if the profile counts more types than the dex file has. */
static hs_text descriptor_of(const dumper *dump, uint32_t type)
{
    if (type >= dump->entry->type_count)
        return dump->profile->extras.texts.items[type - dump->entry->type_count];
    return type < dump->dex->types.count ? dump->dex->descriptors[type] : HS_TEXT("");
}

static void write_java_method(dumper *dump, uint32_t method)
{
    hs_buffer *out = dump->out;
    hs_buffer_string(out, "\n\t\t");
    if (method >= dump->dex->methods.count) {
        hs_buffer_format(out, "<<invalid-method-idx-%u>>", method);
        return;
    }
    hs_method_name name = hs_dex_method_name(dump->dex, method, &dump->scratch);
    hs_descriptor_to_java(out, name.result);
    hs_buffer_char(out, ' ');
    hs_descriptor_to_java(out, name.owner);
    hs_buffer_char(out, '.');
    hs_buffer_text(out, name.name);
    hs_buffer_char(out, '(');
    while (name.parameters.size) {
        hs_descriptor_to_java(out, hs_descriptor_take(&name.parameters));
        hs_buffer_string(out, name.parameters.size ? ", " : "");
    }
    hs_buffer_char(out, ')');
}

static void write_hot_method(dumper *dump, uint32_t method)
{
    hs_buffer *out = dump->out;
    const hs_art_cache *caches;
    size_t count = hs_art_caches_of(&caches, dump->entry, method);
    if (dump->dex)
        write_java_method(dump, method);
    else
        hs_buffer_format(out, "%u", method);
    hs_buffer_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        static const char *const marks[] = {"", "MM", "MT"};
        hs_buffer_format(out, "{%x:%s", caches[i].pc, marks[caches[i].state]);
        for (size_t r = 0; r < caches[i].receiver_count; r++)
            hs_buffer_format(out, "%s%u", r ? "," : "", caches[i].receivers[r]);
        hs_buffer_char(out, '}');
    }
    hs_buffer_string(out, "], ");
}

static void write_entry(dumper *dump, size_t position)
{
    hs_buffer *out = dump->out;
    const hs_art_dex *entry = dump->entry;
    hs_buffer_format(out, "\n%.*s [index=%zu] [checksum=%x] [num_type_ids=%u] [num_method_ids=%u]",
                     HS_SHOW(entry->key), position, entry->checksum, entry->type_count,
                     entry->method_count);
    hs_buffer_string(out, "\n\thot methods: ");
    HS_EACH_BIT (method, &entry->methods[0])
        write_hot_method(dump, method);
    for (size_t row = 1; row <= 2; row++) {
        hs_buffer_string(out, row == 1 ? "\n\tstartup methods: " : "\n\tpost startup methods: ");
        HS_EACH_BIT (method, &entry->methods[row]) {
            if (dump->dex)
                write_java_method(dump, method);
            else
                hs_buffer_format(out, "%u, ", method);
        }
    }
    hs_buffer_string(out, "\n\tclasses: ");
    HS_EACH_BIT (type, &entry->classes) {
        if (dump->dex) {
            hs_buffer_string(out, "\n\t\t");
            hs_descriptor_to_java(out, descriptor_of(dump, type));
        } else {
            hs_buffer_format(out, "%u,", type);
        }
    }
}

void hs_art_dump(hs_buffer *out, const hs_art_profile *profile, const hs_app *app)
{
    dumper dump = {out, profile, .scratch.arena = out->arena};
    const hs_texts *extras = &profile->extras.texts;
    hs_buffer_format(out, "ProfileInfo [%03d]\n", (int)profile->version);
    if (profile->dexes.count == 0) {
        hs_buffer_string(out, "-empty-");
        return;
    }
    for (size_t i = 0; i < extras->count; i++)
        hs_buffer_format(out, "%s\t%.*s\n", i ? "" : "\nextra descriptors:\n",
                         HS_SHOW(extras->items[i]));
    for (size_t i = 0; i < profile->dexes.count; i++) {
        dump.entry = &profile->dexes.items[i];
        dump.dex = NULL;
        for (uint32_t d = 0; d < app->dexes.count && !dump.dex; d++)
            if (hs_art_dex_is_keyed(dump.entry, &app->dexes.items[d]))
                dump.dex = hs_app_dex_at(app, d);
        write_entry(&dump, i);
    }
}

/* Packs a receiver of a call on `declared` into a sort key. Keys sort by class, and then with the
 * least precise state first. */
static uint64_t pack_receiver(uint16_t declared, uint8_t state, uint32_t receiver)
{
    return (uint64_t)declared << 40 | (uint64_t)(HS_CACHE_MISSING_TYPES - state) << 32 | receiver;
}

static void list_receivers(dumper *dump, uint32_t method)
{
    const hs_art_cache *cache;
    size_t left = hs_art_caches_of(&cache, dump->entry, method);
    dump->seen.count = 0;
    if (left == 0)
        return;
    hs_code code = hs_code_of(dump->dex, method);
    for (hs_instruction at; left > 0 && hs_code_next(&at, &code);) {
        for (; left > 0 && cache->pc < at.pc; left--)
            cache++;
        if (left == 0 || cache->pc != at.pc || at.operand != HS_OPERAND_METHOD)
            continue;
        uint16_t declared = hs_dex_id_at(&dump->dex->methods, at.index).owner;
        if (cache->state != HS_CACHE_TYPES)
            HS_PUSH(dump->out->arena, &dump->seen, pack_receiver(declared, cache->state, 0));
        for (size_t r = 0; r < cache->receiver_count; r++)
            HS_PUSH(dump->out->arena, &dump->seen,
                    pack_receiver(declared, HS_CACHE_TYPES, cache->receivers[r]));
    }
    HS_SORT(&dump->seen, hs_numbers_order);
}

/* The calls on one class are united, and here a fifth receiver does not make them megamorphic. */
static void write_caches(dumper *dump, uint32_t method)
{
    static const char *const marks[] = {HS_RULE_MISSING_TYPES, HS_RULE_MEGAMORPHIC, NULL};
    const char *mark = NULL;
    list_receivers(dump, method);
    for (size_t i = 0; i < dump->seen.count; i++) {
        uint64_t seen = dump->seen.items[i], previous = i ? dump->seen.items[i - 1] : UINT64_MAX;
        bool is_first = seen >> 40 != previous >> 40;
        if (is_first) {
            mark = marks[(uint8_t)(seen >> 32)];
            hs_buffer_format(dump->out, "%s]%.*s%s", i ? "" : "+",
                             HS_SHOW(dump->dex->descriptors[seen >> 40]), mark ? mark : "");
        }
        if (!mark && seen != previous)
            hs_buffer_format(dump->out, "%s%.*s", is_first ? "" : ",",
                             HS_SHOW(descriptor_of(dump, (uint32_t)seen)));
    }
}

static void write_rules(dumper *dump)
{
    hs_buffer *out = dump->out;
    hs_bits methods = hs_art_methods_with(out->arena, dump->entry, HS_ALL_FLAGS);
    HS_EACH_BIT (method, &methods) {
        if (method >= dump->dex->methods.count)
            break;
        hs_method_name name = hs_dex_method_name(dump->dex, method, &dump->scratch);
        hs_buffer_string(out, hs_flags_spell(hs_art_flags_of(dump->entry, method)));
        hs_method_name_write(out, &name);
        write_caches(dump, method);
        hs_buffer_char(out, '\n');
    }
    HS_EACH_BIT (type, &dump->entry->classes) {
        hs_text descriptor = descriptor_of(dump, type);
        hs_buffer_text(out, descriptor);
        hs_buffer_string(out, descriptor.size ? "\n" : "");
    }
}

void hs_art_dump_rules(hs_buffer *out, const hs_art_profile *profile, const hs_app *app)
{
    dumper dump = {out, profile, .scratch.arena = out->arena};
    for (size_t d = 0; d < app->dexes.count; d++) {
        const hs_app_dex *dex = &app->dexes.items[d];
        for (size_t i = 0; i < profile->dexes.count; i++) {
            dump.entry = &profile->dexes.items[i];
            dump.dex = &dex->dex;
            if (!hs_text_equal(hs_art_key_without_annotation(dump.entry->key), dex->key))
                continue;
            if (dump.entry->checksum == dex->checksum)
                write_rules(&dump);
            break;
        }
    }
}

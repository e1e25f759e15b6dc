#include "formats/art/dump.h"

#include "formats/art/naming.h"
#include "formats/art/receivers.h"

typedef struct dumper {
    hs_buffer *out;
    hs_art_bound_dex at; /* its `dex` is NULL if the entry is not of the app */
    hs_buffer scratch;
} dumper;

static void write_java_method(dumper *dump, uint32_t method)
{
    hs_buffer *out = dump->out;
    hs_buffer_string(out, "\n\t\t");
    if (method >= dump->at.dex->methods.count) {
        hs_buffer_format(out, "<<invalid-method-idx-%u>>", method);
        return;
    }
    hs_method_name name = hs_dex_method_name(dump->at.dex, method, &dump->scratch);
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
    size_t count = hs_art_caches_of(&caches, dump->at.entry, method);
    if (dump->at.dex)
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

static void write_classes(dumper *dump, const char *label, const hs_bits *classes)
{
    hs_buffer_format(dump->out, "\n\t%s: ", label);
    HS_EACH_BIT (type, classes) {
        if (dump->at.dex) {
            hs_buffer_string(dump->out, "\n\t\t");
            hs_descriptor_to_java(dump->out, hs_art_descriptor_of(&dump->at, type));
        } else {
            hs_buffer_format(dump->out, "%u,", type);
        }
    }
}

static void write_entry(dumper *dump, size_t position)
{
    hs_buffer *out = dump->out;
    const hs_art_dex *entry = dump->at.entry;
    hs_buffer_format(out, "\n%.*s [index=%zu] [checksum=%x] [num_type_ids=%u] [num_method_ids=%u]",
                     HS_SHOW(entry->key), position, entry->checksum, entry->type_count,
                     entry->method_count);
    hs_buffer_string(out, "\n\thot methods: ");
    HS_EACH_BIT (method, &entry->methods[0])
        write_hot_method(dump, method);
    for (size_t row = 1; row <= 2; row++) {
        hs_buffer_string(out, row == 1 ? "\n\tstartup methods: " : "\n\tpost startup methods: ");
        HS_EACH_BIT (method, &entry->methods[row]) {
            if (dump->at.dex)
                write_java_method(dump, method);
            else
                hs_buffer_format(out, "%u, ", method);
        }
    }
    write_classes(dump, "classes", &entry->classes);
}

void hs_art_dump(hs_buffer *out, const hs_art_profile *profile, const hs_app *app)
{
    dumper dump = {out, {profile}, .scratch.arena = out->arena};
    const hs_texts *extras = &profile->extras.texts;
    /* The ART that writes the section always prints its label, and earlier ones never do. */
    bool has_no_preload = hs_art_count_no_preload(profile) > 0;
    hs_buffer_format(out, "ProfileInfo [%03d]\n", (int)profile->version);
    if (profile->dexes.count == 0) {
        hs_buffer_string(out, "-empty-");
        return;
    }
    for (size_t i = 0; i < extras->count; i++)
        hs_buffer_format(out, "%s\t%.*s\n", i ? "" : "\nextra descriptors:\n",
                         HS_SHOW(extras->items[i]));
    for (size_t i = 0; i < profile->dexes.count; i++) {
        dump.at.entry = &profile->dexes.items[i];
        dump.at.dex = NULL;
        for (uint32_t d = 0; d < app->dexes.count && !dump.at.dex; d++)
            if (hs_art_dex_is_keyed(dump.at.entry, &app->dexes.items[d]))
                dump.at.dex = hs_app_dex_at(app, d);
        write_entry(&dump, i);
        if (has_no_preload)
            write_classes(&dump, "classes-no-preload", &dump.at.entry->no_preload);
    }
}

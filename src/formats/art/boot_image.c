#include "formats/art/boot_image.h"

#include "base/sort.h"
#include "formats/art/naming.h"
#include "formats/art/receivers.h"

enum { ACCESS_STATIC = 0x8, ACCESS_FINAL = 0x10, ACCESS_NATIVE = 0x100 };
enum { ACCESS_CLASS_INITIALIZER = 0x10000 | ACCESS_STATIC, NOT_SPECIAL = 101 };

typedef struct usage {
    uint32_t count;
    uint8_t flags;
    uint8_t threshold;   /* the lowest threshold of the special packages that use it */
    hs_buffer *packages; /* "@a,b", if they are to be appended */
    hs_art_receivers receivers;
} usage;

struct hs_boot_image {
    hs_arena *arena;
    const hs_app *app;
    const hs_boot_options *options;
    usage **usages[HS_KIND_COUNT]; /* by dex file, then by method or type index */
    uint32_t most_uses[HS_KIND_COUNT];
};

typedef struct line {
    hs_text name;
    size_t number; /* if two have the same name, the first is written */
    unsigned flags;
    const hs_buffer *packages;
    hs_text caches;
} line;

typedef HS_LIST(line) lines;

hs_boot_image *hs_boot_image_new(hs_arena *arena, const hs_app *app, const hs_boot_options *options)
{
    hs_boot_image *image = HS_NEW(arena, hs_boot_image, 1);
    *image = (hs_boot_image){arena, app, options};
    image->usages[HS_METHOD] = HS_NEW(arena, usage *, app->dexes.count);
    image->usages[HS_CLASS] = HS_NEW(arena, usage *, app->dexes.count);
    for (uint32_t i = 0; i < app->dexes.count; i++) {
        image->usages[HS_METHOD][i] = HS_NEW(arena, usage, hs_app_dex_at(app, i)->methods.count);
        image->usages[HS_CLASS][i] = HS_NEW(arena, usage, hs_app_dex_at(app, i)->types.count);
    }
    return image;
}

static usage *count_use(hs_boot_image *image, hs_kind kind, hs_dex_ref item, hs_boot_package user)
{
    usage *used = &image->usages[kind][item.dex][item.index];
    used->threshold =
        (uint8_t)HS_MIN(user.threshold, used->count ? used->threshold : (uint32_t)NOT_SPECIAL);
    used->count++;
    image->most_uses[kind] = HS_MAX(image->most_uses[kind], used->count);
    if (!image->options->appends_uses)
        return used;
    if (!used->packages) {
        used->packages = HS_NEW(image->arena, hs_buffer, 1);
        used->packages->arena = image->arena;
    }
    hs_buffer_char(used->packages, used->count == 1 ? '@' : ',');
    hs_buffer_text(used->packages, user.name);
    return used;
}

static void count_entry(hs_boot_image *image, uint32_t position, const hs_art_dex *entry,
                        hs_arena *scratch)
{
    const hs_dex *dex = hs_app_dex_at(image->app, position);
    hs_boot_package user = {hs_text_from(entry->key, hs_text_find_last(entry->key, ':') + 1),
                            NOT_SPECIAL};
    for (size_t i = 0; i < image->options->special_packages.count; i++)
        if (hs_text_equal(image->options->special_packages.items[i].name, user.name))
            user.threshold = image->options->special_packages.items[i].threshold;

    hs_bits methods = hs_art_methods_with(scratch, entry, ~0U);
    HS_EACH_BIT (method, &methods)
        if (method < dex->methods.count)
            count_use(image, HS_METHOD, (hs_dex_ref){position, method}, user)->flags |=
                hs_art_flags_of(entry, method) & HS_ALL_FLAGS;
    HS_EACH_BIT (type, &entry->classes)
        if (type < HS_MIN(dex->types.count, entry->type_count))
            count_use(image, HS_CLASS, (hs_dex_ref){position, type}, user);
}

static void add_receivers(hs_boot_image *image, uint32_t position, const hs_art_bound_dex *bound)
{
    HS_EACH_BIT (method, &bound->entry->methods[0])
        if (method < bound->dex->methods.count)
            hs_art_receivers_add(&image->usages[HS_METHOD][position][method].receivers,
                                 image->arena, bound, method, true);
}

void hs_boot_image_count(hs_boot_image *image, const hs_art_profile *profile)
{
    for (uint32_t position = 0; position < image->app->dexes.count; position++) {
        const hs_app_dex *dex = &image->app->dexes.items[position];
        /* ART looks for inline caches only in the first entry of a dex file, whatever package that
         * is of. */
        bool takes_caches = image->options->has_caches;
        for (size_t i = 0; i < profile->dexes.count; i++) {
            const hs_art_dex *entry = &profile->dexes.items[i];
            if (!hs_art_dex_is_keyed(entry, dex))
                continue;
            count_entry(image, position, entry, profile->arena);
            if (takes_caches)
                add_receivers(image, position, &(hs_art_bound_dex){profile, entry, &dex->dex});
            takes_caches = false;
        }
    }
}

/* Uses single precision, as ART does, because rounding decides the cases right at the threshold. */
static bool passes(const hs_boot_image *image, hs_kind kind, const usage *used, uint32_t threshold)
{
    return used->count > 0 && (float)used->count / (float)image->most_uses[kind] >=
                                  (float)HS_MIN(threshold, used->threshold) / 100.F;
}

/* Whether no process is likely to write to the class's page of the image. */
static bool is_clean(const hs_dex *dex, uint32_t type)
{
    if (dex->class_of_type[type] == HS_NONE)
        return false;
    hs_dex_members member = hs_dex_members_of(dex, dex->class_of_type[type]);
    while (hs_dex_members_next(&member)) {
        if (member.kind == HS_STATIC_FIELD && !(member.access & ACCESS_FINAL))
            return false;
        if (member.kind >= HS_DIRECT_METHOD &&
            ((member.access & ACCESS_NATIVE) ||
             (member.access & ACCESS_CLASS_INITIALIZER) == ACCESS_CLASS_INITIALIZER))
            return false;
    }
    return true;
}

static int line_order(const void *left, const void *right)
{
    const line *a = left, *b = right;
    int order = hs_text_compare(a->name, b->name);
    return order ? order : HS_ORDER(a->number, b->number);
}

static void write_lines(hs_buffer *out, lines *chosen)
{
    HS_SORT(chosen, line_order);
    for (size_t i = 0; i < chosen->count; i++) {
        const line *at = &chosen->items[i];
        if (i > 0 && hs_text_equal(at->name, at[-1].name))
            continue;
        hs_buffer_string(out, hs_flags_spell(at->flags));
        hs_buffer_text(out, at->name);
        if (at->packages)
            hs_buffer_text(out, hs_buffer_view(at->packages));
        hs_buffer_text(out, at->caches);
        hs_buffer_char(out, '\n');
    }
}

static void choose_classes(lines *out, const hs_boot_image *image, uint32_t position)
{
    const hs_dex *dex = hs_app_dex_at(image->app, position);
    for (uint32_t type = 0; type < dex->types.count; type++) {
        const usage *used = &image->usages[HS_CLASS][position][type];
        if (passes(image, HS_CLASS, used,
                   is_clean(dex, type) ? image->options->clean_class_threshold
                                       : image->options->class_threshold))
            HS_PUSH(image->arena, out,
                    (line){dex->descriptors[type], out->count, 0, used->packages});
    }
}

static void choose_methods(lines *out, const hs_boot_image *image, uint32_t position)
{
    const hs_dex *dex = hs_app_dex_at(image->app, position);
    hs_buffer scratch = {image->arena}, name = {image->arena};
    for (uint32_t method = 0; method < dex->methods.count; method++) {
        const usage *used = &image->usages[HS_METHOD][position][method];
        if (!passes(image, HS_METHOD, used, image->options->method_threshold))
            continue;
        hs_method_name parts = hs_dex_method_name(dex, method, &scratch);
        bool is_upgraded = image->options->upgrades_startup && (used->flags & HS_STARTUP);
        name.size = 0;
        hs_method_name_write(&name, &parts);
        hs_buffer caches = {image->arena};
        hs_art_receivers_write(&caches, &used->receivers, dex);
        HS_PUSH(image->arena, out,
                (line){hs_text_copy(image->arena, hs_buffer_view(&name)), out->count,
                       used->flags | (is_upgraded ? HS_HOT : 0), used->packages,
                       hs_buffer_view(&caches)});
    }
}

void hs_boot_image_write_profile(hs_buffer *out, const hs_boot_image *image)
{
    lines classes = {0}, methods = {0};
    for (uint32_t position = 0; position < image->app->dexes.count; position++) {
        choose_classes(&classes, image, position);
        choose_methods(&methods, image, position);
    }
    write_lines(out, &classes);
    write_lines(out, &methods);
}

/* `a.B`, `[La.B;` or `I`. */
static hs_text runtime_name(hs_arena *arena, hs_text descriptor)
{
    hs_buffer name = {arena};
    if (hs_text_skip(&descriptor, HS_TEXT("L")))
        descriptor = hs_text_slice(descriptor, 0, descriptor.size - 1);
    hs_buffer_replacing(&name, descriptor, '/', '.');
    return hs_buffer_view(&name);
}

void hs_boot_image_write_preloaded(hs_buffer *out, const hs_boot_image *image)
{
    lines chosen = {0};
    for (uint32_t position = 0; position < image->app->dexes.count; position++) {
        const hs_dex *dex = hs_app_dex_at(image->app, position);
        for (uint32_t type = 0; type < dex->types.count; type++) {
            const usage *used = &image->usages[HS_CLASS][position][type];
            if (!passes(image, HS_CLASS, used, image->options->preloaded_threshold))
                continue;
            hs_text name = runtime_name(image->arena, dex->descriptors[type]);
            if (hs_names_find(&image->options->denylist, name) == HS_NONE)
                HS_PUSH(image->arena, &chosen, (line){name, chosen.count, 0, used->packages});
        }
    }
    write_lines(out, &chosen);
}

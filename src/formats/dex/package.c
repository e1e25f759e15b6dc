#include "formats/dex/package.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/sort.h"
#include "formats/dex/apk_set.h"
#include "formats/dex/dex.h"
#include "formats/dex/library.h"
#include "formats/dex/manifest.h"

#define BASE_LOCATION "base.apk"

/* What becomes one APK on a device. */
typedef struct module {
    const char *location; /* NULL until it is known */
    hs_dex_sources sources;
    uint64_t code_size;
    uint64_t number; /* N for a bare classesN.dex, else 0 */
} module;

typedef HS_LIST(module) modules;

bool hs_package_recognise(hs_bytes bytes)
{
    return hs_zip_recognise(bytes) || hs_dex_recognise(bytes);
}

static const char *multidex_name(hs_arena *arena, const char *folder, size_t number)
{
    return number == 1 ? hs_format(arena, "%sclasses.dex", folder)
                       : hs_format(arena, "%sclasses%zu.dex", folder, number);
}

/* N for "classesN.dex", 1 for "classes.dex", else 0. */
static uint64_t multidex_number(hs_text name)
{
    uint64_t number = 1;
    if (!hs_text_skip(&name, HS_TEXT("classes")) || !hs_text_ends(name, HS_TEXT(".dex")))
        return 0;
    name.size -= 4;
    return name.size == 0 || hs_text_number(&number, name, 10) ? number : 0;
}

size_t hs_package_list_multidex(hs_dex_sources *out, hs_arena *arena, const hs_dex_source *archive,
                                const char *folder)
{
    size_t count = 0;
    for (hs_dex_source found = *archive;
         hs_zip_find(&found.entry, archive->zip, multidex_name(arena, folder, count + 1)); count++)
        HS_PUSH(arena, out, found);
    return count;
}

static void add_module(modules *found, hs_arena *arena, const hs_dex_source *archive,
                       const char *folder, const char *location)
{
    module added = {.location = location};
    size_t count = hs_package_list_multidex(&added.sources, arena, archive, folder);
    for (size_t i = 0; i < count; i++)
        added.code_size += added.sources.items[i].entry.size;
    if (count)
        HS_PUSH(arena, found, added);
}

/* The result includes the trailing slash. */
static hs_text folder_of(const char *entry)
{
    const char *slash = strrchr(entry, '/');
    return (hs_text){entry, slash ? (size_t)(slash - entry) + 1 : 0};
}

/* The archive's modules are those from `first` on. */
static void warn_of_gaps(const modules *found, size_t first, hs_arena *arena, hs_zip *zip)
{
    hs_names folders = {arena};
    for (size_t i = first; i < found->count; i++)
        hs_names_add(&folders, folder_of(found->items[i].sources.items[0].entry.name));
    for (size_t i = 0; i < hs_zip_count(zip); i++) {
        const char *path = hs_zip_name(zip, i);
        hs_text folder = folder_of(path), name = hs_text_from(hs_text_of(path), folder.size);
        uint64_t number = multidex_number(name);
        uint32_t place = number ? hs_names_find(&folders, folder) : HS_NONE;
        const hs_dex_sources *taken =
            place == HS_NONE ? NULL : &found->items[first + place].sources;
        if (taken && number > taken->count)
            hs_warn("%s: %.*s is left out, as on a device, since there is no %s",
                    taken->items[0].file.path, HS_SHOW(name),
                    multidex_name(arena, hs_text_copy(arena, folder).data, taken->count + 1));
    }
}

static const char *split_location(hs_arena *arena, hs_text split)
{
    return hs_text_is(split, "base") ? BASE_LOCATION
                                     : hs_format(arena, "split_%.*s.apk", HS_SHOW(split));
}

/* `base_location` stands in for base.apk, unless it is NULL. */
static void add_bundle_modules(modules *found, hs_arena *arena, const hs_dex_source *archive,
                               const char *base_location)
{
    hs_names names = {arena};
    for (size_t i = 0; i < hs_zip_count(archive->zip); i++) {
        hs_text rest = hs_text_of(hs_zip_name(archive->zip, i));
        hs_text name = hs_text_cut(&rest, '/');
        size_t known = names.texts.count;
        if (!hs_text_is(rest, "dex/classes.dex") || hs_text_is(name, "assets") ||
            hs_names_add(&names, name) < known)
            continue;
        bool is_placed = base_location && hs_text_is(name, "base");
        add_module(found, arena, archive, hs_format(arena, "%.*s/dex/", HS_SHOW(name)),
                   is_placed ? base_location : split_location(arena, name));
    }
}

/* In a set, `location` is the base's. */
static bool add_apk(modules *found, hs_arena *arena, hs_dex_source archive, const char *location,
                    bool is_in_set, hs_error *error)
{
    hs_zip_entry entry;
    size_t first = found->count;
    if (hs_zip_find(&entry, archive.zip, "AndroidManifest.xml")) {
        hs_bytes manifest;
        if (!hs_zip_read(&manifest, arena, archive.zip, &entry, error))
            return false;
        const char *split = hs_manifest_attribute(arena, manifest, "split");
        if (split && (!location || is_in_set))
            location = split_location(arena, hs_text_of(split));
        archive.is_split = split != NULL;
        archive.package = hs_manifest_attribute(arena, manifest, "package");
    }
    add_module(found, arena, &archive, "", location);
    warn_of_gaps(found, first, arena, archive.zip);
    return true;
}

static bool add_apk_set(modules *found, hs_arena *arena, const hs_dex_source *set,
                        const char *location, hs_error *error)
{
    hs_strings names = hs_apk_set_choose(arena, set->zip);
    uint64_t total = 0;
    for (size_t i = 0; i < names.count; i++) {
        hs_dex_source apk = {{hs_format(arena, "%s!/%s", set->file.path, names.items[i])}};
        hs_zip_entry entry;
        if (!hs_zip_find(&entry, set->zip, names.items[i]))
            continue;
        if (!hs_zip_read(&apk.file.bytes, arena, set->zip, &entry, error))
            return false;
        if (hs_expands_too_far(set->file.bytes.size, total += apk.file.bytes.size))
            return hs_fail(error, HS_BAD_INPUT,
                           "its APKs inflate to over the limit of %d times its size",
                           HS_MAX_EXPANSION);
        if (!hs_zip_open(&apk.zip, arena, apk.file.bytes, error) ||
            !add_apk(found, arena, apk, location, true, error))
            return hs_fail_in(error, "%s", names.items[i]);
    }
    return true;
}

static bool add_archive(modules *found, hs_dex_sources *libraries, hs_arena *arena,
                        const hs_file *file, const char *location, hs_error *error)
{
    hs_dex_source archive = {.file = *file};
    size_t first = found->count;
    if (!hs_zip_open(&archive.zip, arena, file->bytes, error))
        return false;
    if (hs_zip_find(&(hs_zip_entry){0}, archive.zip, "classes.dex"))
        return add_apk(found, arena, archive, location, false, error);
    add_bundle_modules(found, arena, &archive, location);
    warn_of_gaps(found, first, arena, archive.zip);
    if (found->count > first)
        return true;
    if (!hs_library_recognise(archive.zip))
        return add_apk_set(found, arena, &archive, location, error);
    HS_PUSH(arena, libraries,
            (hs_dex_source){*file, .location = HS_LIBRARY_JAR, .is_library = true});
    return true;
}

static void add_bare_dex(modules *found, hs_arena *arena, const hs_file *file, const char *location)
{
    module added = {.location = location,
                    .code_size = file->bytes.size,
                    .number = multidex_number(hs_text_of(hs_path_name(file->path)))};
    if (!location && added.number > 0)
        added.location = BASE_LOCATION;
    HS_PUSH(arena, &added.sources, (hs_dex_source){.file = *file});
    HS_PUSH(arena, found, added);
}

static const char *path_of(const module *of)
{
    return of->sources.items[0].file.path;
}

static bool is_base(const module *of)
{
    return of->location && strcmp(hs_path_name(of->location), BASE_LOCATION) == 0;
}

static int largest_first(const void *left, const void *right)
{
    const module *a = left, *b = right;
    return a->code_size != b->code_size
               ? HS_ORDER(b->code_size, a->code_size)
               : strcmp(hs_path_name(path_of(a)), hs_path_name(path_of(b)));
}

static int base_first(const void *left, const void *right)
{
    const module *a = left, *b = right;
    int order = is_base(a) != is_base(b) ? HS_ORDER(is_base(b), is_base(a))
                                         : strcmp(a->location, b->location);
    return order ? order : HS_ORDER(a->number, b->number);
}

/* Chooses a location for each file that does not state one. A file keeps its name if a device could
 * have given it that name. Of the rest, the one with the most code is the base, and the others are
 * splits named after their files. */
static void place_modules(modules *found, hs_arena *arena)
{
    bool has_base = false;
    HS_SORT(found, largest_first);
    for (size_t i = 0; i < found->count; i++) {
        module *at = &found->items[i];
        hs_text name = hs_text_of(hs_path_name(path_of(at)));
        if (!at->location &&
            (hs_text_is(name, BASE_LOCATION) || hs_text_starts(name, HS_TEXT("split_"))))
            at->location = name.data;
        has_base = has_base || is_base(at);
    }
    for (size_t i = 0; i < found->count; i++) {
        module *at = &found->items[i];
        if (!at->location)
            at->location =
                has_base ? split_location(arena, hs_path_stem(path_of(at))) : BASE_LOCATION;
        has_base = has_base || is_base(at);
    }
    HS_SORT(found, base_first);
}

static int by_content(const void *left, const void *right)
{
    return hs_text_compare(((const hs_dex_source *)left)->file.bytes,
                           ((const hs_dex_source *)right)->file.bytes);
}

static bool check_distinct(const module *a, const module *b, hs_error *error)
{
    if (strcmp(hs_path_name(a->location), hs_path_name(b->location)) != 0 ||
        (a->number > 0 && a->number < b->number))
        return true;
    hs_error_set(error, HS_USAGE, "%s and %s would both be %s on a device", path_of(a), path_of(b),
                 hs_path_name(a->location));
    return hs_hint(error, "give each part of the app once, or name them with --dex-location");
}

bool hs_package_list(hs_dex_sources *out, hs_arena *arena, const hs_file *files, size_t count,
                     const hs_strings *locations, hs_error *error)
{
    modules found = {0};
    hs_dex_sources libraries = {0};
    *out = (hs_dex_sources){0};
    for (size_t i = 0; i < count; i++) {
        const char *location = i < locations->count ? locations->items[i] : NULL;
        if (hs_dex_recognise(files[i].bytes))
            add_bare_dex(&found, arena, &files[i], location);
        else if (!add_archive(&found, &libraries, arena, &files[i], location, error))
            return hs_fail_in(error, "%s", files[i].path);
    }
    if (found.count == 0) {
        HS_SORT(&libraries, by_content);
        *out = libraries;
        return libraries.count ||
               hs_fail(error, HS_BAD_INPUT, "%s has no classes.dex, and no class files",
                       files[0].path) ||
               hs_hint(error, "give the app as it is packaged for a device, or a library's AAR");
    }
    place_modules(&found, arena);
    for (size_t i = 0; i < found.count; i++) {
        const module *at = &found.items[i];
        if (i > 0 && !check_distinct(at - 1, at, error))
            return false;
        for (size_t s = 0; s < at->sources.count; s++) {
            at->sources.items[s].location = at->location;
            HS_PUSH(arena, out, at->sources.items[s]);
        }
    }
    return true;
}

bool hs_package_is_library(hs_arena *arena, const hs_file *file)
{
    hs_dex_sources sources;
    hs_error ignored;
    hs_zip *zip;
    return hs_zip_open(&zip, arena, file->bytes, &ignored) && hs_library_recognise(zip) &&
           hs_package_list(&sources, arena, file, 1, &(hs_strings){0}, &ignored) && sources.count &&
           sources.items[0].is_library;
}

bool hs_package_find_base(hs_file *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_dex_source set = {.file = *file};
    modules found = {0};
    *out = *file;
    if (!hs_zip_open(&set.zip, arena, file->bytes, error) ||
        (!hs_zip_find(&(hs_zip_entry){0}, set.zip, "classes.dex") &&
         !add_apk_set(&found, arena, &set, NULL, error)))
        return hs_fail_in(error, "%s", file->path);
    place_modules(&found, arena);
    if (found.count)
        *out = found.items[0].sources.items[0].file;
    return true;
}

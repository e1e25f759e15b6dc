#include "formats/dex/library.h"

#include "base/limits.h"
#include "formats/dex/stub.h"

typedef struct reader {
    hs_arena *arena;
    hs_texts *stubs;
    hs_stub stub; /* the one being filled, in an arena of its own */
    hs_names class_names;
    uint64_t size;     /* of the library's file */
    uint64_t expanded; /* all that has been inflated or written out */
} reader;

static bool is_inner_jar(const char *name)
{
    hs_text rest = hs_text_of(name);
    return hs_text_is(rest, HS_LIBRARY_JAR) ||
           (hs_text_skip(&rest, HS_TEXT("libs/")) && hs_text_ends(rest, HS_TEXT(".jar")));
}

bool hs_library_recognise(hs_zip *zip)
{
    for (size_t i = 0; i < hs_zip_count(zip); i++) {
        const char *name = hs_zip_name(zip, i);
        if (hs_class_file_is_entry(name) || is_inner_jar(name) ||
            strcmp(name, HS_LIBRARY_RULES) == 0)
            return true;
    }
    return false;
}

bool hs_library_has_rules(hs_bytes bytes)
{
    hs_arena *scratch = hs_arena_new();
    hs_zip *zip;
    hs_zip_entry entry;
    hs_error ignored;
    bool has_rules = hs_zip_recognise(bytes) && hs_zip_open(&zip, scratch, bytes, &ignored) &&
                     hs_zip_find(&entry, zip, HS_LIBRARY_RULES) &&
                     !hs_zip_find(&entry, zip, "classes.dex");
    hs_arena_free(scratch);
    return has_rules;
}

bool hs_library_read_rules(hs_file *out, hs_arena *arena, const hs_file *library, hs_error *error)
{
    hs_zip *zip;
    hs_zip_entry entry;
    *out = (hs_file){hs_format(arena, "%s!/" HS_LIBRARY_RULES, library->path)};
    return (hs_zip_open(&zip, arena, library->bytes, error) &&
            (hs_zip_find(&entry, zip, HS_LIBRARY_RULES) ||
             hs_fail(error, HS_BAD_INPUT, "it has no " HS_LIBRARY_RULES)) &&
            hs_zip_read(&out->bytes, arena, zip, &entry, error)) ||
           hs_fail_in(error, "%s", library->path);
}

/* Entries can overlap and archives nest, so the limits must hold for the total. */
static bool spend(reader *library, uint64_t bytes, hs_error *error)
{
    library->expanded += HS_MIN(bytes, HS_MAX_APP_CODE_BYTES);
    return (library->expanded < HS_MAX_APP_CODE_BYTES &&
            !hs_expands_too_far(library->size, library->expanded)) ||
           hs_fail(error, HS_BAD_INPUT,
                   "the library expands to over the limit of %zu MiB, or %d times its size",
                   HS_MAX_APP_CODE_BYTES / HS_MIB, HS_MAX_EXPANSION);
}

static void finish_stub(reader *library)
{
    HS_PUSH(library->arena, library->stubs, hs_stub_write(library->arena, &library->stub));
    hs_arena_free(library->stub.arena);
    library->stub = (hs_stub){hs_arena_new()};
}

/* Of two classes with one name the first counts, as on a class path. */
static bool add_class(reader *library, hs_arena *scratch, hs_bytes bytes, hs_error *error)
{
    hs_class_file class;
    size_t known = library->class_names.texts.count;
    if (!hs_class_file_read(&class, scratch, bytes, error) ||
        !spend(library, hs_stub_weigh(&class), error))
        return false;
    if (hs_names_add_copy(&library->class_names, class.name) < known)
        return true;
    if (library->stub.classes.count && !hs_stub_has_room(&library->stub, &class))
        finish_stub(library);
    return hs_stub_add(&library->stub, &class, error);
}

static bool add_archive(reader *library, hs_arena *arena, hs_bytes bytes, bool is_outermost,
                        hs_error *error)
{
    hs_zip *zip;
    bool is_added = hs_zip_open(&zip, arena, bytes, error);
    /* An AAR's assets and resources may have any name, and are not code. */
    bool is_aar = is_added && is_outermost && hs_zip_find(&(hs_zip_entry){0}, zip, HS_LIBRARY_JAR);
    for (size_t i = 0; is_added && i < hs_zip_count(zip); i++) {
        const char *name = hs_zip_name(zip, i);
        bool is_jar = is_outermost && is_inner_jar(name);
        hs_zip_entry entry;
        if (!(is_jar || (!is_aar && hs_class_file_is_entry(name))) ||
            !hs_zip_find(&entry, zip, name))
            continue;
        hs_arena *scratch = hs_arena_new();
        hs_bytes content;
        is_added = spend(library, HS_MAX(entry.size, entry.packed_size), error) &&
                   hs_zip_read(&content, scratch, zip, &entry, error) &&
                   ((is_jar ? add_archive(library, scratch, content, false, error)
                            : add_class(library, scratch, content, error)) ||
                    hs_fail_in(error, "%s", name));
        hs_arena_free(scratch);
    }
    return is_added;
}

bool hs_library_make_stubs(hs_texts *out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    hs_arena *scratch = hs_arena_new();
    reader library = {arena, out, {hs_arena_new()}, {scratch}, bytes.size};
    *out = (hs_texts){0};
    bool is_read = add_archive(&library, scratch, bytes, true, error);
    if (is_read)
        finish_stub(&library);
    hs_arena_free(library.stub.arena);
    hs_arena_free(scratch);
    return is_read;
}

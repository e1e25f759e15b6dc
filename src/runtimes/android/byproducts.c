#include "runtimes/android/byproducts.h"

#include "base/lines.h"
#include "base/path.h"
#include "engine/readers.h"
#include "engine/tally_file.h"
#include "formats/art/rule.h"
#include "formats/art/unwrap.h"
#include "runtimes/android/android.h"
#include "runtimes/android/macrobenchmark.h"
#include "runtimes/android/splits.h"

static bool starts_with_rule(const hs_file *file)
{
    hs_lines lines;
    hs_text line;
    hs_rule rule;
    return hs_lines_open(&lines, file, &(hs_error){0}) && hs_lines_next_code(&line, &lines) &&
           !hs_rule_parse(&rule, line).is_fatal && hs_text_has(line, ';');
}

/* A damaged archive counts, so that it is refused and not passed over. */
static bool holds_profile(hs_arena *arena, const hs_file *file)
{
    const hs_reader *reader = hs_reader_of(file->bytes);
    hs_art_embedded embedded;
    if (reader == &hs_art_archive_reader)
        return !hs_art_unwrap(&embedded, arena, file, &(hs_error){0}) || embedded.name;
    if (reader == &hs_art_text_reader)
        return starts_with_rule(file);
    return reader == &hs_art_profile_reader || reader == &hs_art_dump_reader ||
           reader == &hs_aar_reader || reader == &hs_perf_reader || reader == &hs_tally_reader;
}

/* One with a profile's name counts whatever it holds, for the same reason. */
bool hs_android_may_be_profile(const char *path)
{
    hs_text name = hs_text_of(hs_path_name(path));
    if (hs_text_ends(name, HS_TEXT(".prof")) || hs_text_ends(name, HS_TEXT(".dm")) ||
        hs_text_ends(name, HS_TEXT(".prof.txt")) ||
        (hs_text_contains(name, HS_TEXT("-prof")) && hs_text_ends(name, HS_TEXT(".txt"))))
        return true;
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    bool may_be =
        !hs_file_read(&file, scratch, path, &(hs_error){0}) || holds_profile(scratch, &file);
    hs_arena_free(scratch);
    return may_be;
}

static const char *kind_among_splits(const char *path)
{
    const char *name = hs_path_name(path);
    if (hs_file_kind_of(path) == HS_FILE_FOLDER)
        return strcmp(name, "oat") == 0 || strcmp(name, "lib") == 0 ? "native code folder" : NULL;
    if (hs_file_kind_of(path) != HS_FILE_REGULAR ||
        (!hs_android_is_later_variant(path) && hs_android_may_be_profile(path)))
        return NULL;
    return hs_text_ends(hs_text_of(name), HS_TEXT(".apk")) ? "APK" : "other file";
}

void hs_android_find_byproducts(const char **kinds, hs_arena *arena, const char *folder,
                                const hs_strings *names)
{
    bool has_splits = hs_android_are_names_of_splits(names);
    /* Tests may save anything there, such as screenshots. */
    bool is_test_output = hs_macrobenchmark_is_in_test_output(arena, folder);
    bool is_of_macrobenchmark = is_test_output || hs_macrobenchmark_has_telltale(names);
    for (size_t i = 0; (has_splits || is_of_macrobenchmark) && i < names->count; i++) {
        const char *path = hs_path_join(arena, folder, names->items[i]);
        bool is_file = hs_file_kind_of(path) == HS_FILE_REGULAR;
        if (is_file && is_of_macrobenchmark)
            kinds[i] = hs_macrobenchmark_byproduct_kind(folder, names->items[i]);
        if (!kinds[i] && has_splits)
            kinds[i] = kind_among_splits(path);
        if (!kinds[i] && is_file && is_test_output && !hs_android_may_be_profile(path))
            kinds[i] = "other file";
    }
}

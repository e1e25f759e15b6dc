#include "runtimes/android/macrobenchmark.h"

#include <ctype.h>

#include "base/file.h"
#include "base/path.h"

const char *const hs_macrobenchmark_folders[] = {
    "connected_android_test_additional_output",
    "managed_device_android_test_additional_output",
    NULL,
};

typedef struct byproduct {
    const char *prefix, *suffix, *kind;
    bool is_telltale; /* no other tool gives a file that name */
} byproduct;

static const byproduct byproducts[] = {
    {"", "-benchmarkData.json", "benchmarkData.json file", true},
    {"additionaltestoutput.", "", "test message", true},
    {"", ".perfetto-trace", "trace"},
    {"", ".trace", "trace"},
    {"logcat-", ".txt", "log"},
};

static const byproduct *find_byproduct(const char *name)
{
    for (const byproduct *row = byproducts; row < byproducts + HS_COUNT(byproducts); row++)
        if (hs_text_starts(hs_text_of(name), hs_text_of(row->prefix)) &&
            hs_text_ends(hs_text_of(name), hs_text_of(row->suffix)))
            return row;
    return NULL;
}

/* The name without a timestamp and ".txt" at its end. Empty if it is no text file's. */
static hs_text stem_of(const char *name)
{
    static const char form[] = "-0000-00-00-00-00-00";
    if (!hs_text_ends(hs_text_of(name), HS_TEXT(".txt")))
        return (hs_text){0};
    hs_text stem = hs_text_before_last(hs_text_of(name), '.');
    if (stem.size < strlen(form))
        return stem;
    const char *stamp = stem.data + stem.size - strlen(form);
    for (size_t i = 0; form[i]; i++)
        if (form[i] == '0' ? !isdigit((unsigned char)stamp[i]) : stamp[i] != form[i])
            return stem;
    return hs_text_slice(stem, 0, stem.size - strlen(form));
}

bool hs_macrobenchmark_is_profile_name(const char *name)
{
    hs_text stem = stem_of(name);
    return hs_text_ends(stem, HS_TEXT("-baseline-prof")) ||
           hs_text_ends(stem, HS_TEXT("-startup-prof"));
}

static bool read_regular(hs_file *out, hs_arena *arena, const char *folder, const char *name)
{
    const char *path = hs_path_join(arena, folder, name);
    hs_error ignored; /* the listing reads it again, and reports that */
    return hs_file_kind_of(path) == HS_FILE_REGULAR && hs_file_read(out, arena, path, &ignored);
}

/* Each profile is written twice, once with a timestamp. A test that records several times
 * overwrites the plain file, so a timestamped one with other bytes is a recording of its own. */
static bool is_duplicate(const char *folder, const char *name)
{
    hs_arena *scratch = hs_arena_new();
    const char *plain = hs_format(scratch, "%.*s.txt", HS_SHOW(stem_of(name)));
    hs_file copy, original;
    bool is_same = strcmp(name, plain) != 0 && read_regular(&original, scratch, folder, plain) &&
                   read_regular(&copy, scratch, folder, name) &&
                   hs_text_equal(copy.bytes, original.bytes);
    hs_arena_free(scratch);
    return is_same;
}

bool hs_macrobenchmark_is_in_test_output(hs_arena *arena, const char *folder)
{
    const char *path = hs_path_resolve(arena, folder);
    for (const char *const *name = hs_macrobenchmark_folders; *name; name++)
        if (strstr(path, *name))
            return true;
    return false;
}

bool hs_macrobenchmark_has_telltale(const hs_strings *names)
{
    for (size_t i = 0; i < names->count; i++) {
        const byproduct *known = find_byproduct(names->items[i]);
        if (known ? known->is_telltale : hs_macrobenchmark_is_profile_name(names->items[i]))
            return true;
    }
    return false;
}

const char *hs_macrobenchmark_byproduct_kind(const char *folder, const char *name)
{
    if (hs_macrobenchmark_is_profile_name(name))
        return is_duplicate(folder, name) ? "timestamped duplicate" : NULL;
    const byproduct *known = find_byproduct(name);
    return known ? known->kind : NULL;
}

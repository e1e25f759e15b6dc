/* Following code from one build's dex files to the next. */
#include "base/hash.h"
#include "formats/dex/match/dex_outline.h"
#include "formats/dex/match/outline.h"
#include "formats/dex/match/successor.h"
#include "runtimes/android/build.h"
#include "runtimes/android/same_app.h"

/* If the share of short class names rises by this many percentage points, a minifier has run. */
enum { MINIFIED_RISE = 30 };

/* Equal for builds with the same dex files and mapping. */
static uint64_t stamp_of(const hs_build *build)
{
    const hs_app *app = &hs_android_build_of(build)->app;
    hs_buffer all = {build->arena};
    for (size_t i = 0; i < app->dexes.count; i++)
        hs_buffer_uint(&all, app->dexes.items[i].checksum, sizeof(uint32_t));
    if (build->mapping.path)
        hs_buffer_string(&all, hs_digest_of_file(&build->mapping).hex);
    return hs_hash(hs_buffer_view(&all), 0);
}

static hs_bytes make_outline(hs_build *build, hs_bytes earlier)
{
    if (build->is_library)
        return HS_TEXT("");
    uint64_t stamp = stamp_of(build);
    if (hs_outline_is_of_build(earlier, stamp))
        return earlier;
    return hs_dex_outline_make(build->arena, &hs_android_build_of(build)->symbols, stamp);
}

/* NULL for the same app. */
static const char *tell_other_app(const hs_build *build, hs_bytes old_outline,
                                  const json_t *old_app)
{
    const char *old = hs_json_string_at(json_array_get(old_app, 0), "package");
    const char *new = hs_android_build_of(build)->sources.items[0].package;
    if (hs_android_is_same_app((hs_outlined_app){old, old_outline},
                               (hs_outlined_app){new, build->outline}))
        return NULL;
    return hs_format(build->arena, "it is of another app, %s, and this is %s", old, new);
}

static const char *find_obstacle(const hs_build *build, hs_bytes old_outline, const json_t *old_app)
{
    hs_outline_header old = hs_outline_header_of(old_outline);
    hs_outline_header new = hs_outline_header_of(build->outline);
    if (build->is_library)
        return "class files are not carried through renames";
    if (old.version != new.version)
        return "another version of hotset outlined its code";
    if (old.is_mapped != new.is_mapped)
        return "only one of the two builds has a --mapping";
    if (new.short_names >= old.short_names + MINIFIED_RISE)
        return "its build had source names, and this one looks minified";
    return tell_other_app(build, old_outline, old_app);
}

static bool match(void **matches, hs_build *build, hs_bytes old_outline, hs_error *error)
{
    hs_successors *successors;
    if (!hs_successors_find(&successors, build->arena, old_outline, build->outline,
                            &hs_android_build_of(build)->symbols, build->mapping.bytes, error))
        return false;
    *matches = successors;
    return true;
}

static hs_text find_successor(void *matches, hs_kind kind, hs_text name)
{
    return kind == HS_CLASS ? hs_successor_of_class(matches, name)
                            : hs_successor_of_method(matches, name);
}

static void list_parts(hs_texts *out, void *matches, hs_kind kind, hs_text name)
{
    (void)kind;
    hs_successors_list_parts(out, matches, name);
}

static uint64_t hash_code(void *matches, bool is_old, hs_text name)
{
    return hs_successors_hash_code(matches, is_old, name);
}

static void free_matches(void *matches)
{
    hs_successors_free(matches);
}

const hs_carrier hs_android_carrier = {
    .outline = make_outline,
    .find_obstacle = find_obstacle,
    .match = match,
    .find_successor = find_successor,
    .list_parts = list_parts,
    .hash_code = hash_code,
    .free_matches = free_matches,
    .can_work_ahead = true,
};

#include "runtimes/android/same_app.h"

#include "base/names.h"
#include "formats/dex/descriptor.h"
#include "formats/dex/match/outline.h"

/* Fewer classes than this can be shared by two apps that started from one template. */
enum { FEWEST_CLASSES = 20 };
/* Where the app's package is unknown, libraries that are not listed below count too. */
enum { LEAST_SHARED_PERCENT = 33, LEAST_SHARED_OF_ALL_PERCENT = 75 };

static const char *const libraries[] = {
    "L_COROUTINE/",
    "Landroid/",
    "Landroidx/",
    "Lcoil/",
    "Lcom/android/tools/",
    "Lcom/bumptech/glide/",
    "Lcom/google/android/datatransport/",
    "Lcom/google/android/gms/",
    "Lcom/google/android/libraries/",
    "Lcom/google/android/material/",
    "Lcom/google/android/play/",
    "Lcom/google/common/",
    "Lcom/google/firebase/",
    "Lcom/google/gson/",
    "Lcom/google/protobuf/",
    "Lcom/squareup/moshi/",
    "Ldagger/",
    "Lio/flutter/",
    "Lio/reactivex/",
    "Lj$/",
    "Ljavax/",
    "Lkotlin/",
    "Lkotlinx/",
    "Lokhttp3/",
    "Lokio/",
    "Lorg/intellij/",
    "Lorg/jetbrains/",
    "Lretrofit2/",
};

typedef struct side {
    hs_outline outline;
    HS_LIST(const hs_outline_class *) telling;
    hs_names code; /* of those, from describe_code */
    hs_text package;
} side;

typedef struct share {
    size_t classes, shared;
} share;

/* Whether it says anything of which app has it: a top-level class with a name of its own. */
static bool is_telling(hs_text name)
{
    for (size_t i = 0; i < HS_COUNT(libraries); i++)
        if (hs_text_starts(name, hs_text_of(libraries[i])))
            return false;
    return !hs_text_has(name, '$') && !hs_descriptor_looks_minified(name) &&
           !hs_text_ends(name, HS_TEXT("/BuildConfig;"));
}

/* It stays the same when the class moves to another package. */
static hs_text describe_code(hs_arena *arena, const hs_outline_class *class)
{
    hs_cursor content = hs_cursor_of(class->content);
    uint32_t bodies = 0;
    hs_outline_take_mentions(&content);
    while (hs_cursor_left(&content))
        bodies += hs_outline_take_method(&content).body;
    return hs_text_of(
        hs_format(arena, "%.*s %x", HS_SHOW(hs_class_simple_name(class->name)), bodies));
}

/* The shortest start of the id that is a package with classes, or else the longest that has any
 * below it. So it is com.shop for com.shop.free, unless com.shop only groups other packages. */
static hs_text find_package(hs_arena *arena, const hs_outline *outline, const char *id)
{
    hs_buffer path = {arena};
    hs_buffer_char(&path, 'L');
    hs_buffer_replacing(&path, hs_text_of(id), '.', '/');
    hs_buffer_char(&path, '/');
    hs_text whole = hs_buffer_view(&path);
    size_t first_slash = hs_text_find(whole, '/'), shortest = SIZE_MAX, longest = 0;
    for (size_t i = 0; i < outline->classes.count; i++) {
        hs_text package = hs_class_package(outline->classes.items[i].name);
        size_t shared =
            hs_class_package(hs_text_slice(whole, 0, hs_text_shared_size(whole, package))).size;
        if (shared <= first_slash + 1)
            continue;
        longest = HS_MAX(longest, shared);
        shortest = shared == package.size ? HS_MIN(shortest, shared) : shortest;
    }
    return hs_text_slice(whole, 0, HS_MIN(shortest, longest));
}

static bool open_side(side *out, hs_arena *arena, hs_outlined_app app)
{
    *out = (side){.code.arena = arena};
    if (!hs_outline_open(&out->outline, arena, app.outline, &(hs_error){0}))
        return false;
    out->package = find_package(arena, &out->outline, app.id);
    for (size_t i = 0; i < out->outline.classes.count; i++) {
        const hs_outline_class *class = &out->outline.classes.items[i];
        if (!is_telling(class->name))
            continue;
        HS_PUSH(arena, &out->telling, class);
        hs_names_add(&out->code, describe_code(arena, class));
    }
    return true;
}

static share count_shared(const side *of, hs_text package, const side *other)
{
    share found = {0};
    for (size_t i = 0; i < of->telling.count; i++) {
        const hs_outline_class *class = of->telling.items[i];
        if (!hs_text_starts(class->name, package))
            continue;
        found.classes++;
        found.shared +=
            hs_outline_find(&other->outline, class->name) ||
            hs_names_find(&other->code, describe_code(of->code.arena, class)) != HS_NONE;
    }
    return found;
}

static bool reaches(share found, size_t percent)
{
    return found.classes && found.shared * 100 >= found.classes * percent;
}

/* As com.shop.debug extends com.shop. */
static bool extends(hs_text longer, hs_text start)
{
    return hs_text_skip(&longer, start) && (!longer.size || longer.data[0] == '.');
}

/* As are com.shop.free and com.shop.paid, but not com.shop and com.shopify. */
static bool are_siblings(hs_text a, hs_text b)
{
    hs_text parent = hs_text_before_last(a.size < b.size ? a : b, '.');
    return hs_text_has(parent, '.') && extends(a, parent) && extends(b, parent);
}

static bool share_their_code(const side sides[2], bool are_akin)
{
    bool are_small = HS_MAX(sides[0].telling.count, sides[1].telling.count) < FEWEST_CLASSES;
    bool has_own = false, lacks_own = false, shares_most = false;
    for (size_t i = 0; i < 2; i++) {
        share own = count_shared(&sides[i], sides[i].package, &sides[!i]);
        bool is_own = sides[i].package.size && own.classes;
        has_own |= is_own;
        lacks_own |= is_own && !reaches(own, LEAST_SHARED_PERCENT);
        shares_most |=
            reaches(count_shared(&sides[i], HS_TEXT(""), &sides[!i]), LEAST_SHARED_OF_ALL_PERCENT);
    }
    if (!are_akin)
        return !are_small && !lacks_own && (has_own || shares_most);
    if (are_small && hs_text_equal(sides[0].package, sides[1].package))
        return true;
    return shares_most || (!lacks_own && (has_own || are_small));
}

bool hs_android_is_same_app(hs_outlined_app old, hs_outlined_app new)
{
    if (!old.id || !old.id[0] || !new.id)
        return true;
    hs_text a = hs_text_of(old.id), b = hs_text_of(new.id);
    if (extends(a, b) || extends(b, a))
        return true;
    hs_arena *scratch = hs_arena_new();
    side sides[2];
    bool is_same = !open_side(&sides[0], scratch, old) || !open_side(&sides[1], scratch, new) ||
                   share_their_code(sides, are_siblings(a, b));
    hs_arena_free(scratch);
    return is_same;
}

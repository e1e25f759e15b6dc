#include "formats/perf/ties.h"

#include <stdlib.h>

#include "base/sort.h"
#include "formats/dex/code.h"

/* The methods that a symbol stands for, if its file turns out to be the app's. */
typedef struct match {
    bool is_method;
    hs_perf_tie tie; /* with no methods if the app has none of that name */
} match;

typedef struct file_matches {
    size_t exact_count, named_count;
} file_matches;

typedef struct matcher {
    hs_arena *arena;
    const hs_app *app;
    hs_text package;
    match *matches;                /* by symbol */
    HS_LIST(uint64_t) dex_offsets; /* of the present file, sorted */
    hs_buffer descriptor, scratch;
    hs_names origins; /* the origins of the files in which some offset agrees */
    hs_names accounts;
} matcher;

static hs_text spelled_for_dex(matcher *tying)
{
    return hs_name_to_mutf8(tying->arena, hs_buffer_view(&tying->descriptor));
}

static bool has_signature(matcher *tying, hs_dex_ref method, const hs_perf_java_name *java)
{
    tying->descriptor.size = 0;
    for (hs_text rest = java->parameters; rest.size;)
        hs_descriptor_from_java(&tying->descriptor, hs_text_trim(hs_text_cut(&rest, ',')));
    hs_descriptor_from_java(&tying->descriptor, java->result);
    hs_text wanted = spelled_for_dex(tying);
    hs_method_name name =
        hs_dex_method_name(hs_app_dex_at(tying->app, method.dex), method.index, &tying->scratch);
    return hs_text_skip(&wanted, name.parameters) && hs_text_equal(wanted, name.result);
}

/* The methods with code that a name can stand for. */
static hs_dex_refs find_overloads(matcher *tying, const hs_perf_java_name *java)
{
    hs_dex_refs found = {0};
    hs_dex_ref class;
    tying->descriptor.size = 0;
    hs_descriptor_from_java(&tying->descriptor, java->owner);
    if (!hs_app_find_class(&class, tying->app, spelled_for_dex(tying)))
        return found;
    const hs_dex *dex = hs_app_dex_at(tying->app, class.dex);
    hs_text name = hs_name_to_mutf8(tying->arena, java->name);
    uint32_t end = hs_dex_first_method(dex, class.index + 1);
    for (hs_dex_ref at = {class.dex, hs_dex_first_method(dex, class.index)}; at.index < end;
         at.index++)
        if (hs_text_equal(hs_dex_string(dex, hs_dex_id_at(&dex->methods, at.index).name), name) &&
            hs_code_size(dex, at.index) && (!java->result.size || has_signature(tying, at, java)))
            HS_PUSH(tying->arena, &found, at);
    return found;
}

/* An interpreted method's symbol covers exactly its instructions. Their size tells overloads apart
 * even in a vdex of compact dex files, whose offsets are not the app's. */
static void narrow_by_place(hs_perf_tie *tie, const matcher *tying, const hs_perf_symbol *symbol)
{
    hs_dex_ref *only = NULL;
    size_t same_size_count = 0;
    for (size_t i = 0; i < tie->methods.count && tie->by != HS_PERF_BY_OFFSET; i++) {
        hs_dex_ref method = tie->methods.items[i];
        const hs_dex *dex = hs_app_dex_at(tying->app, method.dex);
        uint64_t dex_offset = symbol->address - hs_code_start(dex, method.index);
        if (hs_code_size(dex, method.index) != symbol->size)
            continue;
        only = &tie->methods.items[i];
        same_size_count++;
        if (bsearch(&dex_offset, tying->dex_offsets.items, tying->dex_offsets.count,
                    sizeof dex_offset, hs_numbers_order))
            tie->by = HS_PERF_BY_OFFSET;
    }
    if (same_size_count == 1 || tie->by == HS_PERF_BY_OFFSET)
        tie->methods = (hs_dex_refs){only, 1};
}

static file_matches match_file(matcher *tying, const hs_perf_file *file)
{
    file_matches found = {0};
    tying->dex_offsets.count = 0;
    HS_PUSH(tying->arena, &tying->dex_offsets, 0);
    for (size_t i = 0; i < file->dex_offsets.count; i++)
        HS_PUSH(tying->arena, &tying->dex_offsets, file->dex_offsets.items[i]);
    HS_SORT(&tying->dex_offsets, hs_numbers_order);

    for (size_t i = 0; i < file->symbols.count; i++) {
        hs_perf_java_name java;
        if (!hs_perf_java_name_split(&java, file->symbols.items[i].name))
            continue;
        hs_perf_tie tie = {HS_PERF_BY_NAME, find_overloads(tying, &java), java.bare};
        if (file->type == HS_PERF_DEX)
            narrow_by_place(&tie, tying, &file->symbols.items[i]);
        if (tie.methods.count > 1)
            tie.by = HS_PERF_AMBIGUOUS;
        tying->matches[file->first_symbol + i] = (match){true, tie};
        found.exact_count += tie.by == HS_PERF_BY_OFFSET;
        found.named_count += tie.methods.count > 0;
    }
    return found;
}

static bool keeps_offsets(const hs_perf_file *file)
{
    return file->type == HS_PERF_DEX && !hs_text_ends(file->path, HS_TEXT(".vdex")) &&
           !hs_text_starts(file->path, HS_TEXT("dexfile_in_memory"));
}

/* A path that the dex files of one app share: the app's folder if it is installed, and otherwise
 * its file. */
static hs_text origin_of(const hs_perf_file *file)
{
    hs_text archive = hs_text_slice(file->path, 0, hs_text_find(file->path, '!'));
    bool is_installed = hs_text_starts(archive, HS_TEXT("/data/app/"));
    return is_installed ? hs_text_slice(archive, 0, hs_text_find_last(archive, '/')) : archive;
}

/* An installed file has its package between two of these, as in /data/app/PACKAGE-1/base.apk. */
static bool names_package(hs_text path, hs_text package)
{
    size_t start = 0;
    for (size_t end = 0; end < path.size; end++) {
        if (!hs_text_has(HS_TEXT("/@-"), path.data[end]))
            continue;
        if (hs_text_equal(hs_text_slice(path, start, end), package))
            return true;
        start = end + 1;
    }
    return false;
}

/* An app's process also runs the platform, WebView and Play services, which have classes of the
 * same names: their own copies of libraries, and whatever a shrinker called `a.b`. */
static bool is_of_others(const matcher *tying, const hs_perf_file *file)
{
    if (hs_names_find(&tying->origins, origin_of(file)) != HS_NONE)
        return false;
    if (keeps_offsets(file) &&
        (tying->origins.texts.count || hs_text_contains(file->path, HS_TEXT("/framework/")) ||
         hs_text_contains(file->path, HS_TEXT("/javalib/"))))
        return true;
    bool names_its_app = hs_text_starts(file->path, HS_TEXT("/data/app/")) ||
                         (keeps_offsets(file) && hs_text_starts(file->path, HS_TEXT("/data/")));
    return names_its_app && tying->package.size && !names_package(file->path, tying->package);
}

static void count_misfits(hs_perf_ties *ties, const match *matches, size_t count)
{
    for (const match *at = matches; at < matches + count; at++) {
        ties->compared_count += at->is_method;
        if (!at->is_method || at->tie.by == HS_PERF_BY_OFFSET)
            continue;
        ++*(at->tie.methods.count ? &ties->moved_count : &ties->missing_count);
        ties->first_misfit = ties->first_misfit.size ? ties->first_misfit : at->tie.name;
    }
}

/* The symbols of one method, interpreted and compiled, share an account. */
static uint32_t account_for(hs_perf_ties *ties, matcher *tying, const hs_perf_tie *tie)
{
    hs_bytes key = {(const char *)tie->methods.items, tie->methods.count * sizeof(hs_dex_ref)};
    uint32_t account = hs_names_add(&tying->accounts, key);
    if (account >= ties->all.count)
        HS_PUSH(tying->arena, &ties->all, *tie);
    ties->all.items[account].by = HS_MIN(ties->all.items[account].by, tie->by);
    return account;
}

hs_perf_ties hs_perf_ties_make(hs_arena *arena, const hs_perf_replay *replay, const hs_app *app)
{
    const hs_perf_files *files = &replay->files;
    hs_perf_ties ties = {.accounts.of_symbol = hs_names_none(arena, files->symbol_count)};
    matcher tying = {arena,
                     app,
                     hs_perf_meta(replay->recording, "app_package_name"),
                     HS_NEW(arena, match, files->symbol_count),
                     .descriptor.arena = arena,
                     .scratch.arena = arena,
                     .origins.arena = arena,
                     .accounts.arena = arena};
    file_matches *found = HS_NEW(arena, file_matches, files->all.count);
    for (size_t i = 0; i < files->all.count; i++) {
        if (hs_perf_file_is_java(&files->all.items[i]))
            found[i] = match_file(&tying, &files->all.items[i]);
        if (found[i].exact_count)
            hs_names_add(&tying.origins, origin_of(&files->all.items[i]));
    }
    for (size_t i = 0; i < files->all.count; i++) {
        const hs_perf_file *file = &files->all.items[i];
        const match *matches = tying.matches + file->first_symbol;
        bool is_own = !is_of_others(&tying, file);
        if (is_own && (found[i].exact_count || (keeps_offsets(file) && found[i].named_count)))
            count_misfits(&ties, matches, file->symbols.count);
        for (size_t at = 0; at < file->symbols.count; at++)
            if (matches[at].is_method)
                ties.accounts.of_symbol[file->first_symbol + at] =
                    is_own && matches[at].tie.methods.count
                        ? account_for(&ties, &tying, &matches[at].tie)
                        : HS_PERF_NOBODY;
    }
    ties.accounts.count = ties.all.count;
    return ties;
}

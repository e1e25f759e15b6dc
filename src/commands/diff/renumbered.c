#include "commands/diff/renumbered.h"

#include "base/sort.h"
#include "formats/cil/generated.h"
#include "formats/dex/descriptor.h"
#include "formats/dex/match/stem.h"
#include "runtimes/android/android.h"
#include "runtimes/dotnet.h"

/* Appends an entry's name without its numbers. True if it had any. */
typedef bool stem_writer(hs_buffer *out, hs_text name);

static bool write_descriptors(hs_buffer *out, hs_text descriptors)
{
    bool is_numbered = false;
    while (descriptors.size) {
        is_numbered |= hs_stem_write(out, hs_descriptor_take(&descriptors));
        hs_buffer_char(out, ';');
    }
    return is_numbered;
}

static hs_text skip_any(hs_text text, hs_text bytes)
{
    while (text.size && hs_text_has(bytes, text.data[0]))
        text = hs_text_from(text, 1);
    return text;
}

/* Compose numbers a lambda as in `getLambda-1`, `lambda_1` or `getLambda$-1548712596`, which stems
 * do not all know. Outlines store those, so this respells each such number as `$0` instead. */
static hs_text respell_lambda_numbers(hs_arena *arena, hs_text name)
{
    const hs_text word = HS_TEXT("ambda");
    if (!hs_text_contains(name, word))
        return name;
    hs_buffer out = {arena};
    while (name.size) {
        size_t end = hs_text_search(name, word) + word.size;
        hs_buffer_text(&out, hs_text_slice(name, 0, end));
        name = hs_text_from(name, end);
        hs_text number = skip_any(name, HS_TEXT("-_$"));
        hs_text rest = skip_any(number, HS_TEXT("0123456789"));
        bool is_whole = !rest.size || hs_text_has(HS_TEXT("$;("), rest.data[0]);
        if (number.size < name.size && rest.size < number.size && is_whole) {
            hs_buffer_string(&out, "$0");
            name = rest;
        }
    }
    return hs_buffer_view(&out);
}

static bool write_dex_stem(hs_buffer *out, hs_text name)
{
    hs_method_name method;
    name = respell_lambda_numbers(out->arena, name);
    if (!hs_method_name_split(&method, name))
        return hs_stem_write(out, name);
    bool is_numbered = write_descriptors(out, method.owner);
    is_numbered |= hs_stem_write(out, method.name);
    hs_buffer_char(out, '(');
    is_numbered |= write_descriptors(out, method.parameters);
    return write_descriptors(out, method.result) || is_numbered;
}

/* The size of the name of a single type or method that `text` starts with, in the spelling of
 * either runtime. Such a name may have brackets of its own, as in `<<Run>b__4_0>d`. */
static size_t measure_dotnet_name(hs_text text)
{
    size_t size = 0, depth = 0;
    for (; size < text.size; size++) {
        char byte = text.data[size];
        if (byte == '<' && (size == 0 || depth))
            depth++;
        else if (byte == '>' && depth)
            depth--;
        else if (!depth && strchr(" []()<>+/:,&*", byte))
            break;
    }
    return size;
}

static bool write_dotnet_stem(hs_buffer *out, hs_text name)
{
    bool is_numbered = false;
    while (name.size) {
        /* What is right after a name is never the start of another, not even a `<`. */
        size_t size = measure_dotnet_name(name);
        hs_text plain;
        if (!hs_text_unescape(&plain, out->arena, hs_text_slice(name, 0, size)))
            return false;
        is_numbered |= hs_generated_write_stem(out, plain);
        hs_buffer_text(out, hs_text_slice(name, size, size + 1));
        name = hs_text_from(name, size + 1);
    }
    return is_numbered;
}

static stem_writer *stem_writer_of(const hs_runtime *runtime)
{
    if (runtime == &hs_android_runtime)
        return write_dex_stem;
    return runtime && runtime->recognise_app == hs_dotnet_recognise_app ? write_dotnet_stem : NULL;
}

typedef struct candidate {
    hs_text key; /* all that the two of a pair have in common */
    hs_difference *difference;
} candidate;

typedef HS_LIST(candidate) candidate_list;

static void pair_alike(const candidate_list *removed, const candidate_list *added)
{
    for (size_t r = 0, a = 0; r < removed->count && a < added->count;) {
        int order = hs_text_compare(removed->items[r].key, added->items[a].key);
        if (order == 0) {
            removed->items[r].difference->partner = added->items[a].difference->new;
            added->items[a].difference->partner = removed->items[r].difference->old;
        }
        r += order <= 0;
        a += order >= 0;
    }
}

void hs_pair_renumbered(hs_differences *differences, hs_arena *arena, const hs_runtime *runtime)
{
    stem_writer *write_stem = stem_writer_of(runtime);
    candidate_list removed = {0}, added = {0};
    hs_buffer key = {arena}, scratch = {arena};
    for (size_t i = 0; write_stem && i < differences->count; i++) {
        hs_difference *difference = &differences->items[i];
        const hs_entry *entry = difference->old ? difference->old : difference->new;
        candidate_list *side = difference->old ? &removed : &added;
        key.size = 0;
        if ((difference->old && difference->new) || !write_stem(&key, entry->name))
            continue;
        hs_text group = runtime->split_name(entry, &scratch).group;
        hs_buffer_format(&key, " %d %d %.*s", entry->kind, entry->flags, HS_SHOW(group));
        HS_PUSH(arena, side, (candidate){hs_text_copy(arena, hs_buffer_view(&key)), difference});
    }
    HS_SORT_TEXTS(&removed);
    HS_SORT_TEXTS(&added);
    pair_alike(&removed, &added);
}

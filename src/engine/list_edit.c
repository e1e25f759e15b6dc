#include "engine/list_edit.h"

#include "base/lines.h"
#include "base/sort.h"
#include "store/record.h"

/* A shorter run of rules is taken to be written by hand, under a comment that new rules would not
 * fit. */
enum { LEAST_GENERATED = 20 };

typedef struct line {
    hs_text text;
    hs_list_line parts;
} line;
typedef HS_LIST(line) lines;

typedef struct editor {
    hs_arena *arena;
    const hs_profile *listed;
    lines wanted;
    hs_names names; /* of the wanted rules, or the text of a heading; numbered as `wanted` */
    bool *is_placed;
} editor;

static lines split(const hs_build *build, hs_bytes bytes)
{
    const hs_rule_syntax *syntax = build->runtime->rules;
    hs_lines in = hs_lines_peek(bytes, bytes.size);
    lines all = {0};
    for (hs_text text; hs_lines_next(&text, &in);) {
        hs_text code = hs_text_trim(text);
        bool is_rule = code.size && code.data[0] != '#';
        hs_list_line plain = {is_rule, is_rule ? code : HS_TEXT("")};
        HS_PUSH(build->arena, &all,
                (line){text, syntax ? syntax->split_line(build->arena, text) : plain});
    }
    return all;
}

static int line_order(const void *a, const void *b)
{
    return hs_text_compare(((const line *)a)->text, ((const line *)b)->text);
}

static int name_order(const void *left, const void *right)
{
    hs_text a = ((const line *)left)->text, b = ((const line *)right)->text;
    hs_flags_take(&a);
    hs_flags_take(&b);
    int order = hs_text_compare(a, b);
    return order ? order : line_order(left, right);
}

static bool is_sorted(const line *rules, size_t count, int (*order)(const void *, const void *))
{
    for (size_t i = 1; i < count; i++)
        if (order(&rules[i - 1], &rules[i]) > 0)
            return false;
    return true;
}

/* Takes the wanted rule for an old one. NULL if there is none, or if an earlier line has taken it.
 */
static const line *take_wanted(editor *edit, hs_text name)
{
    const hs_entry *entry = hs_profile_find(edit->listed, HS_METHOD, name);
    entry = entry ? entry : hs_profile_find(edit->listed, HS_CLASS, name);
    uint32_t number = hs_names_find(&edit->names, entry ? hs_record_current_name(entry) : name);
    if (number == HS_NONE || edit->is_placed[number])
        return NULL;
    edit->is_placed[number] = true;
    return &edit->wanted.items[number];
}

/* Gives each exact rule its new text. One that is not wanted has no data left, or only its comment.
 */
static void replace_rules(editor *edit, line *all, size_t count)
{
    for (line *old = all; old < all + count; old++) {
        if (!old->parts.name.size)
            continue;
        const line *new = take_wanted(edit, old->parts.name);
        hs_text comment = old->parts.comment;
        if (new)
            old->text = hs_text_of(
                hs_format(edit->arena, "%.*s%.*s", HS_SHOW(new->text), HS_SHOW(comment)));
        else
            old->text = comment.size ? hs_text_trim(comment) : (hs_text){0};
    }
}

static void add_unplaced(lines *out, const editor *edit, bool rules)
{
    for (size_t i = 0; i < edit->wanted.count; i++)
        if (!edit->is_placed[i] && edit->wanted.items[i].parts.is_rule == rules)
            HS_PUSH(edit->arena, out, edit->wanted.items[i]);
}

/* Where the run of rules ends that starts at `start`. Any other line is a run by itself. */
static size_t end_of_run(const lines *all, size_t start)
{
    size_t end = start + 1;
    while (all->items[start].parts.is_rule && end < all->count && all->items[end].parts.is_rule)
        end++;
    return end;
}

/* The start of the run that new rules join; all->count if there is none. */
static size_t find_generated(const lines *all)
{
    size_t found = all->count, longest = LEAST_GENERATED - 1;
    for (size_t start = 0, end; start < all->count; start = end) {
        end = end_of_run(all, start);
        if (end - start > longest) {
            found = start;
            longest = end - start;
        }
    }
    return found;
}

static lines edit_lines(editor *edit, const lines *old)
{
    lines out = {0}, added = {0};
    line *new = memcpy(HS_NEW(edit->arena, line, old->count), old->items, old->count * sizeof *new);
    size_t generated = find_generated(old);
    replace_rules(edit, new, old->count);
    add_unplaced(&out, edit, false);
    add_unplaced(&added, edit, true);
    for (size_t start = 0, end; start < old->count; start = end) {
        size_t first = out.count;
        end = end_of_run(old, start);
        for (size_t i = start; i < end; i++)
            if (new[i].text.data)
                HS_PUSH(edit->arena, &out, new[i]);
        if (start == generated)
            add_unplaced(&out, edit, true);
        bool is_by_line = is_sorted(old->items + start, end - start, line_order);
        if (out.count > first &&
            (is_by_line || is_sorted(old->items + start, end - start, name_order)))
            hs_sort(out.items + first, out.count - first, sizeof *new,
                    is_by_line ? line_order : name_order);
    }
    if (generated == old->count && added.count) {
        if (out.count && hs_text_trim(out.items[out.count - 1].text).size)
            HS_PUSH(edit->arena, &out, (line){HS_TEXT("")});
        add_unplaced(&out, edit, true);
    }
    return out;
}

hs_text hs_list_edit(const hs_build *build, const hs_file *file, const hs_profile *listed,
                     hs_text wanted)
{
    hs_arena *arena = build->arena;
    lines old = split(build, file->bytes), all = split(build, wanted);
    editor edit = {arena, listed, .names.arena = arena,
                   .is_placed = HS_NEW(arena, bool, all.count)};
    for (size_t i = 0; i < all.count; i++) {
        line one = all.items[i];
        if (hs_names_add(&edit.names, one.parts.is_rule ? one.parts.name : one.text) ==
            edit.wanted.count)
            HS_PUSH(arena, &edit.wanted, one);
    }
    bool is_edited_by_hand = false;
    for (size_t i = 0; i < old.count; i++) {
        const line *one = &old.items[i];
        hs_text text = hs_text_trim(one->text);
        bool is_heading = !one->parts.is_rule && take_wanted(&edit, text);
        is_edited_by_hand |=
            one->parts.comment.size || (text.size && !one->parts.name.size && !is_heading);
    }
    if (!is_edited_by_hand)
        return wanted;
    lines new = edit_lines(&edit, &old);
    hs_buffer out = {arena};
    const char *ending = hs_text_contains(file->bytes, HS_TEXT("\r\n")) ? "\r\n" : "\n";
    for (size_t i = 0; i < new.count; i++)
        hs_buffer_format(&out, "%.*s%s", HS_SHOW(new.items[i].text), ending);
    return hs_buffer_view(&out);
}

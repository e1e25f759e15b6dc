#include "commands/check/android/fix.h"

#include "base/sort.h"

typedef HS_LIST(hs_written_line) line_list;

/* A rule, and the comment lines right above it. */
typedef struct unit {
    hs_text key;
    size_t start, end;
} unit;

static void set_flags(hs_written_line *line, hs_arena *arena, uint8_t flags)
{
    if (flags == line->rule.flags)
        return;
    size_t start = (size_t)(line->code.data - line->text.data);
    size_t letters = start + (line->code.data[0] == '{' ? hs_text_find(line->code, '}') + 1 : 0);
    size_t after_code = line->text.size - start - line->code.size;
    hs_text rest = hs_text_from(line->text, letters);
    hs_flags_take(&rest);
    line->text = hs_text_of(hs_format(arena, "%.*s%s%.*s", (int)letters, line->text.data,
                                      hs_flags_spell(flags), HS_SHOW(rest)));
    line->code = hs_text_slice(line->text, start, line->text.size - after_code);
}

static line_list unite_duplicates(hs_arena *arena, const hs_rule_file *rules)
{
    line_list kept = {0};
    uint8_t *flags = HS_NEW(arena, uint8_t, rules->lines.count);
    for (size_t i = 0; i < rules->lines.count; i++) {
        const hs_written_line *line = &rules->lines.items[i];
        flags[line->repeats ? line->repeats - 1 : i] |= line->rule.flags;
    }
    for (size_t i = 0; i < rules->lines.count; i++) {
        hs_written_line line = rules->lines.items[i];
        if (!line.repeats) {
            set_flags(&line, arena, flags[i]);
            HS_PUSH(arena, &kept, line);
        } else if (line.comment.size) {
            HS_PUSH(arena, &kept,
                    (hs_written_line){line.comment, line.ending, .comment = line.comment});
        }
    }
    return kept;
}

static int unit_order(const void *left, const void *right)
{
    const unit *a = left, *b = right;
    int order = hs_text_compare(a->key, b->key);
    return order ? order : HS_ORDER(a->start, b->start);
}

/* Sorts lines among which none is blank. Comments move with the rule below them, but those at the
 * top are the block's heading if no other rule has any. */
static void sort_block(hs_written_line *lines, size_t count, hs_arena *arena, const char *order)
{
    HS_LIST(unit) units = {0};
    bool has_heading = true;
    for (size_t start = 0, i = 0; i < count; i++) {
        if (lines[i].code.size == 0)
            continue;
        has_heading = has_heading && (start == 0 || start == i);
        HS_PUSH(arena, &units, (unit){hs_written_line_sort_key(&lines[i], order), start, i + 1});
        start = i + 1;
    }
    if (units.count < 2)
        return;
    if (has_heading)
        units.items[0].start = units.items[0].end - 1;
    hs_written_line *to = lines + units.items[0].start;
    const hs_written_line *from =
        memcpy(HS_NEW(arena, hs_written_line, count), lines, count * sizeof *lines);
    HS_SORT(&units, unit_order);
    for (size_t u = 0; u < units.count; u++)
        for (size_t i = units.items[u].start; i < units.items[u].end; i++)
            *to++ = from[i];
}

hs_text hs_rule_file_fix(hs_arena *arena, const hs_rule_file *rules, const char *order)
{
    line_list lines = unite_duplicates(arena, rules);
    for (size_t start = 0, end = 0; strcmp(order, "none") != 0 && start < lines.count;
         start = end + 1) {
        for (end = start; end < lines.count && hs_text_trim(lines.items[end].text).size;)
            end++;
        sort_block(lines.items + start, end - start, arena, order);
    }
    hs_buffer out = {arena};
    if (hs_text_starts(rules->file.bytes, HS_BYTE_ORDER_MARK))
        hs_buffer_text(&out, HS_BYTE_ORDER_MARK);
    for (size_t i = 0; i < lines.count; i++) {
        hs_buffer_text(&out, lines.items[i].text);
        /* What was the last line may have had no ending. */
        bool lacks_ending = lines.items[i].ending.size == 0 && i + 1 < lines.count;
        hs_buffer_text(&out, lacks_ending ? rules->lines.items[0].ending : lines.items[i].ending);
    }
    return hs_buffer_view(&out);
}

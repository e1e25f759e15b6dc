#include "store/change_list.h"

#include "store/entries.h"
#include "store/parts.h"

#define FIRST_LINE HS_TEXT("first\n")

const char *hs_counted_spell(unsigned counted)
{
    static const char *const marks[] = {"", "+", "-", "+-", "~", "+~", "-~", "+-~"};
    return marks[counted % HS_COUNT(marks)];
}

void hs_change_list_start(hs_buffer *out, bool is_first)
{
    hs_buffer_text(out, is_first ? FIRST_LINE : HS_TEXT(""));
}

void hs_change_list_add(hs_buffer *out, const hs_changed *line)
{
    hs_entries_write_name(out, &line->entry);
    hs_buffer_char(out, '\t');
    hs_buffer_string(out, hs_counted_spell(line->counted));
    hs_buffer_text(out, line->entry.is_unbound ? HS_TEXT("?\t") : HS_TEXT("\t"));
    hs_buffer_number(out, line->entry.code_bytes, 10);
    hs_buffer_char(out, '\t');
    hs_buffer_escape(out, line->cause);
    if (line->listed_as.size) {
        bool is_renamed = !hs_text_equal(line->listed_as, line->entry.name);
        hs_buffer_char(out, '\t');
        hs_entries_write_name(out,
                              &(hs_entry){is_renamed ? line->listed_as : HS_TEXT(""),
                                          .kind = line->entry.kind, .flags = line->listed_flags});
    }
    hs_buffer_char(out, '\n');
}

static bool read_line(hs_changed *out, hs_arena *arena, hs_text line, hs_error *error)
{
    uint64_t code_bytes;
    hs_entry listed = {0};
    *out = (hs_changed){0};
    if (!hs_entries_take_name(&out->entry, arena, &line, error))
        return false;
    hs_text marks = hs_text_cut(&line, '\t');
    for (unsigned mark = HS_COUNTED_NEW; mark <= HS_COUNTED_CARRIED; mark *= 2)
        out->counted |=
            hs_text_skip(&marks, hs_text_of(hs_counted_spell(mark))) ? (uint8_t)mark : 0;
    out->entry.is_unbound = hs_text_skip(&marks, HS_TEXT("?"));
    if (marks.size || !hs_text_number(&code_bytes, hs_text_cut(&line, '\t'), 10) ||
        code_bytes > UINT32_MAX || !hs_text_unescape(&out->cause, arena, hs_text_cut(&line, '\t')))
        return hs_fail(error, HS_IO, "the marks, the size or the cause are not valid");
    out->entry.code_bytes = (uint32_t)code_bytes;
    if (!line.size)
        return true;
    if (!hs_entries_take_name(&listed, arena, &line, error))
        return false;
    out->listed_as = listed.name.size ? listed.name : out->entry.name;
    out->listed_flags = listed.flags;
    return true;
}

bool hs_change_list_read(hs_change_list *out, hs_arena *arena, const hs_record *record,
                         const hs_run *run, hs_error *error)
{
    hs_text rest = run->changes;
    *out = (hs_change_list){hs_text_skip(&rest, FIRST_LINE)};
    for (hs_changed line; rest.size;) {
        if (!read_line(&line, arena, hs_text_cut(&rest, '\n'), error))
            return hs_fail_in(error, "%s of %s", hs_record_part_names[HS_RECORD_CHANGE_LISTS],
                              hs_record_name(arena, record)) ||
                   hs_record_fail_damaged(record, error);
        HS_PUSH(arena, &out->lines, line);
    }
    return true;
}

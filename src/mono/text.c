#include "mono/text.h"

#include "base/lines.h"

static bool next_entry(hs_text *out, hs_lines *lines)
{
    while (hs_lines_next(out, lines)) {
        *out = hs_text_trim(*out);
        if (out->size && out->data[0] != '#')
            return true;
    }
    return false;
}

static bool is_conflict_mark(hs_text line)
{
    return hs_text_starts(line, HS_TEXT("<<<<<<<"));
}

bool hs_mono_recognise_text(hs_bytes bytes)
{
    hs_lines lines;
    hs_error ignored;
    hs_text line;
    if (!hs_lines_open(&lines, &(hs_file){"", hs_text_slice(bytes, 0, 64 << 10)}, &ignored))
        return false;
    while (next_entry(&line, &lines))
        if (!is_conflict_mark(line))
            return hs_entry_recognise(line);
    return false;
}

bool hs_mono_read_text(hs_aprof *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_lines lines;
    *out = (hs_aprof){arena};
    if (!hs_lines_open(&lines, file, error))
        return false;
    for (hs_text line; next_entry(&line, &lines);) {
        hs_kind kind;
        uint32_t position;
        const char *problem = hs_entry_to_aprof(&kind, &position, out, line);
        if (!problem)
            continue;
        hs_error_set(error, HS_BAD_INPUT, "%s:%zu: %s", file->path, lines.number, problem);
        hs_error_set_detail(error, "%.*s", HS_SHOW(hs_text_slice(line, 0, 200)));
        if (is_conflict_mark(line))
            return hs_hint(error, "resolve the merge conflict");
        return hs_hint(error, "a Mono entry reads `[App]Ns.Type:Name int(string,bool)` for a "
                              "method, `[App]Ns.Type` for a type");
    }
    return true;
}

hs_bytes hs_mono_write_text(hs_arena *arena, const hs_profile *profile)
{
    hs_buffer out = {.arena = arena};
    for (size_t i = 0; i < profile->entries.count; i++) {
        hs_buffer_text(&out, profile->entries.items[i].name);
        hs_buffer_char(&out, '\n');
    }
    return hs_buffer_view(&out);
}

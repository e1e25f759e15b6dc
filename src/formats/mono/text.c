#include "formats/mono/text.h"

#include "base/lines.h"

bool hs_mono_recognise_text(hs_bytes bytes)
{
    hs_lines lines = hs_lines_peek(bytes, 64 << 10);
    for (hs_text line; hs_lines_next_code(&line, &lines);)
        if (!hs_text_starts(line, HS_CONFLICT_MARKER))
            return hs_entry_recognise(line);
    return false;
}

bool hs_mono_read_text(hs_aprof *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    hs_lines lines;
    *out = (hs_aprof){arena};
    if (!hs_lines_open(&lines, file, error))
        return false;
    for (hs_text line; hs_lines_next_code(&line, &lines);) {
        hs_kind kind;
        uint32_t position;
        const char *problem = hs_entry_to_aprof(&kind, &position, out, line);
        if (!problem)
            continue;
        hs_error_set(error, HS_BAD_INPUT, "%s:%zu: %s", file->path, lines.number,
                     hs_line_explain(line, problem));
        hs_error_set_detail(error, "%.*s", HS_SHOW(hs_text_slice(line, 0, 200)));
        if (hs_text_starts(line, HS_CONFLICT_MARKER))
            return hs_hint(error, "resolve the merge conflict");
        return hs_hint(error, "a Mono entry reads `[App]Ns.Type:Name int(string,bool)` for a "
                              "method, `[App]Ns.Type` for a type");
    }
    return true;
}

hs_bytes hs_mono_write_text(hs_arena *arena, const hs_profile *profile)
{
    hs_buffer out = {.arena = arena};
    for (size_t i = 0; i < profile->entries.count; i++)
        hs_buffer_line(&out, profile->entries.items[i].name);
    return hs_buffer_view(&out);
}

#include "formats/mono/text.h"

#include "base/lines.h"

bool hs_mono_recognise_text(hs_bytes bytes)
{
    hs_text line = hs_lines_first_code(bytes);
    /* CoreCLR's lists have two colons after the type. */
    return hs_entry_recognise(line) &&
           !hs_text_starts(hs_text_from(line, hs_text_find(line, ':')), HS_TEXT("::"));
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
        if (problem)
            return hs_lines_refuse(error, &lines, line, problem,
                                   "a Mono entry reads `[App]Ns.Type:Name int(string,bool)` for a "
                                   "method, `[App]Ns.Type` for a type");
    }
    return true;
}

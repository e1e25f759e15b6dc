#include "formats/dex/match/frames.h"

#include "base/lines.h"

hs_frames hs_frames_read(hs_arena *arena, hs_bytes mapping)
{
    hs_frames frames = {{arena}, {arena}};
    hs_lines lines = hs_lines_peek(mapping, mapping.size);
    for (hs_text class = {0}, line; hs_lines_next_code(&line, &lines);) {
        hs_text first_word = hs_text_cut(&line, ' ');
        hs_text method = hs_text_slice(line, 0, hs_text_find(line, ')'));
        if (hs_text_ends(line, HS_TEXT(":")))
            class = first_word;
        if (method.size == line.size)
            continue;
        frames.scratch.size = 0;
        if (hs_text_find(method, '.') > hs_text_find(method, '(')) {
            hs_buffer_text(&frames.scratch, class);
            hs_buffer_char(&frames.scratch, '.');
        }
        hs_buffer_text(&frames.scratch, method);
        hs_buffer_char(&frames.scratch, ')');
        hs_names_add_copy(&frames.spellings, hs_buffer_view(&frames.scratch));
    }
    return frames;
}

bool hs_frames_have(hs_frames *frames, const hs_method_name *method)
{
    hs_buffer *spelling = &frames->scratch;
    spelling->size = 0;
    hs_descriptor_to_java(spelling, method->owner);
    hs_buffer_format(spelling, ".%.*s(", HS_SHOW(method->name));
    for (hs_text rest = method->parameters; rest.size;) {
        hs_descriptor_to_java(spelling, hs_descriptor_take(&rest));
        hs_buffer_string(spelling, rest.size ? "," : "");
    }
    hs_buffer_char(spelling, ')');
    return hs_names_find(&frames->spellings, hs_buffer_view(spelling)) != HS_NONE;
}

#include "commands/dartino.h"

#include <stdio.h>

#include "base/outputs.h"
#include "base/spared.h"
#include "formats/dartino/binary.h"
#include "formats/dartino/frames.h"
#include "formats/dartino/info_file.h"
#include "formats/dartino/json.h"
#include "formats/dartino/tally.h"

static bool load_info(hs_dartino_info *out, hs_arena *arena, const char *path, hs_error *error)
{
    hs_file file;
    return hs_file_read(&file, arena, path, error) &&
           hs_dartino_info_read(out, arena, &file, error);
}

bool hs_dartino_convert(hs_arena *arena, const char *from, const char *to, bool to_binary,
                        hs_error *error)
{
    hs_dartino_info info;
    if (!hs_spared_check_one(arena, from, to, error) || !load_info(&info, arena, from, error))
        return false;
    if (!to_binary)
        return hs_output_write(to, hs_dartino_json_write(arena, &info), error);

    bool is_later = info.form == HS_DARTINO_LATER_JSON;
    hs_bytes bytes;
    if (is_later)
        info = hs_dartino_info_shorten(arena, &info);
    if (!hs_dartino_binary_write(&bytes, arena, &info, error) || !hs_output_write(to, bytes, error))
        return false;
    if (is_later || info.hashtag)
        hs_note("the binary form has no hashtag%s: keep %s for ticks",
                is_later ? ", libraries or kinds" : "", from);
    return true;
}

/* A trace comes from a running VM amid its program's own output, which may hold any byte. So it is
 * not read as a text file, whole and checked. */
typedef struct trace {
    hs_buffer line;
    size_t number;
    bool follows_return; /* a line feed now would complete a CRLF */
} trace;

/* Stops at the limit for a line. False at the end of the input. */
static bool next_line(trace *in)
{
    in->line.size = 0;
    in->number++;
    int byte = getchar();
    if (byte == '\n' && in->follows_return)
        byte = getchar();
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getchar()) {
        hs_buffer_char(&in->line, (char)byte);
        if (in->line.size > HS_DARTINO_MAX_TRACE_LINE_BYTES)
            break;
    }
    in->follows_return = byte == '\r';
    return byte != EOF || in->line.size;
}

static bool check_line(const trace *in, hs_error *error)
{
    hs_text line = hs_buffer_view(&in->line);
    if (in->number == 1 &&
        (hs_text_starts(line, HS_TEXT("\xff\xfe")) || hs_text_starts(line, HS_TEXT("\xfe\xff")))) {
        hs_error_set(error, HS_BAD_INPUT, "standard input is UTF-16 text");
        return hs_hint(error, "save the trace as UTF-8");
    }
    return in->line.size <= HS_DARTINO_MAX_TRACE_LINE_BYTES ||
           hs_fail(error, HS_BAD_INPUT, "line %zu of standard input is over the limit of %zu MiB",
                   in->number, HS_DARTINO_MAX_TRACE_LINE_BYTES / HS_MIB);
}

bool hs_dartino_filter_trace(hs_arena *arena, const char *info_path, hs_dartino_model model,
                             hs_error *error)
{
    hs_dartino_info info;
    if (!load_info(&info, arena, info_path, error))
        return false;
    hs_dartino_decoder decoder = hs_dartino_decoder_of(arena, &info, model);
    hs_buffer out = {.arena = arena};
    for (trace in = {.line.arena = arena}; next_line(&in); out.size = 0) {
        if (!check_line(&in, error))
            return false;
        hs_text line = hs_buffer_view(&in.line);
        hs_text_skip(&line, HS_BYTE_ORDER_MARK);
        hs_dartino_decode_line(&out, &decoder, line);
        if (!hs_output_print(hs_buffer_view(&out), error))
            return false;
    }
    return !ferror(stdin) || hs_fail(error, HS_BAD_INPUT, "cannot read standard input");
}

bool hs_dartino_report_ticks(hs_buffer *out, const char *ticks_path, const char *info_path,
                             hs_error *error)
{
    hs_file file;
    if (!hs_file_read(&file, out->arena, ticks_path, error))
        return false;
    if (hs_dartino_info_recognise(file.bytes)) {
        hs_error_set(error, HS_BAD_INPUT, "%s is program info, not a tick file", ticks_path);
        return hs_hint(error, "the tick file comes first");
    }
    hs_dartino_ticks ticks;
    hs_dartino_info info;
    hs_dartino_tally tally = {.functions.arena = out->arena};
    if (!hs_dartino_ticks_read(&ticks, out->arena, &file, error) ||
        !load_info(&info, out->arena, info_path, error) ||
        !hs_dartino_tally_add(&tally, &ticks, &info, error))
        return false;
    if (!tally.interpreter && hs_dartino_tally_foreign(&tally, &ticks))
        hs_warn("%s was recorded on another snapshot than that of %s", ticks_path, info_path);
    hs_dartino_tally_report(out, &tally, &ticks, &info);
    return true;
}

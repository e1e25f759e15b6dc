#include "base/lines.h"

#include "base/gzip.h"

#define UNKNOWN SIZE_MAX

bool hs_file_refuse_pointer(const hs_file *file, hs_error *error)
{
    if (!hs_text_starts(file->bytes, HS_TEXT("version https://git-lfs.")))
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s is a Git LFS pointer, not the file itself", file->path);
    return hs_hint(error, "run `git lfs pull`");
}

/* NULL if it is not compressed. */
static const char *find_compressor(hs_bytes bytes)
{
    if (hs_text_starts(bytes, HS_TEXT("\xfd\x37zXZ\0")))
        return "xz";
    if (hs_text_starts(bytes, HS_TEXT("\x28\xb5\x2f\xfd")))
        return "zstd";
    return hs_gzip_recognise(bytes) ? "gzip" : NULL;
}

bool hs_file_refuse_recoded(const hs_file *file, hs_error *error)
{
    hs_text text = file->bytes;
    if (hs_text_starts(text, HS_TEXT("\xff\xfe")) || hs_text_starts(text, HS_TEXT("\xfe\xff"))) {
        hs_error_set(error, HS_BAD_INPUT, "%s is UTF-16 text", file->path);
        return hs_hint(error,
                       "save it as UTF-8; in PowerShell, `Out-File -Encoding utf8`. A binary "
                       "file does not survive PowerShell's `>`: copy it again");
    }
    const char *compressor = find_compressor(text);
    if (compressor) {
        hs_error_set(error, HS_BAD_INPUT, "%s is compressed with %s", file->path, compressor);
        return hs_hint(error, "unpack it first");
    }
    return hs_file_refuse_pointer(file, error);
}

bool hs_lines_open(hs_lines *out, const hs_file *file, hs_error *error)
{
    hs_text text = file->bytes;
    *out = (hs_lines){.path = file->path, .rest = text, .to_line_feed = UNKNOWN};
    if (!hs_file_refuse_recoded(file, error))
        return false;
    size_t nul = hs_text_find(text, '\0');
    if (nul < text.size)
        return hs_fail(error, HS_BAD_INPUT,
                       "%s has a NUL byte at offset %zu: it is UTF-16, damaged, or in a binary "
                       "format that is not expected here",
                       file->path, nul);
    return true;
}

hs_lines hs_lines_peek(hs_bytes bytes, size_t size)
{
    hs_file start = {"", hs_text_slice(bytes, 0, size)};
    hs_lines lines;
    hs_error ignored;
    return hs_lines_open(&lines, &start, &ignored) ? lines : (hs_lines){""};
}

bool hs_lines_next(hs_text *out, hs_lines *lines)
{
    if (lines->rest.size == 0)
        return false;
    /* Remembered, or a file with only CRs would be searched to its end for every line. */
    if (lines->to_line_feed == UNKNOWN)
        lines->to_line_feed = hs_text_find(lines->rest, '\n');
    size_t end = hs_text_find(hs_text_slice(lines->rest, 0, lines->to_line_feed), '\r');
    bool ends_at_line_feed = end + 1 >= lines->to_line_feed;
    size_t next = ends_at_line_feed ? lines->to_line_feed + 1 : end + 1;

    *out = hs_text_slice(lines->rest, 0, end);
    hs_text_skip(out, HS_BYTE_ORDER_MARK); /* on any line: files get joined with cat */
    lines->rest = hs_text_from(lines->rest, next);
    lines->to_line_feed = ends_at_line_feed ? UNKNOWN : lines->to_line_feed - next;
    lines->number++;
    return true;
}

bool hs_lines_next_filled(hs_text *out, hs_lines *lines)
{
    while (hs_lines_next(out, lines))
        if ((*out = hs_text_trim(*out)).size)
            return true;
    return false;
}

bool hs_lines_next_code(hs_text *out, hs_lines *lines)
{
    while (hs_lines_next_filled(out, lines))
        if (out->data[0] != '#')
            return true;
    return false;
}

const char *hs_line_explain(hs_text line, const char *otherwise)
{
    static const struct {
        const char *bytes, *cause;
    } strays[] = {
        {"\x1b[", "the line has a terminal's colour codes"},
        {"\x1a", "the line has the Ctrl-Z that `copy` leaves without /b"},
        {"\xc2\xa0", "the line has a no-break space (U+00A0), as text from a web page may"},
        {"\xe2\x80\x8b", "the line has a zero-width space (U+200B), as text from a web page may"},
    };
    if (hs_text_starts(line, HS_TEXT("<<<<<<<")))
        return "a merge conflict starts here";
    for (size_t i = 0; i < HS_COUNT(strays); i++)
        if (hs_text_search(line, hs_text_of(strays[i].bytes)) < line.size)
            return strays[i].cause;
    return hs_text_is_utf8(line) ? otherwise : "the line is not UTF-8: save the file as that";
}

hs_text hs_lines_first_code(hs_bytes bytes)
{
    hs_lines lines = hs_lines_peek(bytes, 64 << 10);
    for (hs_text line; hs_lines_next_code(&line, &lines);)
        if (!hs_text_starts(line, HS_CONFLICT_MARKER))
            return line;
    return HS_TEXT("");
}

bool hs_lines_refuse(hs_error *error, const hs_lines *lines, hs_text line, const char *problem,
                     const char *hint)
{
    hs_error_set(error, HS_BAD_INPUT, "%s:%zu: %s", lines->path, lines->number,
                 hs_line_explain(line, problem));
    hs_error_set_detail(error, "%.*s", HS_SHOW(hs_text_slice(line, 0, 200)));
    return hs_hint(error, "%s",
                   hs_text_starts(line, HS_CONFLICT_MARKER) ? "resolve the merge conflict" : hint);
}

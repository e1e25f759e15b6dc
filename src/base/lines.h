/* Text files as people save them: with LF, CRLF or CR, and with or without a byte order mark. */
#ifndef HS_BASE_LINES_H
#define HS_BASE_LINES_H

#include "base/file.h"

#define HS_CONFLICT_MARKER HS_TEXT("<<<<<<<")

typedef struct hs_lines {
    const char *path;
    size_t number; /* of the line last read, from 1 */
    hs_text rest;
    size_t to_line_feed; /* the distance from the start of `rest` to the next LF, once known */
} hs_lines;

/* Fails, naming the cause, for binary data and what hs_file_refuse_recoded refuses. */
bool hs_lines_open(hs_lines *out, const hs_file *file, hs_error *error);
/* The lines of the first `size` bytes, to recognise a format by. None unless they are text. */
hs_lines hs_lines_peek(hs_bytes bytes, size_t size);
/* The next line without its ending, in place. False at the end of the file. */
bool hs_lines_next(hs_text *out, hs_lines *lines);
/* The same, trimmed, passing over blank lines. */
bool hs_lines_next_filled(hs_text *out, hs_lines *lines);
/* And over those that start with `#`. */
bool hs_lines_next_code(hs_text *out, hs_lines *lines);
/* The first such line that is no conflict marker, to recognise a list by. Empty if there is none
 * near the start. */
hs_text hs_lines_first_code(hs_bytes bytes);
/* Fails for the line last read, and shows it. */
bool hs_lines_refuse(hs_error *error, const hs_lines *lines, hs_text line, const char *problem,
                     const char *hint);
/* For a line that has been refused: what saving, pasting or merging has done to it, which is hard
 * to see. `otherwise` if nothing has. */
const char *hs_line_explain(hs_text line, const char *otherwise);

/* Fails if `file` is the pointer that Git LFS leaves for a file that it has not fetched. */
bool hs_file_refuse_pointer(const hs_file *file, hs_error *error);
/* The same, and also for UTF-16 and for what gzip, xz or zstd has packed. */
bool hs_file_refuse_recoded(const hs_file *file, hs_error *error);

#endif

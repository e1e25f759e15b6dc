#include "formats/dartino/list.h"

#include "base/lines.h"

enum { RECOGNISED_WITHIN = 4096 };

/* `Class.member`, or `LIBRARY-URI#member-KIND`: no other kind of list has such a line. */
static bool is_qualified(hs_text name)
{
    if (name.data[0] >= 'a' && name.data[0] <= 'z')
        return hs_text_find(name, ':') < hs_text_find(name, '#') && hs_text_has(name, '#');
    size_t dot = hs_text_find(name, '.');
    return dot > 0 && dot < name.size && dot == hs_text_find_last(name, '.') &&
           name.data[0] != '[' && hs_text_find(name, '/') > dot;
}

static bool can_be_name(hs_text line)
{
    for (size_t i = 0; i < line.size; i++)
        if (strchr(" \t;(\"{", line.data[i]))
            return false;
    return true;
}

bool hs_dartino_list_recognise(hs_bytes bytes)
{
    hs_lines lines = hs_lines_peek(bytes, RECOGNISED_WITHIN);
    for (hs_text line; hs_lines_next_filled(&line, &lines);) {
        if (hs_text_is(line, HS_DARTINO_HEADING))
            return true;
        if (line.data[0] == '#')
            continue;
        if (!can_be_name(line) || is_qualified(line))
            return can_be_name(line);
    }
    return false;
}

static bool fail_at(hs_error *error, const hs_lines *lines, const char *cause, const char *hint)
{
    hs_error_set(error, HS_BAD_INPUT, "%s:%zu: %s", lines->path, lines->number, cause);
    return hs_hint(error, "%s", hint);
}

bool hs_dartino_list_read(hs_profile *profile, const hs_file *file, hs_error *error)
{
    hs_lines lines;
    if (!hs_lines_open(&lines, file, error))
        return false;
    for (hs_text line, name; hs_lines_next_code(&line, &lines);) {
        if (hs_text_starts(line, HS_CONFLICT_MARKER))
            return fail_at(error, &lines, "a merge conflict starts here", "resolve it");
        if (!hs_text_unescape(&name, profile->arena, line))
            return fail_at(error, &lines, "a backslash starts no escape", "write it as \\x5c");
        if (!hs_text_is_utf8(name))
            return fail_at(error, &lines, "the name is not UTF-8", "save the file as UTF-8");
        hs_profile_add(profile, (hs_entry){name, .kind = HS_METHOD, .flags = HS_HOT});
    }
    hs_profile_seal(profile);
    return true;
}

static void write_name(hs_buffer *out, hs_text name)
{
    /* The reader would take these for a comment, indentation, a byte order mark or a conflict. */
    if (hs_text_starts(name, HS_TEXT("#")) || hs_text_starts(name, HS_TEXT(" "))) {
        hs_buffer_format(out, "\\x%02x", (unsigned char)name.data[0]);
        name = hs_text_from(name, 1);
    } else if (hs_text_skip(&name, HS_BYTE_ORDER_MARK)) {
        hs_buffer_string(out, "\\xef\\xbb\\xbf");
    } else if (hs_text_starts(name, HS_CONFLICT_MARKER)) {
        hs_buffer_string(out, "\\x3c");
        name = hs_text_from(name, 1);
    }
    bool ends_in_space = hs_text_ends(name, HS_TEXT(" "));
    hs_buffer_escape(out, hs_text_slice(name, 0, name.size - ends_in_space));
    hs_buffer_string(out, ends_in_space ? "\\x20\n" : "\n");
}

void hs_dartino_list_write(hs_buffer *out, const hs_profile *profile)
{
    for (size_t i = 0; i < profile->entries.count; i++)
        write_name(out, profile->entries.items[i].name);
}

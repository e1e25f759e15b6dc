#include "commands/summary/markdown.h"

#include "store/revision.h"

enum { LONGEST_NAME = 200 };

/* A code span is the one place where GitHub and GitLab see no markup, mention, link or emoji. A bar
 * would still end a table's cell, so it is written as control characters are. */
void hs_markdown_code(hs_buffer *out, const char *string)
{
    hs_buffer inside = {out->arena};
    hs_text rest = hs_text_of(string[0] ? string : " ");
    size_t longest_run = 0;
    for (size_t run = 0; rest.size && inside.size < LONGEST_NAME;) {
        uint32_t character = 0;
        size_t size = HS_MAX(hs_text_character(&character, rest), 1);
        run = character == '`' ? run + 1 : 0;
        longest_run = HS_MAX(longest_run, run);
        if (character < ' ' || character == '|' || character == 0x7f)
            hs_buffer_format(&inside, "\\x%02x", (unsigned char)rest.data[0]);
        else
            hs_buffer_text(&inside, hs_text_slice(rest, 0, size));
        rest = hs_text_from(rest, size);
    }
    const char *padding = longest_run ? " " : "";
    memset(hs_buffer_extend(out, longest_run + 1), '`', longest_run + 1);
    hs_buffer_format(out, "%s%.*s%s%s", padding, HS_SHOW(inside), rest.size ? "..." : "", padding);
    memset(hs_buffer_extend(out, longest_run + 1), '`', longest_run + 1);
}

void hs_markdown_value(hs_buffer *out, const char *before, const char *value)
{
    if (!value || !value[0])
        return;
    hs_buffer_string(out, before);
    hs_markdown_code(out, hs_revision_shorten(out->arena, value));
}

void hs_markdown_cell(hs_buffer *out, uint64_t count)
{
    hs_buffer_format(out, " | %s", hs_format_count(out->arena, count));
}

void hs_markdown_package(hs_buffer *out, const char *name)
{
    if (name[0])
        hs_markdown_code(out, name);
    else
        hs_buffer_string(out, "no package");
}

/* Markdown in which users' text stays text. */
#ifndef HS_COMMANDS_SUMMARY_MARKDOWN_H
#define HS_COMMANDS_SUMMARY_MARKDOWN_H

#include "base/buffer.h"

/* GitHub takes 65,536 characters in a comment, so tables and names are cut short. */
enum { HS_MOST_ROWS = 10 };

void hs_markdown_code(hs_buffer *out, const char *string);
/* `before`, and then a name or a short revision. Writes nothing for no value. */
void hs_markdown_value(hs_buffer *out, const char *before, const char *value);
/* A further cell of a table's row. */
void hs_markdown_cell(hs_buffer *out, uint64_t count);
/* The name may be empty. */
void hs_markdown_package(hs_buffer *out, const char *name);

#endif

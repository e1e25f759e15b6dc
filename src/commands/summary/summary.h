/* Decisions as Markdown, for a pull request. */
#ifndef HS_COMMANDS_SUMMARY_SUMMARY_H
#define HS_COMMANDS_SUMMARY_SUMMARY_H

#include "base/buffer.h"

/* Each path is a decision.json, or a folder that has one. Nothing in them is read as markup. */
bool hs_summary_write(hs_buffer *out, const hs_strings *paths, hs_error *error);

#endif

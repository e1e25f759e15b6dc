/* Writing a job's files in two steps, so that a failure or a kill never leaves half of one.
 * Staging does all that is likely to fail; publishing renames. */
#ifndef HS_BASE_OUTPUTS_H
#define HS_BASE_OUTPUTS_H

#include "base/os/os.h"
#include "base/text.h"

typedef struct hs_outputs hs_outputs;

/* Only a file of this size stays open in between. Its content is not needed again once it has been
 * staged and the streams have been published. */
enum { HS_LARGE_OUTPUT_BYTES = 4 << 20 };

/* What is staged and not published when the arena is freed is discarded. */
hs_outputs *hs_outputs_new(hs_arena *arena);

/* Writes and syncs a hidden file beside `path`, making folders as needed; does nothing if `path`
 * holds these bytes already. A link is followed, and a file keeps its permissions. "-" is standard
 * output; it, pipes and devices are written when publishing. `content` must last until then.
 * It also clears that folder of other runs' hidden files: a run that still lives writes its own
 * again. */
bool hs_outputs_stage(hs_outputs *outputs, const char *path, hs_bytes content, hs_error *error);
/* The same for content in parts, which saves joining those of a large file. */
bool hs_outputs_stage_parts(hs_outputs *outputs, const char *path, const hs_texts *parts,
                            hs_error *error);
/* Has `path` removed when publishing. */
void hs_outputs_stage_removal(hs_outputs *outputs, const char *path);
/* Whether publishing changes `path`, or did so. */
bool hs_outputs_changes(const hs_outputs *outputs, const char *path);

/* The part of publishing that is still likely to fail, and changes no file. It comes first. */
bool hs_outputs_publish_streams(hs_outputs *outputs, hs_error *error);
bool hs_outputs_publish(hs_outputs *outputs, hs_error *error);
/* Forgets all that is staged, and removes its hidden files and the folders made for them. */
void hs_outputs_discard(hs_outputs *outputs);

/* Whether `path` is "-" or /dev/stdout. */
bool hs_output_is_standard(const char *path);
/* Stages and publishes one file. */
bool hs_output_write(const char *path, hs_bytes content, hs_error *error);
/* Writes and syncs a file that is not there yet, in place: for a name that nobody reads. A
 * failure leaves no new file. */
bool hs_output_create(const char *path, hs_bytes content, hs_error *error);
bool hs_output_create_read_only(const char *path, const hs_texts *parts, hs_error *error);
/* Writes all of `content` to an open file, called `name` in a message. */
bool hs_output_write_open(hs_os_file file, const char *name, hs_bytes content, hs_error *error);
/* Writes to standard output, unbuffered: collect the text in an hs_buffer first. */
bool hs_output_print(hs_bytes content, hs_error *error);
/* The same to standard error, for a message that has a form of its own. */
void hs_output_tell(hs_bytes content);

#endif

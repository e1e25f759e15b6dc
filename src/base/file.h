/* Reading files and folders, and the few changes to folders that a store needs. */
#ifndef HS_BASE_FILE_H
#define HS_BASE_FILE_H

#include "base/os/os.h"
#include "base/text.h"

typedef struct hs_file {
    const char *path; /* as the user gave it, for messages */
    hs_bytes bytes;   /* valid until the arena is freed */
    bool is_mapped;
} hs_file;

/* Follows symbolic links. */
hs_file_kind hs_file_kind_of(const char *path);
/* The same where "missing" has consequences: what is only out of reach is a failure, HS_IO. */
bool hs_file_find(hs_file_kind *out, const char *path, hs_error *error);

/* A large file is mapped, so only what is looked at costs time or memory. Pipes work too.
 * A failure is HS_BAD_INPUT. */
bool hs_file_read(hs_file *out, hs_arena *arena, const char *path, hs_error *error);
/* The same for a file that is open, and stays so. A regular file is read from its start. */
bool hs_file_read_open(hs_file *out, hs_arena *arena, hs_os_file file, const char *name,
                       hs_error *error);
/* Like hs_file_read, but never maps: Windows cannot move or remove the folder of a mapped file. */
bool hs_file_read_copy(hs_file *out, hs_arena *arena, const char *path, hs_error *error);
/* Whether `path` still leads to the open file. With `follows_link`, it may be a link to it. */
bool hs_file_is_at(hs_os_file file, const char *path, bool follows_link);
/* Lets the system take back the memory of a range that a streaming reader has passed.
 * The bytes can still be read. */
void hs_file_evict(const hs_file *file, size_t start, size_t end);

/* The names in a folder, sorted, without "." and "..". A failure is HS_IO, as for all below. */
bool hs_folder_list(hs_strings *out, hs_arena *arena, const char *path, hs_error *error);
/* Makes a change to its names outlast a power cut. That change stands either way, so a failure is
 * a warning. */
void hs_folder_sync(const char *path);
/* With its parents, and synced. Appends the new folders to `created`, unless that is NULL. */
bool hs_folder_create(hs_strings *created, hs_arena *arena, const char *path, hs_error *error);
/* Gives a file or folder the permissions of the folder that it is in, as far as it can, so that it
 * is shared as that is. */
void hs_file_share(hs_arena *arena, const char *path);
/* Removes a file, or a folder and all in it. A missing one is fine. Links are not followed. */
bool hs_file_remove(hs_arena *arena, const char *path, hs_error *error);
/* Renames, and syncs the folder that `to` is in. */
bool hs_file_move(hs_arena *arena, const char *from, const char *to, hs_error *error);
/* Renames into a folder, which it makes if need be. The caller syncs that folder and its parent. */
bool hs_file_move_into(hs_arena *arena, const char *from, const char *folder, const char *name);
/* For a temporary file: no other call gives it, in any process. */
const char *hs_file_unique_name(hs_arena *arena);

#endif

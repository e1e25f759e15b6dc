#include <git2/sys/odb_backend.h>
#include <zlib.h>
#if __has_include(<git2/sys/errors.h>)
#include <git2/sys/errors.h>
#endif

#include "base/compress.h"
#include "base/file.h"
#include "base/path.h"
#include "store/git/libgit2/loose.h"

/* The same priority as the packs. Backends of equal priority are asked in the order added, and all
 * of them before libgit2's loose reader. */
enum { PRIORITY = 2 };

typedef struct loose_reader {
    git_odb_backend backend;
    const char *folder;
} loose_reader;

/* An object is "TYPE SIZE\0CONTENT", deflated. */
static bool unpack(hs_bytes *out, git_object_t *type, hs_arena *arena, hs_bytes packed)
{
    char start[32] = "";
    uLongf start_size = sizeof start - 1;
    uint64_t size;
    if (uncompress((Bytef *)start, &start_size, (const Bytef *)packed.data,
                   (uLong)HS_MIN(packed.size, UINT32_MAX)) == Z_MEM_ERROR)
        hs_out_of_memory();
    hs_text header = hs_text_of(start);
    size_t header_size = header.size + 1;
    *type = git_object_string2type(hs_text_copy(arena, hs_text_cut(&header, ' ')).data);
    if (*type < GIT_OBJECT_COMMIT || *type > GIT_OBJECT_TAG || !hs_text_number(&size, header, 10) ||
        size > SIZE_MAX / 2 || !hs_inflate(out, arena, packed, header_size + size, HS_ZLIB))
        return false;
    *out = (hs_bytes){out->data + header_size, size};
    return true;
}

static const char *path_of(hs_arena *arena, const char *folder, const char *id)
{
    return hs_format(arena, "%s/%.2s/%s", folder, id, id + 2);
}

bool hs_libgit2_read_loose(hs_bytes *out, hs_arena *arena, const char *folder, const char *id)
{
    hs_arena *scratch = hs_arena_new();
    hs_file file;
    git_object_t type;
    bool done = hs_file_read(&file, scratch, path_of(scratch, folder, id), &(hs_error){0}) &&
                unpack(out, &type, arena, file.bytes);
    hs_arena_free(scratch);
    return done;
}

static int read_object(void **out, size_t *size, git_object_t *type, git_odb_backend *backend,
                       const git_oid *id)
{
    hs_arena *scratch = hs_arena_new();
    const char *path =
        path_of(scratch, ((loose_reader *)backend)->folder, hs_libgit2_spell_id(scratch, id));
    hs_file file;
    hs_bytes content;
    hs_error ignored;
    int code = GIT_OK;
    if (!hs_file_read(&file, scratch, path, &ignored)) {
        code = GIT_ENOTFOUND; /* libgit2's reader comes next, and says why */
    } else if (unpack(&content, type, scratch, file.bytes)) {
        char *copy = git_odb_backend_data_alloc(backend, content.size + 1);
        copy[content.size] = '\0';
        *out = memcpy(copy, content.data, content.size);
        *size = content.size;
    } else {
        git_error_set_str(GIT_ERROR_ODB, hs_format(scratch, "%s is cut off or damaged", path));
        code = GIT_ERROR;
    }
    hs_arena_free(scratch);
    return code;
}

/* Every backend is asked for a short id, until one fails. So this only has to fail for damage. The
 * results may already hold what a pack has found, and are left alone. */
static int check_prefix(git_oid *out_id, void **out,
                        size_t *out_size,       /* NOLINT(readability-non-const-parameter) */
                        git_object_t *out_type, /* NOLINT(readability-non-const-parameter) */
                        git_odb_backend *backend, const git_oid *prefix, size_t digits)
{
    (void)out_id, (void)out, (void)out_size, (void)out_type;
    hs_arena *scratch = hs_arena_new();
    const char *start = hs_libgit2_spell_id(scratch, prefix);
    const char *folder = hs_format(scratch, "%s/%.2s", ((loose_reader *)backend)->folder, start);
    hs_strings names;
    int code = GIT_ENOTFOUND;
    hs_folder_list(&names, scratch, folder, &(hs_error){0});
    for (size_t i = 0; code != GIT_ERROR && i < names.count; i++) {
        const char *name = hs_format(scratch, "%.2s%s", start, names.items[i]);
        git_oid id;
        void *content;
        size_t size;
        git_object_t type;
        if (strncmp(name, start, digits) == 0 && git_oid_fromstr(&id, name) == 0 &&
            (code = read_object(&content, &size, &type, backend, &id)) == GIT_OK)
            git_odb_backend_data_free(backend, content);
    }
    hs_arena_free(scratch);
    return code == GIT_ERROR ? code : GIT_ENOTFOUND;
}

static void leave_to_the_arena(git_odb_backend *backend)
{
    (void)backend;
}

int hs_libgit2_add_loose_reader(git_odb *objects, hs_arena *arena, const char *folder)
{
    loose_reader *reader = HS_NEW(arena, loose_reader, 1);
    reader->backend = (git_odb_backend){GIT_ODB_BACKEND_VERSION, .read = read_object,
                                        .read_prefix = check_prefix, .free = leave_to_the_arena};
    reader->folder = folder;
    return git_odb_add_backend(objects, &reader->backend, PRIORITY);
}

#include "store/history/remote_refs.h"

#include "base/file.h"
#include "base/path.h"

/* Each line is an id, a tab and a name. An annotated tag's is followed by one for its commit. */
bool hs_remote_refs_next(hs_remote_ref *out, hs_text *listing)
{
    if (listing->size == 0)
        return false;
    out->name = hs_text_cut(listing, '\n');
    out->id = out->commit = hs_text_cut(&out->name, '\t');
    hs_text rest = *listing, next = hs_text_cut(&rest, '\n');
    if (hs_text_ends(next, HS_TEXT("^{}"))) {
        out->commit = hs_text_cut(&next, '\t');
        *listing = rest;
    }
    return true;
}

const char *hs_remote_refs_path(hs_repository *repository)
{
    return hs_path_join(repository->arena, repository->objects,
                        HS_GIT_HISTORY_FOLDER "/remote-refs");
}

hs_text hs_remote_refs_read(hs_repository *repository)
{
    hs_file file;
    return hs_file_read(&file, repository->arena, hs_remote_refs_path(repository), &(hs_error){0})
               ? file.bytes
               : HS_TEXT("");
}

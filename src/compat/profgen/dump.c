/* dumpProfile. */
#include "compat/profgen/files.h"
#include "compat/profgen/listing.h"
#include "formats/art/unwrap.h"

bool hs_profgen_dump(const hs_profgen *job, hs_error *error)
{
    hs_file file;
    hs_art_profile profile;
    hs_symbols symbols;
    hs_buffer text = {job->arena};
    return hs_file_read(&file, job->arena, job->profile, error) &&
           hs_art_read_file(&profile, job->arena, &file, error) &&
           hs_profgen_open_app(&symbols, job, error) &&
           hs_profgen_list(&text, &symbols, &profile, HS_PROFGEN_AS_STORED, file.path, error) &&
           hs_profgen_save(job, hs_buffer_view(&text), error);
}

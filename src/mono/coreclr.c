#include "mono/coreclr.h"

#include "base/zip.h"
#include "mono/metadata.h"

/* dotnet-pgo writes an assembly with a method of this name, alone in a zip unless told not to. */
static bool is_mibc(hs_bytes bytes)
{
    if (hs_metadata_recognise(bytes)) {
        hs_metadata metadata;
        hs_error ignored;
        return hs_metadata_open(&metadata, bytes, &ignored) &&
               hs_text_search(metadata.strings, HS_TEXT("\0AssemblyDictionary\0")) <
                   metadata.strings.size;
    }
    if (!hs_zip_recognise(bytes))
        return false;
    hs_arena *scratch = hs_arena_new();
    hs_zip *zip;
    hs_error ignored;
    bool is_lone_assembly = hs_zip_open(&zip, scratch, bytes, &ignored) && hs_zip_count(zip) == 1 &&
                            hs_text_ends(hs_text_of(hs_zip_name(zip, 0)), HS_TEXT(".dll"));
    hs_arena_free(scratch);
    return is_lone_assembly;
}

const char *hs_coreclr_identify(hs_bytes bytes)
{
    if (hs_text_starts(bytes, HS_TEXT("Nettrace")))
        return "a .nettrace recording of dotnet-trace";
    return is_mibc(bytes) ? "a .mibc profile of dotnet-pgo" : NULL;
}

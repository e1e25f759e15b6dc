#include "formats/coreclr/identify.h"

#include "base/zip.h"
#include "formats/cil/metadata.h"

/* Global methods are those before the second type's first. C# cannot declare one. */
static bool has_global_method(hs_bytes assembly, const char *name)
{
    hs_metadata metadata;
    if (!hs_metadata_open(&metadata, assembly, &(hs_error){0}))
        return false;
    uint32_t end = metadata.tables[HS_TABLE_METHOD_DEF].row_count + 1;
    if (metadata.tables[HS_TABLE_TYPE_DEF].row_count > 1)
        end = HS_MIN(end, hs_metadata_cell(&metadata, HS_TABLE_TYPE_DEF, 2, HS_TYPE_DEF_METHODS));
    for (uint32_t row = 1; row < end; row++)
        if (hs_text_is(hs_metadata_string(&metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_NAME),
                       name))
            return true;
    return false;
}

/* dotnet-pgo writes an assembly, alone in a zip unless told not to. */
static bool is_mibc(hs_bytes bytes)
{
    if (hs_metadata_recognise(bytes))
        return has_global_method(bytes, "AssemblyDictionary");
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

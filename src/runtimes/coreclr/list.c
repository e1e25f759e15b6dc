/* A list of methods, as methods.txt is. */
#include "base/lines.h"
#include "formats/coreclr/bind.h"
#include "runtimes/coreclr/coreclr.h"

static bool recognise(hs_bytes bytes)
{
    hs_text line = hs_lines_first_code(bytes);
    return hs_text_starts(line, HS_TEXT("[")) &&
           hs_text_starts(hs_text_from(line, hs_text_find(line, ':')), HS_TEXT("::"));
}

static bool read_list(hs_reading *reading, hs_error *error)
{
    hs_arena *arena = reading->profile.arena;
    hs_coreclr_binder binder =
        hs_coreclr_binder_new(arena, hs_dotnet_assemblies_of(reading->build));
    hs_buffer scratch = {arena};
    hs_lines lines;
    if (!hs_lines_open(&lines, reading->file, error))
        return false;
    for (hs_text line; hs_lines_next_code(&line, &lines);) {
        hs_coreclr_method method;
        const char *problem = hs_coreclr_method_parse(&method, arena, line);
        if (!problem)
            hs_coreclr_complete(&binder, &method);
        if (problem || !hs_coreclr_method_add(&reading->profile, &scratch, &method))
            return hs_lines_refuse(
                error, &lines, line, problem ? problem : "it is no method's name",
                "an entry for CoreCLR reads `[App]Ns.Type::Name int32(bool,int64)`");
    }
    hs_profile_seal(&reading->profile);
    return true;
}

const hs_reader hs_coreclr_list_reader = {
    .name = "coreclr-text",
    .title = "a list of CoreCLR methods",
    .runtime = &hs_coreclr_runtime,
    .recognition = HS_BY_SYNTAX,
    .recognise = recognise,
    .read = read_list,
};

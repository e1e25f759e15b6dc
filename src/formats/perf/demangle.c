#include "formats/perf/demangle.h"

#include "formats/perf/demangle_cxx.h"
#include "formats/perf/demangle_rust.h"

static bool demangle(hs_buffer *out, hs_text name)
{
    if (hs_text_starts(name, HS_TEXT("_Z")))
        return hs_perf_demangle_cxx(out, name);
    return hs_text_starts(name, HS_TEXT("_R")) && hs_perf_demangle_rust(out, name);
}

void hs_perf_demangle(hs_buffer *out, hs_text name)
{
    if (hs_text_skip(&name, HS_TEXT("__dl_")))
        hs_buffer_string(out, "[linker]");
    size_t start = out->size;
    if (!demangle(out, name)) {
        out->size = start;
        hs_buffer_text(out, name);
    }
}

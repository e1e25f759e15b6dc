/* For a build without GCC's C++ runtime. */
#include "formats/perf/demangle_cxx.h"

bool hs_perf_demangle_cxx(hs_buffer *out, hs_text name)
{
    static bool was_noted;
    (void)out;
    (void)name;
    if (!was_noted)
        hs_note("C++ names stay mangled, because this hotset was built without GCC's libsupc++");
    was_noted = true;
    return false;
}

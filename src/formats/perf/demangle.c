#include "formats/perf/demangle.h"

#include <setjmp.h>

#include <libiberty/demangle.h>

#include "formats/perf/limits.h"

typedef struct spelling {
    hs_buffer *out;
    size_t start;
    jmp_buf too_long;
} spelling;

/* A few hundred bytes of back references can expand to terabytes. The demangler cannot be told to
 * stop, so this jumps out of it. It holds no resources that would leak. */
static void collect(const char *piece, size_t size, void *context)
{
    spelling *name = context;
    if (name->out->size - name->start + size > HS_PERF_MAX_DEMANGLED_BYTES)
        longjmp(name->too_long, 1);
    hs_buffer_text(name->out, (hs_text){piece, size});
}

static bool run_demangler(spelling *into, hs_text name)
{
    if (hs_text_starts(name, HS_TEXT("_Z")))
        return cplus_demangle_v3_callback(name.data, DMGL_PARAMS | DMGL_VERBOSE, collect, into);
    return hs_text_starts(name, HS_TEXT("_R")) &&
           rust_demangle_callback(name.data, 0, collect, into);
}

static bool demangle(spelling *into, hs_text name)
{
    if (setjmp(into->too_long))
        return false;
    return run_demangler(into, name);
}

/* simpleperf has LLVM's demangler, which writes `A<B<C>>` and `f() (.cold.1)` where libiberty
 * writes `A<B<C> >` and `f() [clone .cold] [clone .1]`. */
static void respell(hs_buffer *out, size_t start, hs_text mangled)
{
    hs_text text = hs_text_from(hs_buffer_view(out), start);
    size_t end = hs_text_search(text, HS_TEXT(" [clone ."));
    out->size = start;
    char previous = '\0';
    for (size_t i = 0; i < end; i++) {
        char byte = text.data[i];
        if (byte != ' ' || previous != '>' || i + 1 == end || text.data[i + 1] != '>')
            out->data[out->size++] = byte;
        previous = byte;
    }
    hs_text suffix = hs_text_from(mangled, hs_text_find(mangled, '.'));
    if (end < text.size)
        hs_buffer_format(out, " (%.*s)", HS_SHOW(suffix));
}

void hs_perf_demangle(hs_buffer *out, hs_text name)
{
    if (hs_text_skip(&name, HS_TEXT("__dl_")))
        hs_buffer_string(out, "[linker]");
    spelling into = {out, out->size};
    if (demangle(&into, name)) {
        respell(out, into.start, name);
    } else {
        out->size = into.start;
        hs_buffer_text(out, name);
    }
}

#include "formats/perf/demangle_cxx.h"

#include <setjmp.h>

#include "formats/perf/limits.h"

/* In libsupc++.a, and in no header. It returns 0 on success. Unlike __cxa_demangle, it hands over
 * the name piece by piece, so that its size can be limited. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
int __gcclibcxx_demangle_callback(const char *name, void (*collect)(const char *, size_t, void *),
                                  void *context);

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

static bool demangle(spelling *into, hs_text name)
{
    if (setjmp(into->too_long))
        return false;
    return __gcclibcxx_demangle_callback(name.data, collect, into) == 0;
}

/* simpleperf has LLVM's demangler, which writes `A<B<C>>` and `f() (.cold.1)` where GCC's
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

bool hs_perf_demangle_cxx(hs_buffer *out, hs_text name)
{
    spelling into = {out, out->size};
    if (!demangle(&into, name))
        return false;
    respell(out, into.start, name);
    return true;
}

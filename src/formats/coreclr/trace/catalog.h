/* What the events of a trace say of methods, types and modules. Threads write in any order, so ids
 * can be followed only once all has been read. */
#ifndef HS_FORMATS_CORECLR_TRACE_CATALOG_H
#define HS_FORMATS_CORECLR_TRACE_CATALOG_H

#include "base/buffer.h"
#include "formats/coreclr/trace/nettrace.h"

typedef struct hs_traced_method {
    uint64_t id;
    uint64_t module; /* 0, as are the next two, if no event has told it */
    uint32_t token;
    uint32_t il_size;
    hs_text assembly; /* that its module had then; empty if that was told only later */
    hs_text type, name, signature;
} hs_traced_method;

/* The only source of a generic method's type arguments. */
typedef struct hs_traced_details {
    uint64_t type;
    uint32_t token;
    hs_bytes arguments; /* ids of types, of 8 bytes each */
} hs_traced_details;

typedef struct hs_traced_type {
    uint64_t module;
    uint32_t token;
    uint8_t element;    /* for an enum, that of its integer */
    hs_text own_name;   /* without the types around it; empty unless that keyword was on */
    hs_bytes arguments; /* as above */
} hs_traced_type;

typedef struct hs_traced_module {
    uint64_t assembly;
    hs_text name;      /* that its assembly had when one of its methods was compiled, if any was */
    hs_bytes pdb;      /* the id of its symbols; empty if it has none */
    uint64_t identity; /* a hash of all that its event says */
} hs_traced_module;

typedef struct hs_trace_catalog {
    hs_nettrace trace;
    hs_map methods;                 /* by a hash of the id and the name, since ids are used again */
    hs_map details, types, modules; /* by id */
    hs_map assemblies;              /* of hs_text: the simple name, by id */
    uint64_t jit_count, precompiled_count, rundown_count; /* events about methods */
    hs_buffer text;
    uint64_t size; /* of all its texts and lists */
} hs_trace_catalog;

/* The caller names the file. */
bool hs_trace_catalog_read(hs_trace_catalog *out, hs_arena *arena, const hs_file *file,
                           hs_error *error);
/* The name of a module's assembly; empty if the trace does not tell it. */
hs_text hs_trace_module_assembly(const hs_trace_catalog *catalog, const hs_traced_module *module);
/* The same for the last module with that id. */
hs_text hs_trace_assembly_of(const hs_trace_catalog *catalog, uint64_t module);

#endif

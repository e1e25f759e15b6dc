#include "formats/coreclr/trace/catalog.h"

#include "base/hash.h"
#include "base/limits.h"
#include "base/utf16.h"

enum { TYPES = 15, DETAILS = 72, CODE = 143, JIT_STARTS = 145, MODULE = 152, ASSEMBLY = 154 };
enum { PRECOMPILED_CODE_SOUGHT = 159 };
enum { RUNDOWN_CODE = 144, RUNDOWN_MODULE = 154, RUNDOWN_ASSEMBLY = 156 };
enum { GUID_SIZE = 16 };

/* The file's pages are let go as it is read, so all that is kept is a copy. */
static hs_bytes keep(hs_trace_catalog *catalog, hs_bytes bytes)
{
    catalog->size += bytes.size;
    return bytes.size ? hs_text_copy(catalog->trace.arena, bytes) : HS_TEXT("");
}

static hs_text keep_string(hs_trace_catalog *catalog, hs_bytes units)
{
    catalog->text.size = 0;
    hs_utf16_decode(&catalog->text, units);
    return keep(catalog, hs_buffer_view(&catalog->text));
}

/* The item takes over the key. NULL past a limit. */
static void *add(hs_trace_catalog *catalog, hs_cursor *in, hs_map *map, uint64_t key, size_t size)
{
    bool fits = hs_cursor_require(in, map->all.count < HS_MAX_TRACE_ITEMS,
                                  "it has more than 4 million methods or types") &&
                hs_cursor_require(in, catalog->size <= HS_MAX_CORECLR_NAME_BYTES,
                                  "its names add up to more than 256 MiB");
    return fits ? hs_map_add(map, catalog->trace.arena, key, size) : NULL;
}

/* NULL if the map has the key already, so that an event that is repeated takes no memory. */
static void *add_new(hs_trace_catalog *catalog, hs_cursor *in, hs_map *map, uint64_t key,
                     size_t size)
{
    return hs_map_find(map, key) ? NULL : add(catalog, in, map, key, size);
}

/* Once an assembly is unloaded, the next may get its ids. So they are followed while they hold. */
static hs_text settle_assembly(hs_trace_catalog *catalog, uint64_t id)
{
    hs_traced_module *module = hs_map_find(&catalog->modules, id);
    if (module)
        module->name = hs_trace_module_assembly(catalog, module);
    return module ? module->name : HS_TEXT("");
}

/* Takes the three strings that name a method. `told` has what the event said before those. */
static void read_method(hs_trace_catalog *catalog, hs_cursor *in, hs_traced_method told)
{
    size_t start = in->at;
    hs_bytes type = hs_nettrace_take_string(in), name = hs_nettrace_take_string(in);
    hs_bytes signature = hs_nettrace_take_string(in);
    uint64_t key = hs_hash(hs_text_slice(in->bytes, start, in->at), told.id);
    hs_traced_method *method = add_new(catalog, in, &catalog->methods, key, sizeof *method);
    if (method) {
        method->id = told.id;
        method->type = keep_string(catalog, type);
        method->name = keep_string(catalog, name);
        method->signature = keep_string(catalog, signature);
    }
    method = hs_map_find(&catalog->methods, key);
    if (method && told.module) {
        method->assembly =
            method->module ? method->assembly : settle_assembly(catalog, told.module);
        method->module = told.module;
        method->token = told.token;
        method->il_size = HS_MAX(method->il_size, told.il_size);
    }
}

static void read_jit_start(hs_trace_catalog *catalog, hs_cursor *in)
{
    hs_traced_method told = {hs_cursor_u64(in)};
    told.module = hs_cursor_u64(in);
    told.token = hs_cursor_u32(in);
    told.il_size = hs_cursor_u32(in);
    read_method(catalog, in, told);
}

static void read_code(hs_trace_catalog *catalog, hs_cursor *in)
{
    hs_traced_method told = {hs_cursor_u64(in)};
    told.module = hs_cursor_u64(in);
    hs_cursor_text(in, 12); /* address, size */
    told.token = hs_cursor_u32(in);
    hs_cursor_u32(in); /* flags */
    read_method(catalog, in, told);
}

static void read_details(hs_trace_catalog *catalog, hs_cursor *in)
{
    uint64_t id = hs_cursor_u64(in), type = hs_cursor_u64(in);
    uint32_t token = hs_cursor_u32(in), count = hs_cursor_u32(in);
    hs_cursor_u64(in); /* the module that holds the instance */
    hs_bytes arguments = hs_cursor_text(in, (uint64_t)count * 8);
    hs_traced_details *details = add_new(catalog, in, &catalog->details, id, sizeof *details);
    if (details)
        *details = (hs_traced_details){type, token, keep(catalog, arguments)};
}

static void read_type(hs_trace_catalog *catalog, hs_cursor *in)
{
    uint64_t id = hs_cursor_u64(in), module = hs_cursor_u64(in);
    uint32_t token = hs_cursor_u32(in);
    hs_cursor_u32(in); /* flags */
    uint8_t element = hs_cursor_u8(in);
    hs_bytes name = hs_nettrace_take_string(in);
    hs_bytes arguments = hs_cursor_text(in, (uint64_t)hs_cursor_u32(in) * 8);
    hs_traced_type *type = add_new(catalog, in, &catalog->types, id, sizeof *type);
    if (type)
        *type = (hs_traced_type){module, token, element, keep_string(catalog, name),
                                 keep(catalog, arguments)};
}

static void read_types(hs_trace_catalog *catalog, hs_cursor *in)
{
    uint32_t count = hs_cursor_u32(in);
    hs_cursor_u16(in); /* runtime instance */
    for (; count > 0 && !in->failure; count--)
        read_type(catalog, in);
}

static void read_module(hs_trace_catalog *catalog, hs_cursor *in, uint32_t version)
{
    static const char no_pdb[GUID_SIZE];
    uint64_t id = hs_cursor_u64(in), assembly = hs_cursor_u64(in);
    hs_cursor_u64(in); /* flags */
    uint64_t path = hs_hash(hs_nettrace_take_string(in), assembly);
    hs_nettrace_take_string(in); /* the path of its native image */
    hs_bytes pdb = hs_text_from(hs_cursor_text(in, version >= 2 ? 2 + GUID_SIZE : 0), 2);
    pdb.size = hs_text_equal(pdb, (hs_bytes){no_pdb, GUID_SIZE}) ? 0 : pdb.size;
    uint64_t identity = hs_hash(pdb, path);
    hs_traced_module *module = hs_map_find(&catalog->modules, id);
    if (module && module->identity == identity)
        return;
    module = add(catalog, in, &catalog->modules, id, sizeof *module);
    if (module)
        *module = (hs_traced_module){assembly, .pdb = keep(catalog, pdb), identity};
}

static void read_assembly(hs_trace_catalog *catalog, hs_cursor *in, uint32_t version)
{
    uint64_t id = hs_cursor_u64(in);
    hs_cursor_text(in, version >= 1 ? 20 : 12); /* domain, binding, flags */
    catalog->text.size = 0;
    hs_utf16_decode(&catalog->text, hs_nettrace_take_string(in));
    hs_text with_version = hs_buffer_view(&catalog->text), name = hs_text_cut(&with_version, ',');
    hs_text *known = hs_map_find(&catalog->assemblies, id);
    if (known && hs_text_equal(*known, name))
        return;
    known = add(catalog, in, &catalog->assemblies, id, sizeof *known);
    if (known)
        *known = keep(catalog, name);
}

static void read_runtime_event(hs_trace_catalog *catalog, hs_cursor *in, hs_event_type type)
{
    switch (type.number) {
    case JIT_STARTS:
        catalog->jit_count++;
        read_jit_start(catalog, in);
        break;
    case CODE:
        read_code(catalog, in);
        break;
    case PRECOMPILED_CODE_SOUGHT: /* found or not, the method was about to run */
        catalog->precompiled_count++;
        read_method(catalog, in, (hs_traced_method){hs_cursor_u64(in)});
        break;
    case DETAILS:
        read_details(catalog, in);
        break;
    case TYPES:
        read_types(catalog, in);
        break;
    case MODULE:
        read_module(catalog, in, type.version);
        break;
    case ASSEMBLY:
        read_assembly(catalog, in, type.version);
        break;
    default:
        break;
    }
}

static void read_rundown_event(hs_trace_catalog *catalog, hs_cursor *in, hs_event_type type)
{
    catalog->rundown_count += type.number == RUNDOWN_CODE;
    if (type.number == RUNDOWN_CODE)
        read_code(catalog, in);
    else if (type.number == RUNDOWN_MODULE)
        read_module(catalog, in, type.version);
    else if (type.number == RUNDOWN_ASSEMBLY)
        read_assembly(catalog, in, type.version);
}

bool hs_trace_catalog_read(hs_trace_catalog *out, hs_arena *arena, const hs_file *file,
                           hs_error *error)
{
    *out = (hs_trace_catalog){.text.arena = arena};
    if (!hs_nettrace_open(&out->trace, arena, file, error))
        return false;
    for (hs_nettrace_event event; hs_nettrace_next(&event, &out->trace);) {
        if (event.type.provider == HS_RUNTIME_PROVIDER)
            read_runtime_event(out, &event.payload, event.type);
        else
            read_rundown_event(out, &event.payload, event.type);
        if (!hs_cursor_check(&event.payload, error, "event of a .nettrace"))
            return false;
    }
    return hs_nettrace_finish(&out->trace, error);
}

hs_text hs_trace_module_assembly(const hs_trace_catalog *catalog, const hs_traced_module *module)
{
    const hs_text *latest = hs_map_find(&catalog->assemblies, module->assembly);
    return module->name.size || !latest ? module->name : *latest;
}

hs_text hs_trace_assembly_of(const hs_trace_catalog *catalog, uint64_t module)
{
    const hs_traced_module *found = hs_map_find(&catalog->modules, module);
    return found ? hs_trace_module_assembly(catalog, found) : HS_TEXT("");
}

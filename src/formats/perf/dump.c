#include "formats/perf/dump.h"

#include <inttypes.h>

#include "formats/perf/demangle.h"

static const char *const type_names[] = {
    [HS_PERF_KERNEL] = "dso_kernel",
    [HS_PERF_MODULE] = "dso_kernel_module",
    [HS_PERF_ELF] = "dso_elf_file",
    [HS_PERF_DEX] = "dso_dex_file",
    [HS_PERF_SYMBOL_MAP] = "dso_symbol_map_file",
    [HS_PERF_UNKNOWN_FILE] = "unknown",
};

static void dump_file(hs_buffer *out, const hs_perf_file *file, hs_buffer *scratch)
{
    hs_buffer_string(out, "    file_path ");
    hs_buffer_escape(out, file->path);
    hs_buffer_format(out,
                     "\n    file_type %s\n    min_vaddr 0x%" PRIx64
                     "\n    file_offset_of_min_vaddr 0x%" PRIx64 "\n    symbols:\n",
                     type_names[file->type], file->min_address, file->min_address_offset);
    for (size_t i = 0; i < file->symbols.count; i++) {
        const hs_perf_symbol *symbol = &file->symbols.items[i];
        scratch->size = 0;
        hs_perf_demangle(scratch, symbol->name);
        hs_buffer_string(out, "      ");
        hs_buffer_escape(out, hs_buffer_view(scratch));
        hs_buffer_format(out, " [0x%" PRIx64 "-0x%" PRIx64 "]\n", symbol->address,
                         symbol->address + symbol->size);
    }
    if (file->type == HS_PERF_DEX)
        hs_buffer_string(out, "    dex_file_offsets:\n");
    for (size_t i = 0; i < file->dex_offsets.count; i++)
        hs_buffer_format(out, "      0x%" PRIx64 "\n", file->dex_offsets.items[i]);
}

void hs_perf_dump_files(hs_buffer *out, const hs_perf_recording *recording,
                        const hs_perf_files *files)
{
    const hs_cursor *section = &recording->features[files->feature];
    hs_buffer scratch = {out->arena};
    hs_buffer_format(out, "feature section for %s: offset %" PRIu64 ", size %zu\n  file:\n",
                     files->feature == HS_PERF_FILE ? "file" : "file2", section->origin,
                     section->bytes.size);
    for (size_t i = 0; i < files->all.count; i++)
        dump_file(out, &files->all.items[i], &scratch);
}

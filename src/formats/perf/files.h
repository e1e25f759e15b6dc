/* The files that a recording's samples fell in, with the symbols that they hit: the `file` feature,
 * and `file2`, which is the same in protobuf. */
#ifndef HS_FORMATS_PERF_FILES_H
#define HS_FORMATS_PERF_FILES_H

#include "base/buffer.h"
#include "formats/perf/recording.h"

/* The values are simpleperf's. */
typedef enum hs_perf_file_type {
    HS_PERF_KERNEL,
    HS_PERF_MODULE,
    HS_PERF_ELF,
    HS_PERF_DEX, /* whatever holds dex files: an APK, a JAR, a vdex */
    HS_PERF_SYMBOL_MAP,
    HS_PERF_UNKNOWN_FILE,
} hs_perf_file_type;

#define HS_PERF_UNSET UINT64_MAX

typedef struct hs_perf_symbol {
    uint64_t address;
    uint32_t size;
    hs_text name; /* still mangled; a NUL follows it */
} hs_perf_symbol;

typedef HS_LIST(hs_perf_symbol) hs_perf_symbols;

typedef struct hs_perf_file {
    hs_text path;
    hs_perf_file_type type;
    uint64_t min_address;
    uint64_t min_address_offset; /* of an ELF file or a module; HS_PERF_UNSET before 2019 */
    HS_LIST(uint64_t) dex_offsets;
    hs_perf_symbols symbols; /* by rising address */
    uint32_t first_symbol;   /* symbols are numbered through all the files of a recording */
} hs_perf_file;

typedef struct hs_perf_files {
    hs_perf_feature feature; /* the one that was read, or looked for last */
    HS_LIST(hs_perf_file) all;
    uint32_t symbol_count;
} hs_perf_files;

/* There are none if the recording has neither feature. */
bool hs_perf_files_read(hs_perf_files *out, hs_arena *arena, const hs_perf_recording *recording,
                        hs_error *error);
/* Appends an entry of `file2`, byte for byte as simpleperf writes it. */
void hs_perf_file_write(hs_buffer *out, const hs_perf_file *file);

static inline bool hs_perf_file_has_offset(const hs_perf_file *file)
{
    return file->type == HS_PERF_ELF || file->type == HS_PERF_MODULE;
}

#endif

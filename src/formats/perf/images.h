/* An image is a file that is mapped into memory. This finds the symbol for an address in one. */
#ifndef HS_FORMATS_PERF_IMAGES_H
#define HS_FORMATS_PERF_IMAGES_H

#include "base/names.h"
#include "formats/perf/files.h"
#include "formats/perf/maps.h"

enum { HS_PERF_NO_IMAGE, HS_PERF_KERNEL_IMAGE };

/* Where an address lies. */
typedef struct hs_perf_frame {
    uint32_t image;
    /* HS_NONE, or a number as in hs_perf_file. The kernel's own list is numbered after those. */
    uint32_t symbol;
} hs_perf_frame;

typedef struct hs_perf_images {
    const hs_perf_files *files;
    hs_names paths;                       /* by image */
    HS_LIST(const hs_perf_file *) listed; /* by image, up to the last one that has symbols */
    hs_perf_symbols kernel_symbols;       /* each one ends where the next starts */
} hs_perf_images;

hs_perf_images hs_perf_images_of(hs_arena *arena, const hs_perf_files *files);
/* The number of the image with that path, which may be a new one. */
uint32_t hs_perf_images_add(hs_perf_images *images, hs_text path, bool is_in_kernel);
/* Reads the text of /proc/kallsyms. As in simpleperf, only the first call has an effect. */
void hs_perf_images_add_kernel_symbols(hs_perf_images *images, hs_text text);
/* Adds maps for the symbols in the process's `perf-PID.map`, because no record maps that file. */
void hs_perf_images_map_symbol_map(const hs_perf_images *images, hs_perf_maps *maps, uint32_t pid);

hs_perf_frame hs_perf_images_find(const hs_perf_images *images, const hs_perf_map *map,
                                  uint64_t address, bool is_in_kernel);

/* These give names as simpleperf's reports do: `unknown` if there is none, and one name for all of
 * the JIT's files. */
hs_text hs_perf_image_name(const hs_perf_images *images, hs_perf_frame frame);
hs_text hs_perf_symbol_name(const hs_perf_images *images, hs_perf_frame frame);
/* `[JIT app cache]` or `[JIT zygote cache]`; empty for any other path. */
hs_text hs_perf_jit_cache_name(hs_text path);

#endif

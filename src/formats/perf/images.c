#include "formats/perf/images.h"

#include <stdio.h>

#include "base/sort.h"

#define UNKNOWN HS_TEXT("unknown")
#define KERNEL_PATH HS_TEXT("[kernel.kallsyms]")
#define PAGE_MASK ((uint64_t)4095)

static const hs_perf_file *file_of(const hs_perf_images *images, uint32_t image)
{
    return image < images->listed.count ? images->listed.items[image] : NULL;
}

hs_perf_images hs_perf_images_of(hs_arena *arena, const hs_perf_files *files)
{
    hs_perf_images images = {files, .paths.arena = arena};
    hs_names_add(&images.paths, HS_TEXT("\0")); /* HS_PERF_NO_IMAGE: no map has this path */
    hs_names_add(&images.paths, KERNEL_PATH);
    for (size_t i = 0; i < files->all.count; i++) {
        const hs_perf_file *file = &files->all.items[i];
        uint32_t image = file->type == HS_PERF_KERNEL ? HS_PERF_KERNEL_IMAGE
                                                      : hs_names_add(&images.paths, file->path);
        while (images.listed.count <= image)
            HS_PUSH(arena, &images.listed, NULL);
        images.listed.items[image] = file;
    }
    return images;
}

uint32_t hs_perf_images_add(hs_perf_images *images, hs_text path, bool is_in_kernel)
{
    if (is_in_kernel &&
        (hs_text_starts(path, KERNEL_PATH) || hs_text_starts(path, HS_TEXT("[bpf]"))))
        return HS_PERF_KERNEL_IMAGE;
    return hs_names_add_copy(&images->paths, path);
}

/* If an address has several names, the last in the text wins. Here `size` holds the line's position
 * in the text. */
static int kernel_symbol_order(const void *a, const void *b)
{
    const hs_perf_symbol *left = a, *right = b;
    int order = HS_ORDER(left->address, right->address);
    return order ? order : HS_ORDER(left->size, right->size);
}

void hs_perf_images_add_kernel_symbols(hs_perf_images *images, hs_text text)
{
    const hs_text code_letters = HS_TEXT("TtWw");
    hs_arena *arena = images->paths.arena;
    hs_perf_symbols *symbols = &images->kernel_symbols;
    if (symbols->count)
        return;
    while (text.size) {
        hs_text line = hs_text_cut(&text, '\n');
        hs_perf_symbol symbol = {.size = (uint32_t)symbols->count};
        bool has_address = hs_text_number(&symbol.address, hs_text_cut(&line, ' '), 16);
        hs_text letter = hs_text_cut(&line, ' ');
        if (!has_address || !symbol.address || letter.size != 1 ||
            hs_text_find(code_letters, letter.data[0]) == code_letters.size)
            continue;
        hs_text name = hs_text_cut(&line, '\t');
        symbol.name = line.size
                          ? hs_text_of(hs_format(arena, "%.*s %.*s", HS_SHOW(name), HS_SHOW(line)))
                          : hs_text_copy(arena, name);
        HS_PUSH(arena, symbols, symbol);
    }
    HS_SORT(symbols, kernel_symbol_order);
}

void hs_perf_images_map_symbol_map(const hs_perf_images *images, hs_perf_maps *maps, uint32_t pid)
{
    char path[32];
    (void)snprintf(path, sizeof path, "perf-%u.map", pid);
    uint32_t image = hs_names_find(&images->paths, hs_text_of(path));
    const hs_perf_file *file = file_of(images, image);
    for (size_t i = 0; file && i < file->symbols.count; i++) {
        const hs_perf_symbol *symbol = &file->symbols.items[i];
        uint64_t start = symbol->address & ~PAGE_MASK;
        uint64_t end = (symbol->address + symbol->size + PAGE_MASK) & ~PAGE_MASK;
        hs_perf_maps_add(maps, (hs_perf_map){start, end, start, image});
    }
}

/* The last one at or below `address`, or NULL. */
static const hs_perf_symbol *find_nearest(const hs_perf_symbols *symbols, uint64_t address)
{
    size_t at;
    HS_BISECT(at, 0, symbols->count, symbols->items[at].address <= address);
    return at ? &symbols->items[at - 1] : NULL;
}

static uint32_t find_in_file(const hs_perf_file *file, uint64_t address)
{
    const hs_perf_symbol *symbol = file ? find_nearest(&file->symbols, address) : NULL;
    if (!symbol || address - symbol->address >= symbol->size)
        return HS_NONE;
    return file->first_symbol + (uint32_t)(symbol - file->symbols.items);
}

/* The kernel has two lists, which count as one. At the same address the file feature's wins. */
static uint32_t find_in_kernel(const hs_perf_images *images, uint64_t address)
{
    const hs_perf_file *file = file_of(images, HS_PERF_KERNEL_IMAGE);
    const hs_perf_symbol *listed = file ? find_nearest(&file->symbols, address) : NULL;
    const hs_perf_symbol *own = find_nearest(&images->kernel_symbols, address);
    if (!own || (listed && listed->address >= own->address))
        return find_in_file(file, address);
    return images->files->symbol_count + (uint32_t)(own - images->kernel_symbols.items);
}

/* Converts an address in memory to the address space of the file's symbols. */
static uint64_t address_in_file(const hs_perf_file *file, const hs_perf_map *map, uint64_t address)
{
    uint64_t in_map = address - map->start;
    if (map->is_jit)
        return address;
    switch (file->type) {
    case HS_PERF_DEX:
        return in_map + map->file_offset;
    case HS_PERF_MODULE:
        return in_map - file->min_address_offset + file->min_address;
    case HS_PERF_ELF:
        if (file->min_address_offset == HS_PERF_UNSET)
            return in_map + file->min_address;
        return in_map + map->file_offset - file->min_address_offset + file->min_address;
    default:
        return address;
    }
}

hs_perf_frame hs_perf_images_find(const hs_perf_images *images, const hs_perf_map *map,
                                  uint64_t address, bool is_in_kernel)
{
    hs_perf_frame frame = {map->image, HS_NONE};
    const hs_perf_file *file = file_of(images, map->image);
    if (file && map->image != HS_PERF_KERNEL_IMAGE)
        frame.symbol = find_in_file(file, address_in_file(file, map, address));
    if (frame.symbol == HS_NONE && is_in_kernel)
        frame.symbol = find_in_kernel(images, address);
    return frame;
}

hs_text hs_perf_jit_cache_name(hs_text path)
{
    if (hs_text_contains(path, HS_TEXT("_jit_app_cache:")))
        return HS_TEXT("[JIT app cache]");
    if (hs_text_contains(path, HS_TEXT("_jit_zygote_cache:")))
        return HS_TEXT("[JIT zygote cache]");
    return HS_TEXT("");
}

hs_text hs_perf_image_name(const hs_perf_images *images, hs_perf_frame frame)
{
    hs_text path = images->paths.texts.items[frame.image];
    hs_text cache = hs_perf_jit_cache_name(path);
    return frame.image == HS_PERF_NO_IMAGE ? UNKNOWN : cache.size ? cache : path;
}

hs_text hs_perf_symbol_name(const hs_perf_images *images, hs_perf_frame frame)
{
    if (frame.symbol == HS_NONE)
        return UNKNOWN;
    if (frame.symbol >= images->files->symbol_count)
        return images->kernel_symbols.items[frame.symbol - images->files->symbol_count].name;
    /* An address in a module can resolve to a symbol of the kernel. */
    const hs_perf_file *file = file_of(images, frame.image);
    if (!file || frame.symbol - file->first_symbol >= file->symbols.count)
        file = file_of(images, HS_PERF_KERNEL_IMAGE);
    return file ? file->symbols.items[frame.symbol - file->first_symbol].name : UNKNOWN;
}

#include "formats/dartino/info.h"

#include "base/lines.h"
#include "formats/dartino/binary.h"
#include "formats/dartino/json.h"

const char *hs_dartino_model_name(hs_dartino_model model)
{
    static const char *const names[] = {"b64double", "b64float", "b32double", "b32float"};
    return names[model];
}

hs_dartino_model hs_dartino_model_of(bool has_32_bits, bool has_floats)
{
    if (has_32_bits)
        return has_floats ? HS_DARTINO_32_FLOAT : HS_DARTINO_32_DOUBLE;
    return has_floats ? HS_DARTINO_64_FLOAT : HS_DARTINO_64_DOUBLE;
}

bool hs_dartino_info_recognise(hs_bytes bytes)
{
    return hs_dartino_binary_recognise(bytes) || hs_dartino_json_recognise(bytes);
}

/* The binary form has no magic, so for a damaged file this only picks the likelier message. Its
 * header is small numbers, with NULs side by side; even UTF-16 has them singly. */
static bool seems_binary(hs_bytes bytes)
{
    hs_bytes start = hs_text_slice(bytes, 0, 64);
    return hs_dartino_binary_recognise(bytes) || hs_text_contains(start, HS_TEXT("\0\0"));
}

static bool check_strings(const hs_dartino_info *info, hs_error *error)
{
    for (size_t i = 0; i < info->strings.count; i++)
        if (info->strings.items[i].size > HS_DARTINO_MAX_NAME_BYTES)
            return hs_fail(error, HS_BAD_INPUT, "%s has a name over the limit of %d bytes",
                           info->path, HS_DARTINO_MAX_NAME_BYTES);
    return true;
}

bool hs_dartino_info_read(hs_dartino_info *out, hs_arena *arena, const hs_file *file,
                          hs_error *error)
{
    *out = (hs_dartino_info){.path = file->path};
    if (file->bytes.size > HS_DARTINO_MAX_INFO_BYTES)
        return hs_fail(error, HS_BAD_INPUT, "%s is over the limit of %zu MiB for program info",
                       file->path, HS_DARTINO_MAX_INFO_BYTES / HS_MIB);
    if (seems_binary(file->bytes))
        return hs_dartino_binary_read(out, arena, file, error) && check_strings(out, error);
    hs_lines text;
    return hs_lines_open(&text, file, error) && hs_dartino_json_read(out, arena, file, error) &&
           check_strings(out, error);
}

hs_text hs_dartino_info_string(const hs_dartino_info *info, uint32_t string)
{
    return string == HS_NONE ? HS_TEXT("") : info->strings.items[string];
}

typedef struct placed_pair {
    hs_dartino_pair pair;
    size_t place;
} placed_pair;

static int offset_order(const void *left, const void *right)
{
    const placed_pair *a = left, *b = right;
    return a->pair.offset != b->pair.offset ? HS_ORDER(a->pair.offset, b->pair.offset)
                                            : HS_ORDER(a->place, b->place);
}

hs_dartino_pairs hs_dartino_pairs_settle(hs_arena *arena, const hs_dartino_pairs *pairs)
{
    placed_pair *sorted = HS_NEW(arena, placed_pair, pairs->count);
    for (size_t i = 0; i < pairs->count; i++)
        sorted[i] = (placed_pair){pairs->items[i], i};
    hs_sort(sorted, pairs->count, sizeof *sorted, offset_order);
    hs_dartino_pairs settled = {0};
    for (size_t i = 0; i < pairs->count; i++)
        if (i + 1 == pairs->count || sorted[i + 1].pair.offset != sorted[i].pair.offset)
            HS_PUSH(arena, &settled, sorted[i].pair);
    hs_arena_release(sorted, pairs->count, sizeof *sorted);
    return settled;
}

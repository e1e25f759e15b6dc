#include "formats/dartino/info_file.h"

#include "base/lines.h"
#include "formats/dartino/binary.h"
#include "formats/dartino/json.h"

bool hs_dartino_info_recognise(hs_bytes bytes)
{
    return hs_dartino_binary_recognise(bytes) || hs_dartino_json_recognise(bytes);
}

/* The binary form has no magic number, so for a damaged file this is a guess, which only chooses
 * the error message. Its header holds small numbers, so it has two NULs in a row, which even UTF-16
 * text does not. */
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

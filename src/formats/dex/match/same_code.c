#include "formats/dex/match/same_code.h"

#include "base/hash.h"
#include "formats/dex/match/stem.h"

uint64_t hs_outline_hash_code(const hs_outline *outline, hs_text class_name, const uint32_t *method)
{
    const hs_outline_class *class = hs_outline_find(outline, class_name);
    if (!class)
        return 0;
    if (!method)
        return hs_hash(class->content, 0);
    hs_cursor in = hs_cursor_of(class->content);
    for (hs_outline_take_mentions(&in); hs_cursor_left(&in);) {
        size_t start = in.at;
        if (hs_outline_take_method(&in).id != *method)
            continue;
        /* Anonymous classes have like constructors, so only the whole class tells them apart. */
        return hs_hash(hs_stem_of(class->name).is_numbered
                           ? class->content
                           : hs_text_slice(class->content, start, in.at),
                       0);
    }
    return 0;
}

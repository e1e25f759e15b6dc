#include "formats/art/class_file.h"

#include "formats/dex/class_file.h"

bool hs_class_file_list_methods(hs_candidates *into, hs_text class, hs_bytes bytes, hs_error *error)
{
    hs_arena *arena = into->names.arena, *scratch = hs_arena_new();
    hs_class_file file;
    bool is_read = hs_class_file_read(&file, scratch, bytes, error);
    for (size_t i = 0; is_read && i < file.methods.count; i++) {
        const hs_class_member *method = &file.methods.items[i];
        const char *name = hs_format(arena, "%.*s->%.*s%.*s", HS_SHOW(class), HS_SHOW(method->name),
                                     HS_SHOW(method->signature));
        hs_candidates_add_method(into, hs_name_to_utf8(arena, hs_text_of(name)), (hs_dex_ref){0},
                                 hs_class_member_has_code(method));
    }
    hs_arena_free(scratch);
    return is_read;
}

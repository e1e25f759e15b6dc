#include "store/recorded.h"

/* Earlier releases have no marks, and bind every entry by its number. They could name a recording
 * only with an app. */
static bool is_marked_by_default(const hs_record *record)
{
    return record->outline.size || json_array_size(record->build);
}

const char *hs_recorded_write(hs_arena *arena, const hs_record *record)
{
    hs_buffer runs = {arena};
    bool is_marked = true;
    size_t start = 0, end = 0;
    for (const hs_entry *entry; (entry = hs_record_entry_at(record, end)) != NULL; end++) {
        if (entry->has_app_numbers == is_marked)
            continue;
        hs_buffer_format(&runs, "%zu ", end - start);
        is_marked = !is_marked;
        start = end;
    }
    bool is_default = start == 0 && is_marked == is_marked_by_default(record);
    hs_buffer_format(&runs, "%zu", end - start);
    return is_default || end == 0 ? NULL : hs_text_copy(arena, hs_buffer_view(&runs)).data;
}

bool hs_recorded_read(hs_record *record, const char *runs, hs_error *error)
{
    hs_text rest = hs_text_of(runs);
    uint64_t at = 0;
    hs_entry *entry;
    for (bool is_marked = true; rest.size; is_marked = !is_marked) {
        uint64_t length;
        if (!hs_text_number(&length, hs_text_cut(&rest, ' '), 10))
            return hs_fail(error, HS_IO, "`recorded` in record.json is no list of numbers");
        for (; length > 0 && (entry = hs_record_entry_at(record, at)) != NULL; length--, at++)
            entry->has_app_numbers = is_marked;
    }
    while ((entry = hs_record_entry_at(record, at++)) != NULL)
        entry->has_app_numbers = is_marked_by_default(record);
    return true;
}

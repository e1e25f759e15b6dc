#include "store/sizes.h"

#include "base/cursor.h"

static size_t count_entries(const hs_record *record)
{
    return record->reference.entries.count + record->pending.entries.count;
}

void hs_sizes_write(hs_buffer *out, const hs_record *record)
{
    bool has_any = false;
    for (size_t i = 0; i < count_entries(record); i++) {
        const hs_entry *entry = hs_record_entry_at(record, i);
        hs_buffer_uleb(out, 2 * (uint64_t)entry->code_bytes + entry->is_unbound);
        has_any = has_any || entry->code_bytes || entry->is_unbound;
    }
    out->size = has_any ? out->size : 0;
}

bool hs_sizes_read(hs_record *record, const hs_file *file, hs_error *error)
{
    hs_cursor in = hs_cursor_at(file->bytes, 0);
    for (size_t i = 0; i < count_entries(record); i++) {
        hs_entry *entry = hs_record_entry_at(record, i);
        uint64_t number = hs_cursor_uleb(&in);
        entry->code_bytes = (uint32_t)HS_MIN(number / 2, UINT32_MAX);
        entry->is_unbound = number % 2;
    }
    return (!in.failure && !hs_cursor_left(&in)) ||
           hs_fail(error, HS_IO, "%s does not have one size for each entry", file->path);
}

#include "store/ages.h"

#include "base/cursor.h"

static size_t count_entries(const hs_record *record)
{
    return record->reference.entries.count + record->pending.entries.count;
}

static hs_entry *entry_at(const hs_record *record, size_t index)
{
    size_t listed = record->reference.entries.count;
    return index < listed ? &record->reference.entries.items[index]
                          : &record->pending.entries.items[index - listed];
}

/* Turns an age into its stored number, and back. Counted from the oldest entry, the numbers stay
 * the same while entries grow older together, so git can share the file between records. */
static uint32_t count_from_oldest(uint32_t value, uint32_t oldest)
{
    return value ? oldest - value + 1 : 0;
}

uint32_t hs_ages_find_oldest(const hs_record *record)
{
    uint32_t oldest = 0;
    for (size_t i = 0; i < count_entries(record); i++)
        oldest = HS_MAX(oldest, entry_at(record, i)->age);
    return oldest;
}

void hs_ages_write(hs_buffer *out, const hs_record *record, uint32_t oldest)
{
    for (size_t i = 0; i < count_entries(record); i++)
        hs_buffer_uleb(out, count_from_oldest(entry_at(record, i)->age, oldest));
}

bool hs_ages_read(hs_record *record, const hs_file *file, uint32_t oldest, hs_error *error)
{
    hs_cursor in = hs_cursor_at(file->bytes, 0);
    for (size_t i = 0; i < count_entries(record); i++) {
        uint64_t number = hs_cursor_uleb(&in);
        if (number > oldest)
            return hs_fail(error, HS_IO, "%s has an age beyond the oldest that record.json states",
                           file->path);
        entry_at(record, i)->age = count_from_oldest((uint32_t)number, oldest);
    }
    return (!in.failure && hs_cursor_left(&in) == 0) ||
           hs_fail(error, HS_IO, "%s does not have one age for each entry", file->path);
}

#include "store/ages.h"

#include "base/cursor.h"

static bool has_lag(const hs_entry *entry)
{
    return entry->lags[0] || entry->lags[1] || entry->lags[2];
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
    for (size_t i = 0; hs_record_entry_at(record, i); i++)
        oldest = HS_MAX(HS_MAX(oldest, hs_record_entry_at(record, i)->age),
                        has_lag(hs_record_entry_at(record, i)));
    return oldest;
}

void hs_ages_write(hs_buffer *out, const hs_record *record, uint32_t oldest)
{
    for (size_t i = 0; hs_record_entry_at(record, i); i++)
        hs_buffer_uleb(out, count_from_oldest(hs_record_entry_at(record, i)->age, oldest));
    for (size_t i = 0, next = 0; hs_record_entry_at(record, i); i++) {
        if (!has_lag(hs_record_entry_at(record, i)))
            continue;
        hs_buffer_uleb(out, i - next);
        for (unsigned bit = 0; bit < HS_FLAG_COUNT; bit++)
            hs_buffer_uleb(out, hs_record_entry_at(record, i)->lags[bit]);
        next = i + 1;
    }
}

static void read_lags(hs_record *record, hs_cursor *in)
{
    for (uint64_t next = 0; hs_cursor_left(in) && !in->failure; next++) {
        hs_entry *entry = hs_record_entry_at(record, next += hs_cursor_uleb(in));
        if (!hs_cursor_require(in, entry != NULL, "there is no such entry"))
            return;
        for (unsigned bit = 0; bit < HS_FLAG_COUNT; bit++)
            hs_entry_set_flag_age(entry, bit, entry->age + (uint64_t)hs_cursor_uleb(in));
    }
}

bool hs_ages_read(hs_record *record, const hs_file *file, uint32_t oldest, hs_error *error)
{
    hs_cursor in = hs_cursor_at(file->bytes, 0);
    for (size_t i = 0; hs_record_entry_at(record, i); i++) {
        uint64_t number = hs_cursor_uleb(&in);
        if (number > oldest)
            return hs_fail(error, HS_IO, "%s has an age beyond the oldest that record.json states",
                           file->path);
        hs_record_entry_at(record, i)->age = count_from_oldest((uint32_t)number, oldest);
    }
    read_lags(record, &in);
    return !in.failure ||
           hs_fail(error, HS_IO, "%s does not have one age for each entry", file->path);
}

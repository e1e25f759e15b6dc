#include "store/git/tree_object.h"

#include "base/buffer.h"
#include "base/sort.h"

enum { MOST_MODE_DIGITS = 7 };

/* An entry is "MODE NAME\0ID", with the mode in octal. */
bool hs_git_entry_next(hs_git_entry *out, hs_bytes *tree, size_t id_digits)
{
    hs_bytes rest = *tree;
    hs_text name = hs_text_cut(&rest, '\0'), mode = hs_text_cut(&name, ' ');
    *out = (hs_git_entry){0, name, hs_text_slice(rest, 0, id_digits / 2)};
    if (!mode.size || mode.size > MOST_MODE_DIGITS || !name.size || out->id.size < id_digits / 2)
        return false;
    for (size_t i = 0; i < mode.size; i++) {
        if (mode.data[i] < '0' || mode.data[i] > '7')
            return false;
        out->mode = out->mode * 8 + (uint32_t)(mode.data[i] - '0');
    }
    *tree = hs_text_from(rest, out->id.size);
    return true;
}

static int byte_at(const hs_git_entry *entry, size_t at)
{
    if (at < entry->name.size)
        return (unsigned char)entry->name.data[at];
    return entry->mode == HS_GIT_MODE_FOLDER ? '/' : 0;
}

int hs_git_entries_order(const void *a, const void *b)
{
    const hs_git_entry *left = a, *right = b;
    size_t shared = HS_MIN(left->name.size, right->name.size);
    int order = memcmp(left->name.data, right->name.data, shared);
    return order ? order : byte_at(left, shared) - byte_at(right, shared);
}

const char *hs_git_spell_id(hs_arena *arena, hs_bytes id)
{
    char *digits = HS_NEW(arena, char, 2 * id.size + 1);
    for (size_t i = 0; i < 2 * id.size; i++)
        digits[i] = "0123456789abcdef"[(unsigned char)id.data[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return digits;
}

hs_bytes hs_git_pack_id(hs_arena *arena, const char *id)
{
    size_t size = strlen(id) / 2;
    char *bytes = HS_NEW(arena, char, size);
    for (size_t i = 0; i < size; i++) {
        uint64_t byte = 0;
        hs_text_number(&byte, (hs_text){id + 2 * i, 2}, 16);
        bytes[i] = (char)byte;
    }
    return (hs_bytes){bytes, size};
}

hs_bytes hs_git_encode_tree(hs_arena *arena, hs_git_entries *entries)
{
    hs_buffer tree = {arena};
    HS_SORT(entries, hs_git_entries_order);
    for (size_t i = 0; i < entries->count; i++) {
        const hs_git_entry *entry = &entries->items[i];
        hs_buffer_format(&tree, "%o %.*s", (unsigned)entry->mode, HS_SHOW(entry->name));
        hs_buffer_char(&tree, '\0');
        hs_buffer_text(&tree, entry->id);
    }
    return hs_buffer_view(&tree);
}

#include "formats/art/class_file.h"

#define MAGIC HS_TEXT("\xca\xfe\xba\xbe")

enum { TEXT_TAG = 1, LONG_TAG = 5, DOUBLE_TAG = 6, NATIVE = 0x100, ABSTRACT = 0x400 };

typedef struct member {
    uint16_t access;
    hs_text name, signature;
} member;

/* Class files are big-endian. */
static uint16_t read_u16(hs_cursor *in)
{
    return __builtin_bswap16(hs_cursor_u16(in));
}

/* The pool's texts by number; its other constants are empty. */
static hs_texts read_constants(hs_arena *arena, hs_cursor *in)
{
    static const uint8_t size_by_tag[] = {
        [3] = 4,  [4] = 4,  [5] = 8,  [6] = 8,  [7] = 2,  [8] = 2,  [9] = 4,  [10] = 4,
        [11] = 4, [12] = 4, [15] = 3, [16] = 2, [17] = 4, [18] = 4, [19] = 2, [20] = 2};
    hs_texts texts = {.count = read_u16(in)};
    texts.items = HS_NEW(arena, hs_text, texts.count);
    for (size_t i = 1; i < texts.count && !in->failure; i++) {
        uint8_t tag = hs_cursor_u8(in);
        if (tag == TEXT_TAG)
            texts.items[i] = hs_cursor_text(in, read_u16(in));
        else if (tag < HS_COUNT(size_by_tag) && size_by_tag[tag])
            hs_cursor_text(in, size_by_tag[tag]);
        else
            hs_cursor_fail(in, "a constant is of no known kind");
        i += tag == LONG_TAG || tag == DOUBLE_TAG; /* these take two numbers */
    }
    return texts;
}

static hs_text read_name(hs_cursor *in, const hs_texts *constants)
{
    uint16_t number = read_u16(in);
    bool is_text = number < constants->count && constants->items[number].size;
    return hs_cursor_require(in, is_text, "a name is missing") ? constants->items[number]
                                                               : HS_TEXT("");
}

static member read_member(hs_cursor *in, const hs_texts *constants)
{
    member read = {.access = read_u16(in)};
    read.name = read_name(in, constants);
    read.signature = read_name(in, constants);
    for (size_t attributes = read_u16(in); attributes > 0 && !in->failure; attributes--) {
        read_u16(in); /* its name */
        hs_cursor_text(in, __builtin_bswap32(hs_cursor_u32(in)));
    }
    return read;
}

bool hs_class_file_list_methods(hs_candidates *into, hs_text class, hs_bytes bytes, hs_error *error)
{
    hs_arena *arena = into->names.arena, *scratch = hs_arena_new();
    hs_cursor in = hs_cursor_of(bytes);
    hs_cursor_require(&in, hs_text_equal(hs_cursor_text(&in, MAGIC.size), MAGIC), "wrong magic");
    hs_cursor_u32(&in); /* version */
    hs_texts constants = read_constants(scratch, &in);
    hs_cursor_text(&in, 6);                           /* access, this class, superclass */
    hs_cursor_text(&in, 2 * (uint64_t)read_u16(&in)); /* interfaces */
    for (size_t fields = read_u16(&in); fields > 0 && !in.failure; fields--)
        read_member(&in, &constants);
    for (size_t methods = read_u16(&in); methods > 0 && !in.failure; methods--) {
        member method = read_member(&in, &constants);
        const char *name = hs_format(arena, "%.*s->%.*s%.*s", HS_SHOW(class), HS_SHOW(method.name),
                                     HS_SHOW(method.signature));
        hs_candidates_add_method(into, hs_name_to_utf8(arena, hs_text_of(name)), (hs_dex_ref){0},
                                 !(method.access & (NATIVE | ABSTRACT)));
    }
    hs_arena_free(scratch);
    return hs_cursor_check(&in, error, "class file");
}

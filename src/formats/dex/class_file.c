#include "formats/dex/class_file.h"

#include "base/cursor.h"

#define MAGIC HS_TEXT("\xca\xfe\xba\xbe")

enum { TEXT_TAG = 1, LONG_TAG = 5, DOUBLE_TAG = 6, CLASS_TAG = 7 };

typedef struct constant {
    hs_text text;        /* of a text */
    uint16_t class_name; /* of a class: the number of a text */
} constant;

typedef HS_LIST(constant) constants;

bool hs_class_file_is_entry(const char *name)
{
    return hs_text_ends(hs_text_of(name), HS_TEXT(".class")) &&
           !hs_text_starts(hs_text_of(name), HS_TEXT("META-INF/")) &&
           !hs_text_is(hs_text_after_last(hs_text_of(name), '/'), "module-info.class");
}

/* Class files are big-endian. */
static uint16_t read_u16(hs_cursor *in)
{
    return __builtin_bswap16(hs_cursor_u16(in));
}

static constants read_constants(hs_arena *arena, hs_cursor *in)
{
    static const uint8_t size_by_tag[] = {
        [3] = 4,  [4] = 4,  [5] = 8,  [6] = 8,  [8] = 2,  [9] = 4,  [10] = 4, [11] = 4,
        [12] = 4, [15] = 3, [16] = 2, [17] = 4, [18] = 4, [19] = 2, [20] = 2};
    constants pool = {.count = read_u16(in)};
    pool.items = HS_NEW(arena, constant, pool.count);
    for (size_t i = 1; i < pool.count && !in->failure; i++) {
        uint8_t tag = hs_cursor_u8(in);
        if (tag == TEXT_TAG)
            pool.items[i].text = hs_cursor_text(in, read_u16(in));
        else if (tag == CLASS_TAG)
            pool.items[i].class_name = read_u16(in);
        else if (tag < HS_COUNT(size_by_tag) && size_by_tag[tag])
            hs_cursor_text(in, size_by_tag[tag]);
        else
            hs_cursor_fail(in, "a constant is of no known kind");
        i += tag == LONG_TAG || tag == DOUBLE_TAG; /* these take two numbers */
    }
    return pool;
}

static constant constant_at(const constants *pool, uint16_t number)
{
    return number < pool->count ? pool->items[number] : (constant){0};
}

static hs_text read_class_name(hs_cursor *in, const constants *pool)
{
    return constant_at(pool, constant_at(pool, read_u16(in)).class_name).text;
}

static hs_class_member read_member(hs_cursor *in, const constants *pool)
{
    hs_class_member read = {.access = read_u16(in)};
    read.name = constant_at(pool, read_u16(in)).text;
    read.signature = constant_at(pool, read_u16(in)).text;
    hs_cursor_require(in, read.name.size && read.signature.size, "a name is missing");
    for (size_t attributes = read_u16(in); attributes > 0 && !in->failure; attributes--) {
        read_u16(in); /* its name */
        hs_cursor_text(in, __builtin_bswap32(hs_cursor_u32(in)));
    }
    return read;
}

bool hs_class_file_read(hs_class_file *out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    hs_cursor in = hs_cursor_of(bytes);
    hs_cursor_require(&in, hs_text_equal(hs_cursor_text(&in, MAGIC.size), MAGIC), "wrong magic");
    hs_cursor_u32(&in); /* version */
    constants pool = read_constants(arena, &in);
    read_u16(&in); /* access */
    *out = (hs_class_file){read_class_name(&in, &pool)};
    read_u16(&in); /* superclass */
    for (size_t interfaces = read_u16(&in); interfaces > 0 && !in.failure; interfaces--)
        HS_PUSH(arena, &out->interfaces, read_class_name(&in, &pool));
    for (size_t fields = read_u16(&in); fields > 0 && !in.failure; fields--)
        read_member(&in, &pool);
    for (size_t methods = read_u16(&in); methods > 0 && !in.failure; methods--)
        HS_PUSH(arena, &out->methods, read_member(&in, &pool));
    for (size_t i = 0; i < pool.count; i++)
        out->has_lambdas |= hs_text_is(pool.items[i].text, "java/lang/invoke/LambdaMetafactory");
    return hs_cursor_check(&in, error, "class file");
}

/* A method's instructions, against the formats that the Dalvik bytecode page gives them. */
#include "support/unit.h"

#include "formats/dex/code.h"

enum { IDS = 0x300 }; /* in each table, but for the strings */

/* The instructions end with the allocation, so a sanitizer sees any read beyond them. */
static hs_code code_of(hs_arena *arena, hs_bytes instructions)
{
    uint32_t offset = 4, size = (uint32_t)instructions.size;
    size_t start = offset + HS_CODE_INSTRUCTIONS_OFFSET;
    char *bytes = HS_NEW(arena, char, start + size);
    memcpy(bytes + start, instructions.data, size);
    return hs_code_of(&(hs_dex){{bytes, start + size},
                                .strings = {0x20000},
                                .types = {IDS},
                                .fields = {IDS},
                                .methods = {IDS},
                                .code_offsets = &offset,
                                .code_sizes = &size},
                      0);
}

static void an_index_is_told_from_what_follows_it(void **state)
{
    const struct {
        hs_bytes bytes;
        hs_operand operand;
        uint32_t index;
        const char *tail;
    } rows[] = {
        {HS_TEXT("\x0e\x00"), HS_OPERAND_NONE, 0, ""},                         /* return-void */
        {HS_TEXT("\x14\x00wxyz"), HS_OPERAND_NONE, 0, "wxyz"},                 /* const */
        {HS_TEXT("\x1a\x00\xff\xff"), HS_OPERAND_STRING, 0xffff, ""},          /* const-string */
        {HS_TEXT("\x1b\x00\x02\x00\x01\x00"), HS_OPERAND_STRING, 0x10002, ""}, /* its jumbo form */
        {HS_TEXT("\x22\x00\xff\x02"), HS_OPERAND_TYPE, 0x2ff, ""},             /* new-instance */
        {HS_TEXT("\x52\x00\x01\x02"), HS_OPERAND_FIELD, 0x201, ""},            /* iget */
        {HS_TEXT("\x6e\x10\x01\x02rs"), HS_OPERAND_METHOD, 0x201, "rs"},       /* invoke-virtual */
        {HS_TEXT("\xfa\x10\x01\x02rspp"), HS_OPERAND_METHOD, 0x201, "rs"}, /* invoke-polymorphic */
        {HS_TEXT("\xfc\x10\xff\xffrs"), HS_OPERAND_OTHER, 0xffff, "rs"},   /* invoke-custom */
    };
    for (size_t i = 0; i < HS_COUNT(rows); i++) {
        hs_code code = code_of(*state, rows[i].bytes);
        hs_instruction found = {0};
        assert_true(hs_code_next(&found, &code));
        assert_int_equal(found.bytes.size, rows[i].bytes.size);
        assert_int_equal(found.operand, rows[i].operand);
        assert_int_equal(found.index, rows[i].index);
        assert_text(*state, hs_instruction_tail(&found), rows[i].tail);
        assert_false(hs_code_next(&found, &code));
    }
}

static void an_index_beyond_its_table_ends_the_code(void **state)
{
    const hs_bytes rows[] = {HS_TEXT("\x1b\x00\x00\x00\x02\x00"), HS_TEXT("\x22\x00\x00\x03"),
                             HS_TEXT("\x52\x00\x00\x03"), HS_TEXT("\x6e\x10\x00\x03rs")};
    for (size_t i = 0; i < HS_COUNT(rows); i++) {
        hs_code code = code_of(*state, rows[i]);
        assert_false(hs_code_next(&(hs_instruction){0}, &code));
    }
}

static void no_instruction_reaches_beyond_the_code(void **state)
{
    for (unsigned opcode = 0; opcode <= UINT8_MAX; opcode++) {
        char bytes[10] = {(char)opcode};
        hs_code code = code_of(*state, (hs_bytes){bytes, sizeof bytes});
        hs_instruction whole = {0};
        assert_true(hs_code_next(&whole, &code));
        assert_true(whole.operand == HS_OPERAND_NONE || whole.bytes.size >= 4);
        for (size_t size = 0; size <= whole.bytes.size; size += 2) {
            code = code_of(*state, (hs_bytes){bytes, size});
            assert_int_equal(hs_code_next(&(hs_instruction){0}, &code), size == whole.bytes.size);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {UNIT_TEST(an_index_is_told_from_what_follows_it),
                                       UNIT_TEST(an_index_beyond_its_table_ends_the_code),
                                       UNIT_TEST(no_instruction_reaches_beyond_the_code)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

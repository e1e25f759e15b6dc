#include "formats/dex/code.h"

enum {
    CONST_STRING_JUMBO = 0x1b,
    SGET = 0x60,
    SGET_SHORT = 0x66,
    INVOKE_VIRTUAL = 0x6e,
    INVOKE_DIRECT = 0x70,
    INVOKE_STATIC = 0x71,
    INVOKE_INTERFACE = 0x72,
    INVOKE_VIRTUAL_RANGE = 0x74,
    INVOKE_DIRECT_RANGE = 0x76,
    INVOKE_STATIC_RANGE = 0x77,
    INVOKE_INTERFACE_RANGE = 0x78,
    INVOKE_POLYMORPHIC = 0xfa,
    INVOKE_POLYMORPHIC_RANGE = 0xfb,
    PACKED_SWITCH_TABLE = 0x0100,
    SPARSE_SWITCH_TABLE = 0x0200,
    ARRAY_DATA = 0x0300,
};

/* Indexed by opcode, 32 to a row: the width in code units, and the first letter of the operand's
 * kind. */
static const char widths[] = "11231231231111111112322352232112"
                             "21223331123332222222222222222211"
                             "11112222222222222222222222222222"
                             "22222222222222333331333331111111"
                             "11111111111111112222222222222222"
                             "22222222222222221111111111111111"
                             "11111111111111112222222222222222"
                             "22211111111111111111111111443322";
static const char operands[] = "..........................sst..t"
                               "t.tttt.........................."
                               "..................ffffffffffffff"
                               "ffffffffffffffmmmmm.mmmmm......."
                               "................................"
                               "................................"
                               "................................"
                               "..........................mmoooo";

hs_code hs_code_of(const hs_dex *dex, uint32_t method)
{
    uint32_t offset = dex->code_offsets[method];
    if (offset == 0 || offset == HS_NONE)
        return (hs_code){dex, hs_cursor_of(HS_TEXT(""))};
    hs_cursor in = hs_cursor_at(dex->bytes, offset);
    hs_cursor_text(&in, 12); /* registers, tries and debug information */
    return (hs_code){dex, hs_cursor_part(&in, (uint64_t)hs_cursor_u32(&in) * 2)};
}

uint32_t hs_code_first_line(const hs_dex *dex, uint32_t method)
{
    uint32_t offset = dex->code_offsets[method];
    if (offset == 0 || offset == HS_NONE)
        return 0;
    hs_cursor item = hs_cursor_at(dex->bytes, (uint64_t)offset + 8);
    offset = hs_cursor_u32(&item);
    hs_cursor debug = hs_cursor_at(dex->bytes, offset);
    return offset ? (uint32_t)hs_cursor_uleb(&debug) : 0;
}

/* `in` stands after the first unit. */
static uint64_t width_of(uint16_t first_unit, hs_cursor in)
{
    switch (first_unit) {
    case PACKED_SWITCH_TABLE:
        return 4 + 2 * (uint64_t)hs_cursor_u16(&in);
    case SPARSE_SWITCH_TABLE:
        return 2 + 4 * (uint64_t)hs_cursor_u16(&in);
    case ARRAY_DATA: {
        uint64_t item_size = hs_cursor_u16(&in);
        return 4 + (item_size * hs_cursor_u32(&in) + 1) / 2;
    }
    default:
        return (uint64_t)(widths[first_unit & 0xff] - '0');
    }
}

bool hs_code_next(hs_instruction *out, hs_code *code)
{
    static const uint8_t operand_of_initial[128] = {
        ['s'] = HS_OPERAND_STRING, ['t'] = HS_OPERAND_TYPE,  ['f'] = HS_OPERAND_FIELD,
        ['m'] = HS_OPERAND_METHOD, ['o'] = HS_OPERAND_OTHER,
    };
    const hs_dex *dex = code->dex;
    const uint32_t limits[] = {
        1, dex->strings.count, dex->types.count, dex->fields.count, dex->methods.count, UINT32_MAX};
    hs_cursor ahead = code->in;
    uint16_t first_unit = hs_cursor_u16(&ahead);
    uint8_t opcode = (uint8_t)first_unit;
    uint32_t pc = (uint32_t)(code->in.at / 2), index = 0;
    hs_bytes bytes = hs_cursor_text(&code->in, 2 * width_of(first_unit, ahead));
    hs_operand operand = operand_of_initial[(uint8_t)operands[opcode]];

    hs_cursor in = hs_cursor_at(bytes, 2);
    if (operand != HS_OPERAND_NONE)
        index = opcode == CONST_STRING_JUMBO ? hs_cursor_u32(&in) : hs_cursor_u16(&in);
    bool ends_in_proto = opcode == INVOKE_POLYMORPHIC || opcode == INVOKE_POLYMORPHIC_RANGE;
    hs_bytes tail = hs_cursor_text(&in, ends_in_proto ? 2 : hs_cursor_left(&in));
    *out = (hs_instruction){pc, opcode, bytes, operand, index, tail};
    return !code->in.failure && index < limits[operand];
}

bool hs_instruction_dispatches(const hs_instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    return opcode == INVOKE_VIRTUAL || opcode == INVOKE_INTERFACE ||
           opcode == INVOKE_VIRTUAL_RANGE || opcode == INVOKE_INTERFACE_RANGE;
}

bool hs_instruction_calls_directly(const hs_instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    return opcode == INVOKE_DIRECT || opcode == INVOKE_STATIC || opcode == INVOKE_DIRECT_RANGE ||
           opcode == INVOKE_STATIC_RANGE;
}

bool hs_instruction_reads_static(const hs_instruction *instruction)
{
    return instruction->opcode >= SGET && instruction->opcode <= SGET_SHORT;
}

size_t hs_instruction_count_cases(const hs_instruction *instruction)
{
    hs_cursor in = hs_cursor_of(instruction->bytes);
    uint16_t first_unit = hs_cursor_u16(&in);
    return first_unit == PACKED_SWITCH_TABLE || first_unit == SPARSE_SWITCH_TABLE
               ? hs_cursor_u16(&in)
               : 0;
}

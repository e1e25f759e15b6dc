#include "formats/dex/code.h"

enum {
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

/* 32 opcodes to a row. */
const char hs_opcode_widths[] = "11231231231111111112322352232112"
                                "21223331123332222222222222222211"
                                "11112222222222222222222222222222"
                                "22222222222222333331333331111111"
                                "11111111111111112222222222222222"
                                "22222222222222221111111111111111"
                                "11111111111111112222222222222222"
                                "22211111111111111111111111443322";
const char hs_opcode_operands[] = "00000000000000000000000000112002"
                                  "20222200000000000000000000000000"
                                  "00000000000000000033333333333333"
                                  "33333333333333444440444440000000"
                                  "00000000000000000000000000000000"
                                  "00000000000000000000000000000000"
                                  "00000000000000000000000000000000"
                                  "00000000000000000000000000445555";

hs_code hs_code_of(const hs_dex *dex, uint32_t method)
{
    return (hs_code){{dex->bytes.data + hs_code_start(dex, method), hs_code_size(dex, method)},
                     .index_limits = {[HS_OPERAND_STRING] = dex->strings.count,
                                      [HS_OPERAND_TYPE] = dex->types.count,
                                      [HS_OPERAND_FIELD] = dex->fields.count,
                                      [HS_OPERAND_METHOD] = dex->methods.count,
                                      [HS_OPERAND_OTHER] = UINT32_MAX}};
}

uint32_t hs_code_first_line(const hs_dex *dex, uint32_t method)
{
    uint32_t offset = dex->code_offsets[method];
    if (offset == 0 || offset == HS_NONE)
        return 0;
    hs_cursor item = hs_cursor_at(dex->bytes, (uint64_t)offset + HS_CODE_DEBUG_OFFSET);
    offset = hs_cursor_u32(&item);
    hs_cursor debug = hs_cursor_at(dex->bytes, offset);
    return offset ? (uint32_t)hs_cursor_uleb(&debug) : 0;
}

uint64_t hs_code_width_of_nop(hs_bytes rest)
{
    hs_cursor in = hs_cursor_of(rest);
    switch (hs_cursor_u16(&in)) {
    case PACKED_SWITCH_TABLE:
        return 4 + 2 * (uint64_t)hs_cursor_u16(&in);
    case SPARSE_SWITCH_TABLE:
        return 2 + 4 * (uint64_t)hs_cursor_u16(&in);
    case ARRAY_DATA: {
        uint64_t item_size = hs_cursor_u16(&in);
        return 4 + (item_size * hs_cursor_u32(&in) + 1) / 2;
    }
    default:
        return 1;
    }
}

hs_bytes hs_instruction_tail(const hs_instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    size_t index_size = opcode == HS_CONST_STRING_JUMBO ? 4 : instruction->operand ? 2 : 0;
    bool ends_in_proto = opcode == INVOKE_POLYMORPHIC || opcode == INVOKE_POLYMORPHIC_RANGE;
    return hs_text_slice(instruction->bytes, 2 + index_size,
                         instruction->bytes.size - (ends_in_proto ? 2 : 0));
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

/* A method's instructions. */
#ifndef HS_FORMATS_DEX_CODE_H
#define HS_FORMATS_DEX_CODE_H

#include "formats/dex/dex.h"

/* The table that an instruction's index points into. */
typedef enum hs_operand {
    HS_OPERAND_NONE,
    HS_OPERAND_STRING,
    HS_OPERAND_TYPE,
    HS_OPERAND_FIELD,
    HS_OPERAND_METHOD,
    HS_OPERAND_OTHER, /* a call site, method handle or proto */
} hs_operand;

typedef struct hs_instruction {
    uint32_t pc; /* in 16-bit code units */
    uint8_t opcode;
    hs_bytes bytes; /* all of it; a switch table or array is one instruction */
    hs_operand operand;
    uint32_t index; /* in range, unless the operand is NONE or OTHER */
    hs_bytes tail;  /* what follows the first unit and the indexes */
} hs_instruction;

typedef struct hs_code {
    const hs_dex *dex;
    hs_cursor in;
} hs_code;

/* Has no instructions if the method has no code in this file. */
hs_code hs_code_of(const hs_dex *dex, uint32_t method);
/* The bytes of those instructions. */
static inline uint32_t hs_code_size(const hs_dex *dex, uint32_t method)
{
    return (uint32_t)hs_code_of(dex, method).in.bytes.size;
}
/* The source line that its debug information starts from; 0 if it has none. */
uint32_t hs_code_first_line(const hs_dex *dex, uint32_t method);
/* Whether it is a virtual or interface call: the kind that has an inline cache. */
bool hs_instruction_dispatches(const hs_instruction *instruction);

/* Whether it is a static or direct call: one that names the very method that it runs. */
bool hs_instruction_calls_directly(const hs_instruction *instruction);
bool hs_instruction_reads_static(const hs_instruction *instruction);
/* Of a switch table, without the default. 0 for any other instruction. */
size_t hs_instruction_count_cases(const hs_instruction *instruction);

/* For hs_code_next. By opcode: the width in code units as a digit, and the first letter of the
 * operand's kind. Tables and arrays have the opcode of a nop. */
extern const char hs_opcode_widths[], hs_opcode_operands[];
uint64_t hs_code_width_of_nop(hs_bytes rest);

/* False at the end, or at an instruction that is damaged. An outline takes every instruction of the
 * app, so this is inline. */
static inline bool hs_code_next(hs_instruction *out, hs_code *code)
{
    enum { CONST_STRING_JUMBO = 0x1b, INVOKE_POLYMORPHIC = 0xfa, INVOKE_POLYMORPHIC_RANGE = 0xfb };
    hs_bytes rest = hs_text_from(code->in.bytes, code->in.at);
    if (rest.size < 2)
        return false;
    uint8_t opcode = (uint8_t)rest.data[0];
    uint64_t width =
        opcode ? (uint64_t)(hs_opcode_widths[opcode] - '0') : hs_code_width_of_nop(rest);
    *out = (hs_instruction){(uint32_t)(code->in.at / 2), opcode};
    out->bytes = hs_cursor_text(&code->in, 2 * width);
    if (code->in.failure)
        return false;
    hs_cursor in = hs_cursor_at(out->bytes, 2);
    char kind = hs_opcode_operands[opcode];
    if (kind != '.')
        out->index = opcode == CONST_STRING_JUMBO ? hs_cursor_u32(&in) : hs_cursor_u16(&in);
    bool ends_in_proto = opcode == INVOKE_POLYMORPHIC || opcode == INVOKE_POLYMORPHIC_RANGE;
    out->tail = hs_cursor_text(&in, ends_in_proto ? 2 : hs_cursor_left(&in));
    switch (kind) {
    case 's':
        out->operand = HS_OPERAND_STRING;
        return out->index < code->dex->strings.count;
    case 't':
        out->operand = HS_OPERAND_TYPE;
        return out->index < code->dex->types.count;
    case 'f':
        out->operand = HS_OPERAND_FIELD;
        return out->index < code->dex->fields.count;
    case 'm':
        out->operand = HS_OPERAND_METHOD;
        return out->index < code->dex->methods.count;
    default:
        out->operand = kind == 'o' ? HS_OPERAND_OTHER : HS_OPERAND_NONE;
        return true;
    }
}

#endif

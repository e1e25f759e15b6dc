/* A method's instructions. */
#ifndef HS_FORMATS_DEX_CODE_H
#define HS_FORMATS_DEX_CODE_H

#include "formats/dex/dex.h"

/* The table that an instruction's index points into. hs_opcode_operands has these numbers. */
typedef enum hs_operand {
    HS_OPERAND_NONE = 0,
    HS_OPERAND_STRING = 1,
    HS_OPERAND_TYPE = 2,
    HS_OPERAND_FIELD = 3,
    HS_OPERAND_METHOD = 4,
    HS_OPERAND_OTHER = 5, /* a call site, method handle or proto */
} hs_operand;

typedef struct hs_instruction {
    uint32_t pc; /* in 16-bit code units */
    uint8_t opcode;
    hs_bytes bytes; /* all of it; a switch table or array is one instruction */
    hs_operand operand;
    uint32_t index; /* in range, unless the operand is NONE or OTHER */
} hs_instruction;

enum { HS_CONST_STRING_JUMBO = 0x1b }; /* the one opcode with an index of 32 bits */

typedef struct hs_code {
    hs_bytes bytes; /* of all its instructions */
    size_t at;
    uint32_t index_limits[HS_OPERAND_OTHER + 1]; /* by hs_operand */
} hs_code;

/* Has no instructions if the method has no code in this file. */
hs_code hs_code_of(const hs_dex *dex, uint32_t method);
/* The bytes of those instructions. */
static inline uint32_t hs_code_size(const hs_dex *dex, uint32_t method)
{
    return dex->code_sizes[method];
}
/* Where they start in the file; 0 if there are none. */
static inline size_t hs_code_start(const hs_dex *dex, uint32_t method)
{
    return hs_code_size(dex, method)
               ? (size_t)dex->code_offsets[method] + HS_CODE_INSTRUCTIONS_OFFSET
               : 0;
}
/* The source line that its debug information starts from; 0 if it has none. */
uint32_t hs_code_first_line(const hs_dex *dex, uint32_t method);
/* What follows its first unit and its indexes. */
hs_bytes hs_instruction_tail(const hs_instruction *instruction);
/* Whether it is a virtual or interface call: the kind that has an inline cache. */
bool hs_instruction_dispatches(const hs_instruction *instruction);

/* Whether it is a static or direct call: one that names the very method that it runs. */
bool hs_instruction_calls_directly(const hs_instruction *instruction);
bool hs_instruction_reads_static(const hs_instruction *instruction);
/* Of a switch table, without the default. 0 for any other instruction. */
size_t hs_instruction_count_cases(const hs_instruction *instruction);

/* For hs_code_next. By opcode, as digits: the width in code units, and the hs_operand. Tables and
 * arrays have the opcode of a nop. */
extern const char hs_opcode_widths[], hs_opcode_operands[];
uint64_t hs_code_width_of_nop(hs_bytes rest);

/* False at the end, or at an instruction that is damaged. An outline takes every instruction of the
 * app, so this is inline. */
static inline bool hs_code_next(hs_instruction *out, hs_code *code)
{
    hs_bytes rest = {code->bytes.data + code->at, code->bytes.size - code->at};
    if (rest.size == 0)
        return false;
    uint8_t opcode = (uint8_t)rest.data[0];
    uint64_t width =
        opcode ? (uint64_t)(hs_opcode_widths[opcode] - '0') : hs_code_width_of_nop(rest);
    if (2 * width > rest.size)
        return false;
    *out = (hs_instruction){(uint32_t)(code->at / 2), opcode, {rest.data, 2 * (size_t)width}};
    code->at += out->bytes.size;
    out->operand = (hs_operand)(hs_opcode_operands[opcode] - '0');
    if (out->operand == HS_OPERAND_NONE)
        return true;
    /* Its width leaves room for the index. */
    uint16_t short_index;
    memcpy(&short_index, rest.data + 2, sizeof short_index);
    out->index = short_index;
    if (opcode == HS_CONST_STRING_JUMBO)
        memcpy(&out->index, rest.data + 2, sizeof out->index);
    return out->index < code->index_limits[out->operand];
}

#endif

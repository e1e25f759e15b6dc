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
/* False at the end, or at an instruction that is damaged. */
bool hs_code_next(hs_instruction *out, hs_code *code);
/* Whether it is a virtual or interface call: the kind that has an inline cache. */
bool hs_instruction_dispatches(const hs_instruction *instruction);

/* Whether it is a static or direct call: one that names the very method that it runs. */
bool hs_instruction_calls_directly(const hs_instruction *instruction);
bool hs_instruction_reads_static(const hs_instruction *instruction);
/* Of a switch table, without the default. 0 for any other instruction. */
size_t hs_instruction_count_cases(const hs_instruction *instruction);

#endif

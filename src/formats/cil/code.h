/* A method's instructions (ECMA-335 II.25.4 and III). */
#ifndef HS_FORMATS_CIL_CODE_H
#define HS_FORMATS_CIL_CODE_H

#include "formats/cil/metadata.h"

enum { HS_IL_POP = 0x26, HS_IL_RET = 0x2a, HS_IL_LDSTR = 0x72, HS_IL_LDTOKEN = 0xd0 };

typedef struct hs_il_instruction {
    uint16_t opcode;  /* 0xfeNN for one of two bytes */
    hs_bytes operand; /* unless it is a token */
    uint32_t token;   /* or 0 */
} hs_il_instruction;

/* The IL of a MethodDef. It is empty if there is none, and has failed if the header is damaged. */
hs_cursor hs_il_of(const hs_metadata *metadata, uint32_t row);
/* False at the end, and after a failure. */
bool hs_il_next(hs_il_instruction *out, hs_cursor *code);

#endif

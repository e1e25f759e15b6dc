#include "formats/cil/code.h"

enum { CODE_KIND_MASK = 3, HEADER_KIND_MASK = 3, TINY_HEADER = 2, FAT_HEADER = 3 };
enum { SWITCH = 0x45, PREFIX = 0xfe };
enum { TOKEN = 5 }; /* in place of an operand's size */

/* The size of each instruction's operand. */
/* clang-format off */
static const uint8_t operands[256] = {
    [0x0e] = 1, 1, 1, 1, 1, 1,                                     /* ldarg.s to stloc.s */
    [0x1f] = 1, 4, 8, 4, 8,                                        /* ldc */
    [0x27] = TOKEN, TOKEN, TOKEN,                                  /* jmp, call, calli */
    [0x2b] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,                /* short branches */
    [0x38] = 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4,                /* long ones */
    [0x6f] = TOKEN, TOKEN, TOKEN, TOKEN, TOKEN, TOKEN, TOKEN,      /* callvirt to isinst */
    [0x79] = TOKEN,                                                /* unbox */
    [0x7b] = TOKEN, TOKEN, TOKEN, TOKEN, TOKEN, TOKEN, TOKEN,      /* fields, stobj */
    [0x8c] = TOKEN, TOKEN, 0, TOKEN,                               /* box to ldelema */
    [0xa3] = TOKEN, TOKEN, TOKEN,                                  /* ldelem to unbox.any */
    [0xc2] = TOKEN,                                                /* refanyval */
    [0xc6] = TOKEN,                                                /* mkrefany */
    [0xd0] = TOKEN,                                                /* ldtoken */
    [0xdd] = 4, 1,                                                 /* leave */
};

static const uint8_t operands_after_prefix[256] = {
    [0x06] = TOKEN, TOKEN,     /* ldftn, ldvirtftn */
    [0x09] = 2, 2, 2, 2, 2, 2, /* ldarg to stloc */
    [0x12] = 1,                /* unaligned. */
    [0x15] = TOKEN, TOKEN,     /* initobj, constrained. */
    [0x19] = 1,                /* no. */
    [0x1c] = TOKEN,            /* sizeof */
};
/* clang-format on */

hs_cursor hs_il_of(const hs_metadata *metadata, uint32_t row)
{
    uint32_t address = hs_metadata_cell(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_ADDRESS);
    if (!address || hs_metadata_cell(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_CODE_FLAGS) &
                        CODE_KIND_MASK)
        return hs_cursor_of(HS_TEXT(""));
    hs_cursor in = hs_metadata_at(metadata, address);
    uint8_t first = hs_cursor_u8(&in);
    uint32_t size = first >> 2;
    if ((first & HEADER_KIND_MASK) != TINY_HEADER) {
        hs_cursor_require(&in, (first & HEADER_KIND_MASK) == FAT_HEADER,
                          "a method's header is damaged");
        hs_cursor_text(&in, 3); /* flags, stack size */
        size = hs_cursor_u32(&in);
        hs_cursor_u32(&in); /* locals */
    }
    hs_cursor code = hs_cursor_part(&in, size);
    code.failure = in.failure;
    return code;
}

bool hs_il_next(hs_il_instruction *out, hs_cursor *code)
{
    if (!hs_cursor_left(code))
        return false;
    uint8_t first = hs_cursor_u8(code), last = first == PREFIX ? hs_cursor_u8(code) : first;
    uint8_t operand = first == PREFIX ? operands_after_prefix[last] : operands[last];
    uint64_t size = first == SWITCH ? (uint64_t)hs_cursor_u32(code) * 4 : operand;
    *out = (hs_il_instruction){first == PREFIX ? (uint16_t)(PREFIX << 8 | last) : first};
    if (operand == TOKEN)
        out->token = hs_cursor_u32(code);
    else
        out->operand = hs_cursor_text(code, size);
    return !code->failure;
}

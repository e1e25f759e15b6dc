#include "formats/dex/match/code_hash.h"

#include "formats/dex/code.h"

enum {
    LAST_MOVE = 0x0c,
    CONST_4 = 0x12,
    CONST_16 = 0x13,
    LAST_CONST = 0x19,
    CONST_STRING = 0x1a,
    NEW_INSTANCE = 0x22,
    GOTO = 0x28,
    GOTO_32 = 0x2a,
    INVOKE_VIRTUAL = 0x6e,
    INVOKE_VIRTUAL_RANGE = 0x74,
    INVOKE_INTERFACE_RANGE = 0x78,
    FIRST_BINARY = 0x90,
    FIRST_BINARY_IN_PLACE = 0xb0,
    FIRST_WITH_LITERAL = 0xd0,
    LAST_WITH_LITERAL = 0xe2,
};

/* One instruction, for the hasher. */
static uint32_t step(uint32_t opcode, uint32_t invariant_key)
{
    return invariant_key << 8 | opcode;
}

static uint32_t mention_bytes(hs_mention_list *mentions, hs_bytes bytes)
{
    uint32_t key = hs_key_of(bytes);
    hs_mention_list_add(mentions, key);
    return key;
}

/* For an instruction that names no string, type, field or method. */
static uint32_t step_of_other(hs_mention_list *mentions, uint32_t opcode, hs_bytes bytes)
{
    if (opcode == CONST_4)
        return step(opcode, (uint8_t)bytes.data[1] >> 4);
    if (opcode >= CONST_16 && opcode <= LAST_CONST) {
        hs_bytes literal = hs_text_from(bytes, 2);
        /* Resource ids (0x7f......) are left out, because each build numbers them anew. */
        bool is_resource = literal.size == 4 && literal.data[3] == 0x7f;
        return step(opcode, is_resource ? 0 : mention_bytes(mentions, literal));
    }
    if (opcode >= FIRST_WITH_LITERAL && opcode <= LAST_WITH_LITERAL)
        return step(opcode, (uint8_t)bytes.data[3]);
    if (opcode >= FIRST_BINARY_IN_PLACE && opcode < FIRST_WITH_LITERAL)
        return step(opcode - FIRST_BINARY_IN_PLACE + FIRST_BINARY, 0);
    return step(opcode > GOTO && opcode <= GOTO_32 ? GOTO : opcode, 0);
}

/* Also adds the operand to the mentions. Forms that differ only in the registers, distances or
 * indexes that they reach get one opcode. */
static uint32_t step_of(hs_mention_list *mentions, const hs_dex *dex, const hs_mentions *keys,
                        uint32_t class_key, const hs_instruction *instruction)
{
    uint32_t index = instruction->index, opcode = instruction->opcode;
    switch (instruction->operand) {
    case HS_OPERAND_STRING:
        return step(CONST_STRING, mention_bytes(mentions, hs_dex_string(dex, index)));
    case HS_OPERAND_TYPE:
        if (opcode != NEW_INSTANCE) /* its constructor call is mentioned anyway */
            hs_mention_list_add(mentions, keys->types[index].key);
        return step(opcode, keys->types[index].invariant);
    case HS_OPERAND_FIELD: {
        uint32_t owner = keys->types[hs_dex_id_at(&dex->fields, index).owner].key;
        if (owner != class_key)
            hs_mention_list_add(mentions, owner);
        hs_mention_list_add(mentions, keys->fields[index]);
        return step(opcode, keys->fields[index]);
    }
    case HS_OPERAND_METHOD:
        hs_mention_list_add(mentions, keys->methods[index].key);
        if (opcode >= INVOKE_VIRTUAL_RANGE && opcode <= INVOKE_INTERFACE_RANGE)
            opcode -= INVOKE_VIRTUAL_RANGE - INVOKE_VIRTUAL;
        return step(opcode, keys->methods[index].invariant);
    default:
        return step_of_other(mentions, opcode, instruction->bytes);
    }
}

hs_code_hash hs_code_hash_of(hs_mention_list *mentions, const hs_dex *dex, const hs_mentions *keys,
                             uint32_t class_key, uint32_t method)
{
    hs_code_hasher hasher = hs_code_hasher_start();
    hs_code code = hs_code_of(dex, method);
    for (hs_instruction instruction; hs_code_next(&instruction, &code);)
        if (instruction.opcode > LAST_MOVE)
            hs_code_hasher_add(&hasher, step_of(mentions, dex, keys, class_key, &instruction));
    return hs_code_hasher_finish(&hasher);
}

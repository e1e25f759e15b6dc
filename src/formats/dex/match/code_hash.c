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

/* Returns one opcode for all the forms that differ only in the registers or distances they
 * reach. */
static uint32_t plain_opcode(uint32_t opcode)
{
    if (opcode >= INVOKE_VIRTUAL_RANGE && opcode <= INVOKE_INTERFACE_RANGE)
        return opcode - INVOKE_VIRTUAL_RANGE + INVOKE_VIRTUAL;
    if (opcode >= FIRST_BINARY_IN_PLACE && opcode < FIRST_WITH_LITERAL)
        return opcode - FIRST_BINARY_IN_PLACE + FIRST_BINARY;
    if (opcode == CONST_STRING + 1)
        return CONST_STRING;
    return opcode > GOTO && opcode <= GOTO_32 ? GOTO : opcode;
}

static uint32_t hash_literal(hs_mention_list *mentions, const hs_instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    if (opcode == CONST_4)
        return (uint8_t)instruction->bytes.data[1] >> 4;
    if (opcode >= FIRST_WITH_LITERAL && opcode <= LAST_WITH_LITERAL)
        return (uint8_t)instruction->tail.data[1];
    /* Resource ids (0x7f......) are left out, because each build numbers them anew. */
    if (opcode < CONST_16 || opcode > LAST_CONST ||
        (instruction->tail.size == 4 && instruction->tail.data[3] == 0x7f))
        return 0;
    uint32_t key = hs_key_of(instruction->tail);
    hs_mention_list_add(mentions, key);
    return key;
}

/* Adds the operand to the mentions, and returns its invariant key. */
static uint32_t hash_operand(hs_mention_list *mentions, const hs_dex *dex, const hs_mentions *keys,
                             uint32_t class_key, const hs_instruction *instruction)
{
    uint32_t index = instruction->index;
    switch (instruction->operand) {
    case HS_OPERAND_STRING: {
        uint32_t key = hs_key_of(hs_dex_string(dex, index));
        hs_mention_list_add(mentions, key);
        return key;
    }
    case HS_OPERAND_TYPE:
        if (instruction->opcode != NEW_INSTANCE) /* its constructor call is mentioned anyway */
            hs_mention_list_add(mentions, keys->types[index].key);
        return keys->types[index].invariant;
    case HS_OPERAND_FIELD: {
        uint32_t owner = keys->types[hs_dex_id_at(&dex->fields, index).owner].key;
        if (owner != class_key)
            hs_mention_list_add(mentions, owner);
        hs_mention_list_add(mentions, keys->fields[index]);
        return keys->fields[index];
    }
    case HS_OPERAND_METHOD:
        hs_mention_list_add(mentions, keys->methods[index].key);
        return keys->methods[index].invariant;
    default:
        return hash_literal(mentions, instruction);
    }
}

hs_code_hash hs_code_hash_of(hs_mention_list *mentions, const hs_dex *dex, const hs_mentions *keys,
                             uint32_t class_key, uint32_t method)
{
    hs_code_hasher hasher = hs_code_hasher_start();
    hs_code code = hs_code_of(dex, method);
    for (hs_instruction instruction; hs_code_next(&instruction, &code);)
        if (instruction.opcode > LAST_MOVE)
            hs_code_hasher_add(&hasher, hash_operand(mentions, dex, keys, class_key, &instruction)
                                                << 8 |
                                            plain_opcode(instruction.opcode));
    return hs_code_hasher_finish(&hasher);
}

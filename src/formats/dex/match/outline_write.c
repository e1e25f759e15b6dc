#include "base/process.h"
#include "formats/dex/code.h"
#include "formats/dex/match/mentions.h"
#include "formats/dex/match/stem.h"

enum { ACCESS_STATIC = 8, PIECES = 16, FEWEST_TO_JUDGE_NAMES = 50 };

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

typedef struct member {
    uint32_t line; /* 0 if it is not known */
    uint32_t id;
    hs_dex_ref code;
    bool is_static;
    hs_text name;
    hs_signature signature;
} member;

/* One thread's run of classes. */
typedef struct piece {
    hs_symbols symbols;
    const hs_mentions *known; /* by dex file */
    hs_buffer out, content;
    HS_LIST(member) members;
    uint32_t class_key;
    uint32_t mentions[HS_MOST_MENTIONS];
    size_t mention_count;
    uint64_t marks; /* a filter of the mentions, which spares most of them a search */
} piece;

typedef struct maker {
    const hs_symbols *symbols;
    hs_texts classes;
    hs_arena **arenas; /* by dex file */
    hs_mentions *known;
    piece pieces[PIECES];
} maker;

static void mention(piece *at, uint32_t key)
{
    key &= HS_MENTION_MASK;
    if (at->mention_count == HS_MOST_MENTIONS)
        return;
    uint64_t mark = (uint64_t)1 << key % 64;
    for (size_t i = 0; (at->marks & mark) && i < at->mention_count; i++)
        if (at->mentions[i] == key)
            return;
    at->marks |= mark;
    at->mentions[at->mention_count++] = key;
}

static void write_mentions(piece *at)
{
    hs_buffer_uint(&at->content, at->mention_count, 1);
    for (size_t i = 0; i < at->mention_count; i++)
        hs_buffer_uint(&at->content, at->mentions[i], HS_MENTION_BYTES);
    at->mention_count = at->marks = 0;
}

/* One opcode for the forms that differ only in the registers or distances that they can reach. */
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

static uint32_t note_literal(piece *at, const hs_instruction *instruction)
{
    uint8_t opcode = instruction->opcode;
    if (opcode == CONST_4)
        return (uint8_t)instruction->bytes.data[1] >> 4;
    if (opcode >= FIRST_WITH_LITERAL && opcode <= LAST_WITH_LITERAL)
        return (uint8_t)instruction->tail.data[1];
    /* Resource ids, which are 0x7f......, are numbered anew in each build. */
    if (opcode < CONST_16 || opcode > LAST_CONST ||
        (instruction->tail.size == 4 && instruction->tail.data[3] == 0x7f))
        return 0;
    uint32_t key = hs_key_of(instruction->tail);
    mention(at, key);
    return key;
}

/* Mentions what the instruction refers to, and returns a blind key of that. */
static uint32_t note_operand(piece *at, uint32_t dex_index, const hs_instruction *instruction)
{
    const hs_dex *dex = hs_app_dex_at(at->symbols.app, dex_index);
    const hs_mentions *known = &at->known[dex_index];
    uint32_t index = instruction->index;
    switch (instruction->operand) {
    case HS_OPERAND_STRING: {
        uint32_t key = hs_key_of(hs_dex_string(dex, index));
        mention(at, key);
        return key;
    }
    case HS_OPERAND_TYPE:
        if (instruction->opcode != NEW_INSTANCE) /* the call of its constructor says as much */
            mention(at, known->types[index].key);
        return known->types[index].blind;
    case HS_OPERAND_FIELD: {
        uint32_t owner = known->types[hs_dex_id_at(&dex->fields, index).owner].key;
        if (owner != at->class_key)
            mention(at, owner);
        mention(at, known->fields[index]);
        return known->fields[index];
    }
    case HS_OPERAND_METHOD:
        mention(at, known->methods[index].key);
        return known->methods[index].blind;
    default:
        return note_literal(at, instruction);
    }
}

/* The sketch is a MinHash of the pairs of instructions that follow each other. */
static void read_code(hs_outline_method *out, piece *at, hs_dex_ref method)
{
    uint32_t body = 0, previous = 0, count = 0, least[HS_SKETCH_BYTES];
    memset(least, 0xff, sizeof least);
    hs_code code = hs_code_of(hs_app_dex_at(at->symbols.app, method.dex), method.index);
    for (hs_instruction instruction; hs_code_next(&instruction, &code);) {
        if (instruction.opcode <= LAST_MOVE)
            continue;
        uint32_t step =
            note_operand(at, method.dex, &instruction) << 8 | plain_opcode(instruction.opcode);
        uint32_t pair = hs_key_join(previous, step);
        body = body * 31 + pair;
        for (size_t i = 0; i < HS_SKETCH_BYTES; i++, pair *= 0x9e3779b1)
            least[i] = HS_MIN(least[i], pair);
        previous = step;
        count++;
    }
    for (; count && (out->traits & HS_TRAIT_SIZE) < HS_TRAIT_SIZE; count /= 2)
        out->traits++;
    out->body = (uint16_t)(body >> 16);
    for (size_t i = 0; i < HS_SKETCH_BYTES; i++)
        out->sketch[i] = (uint8_t)(least[i] >> 8);
}

static void write_method(piece *at, const member *method)
{
    hs_stem stem = hs_stem_of(method->name);
    bool is_constructor = hs_text_starts(method->name, HS_TEXT("<"));
    hs_outline_method outline = {
        .traits =
            (uint8_t)(method->is_static * HS_TRAIT_STATIC | is_constructor * HS_TRAIT_CONSTRUCTOR |
                      stem.is_numbered * HS_TRAIT_NUMBERED | (method->line > 0) * HS_TRAIT_PLACED)};
    for (size_t i = 0; i < method->signature.mention_count; i++)
        mention(at, method->signature.mentions[i]);
    read_code(&outline, at, method->code);
    hs_buffer_uint(&at->content, method->id, 4);
    hs_buffer_uint(&at->content, stem.key, 2);
    hs_buffer_uint(&at->content, method->signature.parameters, 2);
    hs_buffer_uint(&at->content, method->signature.result, 1);
    hs_buffer_uint(&at->content, outline.traits, 1);
    if (outline.traits & HS_TRAIT_SIZE) {
        hs_buffer_uint(&at->content, outline.body, 2);
        hs_buffer_text(&at->content, (hs_bytes){(const char *)outline.sketch, HS_SKETCH_BYTES});
    }
    write_mentions(at);
}

static void add_member(piece *at, member added)
{
    added.id = hs_method_id(added.name, &added.signature);
    HS_PUSH(at->symbols.arena, &at->members, added);
}

/* Mentions the class's supertypes and fields. With no mapping, its methods become the members. */
static void read_class(piece *at, hs_dex_ref class)
{
    const hs_dex *dex = hs_app_dex_at(at->symbols.app, class.dex);
    const hs_mentions *known = &at->known[class.dex];
    hs_dex_class row = hs_dex_class_at(dex, dex->class_of_type[class.index]);
    if (row.superclass != HS_NONE)
        mention(at, known->types[row.superclass].key);
    hs_cursor interfaces = hs_cursor_at(dex->bytes, row.interfaces_offset);
    uint32_t count = row.interfaces_offset ? hs_cursor_u32(&interfaces) : 0;
    for (uint32_t i = 0; i < HS_MIN(count, HS_MOST_MENTIONS); i++) {
        uint16_t type = hs_cursor_u16(&interfaces);
        if (type < dex->types.count)
            mention(at, known->types[type].key);
    }
    hs_dex_members next = hs_dex_members_of(dex, dex->class_of_type[class.index]);
    while (hs_dex_members_next(&next)) {
        if (next.kind < HS_DIRECT_METHOD) {
            mention(at, known->fields[next.index]);
        } else if (!at->symbols.mapping) {
            hs_dex_id id = hs_dex_id_at(&dex->methods, next.index);
            add_member(
                at, (member){hs_code_first_line(dex, next.index), .code = {class.dex, next.index},
                             .is_static = next.access & ACCESS_STATIC,
                             .name = hs_name_to_utf8(at->out.arena, hs_dex_string(dex, id.name)),
                             .signature = known->protos[id.shape]});
        }
    }
}

/* A shrinker moves methods, makes them static and rewrites their lines: only the mapping tells. */
static void list_linked(piece *at, hs_text class)
{
    const hs_links *links = &at->symbols.links;
    const hs_link_owner *owner = &links->owners.items[hs_names_find(&links->owner_names, class)];
    for (uint32_t i = owner->first_link; i != HS_NONE; i = links->all.items[i].next_of_owner) {
        const hs_link *link = &links->all.items[i];
        hs_method_name name;
        if (link->next_of_name == HS_NONE &&
            hs_method_name_split(&name, links->names.texts.items[link->name]))
            add_member(at, (member){.code = link->method,
                                    .name = name.name,
                                    .signature = hs_signature_of(&name)});
    }
}

static int source_order(const void *left, const void *right)
{
    const member *a = left, *b = right;
    return a->line != b->line ? HS_ORDER(a->line, b->line) : HS_ORDER(a->id, b->id);
}

static void write_sized(hs_buffer *out, hs_bytes bytes)
{
    size_t size = bytes.size;
    for (; size >= 0x80; size >>= 7)
        hs_buffer_uint(out, size | 0x80, 1);
    hs_buffer_uint(out, size, 1);
    hs_buffer_text(out, bytes);
}

static void write_class(piece *at, hs_text name, hs_text previous)
{
    hs_dex_ref class;
    at->class_key = hs_mention_of_class(name);
    at->members.count = at->content.size = 0;
    if (hs_app_find_class(&class, at->symbols.app, hs_symbols_dex_type(&at->symbols, name)))
        read_class(at, class);
    write_mentions(at);
    if (at->symbols.mapping && hs_names_find(&at->symbols.links.owner_names, name) != HS_NONE)
        list_linked(at, name);
    HS_SORT(&at->members, source_order);
    for (size_t i = 0; i < at->members.count; i++)
        write_method(at, &at->members.items[i]);

    size_t shared = 0, most = HS_MIN(HS_MIN(name.size, previous.size), UINT8_MAX);
    while (shared < most && name.data[shared] == previous.data[shared])
        shared++;
    hs_buffer_uint(&at->out, shared, 1);
    write_sized(&at->out, hs_text_from(name, shared));
    write_sized(&at->out, hs_buffer_view(&at->content));
}

static void learn_dex(void *context, size_t index)
{
    maker *make = context;
    make->known[index] = hs_mentions_of(make->arenas[index], make->symbols, (uint32_t)index);
}

static void write_piece(void *context, size_t index)
{
    maker *make = context;
    const hs_text *names = make->classes.items;
    size_t count = make->classes.count;
    for (size_t i = count * index / PIECES; i < count * (index + 1) / PIECES; i++)
        write_class(&make->pieces[index], names[i], i ? names[i - 1] : HS_TEXT(""));
}

static size_t percent_with_short_names(const hs_texts *classes)
{
    size_t count = 0;
    for (size_t i = 0; i < classes->count; i++)
        count += hs_descriptor_looks_minified(classes->items[i]);
    return classes->count < FEWEST_TO_JUDGE_NAMES ? 0 : count * 100 / classes->count;
}

hs_bytes hs_outline_make(hs_arena *arena, const hs_symbols *symbols, uint64_t build)
{
    hs_arena *scratch = hs_arena_new();
    hs_symbols own = hs_symbols_in(scratch, symbols);
    size_t dex_count = symbols->app->dexes.count;
    maker make = {symbols, .arenas = HS_NEW(scratch, hs_arena *, dex_count),
                  .known = HS_NEW(scratch, hs_mentions, dex_count)};
    hs_symbols_list_classes(&make.classes, &own);
    for (size_t i = 0; i < dex_count; i++)
        make.arenas[i] = hs_arena_child(scratch);
    for (size_t i = 0; i < PIECES; i++) {
        hs_arena *child = hs_arena_child(scratch);
        make.pieces[i] = (piece){hs_symbols_in(child, symbols), make.known, {child}, {child}};
    }
    hs_process_parallel(dex_count, learn_dex, &make);
    hs_process_parallel(PIECES, write_piece, &make);

    hs_buffer out = {arena};
    hs_buffer_text(&out, HS_TEXT(HS_OUTLINE_MAGIC "\0"));
    hs_buffer_uint(&out, HS_OUTLINE_VERSION, 1);
    hs_buffer_uint(&out, symbols->mapping != NULL, 1);
    hs_buffer_uint(&out, percent_with_short_names(&make.classes), 1);
    hs_buffer_uint(&out, build, 8);
    for (size_t i = 0; i < PIECES; i++)
        hs_buffer_text(&out, hs_buffer_view(&make.pieces[i].out));
    hs_arena_free(scratch);
    return hs_buffer_view(&out);
}

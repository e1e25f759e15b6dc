/* A mention is the key of something that code refers to: a class, a method, a field name, a string
 * or a constant. An invariant key is one that no rename in the app can change. */
#ifndef HS_FORMATS_DEX_MATCH_MENTIONS_H
#define HS_FORMATS_DEX_MATCH_MENTIONS_H

#include "formats/dex/match/keys.h"
#include "formats/dex/symbols.h"

enum { HS_MENTION_BYTES = 3, HS_MENTION_MASK = 0xffffff, HS_MOST_MENTIONS = 96 };

/* The invariant key of every class of the app, so that a rename does not change a hash. */
enum { HS_ANY_APP_CLASS = 1 };

typedef struct hs_mention {
    uint32_t key;
    uint32_t invariant;
} hs_mention;

enum { HS_SIGNATURE_MENTIONS = 4 };

typedef struct hs_signature {
    uint32_t key;
    uint16_t parameters; /* an invariant key, as is `result` */
    uint8_t result;
    uint8_t mention_count;
    uint32_t mentions[HS_SIGNATURE_MENTIONS]; /* its first classes, except the platform's */
} hs_signature;

/* What an outline needs of a method's name. */
typedef struct hs_name_keys {
    uint32_t key;
    uint16_t stem;
    bool is_numbered, is_constructor;
} hs_name_keys;

/* The keys of one dex file. Each array is indexed like the file's table of that name. */
typedef struct hs_mentions {
    hs_mention *types, *methods;
    uint32_t *fields;
    hs_signature *protos;
    hs_name_keys *names; /* by method, of the name that the file has for it */
} hs_mentions;

hs_mentions hs_mentions_of(hs_arena *arena, const hs_symbols *symbols, uint32_t dex_index);
hs_name_keys hs_name_keys_of(hs_text name);
hs_signature hs_signature_of(const hs_method_name *method);

/* Both give a method's id: the hash of its name and signature, without its class. */
uint32_t hs_method_id_of(const hs_method_name *method);

static inline uint32_t hs_method_id(uint32_t name_key, const hs_signature *signature)
{
    return hs_key_join(name_key, signature->key);
}

static inline uint32_t hs_mention_of_class(hs_text descriptor)
{
    return hs_key_of(descriptor) & HS_MENTION_MASK;
}

static inline uint32_t hs_mention_of_method(uint32_t class_mention, uint32_t id)
{
    return hs_key_join(class_mention, id) & HS_MENTION_MASK;
}

/* A quarter of the slots stay free, so every search ends. */
enum { HS_MENTION_SLOTS = HS_MOST_MENTIONS / 3 * 4 };

/* The distinct mentions of one class or method, in the order in which they were added. */
typedef struct hs_mention_list {
    uint32_t items[HS_MOST_MENTIONS];
    size_t count;
    uint8_t slots[HS_MENTION_SLOTS]; /* a hash table of the items' positions plus one; 0 if free */
} hs_mention_list;

/* The slot that leads to the key, or the free one where it belongs. */
static inline size_t hs_mention_list_probe(const hs_mention_list *list, uint32_t key)
{
    size_t at = (key & HS_MENTION_MASK) % HS_MENTION_SLOTS;
    while (list->slots[at] && list->items[list->slots[at] - 1] != (key & HS_MENTION_MASK))
        at = (at + 1) % HS_MENTION_SLOTS;
    return at;
}

static inline bool hs_mention_list_has(const hs_mention_list *list, uint32_t key)
{
    return list->slots[hs_mention_list_probe(list, key)];
}

/* Does nothing if the list is full or already has the key. */
static inline void hs_mention_list_add(hs_mention_list *list, uint32_t key)
{
    uint8_t *slot = &list->slots[hs_mention_list_probe(list, key)];
    if (*slot || list->count == HS_MOST_MENTIONS)
        return;
    list->items[list->count++] = key & HS_MENTION_MASK;
    *slot = (uint8_t)list->count;
}

static inline void hs_mention_list_clear(hs_mention_list *list)
{
    list->count = 0;
    memset(list->slots, 0, sizeof list->slots);
}

#endif

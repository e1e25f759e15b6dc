/* A stub is a dex file that declares classes and methods and has no instructions. Class files are
 * turned into stubs, so that all that looks up names in an app works on them too. A stub never
 * leaves memory, and has only the parts that hs_dex_open reads. */
#ifndef HS_FORMATS_DEX_STUB_H
#define HS_FORMATS_DEX_STUB_H

#include "base/names.h"
#include "formats/dex/class_file.h"
#include "formats/dex/descriptor.h"

/* In a class's access flags, where the dex format leaves a bit unused. */
enum { HS_STUB_HAS_LAMBDAS = 0x8000 };

typedef struct hs_stub {
    hs_arena *arena; /* the only field to set at first */
    hs_names strings;
    HS_LIST(bool) is_type; /* numbered as `strings` */
    size_t type_count;
    HS_LIST(struct hs_stub_class) classes;
    HS_LIST(struct hs_stub_method) methods;
} hs_stub;

/* How much memory the class could take, with every name written out. */
uint64_t hs_stub_weigh(const hs_class_file *class);
/* Whether the stub is sure to keep to the dex format's limits with this class added. */
bool hs_stub_has_room(const hs_stub *stub, const hs_class_file *class);
/* Copies what it needs. The class must be new to the stub. Fails if a name is malformed. */
bool hs_stub_add(hs_stub *stub, const hs_class_file *class, hs_error *error);
/* The file, in `arena`. Nothing can be added afterwards. */
hs_bytes hs_stub_write(hs_arena *arena, hs_stub *stub);

#endif

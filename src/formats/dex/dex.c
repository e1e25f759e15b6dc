#include "formats/dex/dex.h"

#include "base/limits.h"

hs_dex_class hs_dex_class_at(const hs_dex *dex, uint32_t index)
{
    hs_dex_class row;
    memcpy(&row, dex->classes.rows + (size_t)index * sizeof row, sizeof row);
    return row;
}

hs_text hs_dex_string(const hs_dex *dex, uint32_t index)
{
    if (index >= dex->strings.count)
        return HS_TEXT("");
    hs_cursor in = hs_cursor_at(dex->bytes, hs_dex_u32_at(&dex->strings, index));
    hs_cursor_uleb(&in);
    hs_text longest = hs_text_slice(in.bytes, in.at, in.at + HS_MAX_NAME_BYTES);
    return hs_text_slice(longest, 0, hs_text_find(longest, '\0'));
}

hs_dex_members hs_dex_members_of(const hs_dex *dex, uint32_t class_index)
{
    uint32_t offset = hs_dex_class_at(dex, class_index).members_offset;
    hs_dex_members members = {.in = hs_cursor_at(dex->bytes, offset)};
    for (size_t kind = 0; offset != 0 && kind < HS_COUNT(members.left); kind++)
        members.left[kind] = hs_cursor_uleb(&members.in);
    return members;
}

bool hs_dex_members_next(hs_dex_members *members)
{
    for (; members->left[members->kind] == 0; members->kind++, members->index = 0)
        if (members->kind == HS_VIRTUAL_METHOD)
            return false;
    members->left[members->kind]--;
    members->index += (uint32_t)hs_cursor_uleb(&members->in);
    members->access = (uint32_t)hs_cursor_uleb(&members->in);
    if (members->kind >= HS_DIRECT_METHOD)
        members->code_offset = (uint32_t)hs_cursor_uleb(&members->in);
    return !members->in.failure;
}

hs_method_name hs_dex_method_name(const hs_dex *dex, uint32_t method, hs_buffer *scratch)
{
    hs_dex_id id = hs_dex_id_at(&dex->methods, method);
    hs_dex_proto proto = hs_dex_proto_at(&dex->protos, id.shape);
    scratch->size = 0;
    for (hs_cursor types = hs_dex_parameter_types(dex->bytes, proto); hs_cursor_left(&types);)
        hs_buffer_text(scratch, dex->descriptors[hs_cursor_u16(&types)]);
    return (hs_method_name){dex->descriptors[id.owner], hs_dex_string(dex, id.name),
                            hs_buffer_view(scratch), dex->descriptors[proto.result]};
}

hs_text hs_dex_find_string(const hs_dex *dex, hs_text prefix)
{
    uint32_t low = 0, high = dex->strings.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (hs_text_compare(hs_dex_string(dex, middle), prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    hs_text found = hs_dex_string(dex, low);
    return hs_text_starts(found, prefix) ? found : HS_TEXT("");
}

/* The tables are sorted by UTF-16 code unit, which for valid names is the order of their bytes. */
uint32_t hs_dex_find_type(const hs_dex *dex, hs_text descriptor)
{
    for (uint32_t low = 0, high = dex->types.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        int order = hs_text_compare(dex->descriptors[middle], descriptor);
        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return HS_NONE;
}

uint32_t hs_dex_first_method(const hs_dex *dex, uint32_t owner_type)
{
    return dex->first_methods[HS_MIN(owner_type, dex->types.count)];
}

/* The order of prototypes: by result, then by parameters. */
static int signature_order(const hs_dex *dex, hs_dex_proto proto, const hs_method_name *method)
{
    int order = hs_text_compare(dex->descriptors[proto.result], method->result);
    hs_text rest = method->parameters;
    for (hs_cursor types = hs_dex_parameter_types(dex->bytes, proto);
         !order && hs_cursor_left(&types);) {
        hs_text type = dex->descriptors[hs_cursor_u16(&types)];
        order = hs_text_compare(type, hs_text_slice(rest, 0, type.size));
        rest = hs_text_from(rest, type.size);
    }
    return order ? order : -(rest.size > 0);
}

uint32_t hs_dex_find_method(const hs_dex *dex, uint32_t owner_type, const hs_method_name *method)
{
    uint64_t head = hs_dex_name_head(method->name);
    uint32_t low = hs_dex_first_method(dex, owner_type);
    for (uint32_t high = hs_dex_first_method(dex, owner_type + 1); low < high;) {
        uint32_t middle = (low + high) / 2;
        hs_dex_id id = hs_dex_id_at(&dex->methods, middle);
        int order = HS_ORDER(dex->name_heads[middle], head);
        order = order ? order : hs_text_compare(hs_dex_string(dex, id.name), method->name);
        order =
            order ? order : signature_order(dex, hs_dex_proto_at(&dex->protos, id.shape), method);
        if (order == 0)
            return id.owner == owner_type ? middle : HS_NONE;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return HS_NONE;
}

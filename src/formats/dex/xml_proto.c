#include "base/protobuf.h"
#include "formats/dex/xml.h"

/* The numbers of fields, by message. */
enum { NODE_ELEMENT = 1 };
enum { ELEMENT_NAME = 3, ELEMENT_ATTRIBUTE = 4, ELEMENT_CHILD = 5 };
enum { ATTRIBUTE_NAME = 2, ATTRIBUTE_VALUE = 3, ATTRIBUTE_ID = 5, ATTRIBUTE_ITEM = 6 };
enum { ITEM_PRIMITIVE = 7 };
enum { PRIMITIVE_DECIMAL = 6, PRIMITIVE_BOOLEAN = 8 }; /* with hexadecimal between them */

typedef struct field {
    uint64_t number, value;
    hs_cursor body;
} field;

/* Start with a field of zeroes. Damage in the last one's body ends the message too. */
static bool next_field(field *out, hs_cursor *in)
{
    hs_cursor_join(in, &out->body);
    hs_proto_field next = {0};
    if (!hs_proto_next(&next, in))
        return false;
    *out = hs_proto_holds_bytes(&next) ? (field){next.tag >> 3, 0, hs_proto_inside(in, &next)}
                                       : (field){next.tag >> 3, next.value};
    return true;
}

static void read_item(hs_xml_attribute *out, hs_cursor *in)
{
    for (field item = {0}; next_field(&item, in);) {
        for (field at = {0}; item.number == ITEM_PRIMITIVE && next_field(&at, &item.body);) {
            out->is_number = at.number >= PRIMITIVE_DECIMAL && at.number <= PRIMITIVE_BOOLEAN;
            out->number = (uint32_t)at.value;
        }
    }
}

static hs_xml_attribute read_attribute(hs_cursor *in)
{
    hs_xml_attribute attribute = {0};
    for (field at = {0}; next_field(&at, in);) {
        if (at.number == ATTRIBUTE_NAME)
            attribute.name = at.body.bytes;
        else if (at.number == ATTRIBUTE_VALUE)
            attribute.text = at.body.bytes;
        else if (at.number == ATTRIBUTE_ID)
            attribute.id = (uint32_t)at.value;
        else if (at.number == ATTRIBUTE_ITEM)
            read_item(&attribute, &at.body);
    }
    /* aapt2 may keep the source text of a value that it has compiled. */
    if (attribute.is_number || hs_text_starts(attribute.text, HS_TEXT("@")))
        attribute.text = HS_TEXT("");
    return attribute;
}

static void read_node(hs_xml_elements *out, hs_arena *arena, hs_cursor *in, size_t depth,
                      size_t most_depth)
{
    for (field node = {0}; next_field(&node, in);) {
        if (node.number != NODE_ELEMENT)
            continue;
        size_t own = out->count;
        HS_PUSH(arena, out, (hs_xml_element){.depth = depth});
        for (field at = {0}; next_field(&at, &node.body);) {
            if (at.number == ELEMENT_NAME)
                out->items[own].name = at.body.bytes;
            else if (at.number == ELEMENT_ATTRIBUTE)
                HS_PUSH(arena, &out->items[own].attributes, read_attribute(&at.body));
            else if (at.number == ELEMENT_CHILD && depth < most_depth)
                read_node(out, arena, &at.body, depth + 1, most_depth);
        }
    }
}

bool hs_xml_read_proto(hs_xml_elements *out, hs_arena *arena, hs_bytes bytes, size_t most_depth)
{
    hs_cursor in = hs_cursor_of(bytes);
    read_node(out, arena, &in, 0, most_depth);
    return !in.failure;
}

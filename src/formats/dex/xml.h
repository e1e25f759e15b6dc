/* The elements of an XML file that aapt has compiled, in either of its forms. */
#ifndef HS_FORMATS_DEX_XML_H
#define HS_FORMATS_DEX_XML_H

#include "base/text.h"

typedef struct hs_xml_attribute {
    hs_text name;
    uint32_t id;    /* of a platform's attribute, which a device goes by; otherwise 0 */
    hs_text text;   /* empty unless the value is a string */
    bool is_number; /* an integer or a boolean, and not a reference to one */
    uint32_t number;
} hs_xml_attribute;

typedef struct hs_xml_element {
    hs_text name;
    size_t depth; /* 0 for the root */
    HS_LIST(hs_xml_attribute) attributes;
} hs_xml_element;

typedef HS_LIST(hs_xml_element) hs_xml_elements;

bool hs_xml_is_binary(hs_bytes bytes);

/* Both fill an empty list with the elements down to `most_depth`, in the file's order. They return
 * false if the file is damaged, and keep what came before that. */

/* Only strings that can be names are read: those that are short and ASCII, with no blank or slash.
 * Any other is empty. */
bool hs_xml_read_binary(hs_xml_elements *out, hs_arena *arena, hs_bytes bytes, size_t most_depth);
/* An XmlNode of aapt2's Resources.proto. */
bool hs_xml_read_proto(hs_xml_elements *out, hs_arena *arena, hs_bytes bytes, size_t most_depth);

#endif

#include "formats/dex/manifest.h"

#include "formats/dex/xml.h"

/* From android.R.attr. */
enum { NAME = 0x01010003, ENABLED = 0x0101000e, DEBUGGABLE = 0x0101000f };
enum { VALUE = 0x01010024, MIN_SDK_VERSION = 0x0101020c };

/* The depths of <application>, of its <provider>, and of that one's <meta-data>. */
enum { IN_MANIFEST = 1, IN_APPLICATION, IN_COMPONENT };

/* Far above any real one. Its elements take some twenty times that in memory. */
enum { MOST_BYTES = 4 << 20 };

/* Tools that shrink resources remove the names, and leave the ids. */
static hs_xml_attribute find(const hs_xml_element *element, uint32_t id, const char *name)
{
    for (size_t i = 0; i < element->attributes.count; i++) {
        hs_xml_attribute attribute = element->attributes.items[i];
        if (attribute.id ? attribute.id == id : hs_text_is(attribute.name, name))
            return attribute;
    }
    return (hs_xml_attribute){0};
}

static bool is_enabled(const hs_xml_element *component)
{
    hs_xml_attribute enabled = find(component, ENABLED, "enabled");
    return !enabled.is_number || enabled.number;
}

/* A value that is no string may be a reference to this one. */
static bool names_initializer(const hs_xml_element *meta_data)
{
    hs_xml_attribute value = find(meta_data, VALUE, "value");
    return value.text.size ? hs_text_is(value.text, "androidx.startup") : !value.is_number;
}

static uint32_t read_min_sdk(const hs_xml_element *uses_sdk)
{
    hs_xml_attribute level = find(uses_sdk, MIN_SDK_VERSION, "minSdkVersion");
    if (!level.id && !level.name.size)
        return 1;
    return level.is_number ? level.number : 0;
}

bool hs_manifest_read(hs_manifest *out, hs_arena *arena, hs_bytes bytes)
{
    hs_xml_elements elements = {0};
    bool is_whole = bytes.size <= MOST_BYTES &&
                    (hs_xml_is_binary(bytes) ? hs_xml_read_binary : hs_xml_read_proto)(
                        &elements, arena, bytes, IN_COMPONENT);
    bool is_in_provider = false;
    *out = (hs_manifest){.min_sdk = 1};
    for (size_t i = 0; i < elements.count; i++) {
        const hs_xml_element *at = &elements.items[i];
        if (at->depth == IN_MANIFEST && hs_text_is(at->name, "uses-sdk")) {
            out->min_sdk = read_min_sdk(at);
        } else if (at->depth == IN_MANIFEST && hs_text_is(at->name, "application")) {
            hs_xml_attribute debuggable = find(at, DEBUGGABLE, "debuggable");
            out->is_debuggable = debuggable.is_number && debuggable.number;
        } else if (at->depth == IN_APPLICATION) {
            is_in_provider = hs_text_is(at->name, "provider") && is_enabled(at);
        } else if (at->depth == IN_COMPONENT && is_in_provider &&
                   hs_text_is(at->name, "meta-data") && names_initializer(at)) {
            HS_PUSH(arena, &out->initializers,
                    hs_text_copy(arena, find(at, NAME, "name").text).data);
        }
    }
    return is_whole && elements.count && hs_text_is(elements.items[0].name, "manifest");
}

const char *hs_manifest_attribute(hs_arena *arena, hs_bytes manifest, const char *name)
{
    hs_xml_elements root = {0};
    hs_xml_read_binary(&root, arena, manifest, 0);
    hs_text value = root.count ? find(root.items, 0, name).text : HS_TEXT("");
    return value.size ? value.data : NULL;
}

#include "formats/dartino/json.h"

#include "base/json.h"

#define STRINGS "strings"
#define SELECTORS "selectors"
#define CLASSES "class-names"
#define FUNCTIONS "function-names"
#define OBJECTS "program-object-names"
#define HASHTAG "hashtag"

typedef struct reader {
    hs_dartino_info *info;
    hs_arena *arena;
    const json_t *root;
    hs_error *error;
} reader;

bool hs_dartino_json_recognise(hs_bytes bytes)
{
    hs_text_skip(&bytes, HS_BYTE_ORDER_MARK);
    while (bytes.size && bytes.data[0] && strchr(" \t\r\n", bytes.data[0]))
        bytes = hs_text_from(bytes, 1);
    /* Looks for the first key of each form, so that a truncated file is still recognised. */
    return hs_text_starts(bytes, HS_TEXT("{")) &&
           (hs_text_contains(bytes, HS_TEXT("\"" STRINGS "\"")) ||
            hs_text_contains(bytes, HS_TEXT("\"" SELECTORS "\"")));
}

static bool expect(const reader *in, bool is_met, const char *place, const char *wanted)
{
    return is_met || hs_fail(in->error, HS_BAD_INPUT, "%s: bad program info: `%s` must be %s",
                             in->info->path, place, wanted);
}

static bool fail_for_item(const reader *in, const char *array, size_t index, const char *wanted)
{
    return expect(in, false, hs_format(in->arena, "%s[%zu]", array, index), wanted);
}

static bool is_between(const json_t *value, json_int_t least, json_int_t most)
{
    return json_is_integer(value) && json_integer_value(value) >= least &&
           json_integer_value(value) <= most;
}

static bool add_string(const reader *in, const json_t *array, const char *place, size_t index)
{
    const json_t *value = json_array_get(array, index);
    if (!json_is_string(value) && !json_is_null(value))
        return fail_for_item(in, place, index, "a string or null");
    HS_PUSH(in->arena, &in->info->strings,
            (hs_text){json_string_value(value), json_string_length(value)});
    return true;
}

/* The first form gives a name as a string id, and the later form as the string itself. */
static bool read_name(uint32_t *out, const reader *in, const json_t *array, const char *place,
                      size_t index)
{
    const json_t *value = json_array_get(array, index);
    size_t count = in->info->strings.count;
    if (in->info->form == HS_DARTINO_LATER_JSON) {
        *out = json_is_null(value) ? HS_NONE : (uint32_t)count;
        return *out == HS_NONE || add_string(in, array, place, index);
    }
    *out = (uint32_t)json_integer_value(value);
    return is_between(value, -1, (json_int_t)count - 1) ||
           fail_for_item(in, place, index, "-1 or a position in `" STRINGS "`");
}

static bool read_strings(const reader *in)
{
    const json_t *array = json_object_get(in->root, STRINGS);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!add_string(in, array, STRINGS, i))
            return false;
    return expect(in, json_is_array(array), STRINGS, "an array");
}

static bool read_selectors(const reader *in)
{
    const json_t *array = json_object_get(in->root, SELECTORS);
    for (size_t i = 0; i < json_array_size(array); i++) {
        uint32_t string;
        if (!read_name(&string, in, array, SELECTORS, i))
            return false;
        HS_PUSH(in->arena, &in->info->selectors, string);
    }
    return expect(in, json_is_array(array), SELECTORS, "an array");
}

static bool read_pairs(hs_dartino_pairs *out, const reader *in, const json_t *array,
                       const char *place)
{
    if (!expect(in, json_is_array(array) && json_array_size(array) % 2 == 0, place,
                "an array of offsets and names, in pairs"))
        return false;
    for (size_t i = 0; i < json_array_size(array); i += 2) {
        const json_t *offset = json_array_get(array, i);
        hs_dartino_pair pair = {(uint32_t)json_integer_value(offset)};
        if (!is_between(offset, 0, UINT32_MAX))
            return fail_for_item(in, place, i, "an offset of up to 32 bits");
        if (!read_name(&pair.string, in, array, place, i + 1))
            return false;
        HS_PUSH(in->arena, out, pair);
    }
    return true;
}

static bool read_tables(hs_dartino_pairs *by_model, const reader *in, const char *key)
{
    const json_t *tables = json_object_get(in->root, key);
    if (!expect(in, json_is_object(tables), key, "an object with a table for each memory model"))
        return false;
    for (hs_dartino_model model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
        const char *name = hs_dartino_model_name(model);
        if (!read_pairs(&by_model[model], in, json_object_get(tables, name),
                        hs_format(in->arena, "%s.%s", key, name)))
            return false;
    }
    return true;
}

bool hs_dartino_json_read(hs_dartino_info *out, hs_arena *arena, const hs_file *file,
                          hs_error *error)
{
    json_t *root;
    if (!hs_json_parse(&root, arena, file->bytes, file->path, error))
        return hs_hint(error, "program info is the X.info.json that is exported with snapshot X");
    reader in = {out, arena, root, error};
    const json_t *hashtag = json_object_get(root, HASHTAG);
    out->form = json_object_get(root, OBJECTS) ? HS_DARTINO_LATER_JSON : HS_DARTINO_JSON;
    out->hashtag = json_integer_value(hashtag);
    bool has_tables = out->form == HS_DARTINO_LATER_JSON
                          ? read_tables(out->objects, &in, OBJECTS)
                          : read_strings(&in) && read_tables(out->classes, &in, CLASSES) &&
                                read_tables(out->functions, &in, FUNCTIONS);
    return has_tables && read_selectors(&in) &&
           expect(&in, json_is_integer(hashtag), HASHTAG, "an integer");
}

static json_t *spell_name(const hs_dartino_info *info, uint32_t string)
{
    if (info->form == HS_DARTINO_LATER_JSON)
        return string == HS_NONE ? json_null() : hs_json_text(info->strings.items[string]);
    return json_integer(string == HS_NONE ? -1 : (json_int_t)string);
}

static json_t *spell_tables(const hs_dartino_info *info, const hs_dartino_pairs *by_model)
{
    json_t *tables = json_object();
    for (hs_dartino_model model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
        json_t *array = json_array();
        for (size_t i = 0; i < by_model[model].count; i++) {
            json_array_append_new(array, json_integer(by_model[model].items[i].offset));
            json_array_append_new(array, spell_name(info, by_model[model].items[i].string));
        }
        json_object_set_new(tables, hs_dartino_model_name(model), array);
    }
    return tables;
}

static json_t *spell_strings(const hs_dartino_info *info)
{
    json_t *array = json_array();
    for (size_t i = 0; i < info->strings.count; i++)
        json_array_append_new(array, hs_json_text(info->strings.items[i]));
    return array;
}

hs_bytes hs_dartino_json_write(hs_arena *arena, const hs_dartino_info *info)
{
    json_t *selectors = json_array();
    for (size_t i = 0; i < info->selectors.count; i++)
        json_array_append_new(selectors, spell_name(info, info->selectors.items[i]));
    json_t *root =
        info->form == HS_DARTINO_LATER_JSON
            ? json_pack("{so so}", SELECTORS, selectors, OBJECTS, spell_tables(info, info->objects))
            : json_pack("{so so so so}", STRINGS, spell_strings(info), SELECTORS, selectors,
                        CLASSES, spell_tables(info, info->classes), FUNCTIONS,
                        spell_tables(info, info->functions));
    json_object_set_new(root, HASHTAG, json_integer(info->hashtag));
    hs_buffer out = {.arena = arena};
    hs_json_write_line(&out, hs_json_own(arena, root));
    out.size--; /* Dartino writes no line feed */
    return hs_buffer_view(&out);
}

#include "base/limits.h"
#include "base/map.h"
#include "base/utf16.h"
#include "base/zip.h"
#include "formats/cil/code.h"
#include "formats/coreclr/mibc.h"
#include "formats/coreclr/signature.h"

typedef struct reader {
    hs_mibc *out;
    hs_arena *arena;
    const hs_assembly *assembly;
    hs_cil_decoder decoder;
    hs_buffer text;
    hs_map seen;   /* tokens */
    uint64_t size; /* of all that has been read, with each repeat */
} reader;

/* Global methods are those before the second type's first. C# cannot declare one. */
static uint32_t find_global_method(const hs_metadata *metadata, const char *name)
{
    uint32_t end = metadata->tables[HS_TABLE_METHOD_DEF].row_count + 1;
    if (metadata->tables[HS_TABLE_TYPE_DEF].row_count > 1)
        end = HS_MIN(end, hs_metadata_cell(metadata, HS_TABLE_TYPE_DEF, 2, HS_TYPE_DEF_METHODS));
    for (uint32_t row = 1; row < end; row++)
        if (hs_text_is(hs_metadata_string(metadata, HS_TABLE_METHOD_DEF, row, HS_METHOD_DEF_NAME),
                       name))
            return row;
    return 0;
}

bool hs_mibc_is_bare(hs_bytes bytes)
{
    hs_metadata metadata;
    return hs_metadata_recognise(bytes) && hs_metadata_open(&metadata, bytes, &(hs_error){0}) &&
           find_global_method(&metadata, HS_MIBC_DICTIONARY);
}

/* By the first header alone, so that a zip that is cut off is known too. No app's package starts
 * with an assembly outside all folders. */
bool hs_mibc_recognise(hs_bytes bytes)
{
    enum { NAME_SIZE_AT = 26 };
    if (!hs_zip_recognise(bytes))
        return hs_mibc_is_bare(bytes);
    hs_cursor in = hs_cursor_at(bytes, NAME_SIZE_AT);
    uint16_t size = hs_cursor_u16(&in);
    hs_cursor_u16(&in); /* size of the extra field */
    hs_text name = hs_cursor_text(&in, size);
    return hs_text_ends(name, HS_TEXT(HS_MIBC_ENTRY_SUFFIX)) && !hs_text_has(name, '/');
}

static bool is_within_limit(const reader *read)
{
    return read->size <= HS_MAX_CORECLR_NAME_BYTES;
}

static hs_text keep_text(reader *read)
{
    hs_text kept = hs_text_copy(read->arena, hs_buffer_view(&read->text));
    read->size += kept.size;
    read->text.size = 0;
    return kept;
}

static hs_text read_string(reader *read, uint32_t token)
{
    hs_utf16_decode(&read->text, hs_metadata_user_string(&read->assembly->metadata, token));
    return keep_text(read);
}

static bool read_type(hs_coreclr_type *out, reader *read, const hs_cil_type *type);

static bool read_argument(hs_coreclr_type *out, reader *read, const hs_cil_type *type)
{
    const char *primitive = hs_cil_primitive_name(type->element);
    uint8_t element = type->element == HS_CIL_INSTANCE ? type[1].element : type->element;
    if (element == HS_CIL_VALUE_TYPE)
        return read_type(out, read, type);
    *out = hs_coreclr_shared_type();
    if (primitive)
        out->name = hs_text_of(primitive);
    else if (element == HS_CIL_TYPE_VARIABLE || element == HS_CIL_METHOD_VARIABLE)
        out->name = HS_TEXT(HS_UNTOLD);
    return true;
}

static bool read_arguments(hs_coreclr_types *out, reader *read, const hs_cil_type *first,
                           size_t count)
{
    *out = (hs_coreclr_types){HS_NEW(read->arena, hs_coreclr_type, count), count};
    read->size += count * sizeof(hs_coreclr_type);
    for (size_t i = 0; i < count; i++, first = hs_cil_next(first))
        if (!is_within_limit(read) || !read_argument(&out->items[i], read, first))
            return false;
    return true;
}

static bool read_type(hs_coreclr_type *out, reader *read, const hs_cil_type *type)
{
    const hs_cil_type *named = type->element == HS_CIL_INSTANCE ? type + 1 : type;
    if (!hs_cil_is_named(named))
        return false;
    *out = (hs_coreclr_type){hs_assembly_spell_type(&read->text, read->assembly, named->number),
                             .source = read->assembly, named->number,
                             named->element == HS_CIL_VALUE_TYPE};
    out->name = keep_text(read);
    return out->assembly.size &&
           (named == type ||
            read_arguments(&out->arguments, read, hs_cil_second_part(type), type->part_count - 1));
}

/* What the decoder has just given, which may be NULL. */
static const hs_cil_type *count_decoded(reader *read, const hs_cil_type *type)
{
    read->size += read->decoder.types.count;
    return type;
}

static bool read_member(hs_coreclr_method *out, reader *read, uint32_t row)
{
    const hs_metadata *metadata = &read->assembly->metadata;
    uint32_t owner = hs_metadata_cell(metadata, HS_TABLE_MEMBER_REF, row, HS_MEMBER_OWNER);
    const hs_cil_type *type =
        count_decoded(read, hs_cil_decode_type(&read->decoder, metadata, owner));
    if (!type || !read_type(&out->type, read, type))
        return false;
    out->name = hs_metadata_string(metadata, HS_TABLE_MEMBER_REF, row, HS_MEMBER_NAME);
    out->blob = hs_metadata_blob(metadata, HS_TABLE_MEMBER_REF, row, HS_MEMBER_SIGNATURE);
    read->size += out->name.size;
    type = count_decoded(read, hs_cil_decode_method(&read->decoder, metadata, out->blob));
    bool is_sound = type && hs_coreclr_signature_write(&read->text, read->assembly, type);
    out->signature = keep_text(read);
    if (is_sound && type->number)
        out->arguments = hs_coreclr_untold_arguments(read->arena);
    return is_sound;
}

static bool read_method(hs_coreclr_method *out, reader *read, uint32_t token)
{
    const hs_metadata *metadata = &read->assembly->metadata;
    uint32_t row = hs_token_row(token);
    if (hs_token_table(token) == HS_TABLE_MEMBER_REF)
        return read_member(out, read, row);
    uint32_t generic = hs_metadata_cell(metadata, HS_TABLE_METHOD_SPEC, row, HS_METHOD_SPEC_METHOD);
    if (hs_token_table(generic) != HS_TABLE_MEMBER_REF ||
        !read_member(out, read, hs_token_row(generic)))
        return false;
    const hs_cil_type *list =
        count_decoded(read, hs_cil_decode_arguments(&read->decoder, metadata, row));
    return list && read_arguments(&out->arguments, read, list + 1, list->part_count);
}

static bool is_row_of(const reader *read, uint32_t token, int table)
{
    return hs_token_table(token) == table && hs_token_row(token) &&
           hs_token_row(token) <= read->assembly->metadata.tables[table].row_count;
}

static void add_method(reader *read, hs_cursor *code, uint32_t token)
{
    hs_coreclr_method method = {0};
    if (!hs_cursor_require(code,
                           is_row_of(read, token, HS_TABLE_MEMBER_REF) ||
                               is_row_of(read, token, HS_TABLE_METHOD_SPEC),
                           "an entry names no method") ||
        hs_map_find(&read->seen, token))
        return;
    hs_map_add(&read->seen, read->arena, token, 1);
    if (read_method(&method, read, token))
        HS_PUSH(read->arena, &read->out->methods, method);
    else
        read->out->unnamed++;
}

/* What stands before a `pop`. */
typedef struct item {
    uint32_t token, string; /* the first of each, or 0 */
    bool has_weights, has_instrumentation;
} item;

static bool next_item(item *out, reader *read, hs_cursor *code)
{
    const hs_metadata *metadata = &read->assembly->metadata;
    *out = (item){0};
    for (hs_il_instruction next; hs_il_next(&next, code);) {
        if (next.opcode == HS_IL_POP)
            return hs_cursor_require(code, is_within_limit(read),
                                     "its names add up to more than 256 MiB");
        if (next.opcode == HS_IL_LDTOKEN && !out->token)
            out->token = next.token;
        if (next.opcode != HS_IL_LDSTR)
            continue;
        out->string = out->string ? out->string : next.token;
        /* InstrumentationDataStart and its end; or else ExclusiveWeight and WeightedCallData. */
        bool is_instrumentation =
            hs_text_starts(hs_metadata_user_string(metadata, next.token), HS_TEXT("I\0n\0s\0"));
        out->has_instrumentation |= is_instrumentation;
        out->has_weights |= !is_instrumentation;
    }
    hs_cursor_require(code, !out->token, "its last entry does not end");
    return false;
}

static hs_cursor code_of(reader *read, uint32_t row)
{
    hs_cursor code = hs_il_of(&read->assembly->metadata, row);
    read->size += code.bytes.size;
    return code;
}

static bool read_group(reader *read, item heading, hs_error *error)
{
    hs_mibc_group group = {read_string(read, heading.string)};
    hs_cursor code = code_of(read, hs_token_row(heading.token));
    for (item entry; next_item(&entry, read, &code);) {
        if (!entry.token)
            continue;
        group.entry_count++;
        read->out->weighted += entry.has_weights;
        read->out->instrumented += entry.has_instrumentation;
        add_method(read, &code, entry.token);
    }
    hs_cursor_require(&code, is_within_limit(read), "its names add up to more than 256 MiB");
    HS_PUSH(read->arena, &read->out->groups, group);
    return hs_cursor_check(&code, error, "group of a .mibc");
}

static bool read_dictionary(reader *read, uint32_t row, hs_error *error)
{
    hs_cursor code = code_of(read, row);
    for (item heading; next_item(&heading, read, &code);)
        if (hs_cursor_require(&code,
                              heading.string && is_row_of(read, heading.token, HS_TABLE_METHOD_DEF),
                              "a group lacks its name or its method") &&
            !read_group(read, heading, error))
            return false;
    return hs_cursor_check(&code, error, "list of a .mibc's groups");
}

static void read_settings(reader *read, uint32_t row)
{
    hs_cursor code = code_of(read, row);
    for (hs_il_instruction next; is_within_limit(read) && hs_il_next(&next, &code);)
        if (next.opcode == HS_IL_LDSTR)
            HS_PUSH(read->arena, &read->out->settings, read_string(read, next.token));
}

static bool unzip(hs_mibc *out, hs_bytes *bytes, hs_arena *arena, hs_error *error)
{
    hs_zip *zip;
    hs_zip_entry entry;
    if (!hs_zip_open(&zip, arena, *bytes, error))
        return false;
    if (hs_zip_count(zip) != 1 || !hs_zip_find(&entry, zip, out->entry = hs_zip_name(zip, 0)))
        return hs_fail(error, HS_BAD_INPUT, "a zip of %s, and a .mibc has only one",
                       hs_format_noun(arena, hs_zip_count(zip), "file"));
    return hs_zip_read(bytes, arena, zip, &entry, error);
}

bool hs_mibc_read(hs_mibc *out, hs_arena *arena, hs_bytes bytes, hs_error *error)
{
    hs_assembly *assembly = HS_NEW(arena, hs_assembly, 1);
    reader read = {out, arena, assembly, {arena}, {arena}};
    *out = (hs_mibc){0};
    if ((hs_zip_recognise(bytes) && !unzip(out, &bytes, arena, error)) ||
        !hs_assembly_read(assembly, arena, bytes, &read.size, error))
        return false;
    uint32_t dictionary = find_global_method(&assembly->metadata, HS_MIBC_DICTIONARY);
    if (!dictionary)
        return hs_fail(error, HS_BAD_INPUT, "it holds a program or library, not a profile");
    read_settings(&read, find_global_method(&assembly->metadata, "MibcConfig"));
    return read_dictionary(&read, dictionary, error);
}

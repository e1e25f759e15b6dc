#include "formats/dex/mapping.h"

#include "base/limits.h"
#include "base/lines.h"

#define ARROW HS_TEXT(" -> ")
#define R8_COMMENT(id) HS_TEXT("\"com.android.tools.r8." id "\"")

typedef struct method_line {
    hs_text range; /* A:B, or empty */
    hs_text signature;
    bool has_source_lines; /* true for an inline caller; two overloads on one line may lack them */
    hs_mapped_method method;
} method_line;

typedef struct reader {
    hs_mapping *mapping;
    hs_arena *arena, *class_arena;
    hs_mapped_class *class; /* the one being read, or NULL */
    hs_names seen;          /* its methods, by signature and new name */
    bool has_members;       /* until it has, comments describe the class */
    bool is_in_stack;       /* whether `outer` is the latest line, which comments describe */
    method_line outer;
    hs_frame wrapped; /* the nearest frame inside `outer` that is not synthesized; may be empty */
    hs_buffer scratch;
} reader;

static bool is_digit(hs_text text)
{
    return text.size && text.data[0] >= '0' && text.data[0] <= '9';
}

static bool has_blank(hs_text text)
{
    return hs_text_find(text, ' ') < text.size;
}

static bool split_at_arrow(hs_text *left, hs_text *right, hs_text line)
{
    size_t arrow = hs_text_search(line, ARROW);
    *left = hs_text_trim(hs_text_slice(line, 0, arrow));
    *right = hs_text_trim(hs_text_from(line, arrow + ARROW.size));
    return left->size && right->size;
}

static bool parse_method(method_line *out, hs_text left, hs_text new_name)
{
    hs_text rest = left;
    while (is_digit(rest))
        hs_text_cut(&rest, ':');
    *out = (method_line){hs_text_slice(left, 0, left.size - rest.size),
                         hs_text_slice(rest, 0, hs_text_find(rest, ')') + 1),
                         .method.new_name = new_name};
    hs_frame *frame = &out->method.frame;
    frame->result = hs_text_cut(&rest, ' ');
    hs_text qualified = hs_text_cut(&rest, '(');
    size_t dot = hs_text_find_last(qualified, '.');
    frame->owner = hs_text_slice(qualified, 0, dot < qualified.size ? dot : 0);
    frame->name = hs_text_from(qualified, dot < qualified.size ? dot + 1 : 0);
    frame->parameters = hs_text_cut(&rest, ')');
    out->has_source_lines = rest.size > 0;
    return frame->result.size && frame->name.size && hs_text_ends(out->signature, HS_TEXT(")"));
}

static bool frames_equal(const hs_frame *a, const hs_frame *b)
{
    return hs_text_equal(a->name, b->name) && hs_text_equal(a->owner, b->owner) &&
           hs_text_equal(a->parameters, b->parameters) && hs_text_equal(a->result, b->result);
}

/* A method has a stack of inline frames for each range of lines, but only the first stack has
 * comments. */
static void end_stack(reader *read)
{
    if (!read->is_in_stack)
        return;
    read->is_in_stack = false;
    const hs_mapped_method *line = &read->outer.method;
    read->scratch.size = 0;
    hs_buffer_text(&read->scratch, read->outer.signature);
    hs_buffer_text(&read->scratch, line->new_name);
    uint32_t number = hs_names_add_copy(&read->seen, hs_buffer_view(&read->scratch));
    if (number == read->class->methods.count)
        HS_PUSH(read->arena, &read->class->methods, *line);

    hs_mapped_method *method = &read->class->methods.items[number];
    method->is_synthesized = method->is_synthesized || line->is_synthesized;
    method->residual = method->residual.size ? method->residual : line->residual;
    size_t count = method->wrapped.count;
    if (method->is_synthesized && read->wrapped.name.size &&
        (count == 0 || !frames_equal(&method->wrapped.items[count - 1], &read->wrapped)))
        HS_PUSH(read->arena, &method->wrapped, read->wrapped);
}

static bool read_method(reader *read, hs_text left, hs_text new_name)
{
    method_line line;
    if (!parse_method(&line, left, new_name))
        return false;
    const hs_mapped_method *previous = &read->outer.method;
    if (!read->is_in_stack || !line.range.size || !hs_text_equal(line.range, read->outer.range) ||
        !hs_text_equal(new_name, previous->new_name) || !line.has_source_lines) {
        end_stack(read);
        read->wrapped = (hs_frame){0};
    } else if (!previous->is_synthesized) {
        read->wrapped = previous->frame;
    }
    if (line.method.frame.owner.size)
        hs_names_add(&read->mapping->inlined_classes, line.method.frame.owner);
    read->outer = line;
    read->is_in_stack = true;
    read->mapping->method_line_count++;
    return true;
}

static hs_text descriptor_of(reader *read, hs_text java)
{
    read->scratch.size = 0;
    hs_descriptor_from_java(&read->scratch, java);
    return hs_text_copy(read->arena, hs_buffer_view(&read->scratch));
}

/* Returns what is wrong with the line, or NULL. */
static const char *read_class(reader *read, hs_text source, hs_text renamed)
{
    hs_mapping *mapping = read->mapping;
    if (HS_MAX(source.size, renamed.size) > HS_MAX_MAPPED_CLASS_BYTES)
        return "the class's name is over the limit of 4,096 bytes";
    hs_mapped_class added = {descriptor_of(read, source), descriptor_of(read, renamed)};
    uint32_t number = hs_names_add(&mapping->source_names, added.source);
    if (number < mapping->classes.count)
        return "this class is listed twice";
    if (hs_names_add(&mapping->new_names, added.renamed) == mapping->class_of_new_name.count)
        HS_PUSH(read->arena, &mapping->class_of_new_name, number);
    HS_PUSH(read->arena, &mapping->classes, added);
    read->class = &mapping->classes.items[number];
    read->has_members = false;
    hs_arena_free(read->class_arena);
    read->class_arena = hs_arena_new();
    read->seen = (hs_names){.arena = read->class_arena};
    return NULL;
}

static bool mentions(hs_text text, hs_text part)
{
    return hs_text_search(text, part) < text.size;
}

/* The JSON is searched and not parsed. A signature needs no escapes, and is the only string with a
 * "(". */
static void read_comment(reader *read, hs_text comment)
{
    hs_mapped_method *method = &read->outer.method;
    if (!read->class && hs_text_skip(&comment, HS_TEXT("# pg_map_id:")))
        read->mapping->id = hs_text_trim(comment);
    else if (!read->class && hs_text_skip(&comment, HS_TEXT("# compiler:")))
        read->mapping->compiler = hs_text_trim(comment);
    else if (read->is_in_stack && mentions(comment, R8_COMMENT("synthesized")))
        method->is_synthesized = true;
    else if (read->class && !read->has_members && mentions(comment, R8_COMMENT("synthesized")))
        read->class->is_synthesized = true;
    else if (read->is_in_stack && mentions(comment, R8_COMMENT("residualsignature"))) {
        hs_text rest = hs_text_from(comment, hs_text_find(comment, '('));
        method->residual = hs_text_cut(&rest, '"');
    }
}

static const char *read_line(reader *read, hs_text line)
{
    hs_text left, right;
    if (hs_text_starts(line, HS_TEXT("#"))) {
        read_comment(read, line);
        return NULL;
    }
    if (!split_at_arrow(&left, &right, line))
        return "expected `ORIGINAL -> NEW`";
    if (hs_text_ends(right, HS_TEXT(":"))) {
        end_stack(read);
        return read_class(read, left, hs_text_trim(hs_text_slice(right, 0, right.size - 1)));
    }
    if (!has_blank(left))
        return "a class line ends in a colon, and a member has a type";
    if (!read->class)
        return "a member comes before any class";
    read->has_members = true;
    if (hs_text_find(left, '(') < left.size)
        return read_method(read, left, right) ? NULL : "expected `TYPE NAME(TYPES) -> NEW`";
    end_stack(read); /* a field */
    read->class->is_merged |= hs_text_ends(left, HS_TEXT("$r8$classId"));
    return NULL;
}

bool hs_mapping_recognise(hs_bytes bytes)
{
    hs_file start = {"", hs_text_slice(bytes, 0, 1 << 16)};
    hs_lines lines;
    hs_error ignored;
    hs_text line, left, right;
    if (!hs_lines_open(&lines, &start, &ignored))
        return false;
    while (hs_lines_next(&line, &lines)) {
        line = hs_text_trim(line);
        if (line.size && line.data[0] != '#')
            return split_at_arrow(&left, &right, line) && hs_text_ends(right, HS_TEXT(":"));
    }
    return false;
}

bool hs_mapping_read(hs_mapping *out, hs_arena *arena, const hs_file *file, hs_error *error)
{
    *out = (hs_mapping){file->path, .source_names.arena = arena, .new_names.arena = arena,
                        .inlined_classes.arena = arena};
    hs_lines lines;
    if (!hs_lines_open(&lines, file, error))
        return false;
    reader read = {out, arena, hs_arena_new(), .scratch.arena = arena};
    const char *cause = NULL;
    bool is_utf8 = hs_text_is_utf8(file->bytes);
    for (hs_text line; !cause && hs_lines_next(&line, &lines);) {
        line = hs_text_trim(line);
        cause = line.size ? read_line(&read, line) : NULL;
        if (cause || (!is_utf8 && !hs_text_starts(line, HS_TEXT("#")) && !hs_text_is_utf8(line)))
            cause = hs_line_explain(line, cause);
    }
    end_stack(&read);
    hs_arena_free(read.class_arena);
    if (file->bytes.size == 0)
        hs_warn("the mapping %s is empty, so every name is taken as it is", file->path);
    if (!cause)
        return true;
    hs_error_set(error, HS_BAD_INPUT, "%s:%zu: not a line of a mapping: %s", file->path,
                 lines.number, cause);
    return hs_hint(error, "give the whole mapping.txt that R8 or ProGuard wrote for this build");
}

const hs_mapped_class *hs_mapping_find_source(const hs_mapping *mapping, hs_text descriptor)
{
    uint32_t number = hs_names_find(&mapping->source_names, descriptor);
    return number == HS_NONE ? NULL : &mapping->classes.items[number];
}

const hs_mapped_class *hs_mapping_find_renamed(const hs_mapping *mapping, hs_text descriptor)
{
    uint32_t number = hs_names_find(&mapping->new_names, descriptor);
    return number == HS_NONE ? NULL
                             : &mapping->classes.items[mapping->class_of_new_name.items[number]];
}

static void translate(hs_buffer *out, const hs_mapping *mapping, hs_text descriptors, bool restores)
{
    while (descriptors.size) {
        hs_text descriptor = hs_descriptor_take(&descriptors);
        hs_text element = hs_descriptor_element(descriptor);
        const hs_mapped_class *class =
            (restores ? hs_mapping_find_renamed : hs_mapping_find_source)(mapping, element);
        hs_buffer_text(out, hs_text_slice(descriptor, 0, descriptor.size - element.size));
        hs_buffer_text(out, !class ? element : restores ? class->source : class->renamed);
    }
}

void hs_mapping_rename(hs_buffer *out, const hs_mapping *mapping, hs_text descriptors)
{
    translate(out, mapping, descriptors, false);
}

void hs_mapping_restore(hs_buffer *out, const hs_mapping *mapping, hs_text descriptors)
{
    translate(out, mapping, descriptors, true);
}

static hs_text after_last(hs_text text, char separator)
{
    size_t at = hs_text_find_last(text, separator);
    return at < text.size ? hs_text_from(text, at + 1) : text;
}

hs_method_name hs_mapping_frame_name(hs_buffer *scratch, const hs_mapped_class *holder,
                                     const hs_frame *frame, bool is_synthesized)
{
    /* R8 lists a synthesized method under the class's simple name, but in the new package. */
    hs_text inside = hs_text_slice(holder->source, 1, holder->source.size - 1);
    bool is_own =
        frame->owner.size == 0 ||
        (is_synthesized && hs_text_equal(after_last(frame->owner, '.'), after_last(inside, '/')));
    scratch->size = 0;
    if (is_own)
        hs_buffer_text(scratch, holder->source);
    else
        hs_descriptor_from_java(scratch, frame->owner);
    size_t owner_end = scratch->size;
    for (hs_text rest = frame->parameters; rest.size;)
        hs_descriptor_from_java(scratch, hs_text_trim(hs_text_cut(&rest, ',')));
    size_t parameters_end = scratch->size;
    hs_descriptor_from_java(scratch, frame->result);
    hs_text all = hs_buffer_view(scratch);
    return (hs_method_name){hs_text_slice(all, 0, owner_end), frame->name,
                            hs_text_slice(all, owner_end, parameters_end),
                            hs_text_from(all, parameters_end)};
}

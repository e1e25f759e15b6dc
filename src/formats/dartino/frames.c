#include "formats/dartino/frames.h"

/* The low bits of a selector hold its arity and kind, and the rest its id. */
enum { SELECTOR_ID_SHIFT = 10 };

typedef struct number {
    hs_text digits;
    uint64_t value; /* UINT64_MAX if it is larger still */
} number;

/* Takes `before`, then at least one digit, off the front of *rest. */
static bool take_number(number *out, hs_text *rest, hs_text before)
{
    if (!hs_text_skip(rest, before))
        return false;
    size_t size = 0;
    while (size < rest->size && rest->data[size] >= '0' && rest->data[size] <= '9')
        size++;
    out->digits = hs_text_slice(*rest, 0, size);
    *rest = hs_text_from(*rest, size);
    if (!hs_text_number(&out->value, out->digits, 10))
        out->value = UINT64_MAX;
    return size > 0;
}

static const hs_dartino_object *object_at(const hs_dartino_decoder *decoder, number offset)
{
    return hs_dartino_heap_at(&decoder->heaps[decoder->model], offset.value);
}

static bool is_bytecode_position(hs_text rest)
{
    number position;
    return take_number(&position, &rest, HS_TEXT(" Bytecode(")) && hs_text_is(rest, ")");
}

/* Frame  N: Function(OFFSET) */
static bool decode_frame(hs_buffer *out, hs_dartino_decoder *decoder, hs_text rest)
{
    number depth, offset;
    while (hs_text_starts(rest, HS_TEXT("  ")))
        rest = hs_text_from(rest, 1);
    if (!take_number(&depth, &rest, HS_TEXT(" ")) ||
        !take_number(&offset, &rest, HS_TEXT(": Function(")) ||
        !hs_text_skip(&rest, HS_TEXT(")")) ||
        (rest.size && !(decoder->is_later && is_bytecode_position(rest))))
        return false;
    const hs_dartino_object *object = object_at(decoder, offset);
    hs_buffer_format(out, "   %.*s: ", HS_SHOW(depth.digits));
    if (object && object->function.size)
        hs_buffer_escape(out, hs_dartino_function_name(&decoder->scratch, object));
    else
        hs_buffer_format(out, "<unknown function (offset %.*s)>", HS_SHOW(offset.digits));
    hs_buffer_text(out, rest);
    return true;
}

/* NoSuchMethodError(CLASS OFFSET, SELECTOR) */
static bool decode_missing_method(hs_buffer *out, hs_dartino_decoder *decoder, hs_text rest)
{
    number offset, selector;
    if (!take_number(&offset, &rest, HS_TEXT("NoSuchMethodError(")) ||
        !take_number(&selector, &rest, HS_TEXT(", ")) || !hs_text_is(rest, ")"))
        return false;
    const hs_dartino_info *info = &decoder->info;
    const hs_dartino_object *receiver = object_at(decoder, offset);
    uint64_t id = selector.value >> SELECTOR_ID_SHIFT;
    hs_dartino_object method = {
        .function = hs_dartino_info_string(
            info, id < info->selectors.count ? info->selectors.items[id] : HS_NONE),
        .class_name = receiver ? receiver->class_name : HS_TEXT(""),
    };
    hs_buffer_string(out, "NoSuchMethodError: ");
    hs_buffer_escape(out, method.function.size
                              ? hs_dartino_function_name(&decoder->scratch, &method)
                              : HS_TEXT("<unknown method>"));
    return true;
}

static bool is_width(number bits)
{
    return bits.value == 32 || bits.value == 64;
}

/* VM Configuration POINTER_BITS FLOAT_BITS. Another model's tables would give wrong names. */
static void follow_configuration(hs_dartino_decoder *decoder, hs_text rest)
{
    number pointer, real;
    if (!take_number(&pointer, &rest, HS_TEXT("VM Configuration ")) ||
        !take_number(&real, &rest, HS_TEXT(" ")) || rest.size || !is_width(pointer) ||
        !is_width(real))
        return;
    hs_dartino_model model = hs_dartino_model_of(pointer.value == 32, real.value == 32);
    if (model != decoder->model)
        hs_warn("the trace says that its memory model is %s, so that is used and not %s",
                hs_dartino_model_name(model), hs_dartino_model_name(decoder->model));
    decoder->model = model;
}

hs_dartino_decoder hs_dartino_decoder_of(hs_arena *arena, const hs_dartino_info *info,
                                         hs_dartino_model model)
{
    bool is_later = info->form == HS_DARTINO_LATER_JSON;
    hs_dartino_decoder decoder = {is_later ? hs_dartino_info_shorten(arena, info) : *info, is_later,
                                  model, .scratch.arena = arena};
    for (hs_dartino_model each = 0; each < HS_DARTINO_MODEL_COUNT; each++)
        if (is_later || each == model)
            decoder.heaps[each] = hs_dartino_heap_of(arena, &decoder.info, each);
    return decoder;
}

void hs_dartino_decode_line(hs_buffer *out, hs_dartino_decoder *decoder, hs_text line)
{
    hs_text rest = line;
    if (decoder->is_later)
        follow_configuration(decoder, line);
    if (!(hs_text_skip(&rest, HS_TEXT("Frame")) ? decode_frame(out, decoder, rest)
                                                : decode_missing_method(out, decoder, line)))
        hs_buffer_text(out, line);
    hs_buffer_char(out, '\n');
}

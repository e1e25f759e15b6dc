#include "formats/dartino/ticks.h"

#include "base/lines.h"
#include "formats/dartino/list.h"

enum { RECOGNISED_WITHIN = 4096, HASHTAG_DIGITS = 8 };

typedef struct property {
    hs_text value;
    size_t line; /* 0 if the file lacks it */
} property;

typedef struct reader {
    hs_dartino_ticks *ticks;
    hs_lines lines;
    hs_names sites; /* numbered as in `ticks` */
    property model, discarded;
    size_t strays, first_stray; /* lines that are no tick, property or comment */
} reader;

/* Takes `before`, then at least one digit, off the front of *rest. */
static bool take_hex(hs_text *digits, hs_text *rest, hs_text before)
{
    if (!hs_text_skip(rest, before))
        return false;
    size_t size = 0;
    while (size < rest->size && ((rest->data[size] >= '0' && rest->data[size] <= '9') ||
                                 (rest->data[size] >= 'a' && rest->data[size] <= 'f')))
        size++;
    *digits = hs_text_slice(*rest, 0, size);
    *rest = hs_text_from(*rest, size);
    return size > 0;
}

/* 0xPC,0xOFFSET,0xHASHTAG and anything after it; or 0xPC alone, which has the offset 0. */
static bool split_tick(hs_text *offset, hs_text *hashtag, hs_text line)
{
    hs_text machine_address;
    *offset = *hashtag = HS_TEXT("0");
    return take_hex(&machine_address, &line, HS_TEXT("0x")) &&
           (line.size == 0 ||
            (take_hex(offset, &line, HS_TEXT(",0x")) && take_hex(hashtag, &line, HS_TEXT(",0x"))));
}

bool hs_dartino_ticks_recognise(hs_bytes bytes)
{
    hs_lines lines = hs_lines_peek(bytes, RECOGNISED_WITHIN);
    for (hs_text line, offset, hashtag; hs_lines_next_filled(&line, &lines);) {
        if (hs_text_is(line, "# Tick samples from the Dartino VM.") ||
            hs_text_is(line, "# Tick samples from the Fletch VM."))
            return true;
        if (hs_text_is(line, HS_DARTINO_HEADING))
            return false;
        if (line.data[0] != '#')
            return hs_text_starts(line, HS_TEXT("model=")) || split_tick(&offset, &hashtag, line);
    }
    return false;
}

static bool add_tick(reader *in, hs_text offset_digits, hs_text hashtag_digits, hs_error *error)
{
    hs_dartino_ticks *ticks = in->ticks;
    uint64_t offset, hashtag;
    if (!hs_text_number(&offset, offset_digits, 16) || offset > UINT32_MAX)
        return hs_fail(error, HS_BAD_INPUT, "%s:%zu: the bytecode offset has more than 32 bits",
                       in->lines.path, in->lines.number);
    ticks->total++;
    if (offset == 0) {
        ticks->runtime++;
        return true;
    }
    size_t excess = hashtag_digits.size - HS_MIN(hashtag_digits.size, HASHTAG_DIGITS);
    hs_text_number(&hashtag, hs_text_from(hashtag_digits, excess), 16);
    uint64_t key = hashtag << 32 | offset;
    uint32_t site = hs_names_add_copy(&in->sites, (hs_bytes){(const char *)&key, sizeof key});
    if (site >= ticks->sites.count)
        HS_PUSH(in->sites.arena, &ticks->sites,
                (hs_dartino_site){(uint32_t)hashtag, (uint32_t)offset});
    ticks->sites.items[site].ticks++;
    return true;
}

static void read_other_line(reader *in, hs_text line)
{
    size_t number = in->lines.number;
    hs_text value = line, key = hs_text_trim(hs_text_cut(&value, '='));
    property found = {hs_text_trim(value), number};
    if (!hs_text_has(line, '=')) {
        if (in->strays++ == 0)
            in->first_stray = number;
    } else if (hs_text_is(key, "model")) {
        if (in->model.line && !hs_text_equal(in->model.value, found.value))
            hs_warn("%s:%zu: the memory model changes, and the last counts for all the ticks",
                    in->lines.path, number);
        in->model = found;
    } else if (hs_text_is(key, "discarded")) {
        in->discarded = found;
    }
}

/* The two messages are the original tool's, which scripts may look for. */
static bool settle_model(const reader *in, hs_error *error)
{
    for (hs_dartino_model model = 0; model < HS_DARTINO_MODEL_COUNT; model++) {
        in->ticks->model = model;
        if (hs_text_is(in->model.value, hs_dartino_model_name(model)))
            return true;
    }
    if (in->model.line)
        hs_error_set(
            error, HS_BAD_INPUT, "%s:%zu: Memory model in sample file %.*s cannot be recognized.",
            in->lines.path, in->model.line, HS_SHOW(hs_text_slice(in->model.value, 0, 100)));
    else
        hs_error_set(error, HS_BAD_INPUT, "%s: Memory model absent in sample file.",
                     in->lines.path);
    return hs_hint(error, "a tick file's second line is `model=` and one of b64double, b64float, "
                          "b32double and b32float");
}

static bool settle_discarded(const reader *in, hs_error *error)
{
    if (!in->discarded.line) {
        hs_warn("%s has no `discarded=` line: it is cut off, or the VM died", in->lines.path);
        return true;
    }
    return hs_text_number(&in->ticks->discarded, in->discarded.value, 10) ||
           hs_fail(error, HS_BAD_INPUT, "%s:%zu: `discarded` is not a number", in->lines.path,
                   in->discarded.line);
}

bool hs_dartino_ticks_read(hs_dartino_ticks *out, hs_arena *arena, const hs_file *file,
                           hs_error *error)
{
    *out = (hs_dartino_ticks){0};
    reader in = {out, .sites.arena = arena};
    if (!hs_lines_open(&in.lines, file, error))
        return false;
    for (hs_text line, offset, hashtag; hs_lines_next_code(&line, &in.lines);) {
        if (!split_tick(&offset, &hashtag, line))
            read_other_line(&in, line);
        else if (!add_tick(&in, offset, hashtag, error))
            return false;
    }
    if (!settle_model(&in, error) || !settle_discarded(&in, error))
        return false;
    if (in.strays)
        hs_warn("%s:%zu: this is no tick; passed over %s of the kind", file->path, in.first_stray,
                hs_format_noun(arena, in.strays, "line"));
    return true;
}

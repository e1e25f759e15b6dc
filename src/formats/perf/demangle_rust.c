/* A `print_` function reads one production of the grammar, and prints it as Rust spells it. */
#include "formats/perf/demangle_rust.h"

#include <inttypes.h>

#include "base/cursor.h"
#include "formats/perf/limits.h"
#include "formats/perf/punycode.h"

#define DIGITS "0123456789"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct symbol {
    hs_cursor in; /* from after `_R`, where back references count from */
    hs_buffer *out;
    size_t start; /* of the name in `out` */
    size_t depth, steps;
    uint64_t lifetimes; /* how many the binders around this place have bound */
    bool is_hidden;     /* this part is read, and then taken out of the name again */
    bool in_type;       /* generic arguments need no `::` before them */
    bool has_arguments; /* the path that was read last ended in generic arguments */
} symbol;

typedef void production(symbol *self);
static production print_path, print_type, print_const;

static const char *const basic_types[UINT8_MAX + 1] = {
    ['a'] = "i8",   ['b'] = "bool",  ['c'] = "char",  ['d'] = "f64", ['e'] = "str", ['f'] = "f32",
    ['h'] = "u8",   ['i'] = "isize", ['j'] = "usize", ['l'] = "i32", ['m'] = "u32", ['n'] = "i128",
    ['o'] = "u128", ['p'] = "_",     ['s'] = "i16",   ['t'] = "u16", ['u'] = "()",  ['v'] = "...",
    ['x'] = "i64",  ['y'] = "u64",   ['z'] = "!",
};

static bool require(symbol *self, bool condition)
{
    return hs_cursor_require(&self->in, condition, "it is not a symbol within the limits");
}

/* A few hundred bytes of back references can expand to terabytes, so all work is counted. */
static bool spend(symbol *self, size_t steps)
{
    self->steps += steps;
    return require(self, self->steps <= HS_PERF_MAX_RUST_STEPS &&
                             self->out->size - self->start <= HS_PERF_MAX_DEMANGLED_BYTES);
}

static char next(symbol *self)
{
    spend(self, 1);
    return (char)hs_cursor_u8(&self->in);
}

static char peek(const symbol *self)
{
    hs_cursor ahead = self->in;
    return (char)hs_cursor_u8(&ahead);
}

static bool take(symbol *self, char tag)
{
    return peek(self) == tag && next(self) == tag;
}

static void put(symbol *self, const char *string)
{
    hs_buffer_string(self->out, string);
}

static uint64_t read_base62(symbol *self)
{
    if (take(self, '_'))
        return 0;
    uint64_t value = 0;
    while (!self->in.failure && !take(self, '_')) {
        size_t digit = hs_text_find(HS_TEXT(DIGITS LOWER UPPER), next(self));
        if (require(self, digit < 62 && value <= (UINT64_MAX - 1 - digit) / 62))
            value = value * 62 + digit;
    }
    return value + 1;
}

/* A disambiguator or a binder: 0 if it is absent. */
static uint64_t read_optional(symbol *self, char tag)
{
    return take(self, tag) ? read_base62(self) + 1 : 0;
}

static hs_text read_digits(symbol *self, hs_text digits)
{
    size_t start = self->in.at;
    while (hs_text_has(digits, peek(self)))
        next(self);
    return hs_text_slice(self->in.bytes, start, self->in.at);
}

/* Without its disambiguator. An empty name has no `prefix` either. */
static void print_identifier(symbol *self, const char *prefix)
{
    bool is_punycode = take(self, 'u');
    uint64_t size = 0;
    if (!take(self, '0'))
        require(self, hs_text_number(&size, read_digits(self, HS_TEXT(DIGITS)), 10));
    take(self, '_');
    hs_text name = hs_cursor_text(&self->in, size);
    if (!spend(self, name.size))
        return;
    put(self, name.size ? prefix : "");
    hs_text ascii = hs_text_before_last(name, '_'), deltas = hs_text_after_last(name, '_');
    if (is_punycode)
        require(self, deltas.size && hs_punycode_decode(self->out, ascii, deltas));
    else
        hs_buffer_text(self->out, name);
}

/* Every recursion passes through here. */
static void nest(symbol *self, production *print)
{
    if (!require(self, self->depth < HS_PERF_MAX_RUST_DEPTH))
        return;
    self->depth++;
    print(self);
    self->depth--;
}

static void hide(symbol *self, production *print)
{
    size_t size = self->out->size;
    bool was_hidden = self->is_hidden;
    self->is_hidden = true;
    nest(self, print);
    self->is_hidden = was_hidden;
    self->out->size = size;
}

/* After its tag. */
static void print_backref(symbol *self, production *print)
{
    size_t tag_at = self->in.at - 1;
    uint64_t target = read_base62(self);
    size_t end = self->in.at;
    if (!require(self, target < tag_at) || self->is_hidden)
        return;
    hs_cursor_seek(&self->in, target);
    nest(self, print);
    hs_cursor_seek(&self->in, end);
}

/* Up to an `E`. Gives the number of items. */
static size_t print_list(symbol *self, production *print, const char *separator)
{
    size_t count = 0;
    for (; !self->in.failure && !take(self, 'E'); count++) {
        put(self, count ? separator : "");
        nest(self, print);
    }
    return count;
}

/* Index 1 is the innermost bound lifetime, and 0 is an erased one. */
static void print_lifetime(symbol *self, uint64_t index)
{
    uint64_t level = self->lifetimes - index;
    if (index == 0 || !require(self, index <= self->lifetimes))
        put(self, "'_");
    else if (level < 26)
        hs_buffer_format(self->out, "'%c", LOWER[level]);
    else
        hs_buffer_format(self->out, "'_%" PRIu64, level);
}

/* A binder, if there is one, and what it covers. */
static void print_bound(symbol *self, production *print)
{
    uint64_t outer = self->lifetimes, count = read_optional(self, 'G');
    for (uint64_t i = 0; i < count && spend(self, 1); i++) {
        self->lifetimes++;
        put(self, i ? ", " : "for<");
        print_lifetime(self, 1);
    }
    put(self, count ? "> " : "");
    nest(self, print);
    self->lifetimes = outer;
}

static void print_argument(symbol *self)
{
    if (take(self, 'L'))
        print_lifetime(self, read_base62(self));
    else if (take(self, 'K'))
        print_const(self);
    else
        print_type(self);
}

static void print_nested_path(symbol *self)
{
    char space = next(self);
    require(self, hs_text_has(HS_TEXT(LOWER UPPER), space));
    nest(self, print_path);
    uint64_t disambiguator = read_optional(self, 's');
    if (hs_text_has(HS_TEXT(LOWER), space)) {
        print_identifier(self, "::");
        return;
    }
    put(self, "::{");
    put(self, space == 'C' ? "closure" : space == 'S' ? "shim" : (char[]){space, '\0'});
    print_identifier(self, ":");
    hs_buffer_format(self->out, "#%" PRIu64 "}", disambiguator);
}

static void print_type_path(symbol *self)
{
    bool in_type = self->in_type;
    self->in_type = true;
    nest(self, print_path);
    self->in_type = in_type;
}

/* `M` is an inherent impl, `X` an impl of a trait, and `Y` a trait's own definition. */
static void print_impl(symbol *self, char tag)
{
    if (tag != 'Y') {
        read_optional(self, 's');
        hide(self, print_path);
    }
    put(self, "<");
    nest(self, print_type);
    if (tag != 'M') {
        put(self, " as ");
        print_type_path(self);
    }
    put(self, ">");
}

static void print_path(symbol *self)
{
    char tag = next(self);
    switch (tag) {
    case 'B':
        print_backref(self, print_path);
        return;
    case 'C':
        read_optional(self, 's');
        print_identifier(self, "");
        break;
    case 'N':
        print_nested_path(self);
        break;
    case 'I':
        nest(self, print_path);
        put(self, self->in_type ? "<" : "::<");
        print_list(self, print_argument, ", ");
        put(self, ">");
        break;
    default:
        if (require(self, hs_text_has(HS_TEXT("MXY"), tag)))
            print_impl(self, tag);
    }
    self->has_arguments = tag == 'I';
}

static void print_abi(symbol *self)
{
    put(self, "extern \"");
    size_t start = self->out->size;
    if (take(self, 'C'))
        put(self, "C");
    else
        print_identifier(self, "");
    for (size_t i = start; i < self->out->size; i++) {
        if (self->out->data[i] == '_')
            self->out->data[i] = '-';
    }
    put(self, "\" ");
}

static void print_signature(symbol *self)
{
    put(self, take(self, 'U') ? "unsafe " : "");
    if (take(self, 'K'))
        print_abi(self);
    put(self, "fn(");
    print_list(self, print_type, ", ");
    put(self, ")");
    if (!take(self, 'u')) {
        put(self, " -> ");
        print_type(self);
    }
}

/* The associated types join the trait's own arguments, as in `Fn<(u8,), Output = ()>`. */
static void print_trait(symbol *self)
{
    self->has_arguments = false;
    print_type_path(self);
    for (bool has_arguments = self->has_arguments; take(self, 'p'); has_arguments = true) {
        self->out->size -= has_arguments;
        put(self, has_arguments ? ", " : "<");
        print_identifier(self, "");
        put(self, " = ");
        print_type(self);
        put(self, ">");
    }
}

static void print_traits(symbol *self)
{
    print_list(self, print_trait, " + ");
}

/* An erased lifetime is left out. */
static void print_lifetime_between(symbol *self, const char *before, const char *after)
{
    uint64_t index = read_base62(self);
    if (index) {
        put(self, before);
        print_lifetime(self, index);
        put(self, after);
    }
}

static void print_compound_type(symbol *self)
{
    char tag = next(self);
    switch (tag) {
    case 'A':
    case 'S':
        put(self, "[");
        print_type(self);
        if (tag == 'A') {
            put(self, "; ");
            print_const(self);
        }
        put(self, "]");
        break;
    case 'T':
        put(self, "(");
        put(self, print_list(self, print_type, ", ") == 1 ? ",)" : ")");
        break;
    case 'R':
    case 'Q':
        put(self, "&");
        if (take(self, 'L'))
            print_lifetime_between(self, "", " ");
        put(self, tag == 'Q' ? "mut " : "");
        print_type(self);
        break;
    case 'P':
    case 'O':
        put(self, tag == 'P' ? "*const " : "*mut ");
        print_type(self);
        break;
    case 'F':
        print_bound(self, print_signature);
        break;
    default: /* D */
        put(self, "dyn ");
        print_bound(self, print_traits);
        require(self, take(self, 'L'));
        print_lifetime_between(self, " + ", "");
    }
}

static void print_type(symbol *self)
{
    const char *basic = basic_types[(uint8_t)peek(self)];
    if (basic) {
        next(self);
        put(self, basic);
    } else if (take(self, 'B')) {
        print_backref(self, print_type);
    } else if (hs_text_has(HS_TEXT("ASTRQPOFD"), peek(self))) {
        nest(self, print_compound_type);
    } else {
        print_type_path(self);
    }
}

static void print_character(symbol *self, uint64_t code)
{
    if (code == '\t' || code == '\n' || code == '\r')
        put(self, code == '\t' ? "'\\t'" : code == '\n' ? "'\\n'" : "'\\r'");
    else if (code >= ' ' && code <= '~')
        hs_buffer_format(self->out, "'%c'", (char)code);
    else
        hs_buffer_format(self->out, "'\\u{%" PRIx64 "}'", code);
}

/* Stable Rust has constant arguments of integer types, `bool` and `char`, and no others. */
static void print_const(symbol *self)
{
    char type = next(self);
    if (type == 'B') {
        print_backref(self, print_const);
        return;
    }
    if (type == 'p') {
        put(self, "_");
        return;
    }
    bool is_signed = hs_text_has(HS_TEXT("aslxni"), type);
    put(self, is_signed && take(self, 'n') ? "-" : "");
    hs_text digits = read_digits(self, HS_TEXT(DIGITS "abcdef"));
    uint64_t value = 0;
    bool fits = hs_text_number(&value, digits, 16);
    require(self, digits.size && take(self, '_'));
    if (type == 'b' && fits && value <= 1)
        put(self, value ? "true" : "false");
    else if (type == 'c' && fits && value <= 0x10ffff)
        print_character(self, value);
    else if (!require(self, is_signed || hs_text_has(HS_TEXT("htmyoj"), type)))
        return;
    else if (fits)
        hs_buffer_format(self->out, "%" PRIu64, value);
    else
        hs_buffer_format(self->out, "0x%.*s", HS_SHOW(digits));
}

bool hs_perf_demangle_rust(hs_buffer *out, hs_text name)
{
    hs_text rest = hs_text_from(name, strlen("_R"));
    /* What follows a dot is a vendor's suffix, such as `.llvm.123`. */
    symbol self = {hs_cursor_of(hs_text_cut(&rest, '.')), out, out->size};
    print_path(&self);
    if (hs_cursor_left(&self.in))
        hide(&self, print_path); /* the crate that instantiated it */
    return spend(&self, 0) && hs_cursor_left(&self.in) == 0;
}

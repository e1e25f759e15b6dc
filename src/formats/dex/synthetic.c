#include "formats/dex/synthetic.h"

#include "formats/dex/stub.h"

enum { MOST_INTERFACES = 256 }; /* of one class: a damaged file can make them a circle */

/* What follows the name of the class that a synthetic class is made for. */
static const char *const class_marks[] = {
    "$$ExternalSynthetic", /* lambdas, backports, outlines and much else */
    "$$InternalSynthetic", /* the same, as mappings name them */
    "$$Lambda$",           /* lambdas, from the desugarer before D8 */
    "$-CC;",               /* an interface's default and static methods */
    "$-EL;",
    "$-DC;",
    "-IA;", /* the extra parameter of a bridge to a private constructor */
    "$EnumUnboxingLocalUtility;",
    "$EnumUnboxingSharedUtility;",
};
/* Those that are made for no class of the library: `j$` is the desugared Java library. */
static const char *const global_packages[] = {"Lcom/android/tools/r8/", "Lj$/"};
static const char *const method_prefixes[] = {"$r8$", "-$$Nest$"};

static bool starts_with_any(hs_text text, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (hs_text_starts(text, hs_text_of(prefixes[i])))
            return true;
    return false;
}

static hs_dex_class definition_of(const hs_app *app, hs_dex_ref class)
{
    const hs_dex *dex = hs_app_dex_at(app, class.dex);
    return hs_dex_class_at(dex, dex->class_of_type[class.index]);
}

/* `start` is a descriptor without its `;`. */
static bool find_class(hs_dex_ref *out, hs_symbols *symbols, hs_text start)
{
    symbols->joined.size = 0;
    hs_buffer_format(&symbols->joined, "%.*s;", HS_SHOW(start));
    return hs_app_find_class(out, symbols->app, hs_buffer_view(&symbols->joined));
}

static bool may_have_class(hs_symbols *symbols, hs_text start)
{
    return hs_text_has(start, '*') || find_class(&(hs_dex_ref){0}, symbols, start);
}

/* Since 2026 R8 numbers them as `a/B$0`, on from any anonymous classes, which start at 1. */
static bool is_numbered_synthetic(hs_symbols *symbols, hs_text descriptor)
{
    hs_text start = hs_text_slice(descriptor, 0, descriptor.size - 1);
    hs_dex_ref outer;
    uint64_t number;
    return hs_text_number(&number, hs_text_after_last(start, '$'), 10) &&
           !hs_app_find_class(&outer, symbols->app, descriptor) &&
           find_class(&outer, symbols, hs_text_before_last(start, '$')) &&
           (number == 0 || (definition_of(symbols->app, outer).access & HS_STUB_HAS_LAMBDAS));
}

/* Until 2021 D8 named a lambda `a/-$$Lambda$B$HASH`. */
static bool is_hashed_lambda(hs_symbols *symbols, hs_text descriptor)
{
    hs_text name = hs_class_simple_name(descriptor);
    return hs_text_skip(&name, HS_TEXT("-$$Lambda$")) &&
           may_have_class(symbols, hs_text_of(hs_format(symbols->arena, "%.*s%.*s",
                                                        HS_SHOW(hs_class_package(descriptor)),
                                                        HS_SHOW(hs_text_before_last(name, '$')))));
}

static bool is_synthetic_class(hs_symbols *symbols, hs_text descriptor)
{
    for (size_t i = 0; i < HS_COUNT(class_marks); i++) {
        size_t at = hs_text_search(descriptor, hs_text_of(class_marks[i]));
        if (at < descriptor.size && may_have_class(symbols, hs_text_slice(descriptor, 0, at)))
            return true;
    }
    return starts_with_any(descriptor, global_packages, HS_COUNT(global_packages)) ||
           is_numbered_synthetic(symbols, descriptor) || is_hashed_lambda(symbols, descriptor);
}

/* D8 opens up a lambda's private body. That of a class gets the class's name appended, with dashes.
 * That of an interface becomes static, and takes the interface as its first parameter. */
static bool is_opened_lambda(hs_symbols *symbols, hs_method_name method)
{
    hs_text owner = hs_text_slice(method.owner, 1, method.owner.size - 1);
    hs_buffer *suffix = &symbols->joined;
    suffix->size = 0;
    hs_buffer_char(suffix, '$');
    hs_buffer_replacing(suffix, owner, '/', '-');
    if (!hs_text_starts(method.name, HS_TEXT("lambda$")))
        return false;
    if (hs_text_ends(method.name, hs_buffer_view(suffix)))
        method.name.size -= suffix->size;
    else
        hs_text_skip(&method.parameters, method.owner);
    return hs_app_find_method(&(hs_dex_ref){0}, symbols->app, &method);
}

/* For Android 6 and older, a class gets a method that forwards to each default method that it
 * inherits. */
static bool inherits_default(const hs_app *app, hs_dex_ref class, hs_method_name method,
                             size_t *steps_left)
{
    const hs_dex *dex = hs_app_dex_at(app, class.dex);
    hs_cursor in = hs_cursor_at(dex->bytes, definition_of(app, class).interfaces_offset);
    for (uint32_t count = hs_cursor_u32(&in); count > 0 && *steps_left > 0; count--) {
        hs_dex_ref found;
        method.owner = dex->descriptors[hs_cursor_u16(&in)];
        --*steps_left;
        if (hs_app_find_method(&found, app, &method)
                ? hs_app_dex_at(app, found.dex)->code_offsets[found.index] != 0
                : hs_app_find_class(&found, app, method.owner) &&
                      inherits_default(app, found, method, steps_left))
            return true;
    }
    return false;
}

static bool has_synthetic_type(hs_symbols *symbols, hs_text descriptors)
{
    while (descriptors.size)
        if (is_synthetic_class(symbols, hs_descriptor_element(hs_descriptor_take(&descriptors))))
            return true;
    return false;
}

bool hs_synthetic_is_possible(hs_symbols *symbols, hs_text name)
{
    hs_method_name method;
    hs_dex_ref class;
    if (!hs_app_is_library(symbols->app))
        return false;
    name = hs_name_to_mutf8(symbols->arena, name);
    if (!hs_method_name_split(&method, name))
        return has_synthetic_type(symbols, name);
    if (!hs_app_find_class(&class, symbols->app, method.owner))
        return has_synthetic_type(symbols, method.owner);
    if (hs_app_find_method(&(hs_dex_ref){0}, symbols->app, &method))
        return false;
    return starts_with_any(method.name, method_prefixes, HS_COUNT(method_prefixes)) ||
           has_synthetic_type(symbols, method.parameters) ||
           has_synthetic_type(symbols, method.result) || is_opened_lambda(symbols, method) ||
           inherits_default(symbols->app, class, method, &(size_t){MOST_INTERFACES});
}

bool hs_synthetic_is_numbered(const hs_symbols *symbols, hs_text name)
{
    /* Without R8's comments, as in its older mappings, a number is all there is to go by. */
    if (symbols->links.with_synthesized.count == 0)
        return false;
    hs_text class = hs_descriptor_take(&name);
    if (class.size < 2 || !hs_is_digit(class.data[class.size - 2]))
        return false;
    const hs_mapped_class *mapped = hs_mapping_find_source(symbols->mapping, class);
    return (mapped && mapped->is_synthesized) ||
           hs_text_contains(class, hs_text_of(class_marks[0]));
}

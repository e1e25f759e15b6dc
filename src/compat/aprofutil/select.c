#include "compat/aprofutil/select.h"

#include "base/bits.h"
#include "base/regex.h"

/* Real signatures have one, and one more for each modifier or function pointer. */
enum { MOST_PARENTHESES = 64 };

struct hs_selector {
    const hs_aprofutil *job;
    const hs_aprof *aprof;
    hs_regex *filters[HS_PART_COUNT], *skips[HS_PART_COUNT];
    bool narrows;
    hs_buffer line;
    hs_bits selected[HS_PART_COUNT];
    int failure; /* of a match that was given up */
};

static void spell_type(hs_buffer *out, const hs_aprof *aprof, uint32_t position)
{
    const hs_aprof_type *type = &aprof->types.items[position];
    if (type->name.data[0] == '.')
        hs_buffer_text(out, hs_aprof_assembly_of(aprof, position));
    hs_buffer_text(out, type->name);
    for (uint32_t i = 0; i < type->instance.count; i++) {
        hs_buffer_string(out, i ? ", " : "<");
        spell_type(out, aprof, type->instance.types[i]);
    }
    if (type->instance.count)
        hs_buffer_char(out, '>');
}

/* The original puts the name before every parenthesis, a modifier's too. */
static void spell_method(hs_buffer *out, const hs_aprof *aprof, const hs_aprof_method *method)
{
    hs_text rest = method->signature;
    for (int i = 0; i < MOST_PARENTHESES && hs_text_has(rest, '('); i++) {
        hs_buffer_text(out, hs_text_cut(&rest, '('));
        hs_buffer_char(out, ' ');
        spell_type(out, aprof, method->type);
        hs_buffer_char(out, ':');
        hs_buffer_text(out, method->name);
        hs_buffer_string(out, " (");
    }
    hs_buffer_text(out, rest);
}

void hs_aprofutil_spell(hs_buffer *out, const hs_aprof *aprof, hs_part part, uint32_t position)
{
    if (part == HS_PART_ASSEMBLY)
        hs_buffer_text(out, aprof->images.items[position].name);
    else if (part == HS_PART_TYPE)
        spell_type(out, aprof, position);
    else
        spell_method(out, aprof, &aprof->methods.items[position]);
}

/* .NET's [a-z-[x]] is valid for PCRE2 too, and means something else. */
static bool subtracts_class(const char *source)
{
    for (bool is_in_class = false; *source; source++) {
        if (source[0] == '\\' && source[1])
            source++;
        else if (is_in_class && source[0] == '-' && source[1] == '[')
            return true;
        else if (*source == '[' || *source == ']')
            is_in_class = *source == '[';
    }
    return false;
}

static bool compile(hs_regex **out, hs_arena *arena, const char *source, hs_error *error)
{
    if (source && subtracts_class(source))
        return hs_fail(error, HS_USAGE,
                       "the pattern `%s` subtracts a character class; write [a-z-[x]] as "
                       "(?![x])[a-z]",
                       source);
    return !source || hs_regex_compile(out, arena, source, HS_REGEX_DOTNET, error);
}

bool hs_selector_compile(hs_selector **out, hs_arena *arena, const hs_aprofutil *job,
                         hs_error *error)
{
    hs_selector *selector = *out = HS_NEW(arena, hs_selector, 1);
    *selector = (hs_selector){job, .line.arena = arena,
                              .narrows = job->skip_count || job->take_count != SIZE_MAX};
    for (size_t part = 0; part < HS_PART_COUNT; part++) {
        if (!compile(&selector->filters[part], arena, job->filters[part], error) ||
            !compile(&selector->skips[part], arena, job->skips[part], error))
            return false;
        selector->narrows = selector->narrows || job->filters[part] || job->skips[part];
    }
    return true;
}

static bool matches(hs_selector *selector, hs_regex *pattern)
{
    return hs_regex_matches(&selector->failure, pattern, hs_buffer_view(&selector->line));
}

static bool passes(hs_selector *selector, hs_part part, uint32_t position)
{
    hs_regex *filter = selector->filters[part], *skip = selector->skips[part];
    if (selector->failure || (!filter && !skip))
        return !selector->failure;
    selector->line.size = 0;
    hs_aprofutil_spell(&selector->line, selector->aprof, part, position);
    return (!filter || matches(selector, filter)) && !(skip && matches(selector, skip));
}

static bool type_passes(hs_selector *selector, uint32_t type)
{
    return passes(selector, HS_PART_ASSEMBLY, selector->aprof->types.items[type].image) &&
           passes(selector, HS_PART_TYPE, type);
}

static void choose(hs_selection *out, hs_selector *selector, hs_part part, uint32_t position)
{
    hs_arena *arena = selector->line.arena;
    if (!hs_bits_has(&selector->selected[part], position))
        HS_PUSH(arena, &out->parts[part], position);
    hs_bits_add(&selector->selected[part], arena, position);
}

static void choose_passing(hs_selection *out, hs_selector *selector)
{
    const hs_aprof *aprof = selector->aprof;
    const hs_aprofutil *job = selector->job;
    size_t passed = 0;
    for (uint32_t i = 0; i < aprof->methods.count; i++) {
        uint32_t type = aprof->methods.items[i].type;
        if (out->parts[HS_PART_METHOD].count < job->take_count && type_passes(selector, type) &&
            passes(selector, HS_PART_METHOD, i) && passed++ >= job->skip_count) {
            choose(out, selector, HS_PART_METHOD, i);
            choose(out, selector, HS_PART_TYPE, type);
            choose(out, selector, HS_PART_ASSEMBLY, aprof->types.items[type].image);
        }
    }
    if (job->filters[HS_PART_TYPE] && !job->filters[HS_PART_METHOD])
        for (uint32_t i = 0; i < aprof->types.count; i++)
            if (type_passes(selector, i))
                choose(out, selector, HS_PART_TYPE, i);
}

bool hs_selector_apply(hs_selection *out, hs_selector *selector, const hs_aprof *aprof,
                       hs_error *error)
{
    const size_t counts[] = {aprof->images.count, aprof->types.count, aprof->methods.count};
    *out = (hs_selection){0};
    selector->aprof = aprof;
    if (selector->narrows)
        choose_passing(out, selector);
    else
        for (hs_part part = 0; part < HS_PART_COUNT; part++)
            for (uint32_t i = 0; i < counts[part]; i++)
                choose(out, selector, part, i);
    return !selector->failure ||
           hs_regex_fail(error, selector->failure, hs_buffer_view(&selector->line));
}

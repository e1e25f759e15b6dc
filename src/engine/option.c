#include "engine/option.h"

#include "base/path.h"

const hs_option *hs_option_find(const hs_option *table, hs_text name)
{
    for (const hs_option *option = table; option && option->name; option++)
        if (hs_text_is(name, option->name))
            return option;
    return NULL;
}

bool hs_option_is_list(const hs_option *option)
{
    return option->kind >= HS_OPTION_TEXTS;
}

static bool is_choice_of(const char *value, const char *choices)
{
    for (hs_text rest = hs_text_of(choices); rest.size;)
        if (hs_text_is(hs_text_cut(&rest, '|'), value))
            return true;
    return false;
}

static bool is_number_up_to(const char *value, uint64_t most)
{
    uint64_t number;
    return hs_text_number(&number, hs_text_of(value), 10) && number <= most;
}

/* What the option takes, or NULL if that is what it got. */
static const char *find_expectation(const hs_option *option, const char *value)
{
    const char *equals = strchr(value, '=');
    switch (option->kind) {
    case HS_OPTION_SWITCH:
        return is_choice_of(value, "true|false") ? NULL : "true or false";
    case HS_OPTION_NUMBER:
        return is_number_up_to(value, UINT32_MAX) ? NULL : "a whole number from 0 to 4294967295";
    case HS_OPTION_PERCENT:
        return is_number_up_to(value, 100) ? NULL : "a whole number from 0 to 100";
    case HS_OPTION_CHOICE:
        return is_choice_of(value, option->value) ? NULL : option->value;
    case HS_OPTION_EMITS:
        return equals && equals != value && equals[1] ? NULL : option->value;
    default:
        return value[0] ? NULL : option->value;
    }
}

bool hs_option_check(const hs_option *option, const char *value, hs_error *error)
{
    const char *expected = find_expectation(option, value);
    if (expected && !value[0])
        return hs_fail(error, HS_USAGE, "%s is empty; it takes %s", option->name, expected);
    return !expected ||
           hs_fail(error, HS_USAGE, "%s takes %s, not `%s`", option->name, expected, value);
}

const char *hs_option_respell(hs_arena *arena, const hs_option *option, const char *value)
{
    bool has_path = option->kind == HS_OPTION_PATH || option->kind == HS_OPTION_PATHS ||
                    option->kind == HS_OPTION_STORE || option->kind == HS_OPTION_EMITS;
    return has_path ? hs_path_with_slashes(arena, value) : value;
}

hs_text hs_emit_format(const char *emit)
{
    return (hs_text){emit, strcspn(emit, "=")};
}

const char *hs_emit_path(const char *emit)
{
    return strchr(emit, '=') + 1;
}

hs_strings hs_option_values(hs_arena *arena, const hs_option *option, const void *fields)
{
    const void *field = (const char *)fields + option->offset;
    hs_strings values = {0};
    if (hs_option_is_list(option)) {
        const hs_strings *list = field;
        for (size_t i = 0; i < list->count; i++)
            HS_PUSH(arena, &values, list->items[i]);
    } else if (option->kind == HS_OPTION_SWITCH) {
        HS_PUSH(arena, &values, *(const bool *)field ? "true" : "false");
    } else if (option->kind == HS_OPTION_NUMBER || option->kind == HS_OPTION_PERCENT) {
        HS_PUSH(arena, &values, hs_format(arena, "%u", *(const uint32_t *)field));
    } else if (*(const char *const *)field) {
        HS_PUSH(arena, &values, *(const char *const *)field);
    }
    return values;
}

static void assign(void *field, hs_arena *arena, const hs_assignment *assignment)
{
    hs_option_kind kind = assignment->option->kind;
    uint64_t number = 0;
    if (hs_option_is_list(assignment->option)) {
        if (assignment->value)
            HS_PUSH(arena, (hs_strings *)field, assignment->value);
    } else if (kind == HS_OPTION_SWITCH) {
        *(bool *)field = strcmp(assignment->value, "true") == 0;
    } else if (kind == HS_OPTION_NUMBER || kind == HS_OPTION_PERCENT) {
        hs_text_number(&number, hs_text_of(assignment->value), 10);
        *(uint32_t *)field = (uint32_t)number;
    } else {
        *(const char **)field = assignment->value;
    }
}

void hs_assignments_apply(void *fields, hs_arena *arena, const hs_assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++) {
        const hs_option *option = assignments->items[i].option;
        if (hs_option_is_list(option))
            *(hs_strings *)((char *)fields + option->offset) = (hs_strings){0};
    }
    for (size_t i = 0; i < assignments->count; i++)
        assign((char *)fields + assignments->items[i].option->offset, arena,
               &assignments->items[i]);
}

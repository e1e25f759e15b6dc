#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/limits.h"

struct hs_regex {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *limits;
};

static void release(void *resource)
{
    hs_regex *regex = resource;
    pcre2_code_free(regex->code);
    pcre2_match_data_free(regex->match);
    pcre2_match_context_free(regex->limits);
}

static bool fail_with_code(hs_error *error, int code)
{
    PCRE2_UCHAR cause[256];
    if (code == PCRE2_ERROR_NOMEMORY || code == PCRE2_ERROR_HEAP_FAILED)
        hs_out_of_memory();
    pcre2_get_error_message(code, cause, sizeof cause);
    return hs_fail(error, HS_USAGE, "%s", (const char *)cause);
}

bool hs_regex_compile(hs_regex **out, hs_arena *arena, const char *source, hs_regex_dialect dialect,
                      hs_error *error)
{
    uint32_t options = dialect == HS_REGEX_PCRE ? PCRE2_UTF | PCRE2_MATCH_INVALID_UTF
                                                : PCRE2_UTF | PCRE2_UCP | PCRE2_ALT_BSUX;
    int failure;
    PCRE2_SIZE offset;
    hs_regex *regex = *out = HS_NEW(arena, hs_regex, 1);
    *regex = (hs_regex){
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options, &failure, &offset, NULL),
        pcre2_match_data_create(1, NULL), pcre2_match_context_create(NULL)};
    hs_arena_defer(arena, release, regex);
    if (!regex->match || !regex->limits)
        hs_out_of_memory();
    pcre2_set_match_limit(regex->limits, HS_MAX_REGEX_STEPS);
    pcre2_set_heap_limit(regex->limits, HS_MAX_REGEX_BYTES / 1024);
    return regex->code || fail_with_code(error, failure) ||
           hs_fail_in(error, "the pattern `%s`, at offset %zu", source, offset);
}

bool hs_regex_matches(int *failure, hs_regex *regex, hs_text text)
{
    int result = pcre2_match(regex->code, (PCRE2_SPTR)text.data, text.size, 0, 0, regex->match,
                             regex->limits);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        *failure = result;
    return result >= 0;
}

bool hs_regex_fail(hs_error *error, int failure, hs_text text)
{
    return fail_with_code(error, failure) || hs_fail_in(error, "a pattern cannot be tried on %.*s",
                                                        HS_SHOW(hs_text_slice(text, 0, 500)));
}

/* Regular expressions, with bounded work. A failure is HS_USAGE. */
#ifndef HS_BASE_REGEX_H
#define HS_BASE_REGEX_H

#include "base/text.h"

typedef struct hs_regex hs_regex;

typedef enum hs_regex_dialect {
    HS_REGEX_PCRE,
    HS_REGEX_DOTNET, /* \w and \b know the letters of every script, and \uNNNN is a character */
} hs_regex_dialect;

/* It is freed with the arena. */
bool hs_regex_compile(hs_regex **out, hs_arena *arena, const char *source, hs_regex_dialect dialect,
                      hs_error *error);
/* Whether it matches anywhere in `text`. Where it gives up, that is false and *failure is set. */
bool hs_regex_matches(int *failure, hs_regex *regex, hs_text text);
/* Says why it gave up on `text`. Always false. */
bool hs_regex_fail(hs_error *error, int failure, hs_text text);

#endif

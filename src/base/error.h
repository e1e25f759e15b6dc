/* Failures, and the messages for people that go to standard error. */
#ifndef HS_BASE_ERROR_H
#define HS_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

#define HS_PRINTF(format_at, first_at)                                                             \
    __attribute__((format(HS_PRINTF_DIALECT, format_at, first_at)))

/* The exit codes of hotset's own commands. */
typedef enum hs_status {
    HS_OK = 0,
    HS_FINDINGS = 1,
    HS_USAGE = 2,
    HS_BAD_INPUT = 3,
    HS_IO = 4,
} hs_status;

typedef struct hs_error {
    hs_status status;
    char message[1024]; /* the file, the place in it and the cause */
    char detail[1024];  /* the evidence; may be empty */
    char hint[1024];    /* the way out; may be empty */
} hs_error;

void hs_error_set(hs_error *error, hs_status status, const char *format, ...) HS_PRINTF(3, 4);
void hs_error_set_detail(hs_error *error, const char *format, ...) HS_PRINTF(2, 3);
void hs_error_set_hint(hs_error *error, const char *format, ...) HS_PRINTF(2, 3);
void hs_error_set_place(hs_error *error, const char *format, ...) HS_PRINTF(2, 3);

static inline bool hs_failed(void)
{
    return false;
}

/* Each is false, to end a function: `return hs_fail(...)`. Macros, so that analysers see that. */
#define hs_fail(...) (hs_error_set(__VA_ARGS__), hs_failed())
#define hs_hint(...) (hs_error_set_hint(__VA_ARGS__), hs_failed())
/* Puts "PLACE: " before the message of an error that a callee set. */
#define hs_fail_in(...) (hs_error_set_place(__VA_ARGS__), hs_failed())

/* Control characters in a message are printed as escapes, so that no input can forge a line. */
void hs_error_print(const hs_error *error);
void hs_warn(const char *format, ...) HS_PRINTF(1, 2);
void hs_note(const char *format, ...) HS_PRINTF(1, 2);
/* Writes to standard error as it is, and as far as it can. */
void hs_error_write(const char *text, size_t size);

/* Ends the process with HS_IO. Files are only ever published whole, so this loses nothing. */
_Noreturn void hs_out_of_memory(void);

#endif

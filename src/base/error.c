#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/os.h"

#define FORMAT_INTO(array, format)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        (void)vsnprintf(array, sizeof(array), format, arguments);                                  \
        va_end(arguments);                                                                         \
    } while (0)

void hs_error_set(hs_error *error, hs_status status, const char *format, ...)
{
    error->status = status;
    error->detail[0] = error->hint[0] = '\0';
    FORMAT_INTO(error->message, format);
}

void hs_error_set_detail(hs_error *error, const char *format, ...)
{
    FORMAT_INTO(error->detail, format);
}

void hs_error_set_hint(hs_error *error, const char *format, ...)
{
    FORMAT_INTO(error->hint, format);
}

void hs_error_set_place(hs_error *error, const char *format, ...)
{
    char place[sizeof error->message / 2];
    char whole[sizeof place + sizeof ": " + sizeof error->message];
    FORMAT_INTO(place, format);
    (void)snprintf(whole, sizeof whole, "%s: %s", place, error->message);
    memcpy(error->message, whole, sizeof error->message - 1);
    error->message[sizeof error->message - 1] = '\0';
}

void hs_error_write(const char *text, size_t size)
{
    hs_os_file messages = hs_os_inherited(HS_OS_STANDARD_ERROR);
    for (ptrdiff_t written; size && (written = hs_os_write(messages, text, size)) > 0;) {
        text += written;
        size -= (size_t)written;
    }
}

/* One write a line, so that the messages of parallel build steps do not interleave. */
static void print_line(const char *before, const char *text, const char *after)
{
    char line[5 * sizeof((hs_error *)NULL)->message];
    size_t size = (size_t)snprintf(line, sizeof line, "%s", before);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < ' ' || byte == 0x7f)
            size += (size_t)snprintf(line + size, sizeof line - size, "\\x%02x", byte);
        else
            line[size++] = *text;
    }
    size += (size_t)snprintf(line + size, sizeof line - size, "%s\n", after);
    hs_error_write(line, size);
}

void hs_error_print(const hs_error *error)
{
    print_line("hotset: error: ", error->message, "");
    if (error->detail[0])
        print_line("  (", error->detail, ")");
    if (error->hint[0])
        print_line("  hint: ", error->hint, "");
}

void hs_warn(const char *format, ...)
{
    hs_error text;
    FORMAT_INTO(text.message, format);
    print_line("hotset: warning: ", text.message, "");
}

void hs_note(const char *format, ...)
{
    hs_error text;
    FORMAT_INTO(text.message, format);
    print_line("hotset: note: ", text.message, "");
}

void hs_out_of_memory(void)
{
    print_line("hotset: error: ", "out of memory", "");
    _Exit(HS_IO);
}

/* Stands in for git.exe and adb.exe under wine, which cannot join a Linux program to a pipe. It has
 * wine.py run the Linux program of its name, with the arguments that the C runtime has split. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <winsock2.h>

int wmain(int count, wchar_t **arguments);

static SOCKET server;

static void send_all(const void *data, size_t size)
{
    if (size && send(server, data, (int)size, 0) != (int)size)
        ExitThread(125);
}

/* A text is its size in bytes, and then its UTF-16. */
static void send_text(const wchar_t *text)
{
    uint32_t size = (uint32_t)(wcslen(text) * sizeof *text);
    send_all(&size, sizeof size);
    send_all(text, size);
}

/* The folder, the count of arguments, the arguments, and the variables up to an empty one. */
static void send_request(int count, wchar_t **arguments)
{
    static wchar_t folder[32768];
    GetCurrentDirectoryW(ARRAYSIZE(folder), folder);
    send_text(folder);
    send_all(&count, sizeof count);
    for (int i = 0; i < count; i++)
        send_text(arguments[i]);
    for (const wchar_t *line = GetEnvironmentStringsW(); *line; line += wcslen(line) + 1)
        send_text(line);
    send_text(L"");
}

static DWORD WINAPI send_input(void *unused)
{
    static char bytes[65536];
    (void)unused;
    for (DWORD size;
         ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, sizeof bytes, &size, NULL) && size;)
        send_all(bytes, size);
    return (DWORD)shutdown(server, SD_SEND);
}

static void receive(void *out, uint32_t size)
{
    for (int taken; size; size -= (uint32_t)taken, out = (char *)out + taken)
        if ((taken = recv(server, out, (int)size, 0)) <= 0)
            ExitProcess(125);
}

int wmain(int count, wchar_t **arguments)
{
    static char bytes[65536];
    const char *port = getenv("RELAY_PORT");
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((u_short)strtoul(port ? port : "", NULL, 10)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    server = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(server, IPPROTO_TCP, TCP_NODELAY, (const char *)&(int){1}, sizeof(int));
    if (connect(server, (struct sockaddr *)&address, sizeof address) != 0)
        return 125;
    send_request(count, arguments);
    CreateThread(NULL, 0, send_input, NULL, 0, NULL);
    /* An answer is a stream's number, a size and that many bytes. Stream 0 has the exit code. */
    for (uint32_t header[2];;) {
        receive(header, sizeof header);
        if (header[0] == 0)
            ExitProcess(header[1]);
        receive(bytes, header[1]);
        WriteFile(GetStdHandle(header[0] == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE), bytes,
                  header[1], &(DWORD){0}, NULL);
    }
}

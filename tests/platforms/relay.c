/* Stands in for git.exe and adb.exe under wine, which cannot join a Linux program to a pipe. It has
 * wine.py run the Linux program of its name, with the arguments that the C runtime has split. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <winsock2.h>

int wmain(int count, wchar_t **arguments, wchar_t **variables);

static SOCKET server;

static void send_all(const void *data, size_t size)
{
    if (size && send(server, data, (int)size, 0) != (int)size)
        ExitThread(125);
}

/* A list of texts is its length, and then each one's size in bytes and its UTF-16. */
static void send_list(wchar_t *const *texts)
{
    uint32_t count = 0;
    while (texts[count])
        count++;
    send_all(&count, sizeof count);
    for (; *texts; texts++) {
        uint32_t size = (uint32_t)(wcslen(*texts) * sizeof **texts);
        send_all(&size, sizeof size);
        send_all(*texts, size);
    }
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

int wmain(int count, wchar_t **arguments, wchar_t **variables)
{
    static wchar_t folder[32768];
    static char bytes[65536];
    const char *port = getenv("RELAY_PORT");
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((u_short)strtoul(port ? port : "", NULL, 10)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    (void)count;
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    server = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(server, IPPROTO_TCP, TCP_NODELAY, (const char *)&(int){1}, sizeof(int));
    if (connect(server, (struct sockaddr *)&address, sizeof address) != 0)
        return 125;
    GetCurrentDirectoryW(ARRAYSIZE(folder), folder);
    send_list((wchar_t *[]){folder, NULL});
    send_list(arguments);
    send_list(variables);
    CreateThread(NULL, 0, send_input, NULL, 0, NULL);
    /* Each answer is a stream's number and a size, and then that many bytes. 0 has the exit code.
     */
    for (uint32_t header[2];;) {
        receive(header, sizeof header);
        if (header[0] == 0)
            ExitProcess(header[1]);
        receive(bytes, header[1]);
        WriteFile(GetStdHandle(header[0] == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE), bytes,
                  header[1], &(DWORD){0}, NULL);
    }
}

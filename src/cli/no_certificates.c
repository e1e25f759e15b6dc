/* A libgit2 that is built on Mbed TLS parses the system's certificates when it starts, which is a
 * third of a small run. hotset leaves the network to `git`, so the program answers in Mbed TLS's
 * stead that there are none; libgit2 then trusts no server. cmake/lazy.cmake exports the name. */

int mbedtls_x509_crt_parse_file(void *chain, const char *path);

__attribute__((weak)) int mbedtls_x509_crt_parse_file(void *chain, const char *path)
{
    (void)chain;
    (void)path;
    return 0;
}

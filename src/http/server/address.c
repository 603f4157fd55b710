#include "http/server/address.h"

#include <arpa/inet.h>
#include <string.h>

enum { V4_OFFSET = 12, V4_LOOPBACK_NET = 127, V6_PREFIX_BYTES = 8 };

sp_address sp_address_of(const sp_socket_address *address)
{
    sp_address result = {.bytes.s6_addr = {[V4_OFFSET - 2] = 0xFF, [V4_OFFSET - 1] = 0xFF}};
    if (address->any.sa_family == AF_INET)
        memcpy(result.bytes.s6_addr + V4_OFFSET, &address->v4.sin_addr, sizeof address->v4.sin_addr);
    else
        result.bytes = address->v6.sin6_addr;
    bool is_v4 = IN6_IS_ADDR_V4MAPPED(&result.bytes);
    inet_ntop(is_v4 ? AF_INET : AF_INET6, result.bytes.s6_addr + (is_v4 ? V4_OFFSET : 0), result.text,
              sizeof result.text);
    return result;
}

bool sp_address_parse(sp_address *out, sp_text text)
{
    char string[INET6_ADDRSTRLEN] = "";
    sp_socket_address address = {.v6 = {0}};
    if (text.length >= sizeof string)
        return false;
    memcpy(string, text.data, text.length);
    if (inet_pton(AF_INET, string, &address.v4.sin_addr) == 1)
        address.any.sa_family = AF_INET;
    else if (inet_pton(AF_INET6, string, &address.v6.sin6_addr) != 1)
        return false;
    *out = sp_address_of(&address);
    return true;
}

bool sp_address_is_loopback(const sp_address *address)
{
    return IN6_IS_ADDR_V4MAPPED(&address->bytes) ? address->bytes.s6_addr[V4_OFFSET] == V4_LOOPBACK_NET
                                                 : IN6_IS_ADDR_LOOPBACK(&address->bytes);
}

sp_text sp_address_party(const sp_address *address)
{
    bool is_v4 = IN6_IS_ADDR_V4MAPPED(&address->bytes);
    return (sp_text){(const char *)address->bytes.s6_addr, is_v4 ? sizeof address->bytes : V6_PREFIX_BYTES};
}

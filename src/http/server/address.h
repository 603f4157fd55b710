/* Network addresses. */
#ifndef SP_HTTP_ADDRESS_H
#define SP_HTTP_ADDRESS_H

#include <netinet/in.h>

#include "shinpan/base.h"

typedef union sp_socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} sp_socket_address;

typedef struct sp_address {
    struct in6_addr bytes; /* an IPv4 address is mapped */
    char text[INET6_ADDRSTRLEN];
} sp_address;

sp_address sp_address_of(const sp_socket_address *address);
SP_MUST_USE bool sp_address_parse(sp_address *out, sp_text text);
bool sp_address_is_loopback(const sp_address *address);
/* The bytes that one party controls: an IPv4 address, or the /64 of an IPv6 one. */
sp_text sp_address_party(const sp_address *address);

#endif

/* Where a request comes from: this machine's own user, a proxy's client, or a page in somebody's browser. */
#ifndef SP_HTTP_SENDER_H
#define SP_HTTP_SENDER_H

#include "http/server/address.h"
#include "http/server/headers.h"
#include "http/server/server.h"

typedef struct sp_sender {
    sp_address address; /* the client's, behind any proxy that is trusted */
    const char *origin; /* for Access-Control-Allow-Origin, if it is listed */
    /* NULL for a direct request, which needs no key to score. Else why it is not, to follow "since". */
    const char *why_indirect;
    bool is_intruding_page; /* another site's, using its reader's browser to reach this machine */
} sp_sender;

/* `version` is the request line's. */
sp_sender sp_sender_of(const sp_server *server, const sp_address *peer, const sp_headers *seen,
                       const char *version);

#endif

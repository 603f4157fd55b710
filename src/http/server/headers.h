/* The request headers that the server itself acts on, read in one pass. */
#ifndef SP_HTTP_HEADERS_H
#define SP_HTTP_HEADERS_H

#include <microhttpd.h>

#include "shinpan/base.h"

typedef enum sp_header {
    SP_HEADER_ACCEPT,
    SP_HEADER_AUTHORIZATION,
    SP_HEADER_CONTENT_ENCODING,
    SP_HEADER_CONTENT_LENGTH,
    SP_HEADER_EXPECT,
    SP_HEADER_FETCH_SITE,
    SP_HEADER_HOST,
    SP_HEADER_ORIGIN,
    SP_HEADER_REQUEST_ID,
    SP_HEADER_TRANSFER_ENCODING,
    SP_HEADER_FORWARDED_FOR,
    SP_HEADER_REAL_IP,
    SP_HEADER_COUNT,
} sp_header;

typedef struct sp_headers {
    const char *values[SP_HEADER_COUNT]; /* the lines of one name between commas, as HTTP defines; or NULL */
    bool repeated[SP_HEADER_COUNT];
    bool has_spaced_name; /* a proxy might read `Content-Length :` as that header */
    bool has_sign_of_proxy;
} sp_headers;

/* The values last as long as the request and `arena`. False for lack of memory, with some of them missing. */
SP_MUST_USE bool sp_headers_read(sp_headers *out, sp_arena *arena, struct MHD_Connection *connection);

#endif

/* The Idempotency-Key of a request that stores something. */
#ifndef SP_HTTP_RETRY_H
#define SP_HTTP_RETRY_H

#include "app/app.h"
#include "http/protocol/route.h"

/* Zeroed if the request has no such header. Does not block. Fails as sp_app_retry does. */
SP_MUST_USE bool sp_request_retry(sp_retry *out, const sp_request *request, sp_error *err);

#endif

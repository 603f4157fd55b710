/* What the stored use cases need of a request. */
#ifndef SP_HTTP_ROUTES_CALL_H
#define SP_HTTP_ROUTES_CALL_H

#include "app/app.h"
#include "http/protocol/route.h"

sp_call sp_request_call(const sp_request *request);

SP_MUST_USE bool sp_request_has_no_fields(const sp_request *request, sp_error *err);

/* Its Idempotency-Key; zeroed if it has none. Does not block. Fails as sp_app_retry does. */
SP_MUST_USE bool sp_request_retry(sp_retry *out, const sp_request *request, sp_error *err);

/* Called on the network thread once a routed request is whole, before it waits for anything. A command's
 * time is taken here. */
void sp_route_arrived(sp_request *request);

#endif

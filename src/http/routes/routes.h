/* Every route of the server, and finding the one for a request. */
#ifndef SP_HTTP_ROUTES_H
#define SP_HTTP_ROUTES_H

#include "http/protocol/route.h"

enum { SP_MOST_ROUTES = 64 };

/* The routes in a fixed order; NULL past the last. */
const sp_route *sp_route_at(size_t index);

typedef struct sp_routing {
    const sp_route *route; /* NULL if the path has none for the method */
    size_t index;          /* of `route` */
    sp_text values[SP_PATH_VALUES];
    char allowed[48]; /* without a route: the path's methods, as in an Allow header; empty if it has none */
} sp_routing;

sp_routing sp_route_find(const char *method, const char *path);

/* The path of a route that `path` may be a slip for, or NULL. */
const char *sp_route_nearest(const char *path);

#endif

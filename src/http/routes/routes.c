#include "http/routes/routes.h"

#include <stdio.h>
#include <string.h>

#include "base/nearest.h"

static const sp_route *const TABLES[] = {sp_service_routes, sp_scoring_routes, sp_ruling_routes,
                                         sp_key_routes,     sp_game_routes,    sp_event_routes,
                                         sp_page_routes};

const sp_route *sp_route_at(size_t index)
{
    for (size_t table = 0; table < SP_COUNT(TABLES); table++)
        for (const sp_route *route = TABLES[table]; route->method; route++)
            if (index-- == 0)
                return route;
    return NULL;
}

static bool matches(sp_text *values, const char *pattern, const char *path)
{
    for (size_t count = 0; *pattern;) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t length = strcspn(path, "/.");
        if (!length || count == SP_PATH_VALUES)
            return false;
        values[count++] = (sp_text){path, length};
        path += length;
        pattern = strchr(pattern, '}') + 1;
    }
    return !*path;
}

sp_routing sp_route_find(const char *method, const char *path)
{
    sp_routing found = {0};
    method = strcmp(method, "HEAD") == 0 ? "GET" : method;
    for (size_t table = 0; table < SP_COUNT(TABLES); table++) {
        for (const sp_route *route = TABLES[table]; route->method; route++, found.index++) {
            sp_text values[SP_PATH_VALUES] = {{0}};
            if (!matches(values, route->path, path))
                continue;
            if (strcmp(route->method, method) == 0) {
                found.route = route;
                memcpy(found.values, values, sizeof values);
                return found;
            }
            size_t used = strlen(found.allowed);
            snprintf(found.allowed + used, sizeof found.allowed - used, "%s%s%s", used ? ", " : "",
                     route->method, strcmp(route->method, "GET") == 0 ? ", HEAD" : "");
        }
    }
    return found;
}

const char *sp_route_nearest(const char *path)
{
    sp_nearest nearest = {.typed = sp_text_of(path)};
    for (size_t i = 0; sp_route_at(i); i++)
        if (!strchr(sp_route_at(i)->path, '{'))
            sp_nearest_offer(&nearest, sp_route_at(i)->path);
    return nearest.name;
}

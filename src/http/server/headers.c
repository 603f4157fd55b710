#include "http/server/headers.h"

#include <string.h>
#include <strings.h>

static const char *const NAMES[SP_HEADER_COUNT] = {
    [SP_HEADER_ACCEPT] = "Accept",
    [SP_HEADER_AUTHORIZATION] = "Authorization",
    [SP_HEADER_CONTENT_ENCODING] = "Content-Encoding",
    [SP_HEADER_CONTENT_LENGTH] = "Content-Length",
    [SP_HEADER_EXPECT] = "Expect",
    [SP_HEADER_FETCH_SITE] = "Sec-Fetch-Site",
    [SP_HEADER_HOST] = "Host",
    [SP_HEADER_ORIGIN] = "Origin",
    [SP_HEADER_REQUEST_ID] = "X-Request-Id",
    [SP_HEADER_TRANSFER_ENCODING] = "Transfer-Encoding",
    [SP_HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [SP_HEADER_REAL_IP] = "X-Real-IP",
};

/* How the headers start that proxies, tunnels and content networks add. */
static const char *const SIGNS_OF_PROXY[] = {
    "Forwarded", "X-Forwarded-", "X-Real-IP",      "Via",        "X-Original-", "X-Client-IP", "X-Envoy-",
    "CDN-Loop",  "CF-",          "True-Client-IP", "Tailscale-",
};

static bool has_initial_of(const char *name, const char *known)
{
    return (name[0] & ~0x20) == known[0];
}

typedef struct header_pass {
    sp_headers *seen;
    sp_arena *arena;
    bool lacks_memory;
} header_pass;

static enum MHD_Result note_line(void *context, enum MHD_ValueKind kind, const char *name, const char *value)
{
    (void)kind;
    header_pass *pass = context;
    sp_headers *seen = pass->seen;
    seen->has_spaced_name |= strpbrk(name, " \t") != NULL;
    for (const char *const *sign = SIGNS_OF_PROXY; sign < SIGNS_OF_PROXY + SP_COUNT(SIGNS_OF_PROXY); sign++)
        seen->has_sign_of_proxy |=
            has_initial_of(name, *sign) && strncasecmp(name, *sign, strlen(*sign)) == 0;
    value = value ? value : "";
    for (int i = 0; i < SP_HEADER_COUNT; i++) {
        if (!has_initial_of(name, NAMES[i]) || strcasecmp(name, NAMES[i]) != 0)
            continue;
        const char *earlier = seen->values[i];
        seen->repeated[i] |= earlier != NULL;
        seen->values[i] = earlier ? sp_arena_format(pass->arena, "%s,%s", earlier, value) : value;
        pass->lacks_memory |= !seen->values[i];
    }
    return MHD_YES;
}

bool sp_headers_read(sp_headers *out, sp_arena *arena, struct MHD_Connection *connection)
{
    *out = (sp_headers){0};
    header_pass pass = {out, arena, false};
    MHD_get_connection_values(connection, MHD_HEADER_KIND, note_line, &pass);
    return !pass.lacks_memory;
}

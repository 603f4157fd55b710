/* The referee's page: the files of src/page, as the build embedded them. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/embedded.h"
#include "base/hash.h"
#include "http/protocol/negotiate.h"

/* Trusted Types with no policy makes every assignment of markup throw, should the page ever try one. A QR
 * code needs a key to fetch, so it is shown from a data URL. */
static const char POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

static bool send_file(sp_request *request, const char *name, const char *suffix, const char *content_type,
                      sp_error *err)
{
    const char *path = sp_arena_format(request->arena, "src/page/%s%s", name, suffix);
    const sp_embedded *file = sp_embedded_find(sp_program_files, sp_text_of(path));
    if (!file)
        return sp_fail(err, SP_E_NOT_FOUND, "the page has no such file");
    sp_text bytes = sp_embedded_text(file);
    request->reply.content_type = content_type;
    sp_buf_add(&request->reply.body, bytes.data, bytes.length);
    return sp_reply_etag(request, err, "%016" PRIx64, (uint64_t)sp_hash(0, bytes)) &&
           sp_reply_header(request, err, "Cache-Control", "no-cache") &&
           sp_reply_header(request, err, "Content-Security-Policy", "%s", POLICY);
}

static void write_usage(sp_request *request)
{
    /* The lines are for pasting into a shell. */
    static const char HARMLESS[] = "-.:[]0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *scheme = request->is_encrypted ? "https" : "http", *host = sp_request_header(request, "Host");
    char url[300];
    snprintf(url, sizeof url, "%s://%.255s", scheme, host && !host[strspn(host, HARMLESS)] ? host : "HOST");
    request->format = SP_FORMAT_TEXT;
    sp_buf_format(&request->reply.body,
                  "Shinpan %s, a referee for Go.\n\n"
                  "Who won?      curl --data-binary @game.sgf '%s/v1/score?format=text'\n"
                  "Is it legal?  curl -d '{\"size\":9,\"moves\":\"E5 C3\"}' '%s/v1/validate'\n"
                  "Every route:  curl '%s/openapi.yaml'\n\n"
                  "Stored games and rulings, and most calls from other machines, need\n"
                  "-H 'Authorization: Bearer KEY'. In a browser, this address is a page.\n",
                  SP_VERSION, url, url, url);
}

/* A browser asks for HTML by name, and curl for anything. */
static bool get_page(sp_request *request, sp_error *err)
{
    const char *accept = request->accept;
    if (accept ? !sp_prefers(accept, "text/html", "text/plain") : request->format == SP_FORMAT_TEXT) {
        write_usage(request);
        return true;
    }
    return send_file(request, "index", ".html", "text/html; charset=utf-8", err);
}

static bool get_script(sp_request *request, sp_error *err)
{
    return send_file(request, request->path_values[0], ".js", "text/javascript; charset=utf-8", err);
}

static bool get_style(sp_request *request, sp_error *err)
{
    return send_file(request, request->path_values[0], ".css", "text/css; charset=utf-8", err);
}

static bool get_icon(sp_request *request, sp_error *err)
{
    return send_file(request, "icon", ".svg", "image/svg+xml", err);
}

const sp_route sp_page_routes[] = {
    {"GET", "/", SP_ACCESS_OPEN, 0, SP_LANE_NETWORK, get_page, SP_OFFER(SP_FORMAT_TEXT)},
    {"GET", "/page/{name}.js", SP_ACCESS_OPEN, 0, SP_LANE_NETWORK, get_script, 0},
    {"GET", "/page/{name}.css", SP_ACCESS_OPEN, 0, SP_LANE_NETWORK, get_style, 0},
    {"GET", "/page/icon.svg", SP_ACCESS_OPEN, 0, SP_LANE_NETWORK, get_icon, 0},
    {0},
};

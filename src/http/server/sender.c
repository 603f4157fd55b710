#include "http/server/sender.h"

#include <string.h>
#include <strings.h>

#include "http/protocol/negotiate.h"

/* A proxy sets one of these two headers, and passes on the other as its client wrote it. So if they differ,
 * either may be a lie, and all such requests share the unspecified address. */
static sp_address forwarded_address(const sp_address *peer, const sp_headers *seen)
{
    const char *claims[] = {seen->values[SP_HEADER_FORWARDED_FOR], seen->values[SP_HEADER_REAL_IP]};
    sp_address found = *peer;
    bool is_claimed = false;
    for (size_t i = 0; i < SP_COUNT(claims); i++) {
        if (!claims[i])
            continue;
        /* Only the last entry is the proxy's own word. */
        const char *comma = strrchr(claims[i], ',');
        sp_address claimed;
        if (!sp_address_parse(&claimed, sp_text_trim(sp_text_of(comma ? comma + 1 : claims[i]))))
            claimed = *peer;
        if (is_claimed && strcmp(claimed.text, found.text) != 0)
            return (sp_address){.text = "::"};
        found = claimed;
        is_claimed = true;
    }
    return found;
}

static const char *listed_origin(const char *listed, const char *origin)
{
    for (sp_text entry; origin && sp_take_listed(&entry, &listed);) {
        entry.length -= entry.length && entry.data[entry.length - 1] == '/';
        if (sp_text_is(entry, "*"))
            return "*";
        if (entry.length && sp_text_is_any_case(entry, origin))
            return origin;
    }
    return NULL;
}

/* Another site can point any name of its own at 127.0.0.1, but browsers keep `localhost` and the names under
 * it for this machine. */
static bool names_this_machine(const char *host, const char *listened_on)
{
    static const char RESERVED[] = ".localhost";
    if (!host || strchr(host, ','))
        return false;
    bool is_bracketed = *host == '[';
    host += is_bracketed;
    sp_text name = {host, strcspn(host, is_bracketed ? "]" : ":")};
    size_t suffix = strlen(RESERVED);
    sp_address address;
    return (sp_address_parse(&address, name) && sp_address_is_loopback(&address)) ||
           sp_text_is_any_case(name, RESERVED + 1) ||
           (name.length > suffix && strncasecmp(host + name.length - suffix, RESERVED, suffix) == 0) ||
           (listened_on && sp_text_is_any_case(name, listened_on));
}

/* Browsers send Origin with every POST, and Sec-Fetch-Site with an image or a frame too. */
static bool is_from_another_site(const sp_headers *seen)
{
    const char *site = seen->values[SP_HEADER_FETCH_SITE], *origin = seen->values[SP_HEADER_ORIGIN];
    if (site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0)
        return true;
    const char *scheme_end = origin ? strstr(origin, "://") : NULL;
    return origin &&
           (!scheme_end || strcasecmp(scheme_end + strlen("://"), seen->values[SP_HEADER_HOST]) != 0);
}

static const char *sign_of_distance(const sp_server *server, const sp_headers *seen, const char *version)
{
    if (seen->has_sign_of_proxy)
        return "it came through a proxy";
    if (strcmp(version, MHD_HTTP_VERSION_1_0) == 0)
        return "it uses HTTP/1.0, as a proxy does";
    if (!names_this_machine(seen->values[SP_HEADER_HOST], server->on_loopback ? server->settings.host : NULL))
        return "its Host is not localhost or a loopback address";
    return NULL;
}

sp_sender sp_sender_of(const sp_server *server, const sp_address *peer, const sp_headers *seen,
                       const char *version)
{
    const sp_settings *settings = &server->settings;
    bool is_believed = settings->trust_proxy || (sp_address_is_loopback(peer) && !settings->behind_proxy);
    sp_sender sender = {
        .address = is_believed ? forwarded_address(peer, seen) : *peer,
        .origin = listed_origin(settings->cors_origins, seen->values[SP_HEADER_ORIGIN]),
        .why_indirect = sign_of_distance(server, seen, version),
    };
    sender.is_intruding_page = !sender.why_indirect && !sender.origin && is_from_another_site(seen);
    if (sender.is_intruding_page)
        sender.why_indirect = "it comes from a page whose origin is not in --cors-origins";
    else if (!server->on_loopback)
        sender.why_indirect = "the server does not listen on loopback alone";
    else if (settings->behind_proxy)
        sender.why_indirect = "the server was started with --behind-proxy";
    return sender;
}

#include "http/server/settings.h"

#include <string.h>
#include <sys/resource.h>

#include "system/parallel.h"

enum { ADDRESS_RATE = 1000, KEY_RATE = 10000, MILLION = 1000000 };

const sp_flag sp_serve_flags[] = {
    {"data", "DIR", "the folder for the database and the key files", "data", true},
    {"database", "URL", "keep the data in PostgreSQL, as in postgresql://user@host/name", NULL, true},
    {"host", "HOST", "the address to listen on; 0.0.0.0 is every IPv4 address", "127.0.0.1", true},
    {"port", "N", "the port to listen on; 0 picks a free one", "8080", true},
    {"open-scoring", NULL, "let anyone validate and score without a key", NULL, true},
    {"cors-origins", "LIST", "the web origins that may call, between commas, or *", NULL, true},
    {"tls-cert", "FILE", "serve HTTPS with this PEM certificate chain", NULL, true},
    {"tls-key", "FILE", "the certificate's PEM private key", NULL, true},
    {"trust-proxy", NULL, "believe X-Forwarded-For and X-Real-IP from any peer, not just from loopback", NULL,
     true},
    {"behind-proxy", NULL, "take no request for a local one, for a proxy or tunnel that adds no header", NULL,
     true},
    {"threads", "N", "network threads, and compute threads (default: one of each a core)", NULL, true},
    {"max-queue", "N", "requests that may wait for a compute thread", "1024", true},
    {"max-connections", "N", "open connections, not counting watchers", "4096", true},
    {"max-watchers", "N", "open event streams", "40000", true},
    {"max-held", "MIB", "memory for large requests, replies and events", "512", true},
    {"game-memory", "MIB", "memory for open games; others are read again from the database", "32", true},
    {"caller-share", "PERCENT", "of each limit, how much of what the others leave one caller may take", "50",
     true},
    {"address-rate", "N", "requests a second from an address with no key; 0 is no limit (default: 1000)",
     NULL, true},
    {"key-rate", "N", "requests a second with one key or seat token; 0 is no limit (default: 10000)", NULL,
     true},
    {"timeout", "SECONDS", "how long a client may stall while it sends or reads", "15", true},
    {"heartbeat", "SECONDS", "the time between heartbeats on an event stream", "20", true},
    {"quiet", NULL, "log only the requests that the server itself fails", NULL, true},
    {0},
};

static bool read_rate(sp_rate *out, const sp_arguments *arguments, const char *name, int fallback,
                      sp_error *err)
{
    *out = (sp_rate){fallback, sp_flag_is_set(arguments, name)};
    return sp_flag_int(&out->per_second, arguments, name, 0, MILLION, err);
}

static bool read_seconds(int64_t *out_us, const sp_arguments *arguments, const char *name, sp_error *err)
{
    int64_t seconds = 0;
    bool is_read = sp_flag_int(&seconds, arguments, name, 1, 3600, err);
    *out_us = seconds * MILLION;
    return is_read;
}

/* Running out of descriptors would fail the database too, so connections must stop short of it. */
static void fit_open_files(sp_settings *settings)
{
    enum { KEPT_BACK = 640 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        limit.rlim_cur = limit.rlim_max;
    int64_t files = limit.rlim_cur < INT32_MAX ? (int64_t)limit.rlim_cur : INT32_MAX;
    int64_t room = files > 2 * KEPT_BACK ? files - KEPT_BACK : files / 2;
    if (settings->most_connections + settings->most_watchers <= room)
        return;
    if (settings->most_connections > room / 2 && settings->most_watchers > room / 2)
        settings->most_connections = room / 2;
    if (settings->most_watchers > room / 2)
        settings->most_watchers = room - settings->most_connections;
    else
        settings->most_connections = room - settings->most_watchers;
}

bool sp_settings_read(sp_settings *out, const sp_arguments *arguments, sp_error *err)
{
    *out = (sp_settings){
        .data = sp_flag_value(arguments, "data"),
        .database = sp_flag_value(arguments, "database"),
        .host = sp_flag_value(arguments, "host"),
        .open_scoring = sp_flag_is_set(arguments, "open-scoring"),
        .trust_proxy = sp_flag_is_set(arguments, "trust-proxy"),
        .behind_proxy = sp_flag_is_set(arguments, "behind-proxy"),
        .cors_origins = sp_flag_value(arguments, "cors-origins"),
        .tls_cert = sp_flag_value(arguments, "tls-cert"),
        .tls_key = sp_flag_value(arguments, "tls-key"),
        .threads = sp_core_count(),
        .quiet = sp_flag_is_set(arguments, "quiet"),
    };
    if (!out->tls_cert != !out->tls_key)
        return sp_fail(err, SP_E_BAD_VALUE, "HTTPS needs both --tls-cert and --tls-key");
    if (out->cors_origins && strcmp(out->cors_origins, "*") != 0 && !strstr(out->cors_origins, "://"))
        return sp_fail(err, SP_E_BAD_VALUE, "--cors-origins takes whole origins, such as https://go.example");
    if (!sp_flag_int(&out->port, arguments, "port", 0, 65535, err) ||
        !sp_flag_int(&out->threads, arguments, "threads", 1, 1024, err) ||
        !sp_flag_int(&out->most_queued, arguments, "max-queue", 1, MILLION, err) ||
        !sp_flag_int(&out->most_connections, arguments, "max-connections", 1, MILLION, err) ||
        !sp_flag_int(&out->most_watchers, arguments, "max-watchers", 0, MILLION, err) ||
        !sp_flag_int(&out->most_held_mib, arguments, "max-held", 1, MILLION, err) ||
        !sp_flag_int(&out->game_memory_mib, arguments, "game-memory", 0, 65536, err) ||
        !sp_flag_int(&out->caller_percent, arguments, "caller-share", 1, 100, err) ||
        !read_rate(&out->address_rate, arguments, "address-rate", ADDRESS_RATE, err) ||
        !read_rate(&out->key_rate, arguments, "key-rate", KEY_RATE, err) ||
        !read_seconds(&out->timeout_us, arguments, "timeout", err) ||
        !read_seconds(&out->heartbeat_us, arguments, "heartbeat", err))
        return false;
    fit_open_files(out);
    return true;
}

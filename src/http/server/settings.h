/* What the operator chose: the flags of `shinpan serve`, checked and typed. */
#ifndef SP_HTTP_SETTINGS_H
#define SP_HTTP_SETTINGS_H

#include "system/flags.h"

/* Requests a second. */
typedef struct sp_rate {
    int64_t per_second; /* 0 for no limit */
    bool is_stated;     /* a default does not apply to direct requests on loopback */
} sp_rate;

typedef struct sp_settings {
    const char *data, *database, *host;
    int64_t port;
    bool open_scoring, trust_proxy, behind_proxy;
    const char *cors_origins; /* between commas, or NULL */
    const char *tls_cert, *tls_key;
    int64_t threads, most_queued, most_connections, most_watchers, caller_percent;
    int64_t most_held_mib, game_memory_mib;
    int64_t timeout_us, heartbeat_us;
    sp_rate address_rate, key_rate;
    bool quiet;
} sp_settings;

extern const sp_flag sp_serve_flags[];

/* Also raises the limit on open files, and lowers the limits on connections to fit it. */
SP_MUST_USE bool sp_settings_read(sp_settings *out, const sp_arguments *arguments, sp_error *err);

#endif

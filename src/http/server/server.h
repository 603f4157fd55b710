/* What the threads of a running server share. */
#ifndef SP_HTTP_SERVER_H
#define SP_HTTP_SERVER_H

#include "app/app.h"
#include "http/server/address.h"
#include "http/server/budget.h"
#include "http/server/limiter.h"
#include "http/server/log.h"
#include "http/server/metrics.h"
#include "http/server/settings.h"
#include "system/pool.h"

typedef struct sp_loop sp_loop;
typedef struct sp_acceptor sp_acceptor;

typedef enum sp_server_stage {
    SP_STAGE_SERVING,
    SP_STAGE_DRAINING,   /* finishing the requests that have begun */
    SP_STAGE_ABANDONING, /* they took too long: no more work is started */
} sp_server_stage;

typedef struct sp_server {
    sp_settings settings;
    sp_buf tls_cert, tls_key;
    bool on_loopback;
    sp_app *app;
    sp_log *log;
    sp_pool *compute, *store;
    sp_pool *bulk; /* the part of the store lane that runs at low priority: lists, and crowds of watchers */
    sp_streams *streams;
    sp_acceptor *acceptor;
    int lingering_pipe; /* takes the numbers of sockets for the acceptor to close once they fall silent */
    sp_loop **loops;    /* `settings.threads` of them */
    _Atomic sp_server_stage stage;
    _Atomic uint64_t next_request;
    sp_metrics metrics;
    sp_limiter limiter;
    uint64_t payer_seed;
    sp_budget connections;
    sp_budget requests;  /* that have left the network thread */
    sp_budget computing; /* those of them that are on the compute lane */
    sp_budget watchers;
    sp_budget bytes; /* in large requests, replies and events */
} sp_server;

/* Who pays for what is asked from `address`, under the secret or name `caller` unless that is empty. */
sp_payer sp_payer_of(const sp_server *server, sp_text caller, const sp_address *address);

/* A caller's large changes, its reads, its crowd of watchers and its batches each queue apart from its other
 * work, so that they do not hold up even its own games. */
sp_party sp_party_of_work(sp_payer payer);
sp_party sp_party_of_large_changes(sp_payer payer);
sp_party sp_party_of_reads(const sp_server *server, sp_payer payer);
sp_party sp_party_of_crowd(const sp_server *server, sp_payer payer);
sp_party sp_party_of_batches(sp_payer payer);

#endif

#include "http/server/server.h"

#include <string.h>

#include "base/hash.h"

/* A proxy on this machine speaks for everybody, so its own address has no share. */
static bool is_this_machine(const sp_address *address)
{
    return strcmp(address->text, "127.0.0.1") == 0 || strcmp(address->text, "::1") == 0;
}

sp_payer sp_payer_of(const sp_server *server, sp_text caller, const sp_address *address)
{
    uint64_t place = sp_hash(~server->payer_seed, sp_address_party(address));
    return (sp_payer){caller.length ? sp_hash(server->payer_seed, caller) : sp_mix(place),
                      is_this_machine(address) ? 0 : place};
}

sp_party sp_party_of_work(sp_payer payer)
{
    return (sp_party){payer.caller, 0};
}

/* Each keeps the one thread that commits for milliseconds, and a move waits for all that share its commit. */
sp_party sp_party_of_large_changes(sp_payer payer)
{
    return (sp_party){sp_mix(payer.caller + 4), 1};
}

/* Unlike writes, reads gain nothing from waiting together, and each takes one of few database connections. */
sp_party sp_party_of_reads(const sp_server *server, sp_payer payer)
{
    enum { FEWEST = 4, MOST = 16 };
    int64_t cores = server->settings.threads;
    return (sp_party){sp_mix(payer.caller + 1), cores < FEWEST ? FEWEST : cores > MOST ? MOST : (int)cores};
}

/* With SQLite a read is all CPU, so a crowd gets half of the cores. */
sp_party sp_party_of_crowd(const sp_server *server, sp_payer payer)
{
    int most = sp_party_of_reads(server, payer).most_running, half = (int)(server->settings.threads + 1) / 2;
    return (sp_party){sp_mix(payer.caller + 3), sp_app_is_local(server->app) && half < most ? half : most};
}

sp_party sp_party_of_batches(sp_payer payer)
{
    return (sp_party){sp_mix(payer.caller + 2), 0};
}

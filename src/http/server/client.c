#include "http/server/client.h"

#include <poll.h>
#include <sys/eventfd.h>

#include "system/clock.h"

enum { SLOWEST_BYTES_A_SECOND = 2000 };

bool sp_client_is_ordinary(const sp_client *client)
{
    return client->activity != SP_CLIENT_WATCHING && client->activity != SP_CLIENT_DROPPED;
}

void sp_client_discharge(sp_client *client)
{
    if (client->charged_to)
        sp_budget_give_back(&client->server->connections, (sp_payer){.address = client->charged_to}, 1);
    client->charged_to = 0;
}

void sp_client_begin(sp_client *client, sp_activity activity, int64_t now_us)
{
    if (client->activity == SP_CLIENT_DROPPED)
        return;
    sp_roster *roster = client->roster;
    bool keeps_alive = activity == SP_CLIENT_IDLE && client->activity != SP_CLIENT_IDLE;
    roster->ordinary_count -= sp_client_is_ordinary(client);
    client->activity = activity;
    roster->ordinary_count += sp_client_is_ordinary(client);
    if (activity == SP_CLIENT_WATCHING)
        sp_client_discharge(client);
    client->since_us = now_us;
    client->deadline_us = now_us + (keeps_alive ? SP_KEEP_ALIVE_US : client->server->settings.timeout_us);
    TAILQ_REMOVE(&roster->clients, client, link);
    TAILQ_INSERT_TAIL(&roster->clients, client, link);
}

void sp_client_allow_for(sp_client *client, size_t bytes)
{
    client->deadline_us += (int64_t)bytes * 1000000 / SLOWEST_BYTES_A_SECOND;
    /* A sender cannot save up time by starting fast. */
    int64_t latest = sp_steady_us() + client->server->settings.timeout_us;
    if (client->activity == SP_CLIENT_SENDING && client->deadline_us > latest)
        client->deadline_us = latest;
}

sp_client *sp_client_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void post(sp_roster *roster, sp_jobs *mail, sp_job *job)
{
    pthread_mutex_lock(&roster->mail_lock);
    bool is_first = !mail->first;
    sp_jobs_add(mail, job);
    pthread_mutex_unlock(&roster->mail_lock);
    if (is_first)
        eventfd_write(roster->wake_fd, 1);
}

void sp_client_post(const sp_client *client, sp_job *job)
{
    post(client->roster, &client->roster->mail, job);
}

void sp_client_post_in_bulk(const sp_client *client, sp_job *job)
{
    post(client->roster, &client->roster->bulk_mail, job);
}

bool sp_client_has_left(const sp_client *client)
{
    return poll(&(struct pollfd){.fd = client->fd, .events = POLLRDHUP}, 1, 0) > 0;
}

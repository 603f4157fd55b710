#include "http/server/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "http/server/exchange.h"
#include "http/server/streams.h"
#include "system/clock.h"
#include "wire/write/problem.h"
#include "json/put.h"

enum {
    /* A client that has done nothing for this long makes way for a newcomer, or for the server's stop. */
    COURTESY_US = 250000,
    /* Sending an event takes some 25 µs, so a crowd keeps the loop for under a millisecond at a time, and for
     * a quarter of its time. */
    BULK_JOBS_A_TURN = 32,
    BULK_JOB_PACE_US = 100,
    CONNECTION_MEMORY = 16 * 1024, /* bounds the headers, and is most of what a watcher costs */
    /* MHD_USE_NO_THREAD_SAFETY. Without it, 1.0 announces a connection only after MHD_add_connection has
     * returned. 0.9.75 ignores the number and lacks the name, and a build may meet either at run time. */
    USE_ONE_THREAD = 1 << 19,
};

struct sp_loop {
    sp_roster roster;
    sp_server *server;
    struct MHD_Daemon *daemon;
    pthread_t thread;
    bool has_thread;
    _Atomic int load; /* clients, counting those still in the mail */
    _Atomic bool ending, is_ticked;
    sp_client *arriving;
    bool has_bulk_mail;
    int64_t bulk_due_us;
};

/* The daemon sees the socket end, and closes the connection itself. */
static void drop(sp_client *client)
{
    client->roster->ordinary_count -= sp_client_is_ordinary(client);
    client->activity = SP_CLIENT_DROPPED;
    sp_client_discharge(client);
    client->server->metrics.dropped_connections++;
    shutdown(client->fd, SHUT_RDWR);
}

static bool is_overdue(sp_client *client, sp_server_stage stage, int64_t now)
{
    switch (client->activity) {
    case SP_CLIENT_IDLE:
        return now > (stage == SP_STAGE_SERVING ? client->deadline_us : client->since_us + COURTESY_US);
    case SP_CLIENT_SENDING:
    case SP_CLIENT_RECEIVING:
        return now > client->deadline_us || stage == SP_STAGE_ABANDONING;
    case SP_CLIENT_WATCHING:
        return client->watch && !sp_watch_tend(client->watch, now);
    case SP_CLIENT_SERVED:
    case SP_CLIENT_DROPPED:
        break;
    }
    return false;
}

/* libmicrohttpd's own timeout measures only silence, which a byte now and then defeats. */
static void sweep(sp_loop *loop, int64_t now)
{
    sp_server_stage stage = loop->server->stage;
    for (sp_client *client = TAILQ_FIRST(&loop->roster.clients); client; client = TAILQ_NEXT(client, link))
        if (is_overdue(client, stage, now))
            drop(client);
}

/* Drops the client that has been idle or unfinished longest, of those charged to `address` unless that is 0.
 */
static bool drop_stalest(sp_loop *loop, uint64_t address)
{
    int64_t now = sp_steady_us();
    for (sp_client *client = TAILQ_FIRST(&loop->roster.clients);
         client && client->since_us + COURTESY_US < now; client = TAILQ_NEXT(client, link)) {
        if (sp_client_is_ordinary(client) && client->activity != SP_CLIENT_SERVED &&
            (!address || client->charged_to == address)) {
            drop(client);
            return true;
        }
    }
    return false;
}

/* An address that is at its share makes room among its own connections. A proxy has no share. */
static bool charge_address(sp_loop *loop, sp_client *client, sp_error *err)
{
    sp_server *server = loop->server;
    sp_payer payer = {.address = sp_payer_of(server, (sp_text){0}, &client->address).address};
    if (!payer.address || server->settings.trust_proxy)
        return true;
    if (!sp_budget_take(&server->connections, payer, 1, err)) {
        bool is_full = server->connections.held >= server->connections.capacity;
        if (!drop_stalest(loop, is_full ? 0 : payer.address) ||
            !sp_budget_overdraw(&server->connections, payer, 1))
            return false;
    }
    client->charged_to = payer.address;
    return true;
}

static bool make_room(sp_loop *loop, sp_client *client, sp_error *err)
{
    const sp_settings *settings = &loop->server->settings;
    return charge_address(loop, client, err) &&
           (loop->roster.ordinary_count * settings->threads < settings->most_connections ||
            drop_stalest(loop, 0) ||
            sp_fail(err, SP_E_BUSY, "the server is at its limit of %d connections; try again shortly",
                    (int)settings->most_connections));
}

/* Closing at once would reset the connection, and the client might never see the reply. */
static void close_lingering(const sp_server *server, int fd)
{
    if (fd >= 0 && write(server->lingering_pipe, &fd, sizeof fd) != sizeof fd)
        close(fd);
}

static void turn_away(sp_server *server, int fd, sp_error err)
{
    err.code = SP_E_BUSY;
    sp_buf reply = {0};
    sp_buf_add_string(&reply, "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRetry-After: 1\r\n"
                              "Content-Type: application/problem+json\r\n\r\n");
    sp_put_object(&reply, NULL);
    sp_put_problem_members(&reply, &err);
    sp_put_object_end(&reply);
    if (!reply.failed && !server->settings.tls_cert)
        send(fd, reply.data, reply.length, MSG_NOSIGNAL);
    sp_buf_free(&reply);
    shutdown(fd, SHUT_WR);
    close_lingering(server, fd);
    server->metrics.refused_connections++;
}

static void forget(sp_loop *loop, sp_client *client)
{
    sp_client_discharge(client);
    free(client);
    loop->load--;
}

static void admit(sp_job *job)
{
    sp_client *client = SP_OWNER_OF(job, sp_client, arrival);
    sp_loop *loop = SP_OWNER_OF(client->roster, sp_loop, roster);
    loop->arriving = client;
    sp_error err;
    if (make_room(loop, client, &err))
        MHD_add_connection(loop->daemon, client->fd, &client->socket_address.any,
                           sizeof client->socket_address);
    else
        turn_away(loop->server, client->fd, err);
    if (loop->arriving) /* the daemon did not take it */
        forget(loop, loop->arriving);
    loop->arriving = NULL;
}

static void note_connection(void *context, struct MHD_Connection *connection, void **socket_context,
                            enum MHD_ConnectionNotificationCode event)
{
    sp_loop *loop = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        sp_client *client = *socket_context = loop->arriving;
        loop->arriving = NULL;
        client->connection = connection;
        TAILQ_INSERT_TAIL(&loop->roster.clients, client, link);
        loop->roster.ordinary_count++;
        loop->server->metrics.connections++;
        sp_client_begin(client, SP_CLIENT_IDLE, sp_steady_us());
        return;
    }
    sp_client *client = *socket_context;
    if (client->lingers)
        close_lingering(loop->server, fcntl(client->fd, F_DUPFD_CLOEXEC, 0));
    if (client->watch)
        sp_watch_free(client->watch);
    TAILQ_REMOVE(&loop->roster.clients, client, link);
    loop->roster.ordinary_count -= sp_client_is_ordinary(client);
    loop->server->metrics.connections--;
    forget(loop, client);
}

void sp_loop_adopt(sp_loop *loop, int fd, const sp_socket_address *peer)
{
    sp_client *client = malloc(sizeof *client);
    if (!client) {
        turn_away(loop->server, fd, (sp_error){.message = "out of memory"});
        return;
    }
    *client =
        (sp_client){&loop->roster, loop->server, NULL, fd, *peer, sp_address_of(peer), .arrival.run = admit};
    loop->load++;
    sp_client_post(client, &client->arrival);
}

int sp_loop_load(const sp_loop *loop)
{
    return loop->load;
}

static void read_mail(sp_loop *loop)
{
    sp_roster *roster = &loop->roster;
    eventfd_read(roster->wake_fd, &(eventfd_t){0});
    int64_t now = sp_steady_us();
    int most_bulk = now >= loop->bulk_due_us ? BULK_JOBS_A_TURN : 0;
    pthread_mutex_lock(&roster->mail_lock);
    sp_jobs mail = roster->mail;
    roster->mail = (sp_jobs){0};
    for (int taken = 1; taken <= most_bulk && roster->bulk_mail.first; taken++) {
        sp_jobs_add(&mail, sp_jobs_take(&roster->bulk_mail));
        loop->bulk_due_us = now + taken * BULK_JOB_PACE_US;
    }
    loop->has_bulk_mail = roster->bulk_mail.first != NULL;
    pthread_mutex_unlock(&roster->mail_lock);
    for (sp_job *job; (job = sp_jobs_take(&mail));)
        job->run(job);
}

/* A timeout would arm a timer for every request, which in a virtual machine costs more than the request. So
 * the loop waits without one unless it has work in hand, and the acceptor ticks it. */
static int wait_ms(sp_loop *loop)
{
    MHD_UNSIGNED_LONG_LONG wanted;
    if (MHD_get_timeout(loop->daemon, &wanted) == MHD_YES && wanted == 0)
        return 0;
    if (!loop->has_bulk_mail)
        return -1;
    int64_t left_us = loop->bulk_due_us - sp_steady_us();
    return left_us > 0 ? (int)((left_us + 999) / 1000) : 0;
}

/* libmicrohttpd's own epoll thread stalls when exactly 128 sockets are ready at once, so this one drives it.
 */
static void *run(void *argument)
{
    sp_loop *loop = argument;
    pthread_setname_np(pthread_self(), "network");
    int sockets = MHD_get_daemon_info(loop->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct pollfd watched[] = {{loop->roster.wake_fd, POLLIN, 0}, {sockets, POLLIN, 0}};
    while (!loop->ending) {
        bool is_woken = poll(watched, SP_COUNT(watched), wait_ms(loop)) > 0 && watched[0].revents;
        if (is_woken || loop->has_bulk_mail)
            read_mail(loop);
        if (loop->is_ticked && atomic_exchange(&loop->is_ticked, false))
            sweep(loop, sp_steady_us());
        loop->roster.worked_us = 0;
        MHD_run(loop->daemon);
    }
    return NULL;
}

static struct MHD_Daemon *start_daemon(sp_loop *loop)
{
    const sp_server *server = loop->server;
    const sp_settings *settings = &server->settings;
    struct MHD_OptionItem tls[] = {
        {settings->tls_cert ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, server->tls_cert.data},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, server->tls_key.data},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END, 0, NULL},
    };
    unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_NO_LISTEN_SOCKET | USE_ONE_THREAD;
    /* clang-format off */
    return MHD_start_daemon(flags | (settings->tls_cert ? MHD_USE_TLS : 0), 0, NULL, NULL, sp_exchange_advance, NULL,
        MHD_OPTION_URI_LOG_CALLBACK, sp_exchange_begin, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, sp_exchange_end, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, note_connection, loop,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)INT32_MAX, /* make_room has the real one */
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_TIMEOUT, sp_idle_seconds(server),
        MHD_OPTION_STRICT_FOR_CLIENT, 1,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_ARRAY, tls,
        MHD_OPTION_END);
    /* clang-format on */
}

bool sp_loop_start(sp_loop **out, sp_server *server, sp_error *err)
{
    sp_loop *loop = *out = calloc(1, sizeof *loop);
    if (!loop)
        return sp_fail_memory(err);
    loop->server = server;
    TAILQ_INIT(&loop->roster.clients);
    pthread_mutex_init(&loop->roster.mail_lock, NULL);
    loop->roster.wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    loop->daemon = loop->roster.wake_fd < 0 ? NULL : start_daemon(loop);
    if (!loop->daemon && loop->roster.wake_fd >= 0 && server->settings.tls_cert)
        return sp_fail(
            err, SP_E_BAD_VALUE,
            "cannot serve HTTPS: %s must hold a PEM certificate, and %s its key, with no passphrase",
            server->settings.tls_cert, server->settings.tls_key);
    loop->has_thread = loop->daemon && pthread_create(&loop->thread, NULL, run, loop) == 0;
    return loop->has_thread ||
           sp_fail(err, SP_E_SYSTEM, "cannot start a network thread: %s", strerror(errno));
}

void sp_loop_tick(sp_loop *loop)
{
    loop->is_ticked = true;
    eventfd_write(loop->roster.wake_fd, 1);
}

void sp_loop_free(sp_loop *loop)
{
    if (!loop)
        return;
    if (loop->has_thread) {
        loop->ending = true;
        eventfd_write(loop->roster.wake_fd, 1);
        pthread_join(loop->thread, NULL);
    }
    if (loop->daemon)
        MHD_stop_daemon(loop->daemon);
    if (loop->roster.wake_fd >= 0)
        close(loop->roster.wake_fd);
    pthread_mutex_destroy(&loop->roster.mail_lock);
    sp_arena_free(loop->roster.spare_arena);
    free(loop);
}

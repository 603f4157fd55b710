#include "http/server/acceptor.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "http/server/loop.h"
#include "system/clock.h"

enum { MOST_LINGERING = 128, LINGER_US = 5000000, TICK_MS = 500, SHORTAGE_PAUSE_US = 20000 };
enum { STOP, LISTENER, HANDOVER, FIRST_LINGERING };

struct sp_acceptor {
    sp_server *server;
    int listener;
    int handover[2]; /* both ends of `server->lingering_pipe` */
    struct pollfd watched[FIRST_LINGERING + MOST_LINGERING];
    int64_t deadlines[FIRST_LINGERING + MOST_LINGERING];
    size_t watched_count;
};

static int listen_on(const struct addrinfo *address)
{
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        return -1;
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static bool bind_port(sp_acceptor *acceptor, const sp_settings *settings, sp_error *err)
{
    char port[24];
    snprintf(port, sizeof port, "%d", (int)settings->port);
    struct addrinfo *addresses;
    int status =
        getaddrinfo(settings->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (status != 0)
        return sp_fail(err, SP_E_BAD_VALUE, "--host %s: %s", settings->host, gai_strerror(status));
    /* Another address of the same name is no way round a port that is in use. */
    int cause = 0;
    for (const struct addrinfo *address = addresses; address && acceptor->listener < 0 && cause != EADDRINUSE;
         address = address->ai_next) {
        acceptor->listener = listen_on(address);
        cause = errno;
    }
    freeaddrinfo(addresses);
    return acceptor->listener >= 0 ||
           sp_fail(err, SP_E_SYSTEM, "cannot listen on %s port %s: %s%s", settings->host, port,
                   strerror(cause),
                   cause == EADDRINUSE ? "; stop the other server, or choose another --port" : "");
}

bool sp_acceptor_open(sp_server *server, sp_error *err)
{
    sp_acceptor *acceptor = server->acceptor = malloc(sizeof *acceptor);
    if (!acceptor)
        return sp_fail_memory(err);
    *acceptor = (sp_acceptor){server, -1, {-1, -1}, .watched_count = FIRST_LINGERING};
    if (!bind_port(acceptor, &server->settings, err))
        return false;
    sp_socket_address bound = {.v6 = {0}};
    if (getsockname(acceptor->listener, &bound.any, &(socklen_t){sizeof bound}) != 0 ||
        pipe2(acceptor->handover, O_NONBLOCK | O_CLOEXEC) != 0)
        return sp_fail(err, SP_E_SYSTEM, "cannot listen: %s", strerror(errno));
    server->lingering_pipe = acceptor->handover[1];
    sp_address address = sp_address_of(&bound);
    server->on_loopback = sp_address_is_loopback(&address);
    server->settings.port = ntohs(bound.any.sa_family == AF_INET ? bound.v4.sin_port : bound.v6.sin6_port);
    return true;
}

static void take_over_lingering(sp_acceptor *acceptor)
{
    for (int fd; read(acceptor->handover[0], &fd, sizeof fd) == sizeof fd;) {
        if (acceptor->watched_count == SP_COUNT(acceptor->watched)) {
            close(fd);
            continue;
        }
        acceptor->deadlines[acceptor->watched_count] = sp_steady_us() + LINGER_US;
        acceptor->watched[acceptor->watched_count++] = (struct pollfd){.fd = fd, .events = POLLIN};
    }
}

static void drain_lingering(sp_acceptor *acceptor, int64_t now)
{
    char discarded[65536];
    for (size_t i = acceptor->watched_count; i-- > FIRST_LINGERING;) {
        const struct pollfd *socket = &acceptor->watched[i];
        bool is_done = socket->revents && recv(socket->fd, discarded, sizeof discarded, MSG_DONTWAIT) <= 0;
        if (!is_done && now < acceptor->deadlines[i])
            continue;
        close(socket->fd);
        acceptor->watched[i] = acceptor->watched[--acceptor->watched_count];
        acceptor->deadlines[i] = acceptor->deadlines[acceptor->watched_count];
    }
}

static sp_loop *least_busy_loop(const sp_server *server)
{
    sp_loop *best = server->loops[0];
    for (int i = 1; i < server->settings.threads; i++)
        if (sp_loop_load(server->loops[i]) < sp_loop_load(best))
            best = server->loops[i];
    return best;
}

static void accept_waiting(sp_acceptor *acceptor, int most)
{
    for (int i = 0; i < most; i++) {
        sp_socket_address peer = {.v6 = {0}};
        int fd =
            accept4(acceptor->listener, &peer.any, &(socklen_t){sizeof peer}, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd >= 0) {
            sp_loop_adopt(least_busy_loop(acceptor->server), fd, &peer);
            continue;
        }
        /* The connection stays in the backlog, so polling again at once would spin. */
        if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
            usleep(SHORTAGE_PAUSE_US);
        return;
    }
}

bool sp_acceptor_tick(const sp_acceptor *acceptor)
{
    const sp_server *server = acceptor->server;
    bool has_clients = false;
    for (int i = 0; i < server->settings.threads; i++) {
        if (sp_loop_load(server->loops[i])) {
            sp_loop_tick(server->loops[i]);
            has_clients = true;
        }
    }
    return has_clients;
}

void sp_acceptor_run(sp_acceptor *acceptor, int stop_fd)
{
    enum { ACCEPTS_A_TURN = 64 };
    struct pollfd *watched = acceptor->watched;
    watched[STOP] = (struct pollfd){.fd = stop_fd, .events = POLLIN};
    watched[LISTENER] = (struct pollfd){.fd = acceptor->listener, .events = POLLIN};
    watched[HANDOVER] = (struct pollfd){.fd = acceptor->handover[0], .events = POLLIN};
    for (int64_t ticked_us = 0; !watched[STOP].revents;) {
        if (poll(watched, acceptor->watched_count, TICK_MS) < 0)
            continue;
        int64_t now = sp_steady_us();
        if (now - ticked_us >= TICK_MS * 1000) {
            sp_acceptor_tick(acceptor);
            ticked_us = now;
        }
        if (watched[LISTENER].revents)
            accept_waiting(acceptor, ACCEPTS_A_TURN);
        drain_lingering(acceptor, now);
        if (watched[HANDOVER].revents)
            take_over_lingering(acceptor);
    }
    accept_waiting(acceptor, SOMAXCONN); /* these clients may have sent their requests already */
    close(acceptor->listener);
    acceptor->listener = -1;
}

void sp_acceptor_close(sp_acceptor *acceptor)
{
    if (!acceptor)
        return;
    if (acceptor->handover[0] >= 0) {
        take_over_lingering(acceptor);
        drain_lingering(acceptor, INT64_MAX);
        close(acceptor->handover[0]);
        close(acceptor->handover[1]);
    }
    if (acceptor->listener >= 0)
        close(acceptor->listener);
    free(acceptor);
}

#include "http/server/serve.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "app/games/service.h"
#include "http/server/acceptor.h"
#include "http/server/loop.h"
#include "http/server/streams.h"
#include "system/clock.h"

enum {
    /* Each blocks until its commit, so this is also the most that one group commit can hold. */
    STORE_THREADS = 128,
    SPARE_STORE_THREADS = 32,
    /* They run at full priority, so this is about how long one caller's can keep another's from a core. */
    STORE_CPU_US_A_CORE = 3000,
    SPARE_COMPUTE_THREADS = 2, /* besides one a core */
    BULK_THREADS = 16,         /* and as many spare */
    LOW_PRIORITY = 14,         /* niceness */
    /* Together they stay within the 30 s that Kubernetes allows between SIGTERM and SIGKILL. */
    DRAIN_US = 20000000,
    ABANDON_US = 5000000,
};

static bool read_pem(sp_buf *out, const char *path, sp_error *err)
{
    if (!path)
        return true;
    FILE *file = fopen(path, "re");
    if (!file)
        return sp_fail(err, SP_E_BAD_VALUE, "cannot read %s: %s", path, strerror(errno));
    char chunk[4096];
    sp_buf_add(out, "", 0);
    for (size_t length; out->length < SP_MAX_BODY && (length = fread(chunk, 1, sizeof chunk, file));)
        sp_buf_add(out, chunk, length);
    fclose(file);
    return !out->failed || sp_fail_memory(err);
}

static void log_warning(void *log, const char *message)
{
    sp_log_say(log, "warning", "%s", message);
}

static void wake_watchers(void *server, const char *topic, int64_t version)
{
    (void)version;
    sp_streams_wake(((sp_server *)server)->streams, topic);
}

static void count_ruling(void *server, bool certain)
{
    ((sp_server *)server)->metrics.rulings[certain]++;
}

static void open_budgets(sp_server *server)
{
    const sp_settings *settings = &server->settings;
    int share = (int)settings->caller_percent;
    sp_budget_open(&server->connections, "connections", settings->most_connections, share);
    sp_budget_open(&server->requests, "requests in progress", settings->most_connections, share);
    sp_budget_open(&server->computing, "requests to compute", settings->most_queued + settings->threads,
                   share);
    sp_budget_open(&server->watchers, "watchers", settings->most_watchers, share);
    sp_budget_open(&server->bytes, "bytes in large requests and replies", settings->most_held_mib << 20,
                   share);
}

static bool start_threads(sp_server *server, sp_error *err)
{
    const sp_settings *settings = &server->settings;
    int cores = (int)settings->threads;
    sp_pool_options compute = {"compute", cores, cores + SPARE_COMPUTE_THREADS, LOW_PRIORITY, 0};
    sp_pool_options store = {"store", STORE_THREADS, SPARE_STORE_THREADS, 0, cores * STORE_CPU_US_A_CORE};
    sp_pool_options bulk = {"bulk", BULK_THREADS, BULK_THREADS, LOW_PRIORITY, store.party_cpu_us};
    if (!sp_log_open(&server->log, err) || !sp_pool_new(&server->compute, compute, err) ||
        !sp_pool_new(&server->store, store, err) || !sp_pool_new(&server->bulk, bulk, err))
        return false;
    server->loops = calloc((size_t)settings->threads, sizeof(sp_loop *));
    if (!server->loops)
        return sp_fail_memory(err);
    for (int i = 0; i < settings->threads; i++)
        if (!sp_loop_start(&server->loops[i], server, err))
            return false;
    return true;
}

/* The port comes before the data, so that a server that cannot listen makes no folder and no admin key. */
static bool open_server(sp_server *server, const sp_arguments *arguments, sp_error *err)
{
    const sp_settings *settings = &server->settings;
    uint64_t seeds[3];
    if (getrandom(seeds, sizeof seeds, 0) != sizeof seeds)
        return sp_fail(err, SP_E_SYSTEM, "cannot get random numbers: %s", strerror(errno));
    server->next_request = seeds[0];
    server->limiter.seed = seeds[1];
    server->payer_seed = seeds[2];
    server->metrics.started_ms = sp_now_ms();
    for (size_t i = 0; i < SP_MOST_ROUTES; i++)
        server->metrics.routes[i].route = sp_route_at(i);
    if (!sp_settings_read(&server->settings, arguments, err))
        return false;
    open_budgets(server);
    if (!read_pem(&server->tls_cert, settings->tls_cert, err) ||
        !read_pem(&server->tls_key, settings->tls_key, err) || !sp_acceptor_open(server, err) ||
        !sp_streams_new(&server->streams, server, err) || !start_threads(server, err))
        return false;
    sp_app_options data = {settings->data, settings->database, SP_APP_SERVE, log_warning, server->log};
    sp_games_options games = {wake_watchers, count_ruling, server, (size_t)settings->game_memory_mib << 20};
    return sp_app_open(&server->app, &data, err) && sp_games_serve(server->app, &games, err);
}

static void close_server(sp_server *server)
{
    if (server->app)
        sp_games_stop(server->app);
    sp_pool_free(server->bulk);
    sp_pool_finish(server->store);
    sp_pool_free(server->compute);
    sp_pool_free(server->store);
    for (int i = 0; server->loops && i < server->settings.threads; i++)
        sp_loop_free(server->loops[i]);
    free(server->loops);
    sp_acceptor_close(server->acceptor);
    sp_app_close(server->app);
    sp_streams_free(server->streams);
    sp_log_close(server->log);
    sp_buf_free(&server->tls_cert);
    sp_buf_free(&server->tls_key);
    free(server);
}

static void announce(sp_server *server)
{
    const sp_settings *settings = &server->settings;
    const char *key_file = sp_app_new_admin_key_file(server->app);
    if (key_file)
        sp_log_say(server->log, "info", "wrote a new admin key to %s", key_file);
    if (!server->on_loopback && !settings->tls_cert)
        sp_log_say(server->log, "warning", "keys travel unencrypted unless a proxy in front provides TLS");
    sp_log_say(server->log, "info", "shinpan %s started, for at most %d connections and %d watchers",
               SP_VERSION, (int)settings->most_connections, (int)settings->most_watchers);
    bool is_v6 = strchr(settings->host, ':') != NULL;
    printf("listening on http%s://%s%s%s:%d\n", settings->tls_cert ? "s" : "", is_v6 ? "[" : "",
           settings->host, is_v6 ? "]" : "", (int)settings->port);
    fflush(stdout);
}

/* Enters `stage` and waits for the last client to go. Another signal cuts the wait short. */
static bool drain(sp_server *server, sp_server_stage stage, int signals, int64_t patience_us)
{
    enum { CHECK_MS = 10 };
    struct signalfd_siginfo taken;
    bool was_signalled = read(signals, &taken, sizeof taken) > 0;
    if (was_signalled)
        sp_log_say(server->log, "info", "stopping on SIG%s", sigabbrev_np((int)taken.ssi_signo));
    server->stage = stage;
    int64_t deadline = sp_steady_us() + patience_us;
    while (sp_acceptor_tick(server->acceptor))
        if (sp_steady_us() > deadline ||
            poll(&(struct pollfd){.fd = signals, .events = POLLIN}, 1, CHECK_MS) > 0)
            return false;
    return true;
}

/* Threads inherit the mask, so the signals reach only the descriptor. */
static int catch_stop_signals(void)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return signalfd(-1, &stops, SFD_NONBLOCK | SFD_CLOEXEC);
}

/* By default glibc raises these thresholds as large blocks are freed, and then keeps that memory for good. */
static void tune_allocator(void)
{
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
}

static bool serve(int *status, const sp_arguments *arguments, sp_error *err)
{
    tune_allocator();
    int signals = catch_stop_signals();
    if (signals < 0)
        return sp_fail(err, SP_E_SYSTEM, "cannot catch signals: %s", strerror(errno));
    sp_server *server = calloc(1, sizeof *server);
    bool opened = server ? open_server(server, arguments, err) : sp_fail_memory(err);
    if (opened) {
        announce(server);
        sp_acceptor_run(server->acceptor, signals);
        sp_games_retire(server->app);
        if (!drain(server, SP_STAGE_DRAINING, signals, DRAIN_US) &&
            !drain(server, SP_STAGE_ABANDONING, signals, ABANDON_US)) {
            /* A thread is stuck, so nothing can be freed. All that was acknowledged is on disk. */
            dprintf(STDERR_FILENO, "shinpan: stopped with requests still running\n");
            _exit(SP_EXIT_FAULT);
        }
        *status = SP_EXIT_FINE;
    }
    if (server)
        close_server(server);
    close(signals);
    return opened;
}

const sp_command sp_serve_command = {
    .name = "serve",
    .summary = "Serve the HTTP API and its page",
    .details =
        "When ready it prints `listening on URL`; its log goes to standard error. The first start writes\n"
        "an admin key to DIR/admin.key. SIGTERM and SIGINT finish the requests in progress, and stop it.\n",
    .examples = "shinpan serve\n"
                "shinpan serve --data /var/lib/shinpan --host 0.0.0.0 --tls-cert cert.pem --tls-key key.pem\n"
                "SHINPAN_DATABASE=postgresql://shinpan@db/shinpan shinpan serve\n",
    .flags = sp_serve_flags,
    .run = serve,
};

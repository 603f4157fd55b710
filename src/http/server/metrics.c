#include "http/server/metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "http/server/server.h"

/* The last bucket has no bound. */
static const int64_t BUCKET_BOUNDS_US[SP_LATENCY_BUCKETS - 1] = {
    100, 250, 1000, 2500, 5000, 10000, 25000, 100000, 250000, 1000000, 5000000};

void sp_metrics_count_request(sp_route_metrics *counts, int status, int64_t elapsed_us)
{
    for (size_t i = 0; i < SP_STATUS_SLOTS; i++) {
        int held = counts->replies[i].status;
        if ((!held && atomic_compare_exchange_strong(&counts->replies[i].status, &held, status)) ||
            held == status) {
            counts->replies[i].count++;
            break;
        }
    }
    size_t bucket = 0;
    while (bucket < SP_COUNT(BUCKET_BOUNDS_US) && elapsed_us > BUCKET_BOUNDS_US[bucket])
        bucket++;
    counts->latencies[bucket]++;
    counts->total_us += elapsed_us;
}

static void describe(sp_buf *out, const char *name, const char *type, const char *help)
{
    sp_buf_format(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_single(sp_buf *out, const char *name, const char *type, const char *help, double value)
{
    describe(out, name, type, help);
    sp_buf_format(out, "%s %.15g\n", name, value);
}

typedef struct labels {
    char text[128];
} labels;

static labels labels_of(const sp_route *route)
{
    labels result;
    snprintf(result.text, sizeof result.text, "method=\"%s\",route=\"%s\"", route ? route->method : "other",
             route ? route->path : "other");
    return result;
}

static void write_replies(sp_buf *out, const sp_metrics *metrics)
{
    const char *name = "shinpan_http_requests_total";
    describe(out, name, "counter", "Requests answered.");
    for (size_t route = 0; route <= SP_NO_ROUTE; route++) {
        const sp_route_metrics *counts = &metrics->routes[route];
        for (size_t i = 0; i < SP_STATUS_SLOTS && counts->replies[i].status; i++)
            sp_buf_format(out, "%s{%s,status=\"%d\"} %" PRId64 "\n", name, labels_of(counts->route).text,
                          atomic_load(&counts->replies[i].status), atomic_load(&counts->replies[i].count));
    }
}

static void write_latencies(sp_buf *out, const sp_metrics *metrics)
{
    const char *name = "shinpan_http_request_duration_seconds";
    describe(out, name, "histogram", "Time from the request line until the reply was ready.");
    for (size_t route = 0; route <= SP_NO_ROUTE; route++) {
        const sp_route_metrics *counts = &metrics->routes[route];
        if (!counts->replies[0].status)
            continue;
        labels about = labels_of(counts->route);
        int64_t so_far = 0;
        for (size_t i = 0; i < SP_LATENCY_BUCKETS; i++) {
            char bound[16] = "+Inf";
            if (i < SP_COUNT(BUCKET_BOUNDS_US))
                snprintf(bound, sizeof bound, "%g", (double)BUCKET_BOUNDS_US[i] / 1e6);
            so_far += counts->latencies[i];
            sp_buf_format(out, "%s_bucket{%s,le=\"%s\"} %" PRId64 "\n", name, about.text, bound, so_far);
        }
        sp_buf_format(out, "%s_sum{%s} %.6f\n%s_count{%s} %" PRId64 "\n", name, about.text,
                      (double)counts->total_us / 1e6, name, about.text, so_far);
    }
}

static void write_by_label(sp_buf *out, const char *name, const char *type, const char *help,
                           const char *const cases[2], int64_t first, int64_t second)
{
    describe(out, name, type, help);
    sp_buf_format(out, "%s{%s} %" PRId64 "\n%s{%s} %" PRId64 "\n", name, cases[0], first, name, cases[1],
                  second);
}

static void write_process(sp_buf *out, const sp_metrics *metrics)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    write_single(out, "process_cpu_seconds_total", "counter", "User and system CPU time.",
                 (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                     (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    write_single(out, "process_start_time_seconds", "gauge", "When the server started, in Unix time.",
                 (double)metrics->started_ms / 1e3);
    char sizes[128], *resident;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && fgets(sizes, sizeof sizes, file) && strtod(sizes, &resident) > 0)
        write_single(out, "process_resident_memory_bytes", "gauge", "Resident memory.",
                     strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE));
    if (file)
        fclose(file);
}

void sp_metrics_write(sp_buf *out, sp_server *server)
{
    static const char *const CERTAINTY[] = {"certain=\"false\"", "certain=\"true\""};
    static const char *const LANES[] = {"lane=\"compute\"", "lane=\"store\""};
    const sp_metrics *metrics = &server->metrics;
    sp_pool_load compute = sp_pool_load_of(server->compute), store = sp_pool_load_of(server->store),
                 bulk = sp_pool_load_of(server->bulk);
    write_replies(out, metrics);
    write_latencies(out, metrics);
    write_by_label(out, "shinpan_rulings_total", "counter", "Rulings issued.", CERTAINTY, metrics->rulings[0],
                   metrics->rulings[1]);
    write_by_label(out, "shinpan_scores_total", "counter", "Games scored by the stateless routes.", CERTAINTY,
                   metrics->scores[0], metrics->scores[1]);
    write_by_label(out, "shinpan_queued_jobs", "gauge", "Jobs that wait for a thread.", LANES, compute.queued,
                   store.queued + bulk.queued);
    write_by_label(out, "shinpan_running_jobs", "gauge", "Jobs that are running.", LANES, compute.running,
                   store.running + bulk.running);
    write_single(out, "shinpan_connections", "gauge", "Open connections, watchers included.",
                 (double)metrics->connections);
    write_single(out, "shinpan_watchers", "gauge", "Open event streams.", (double)server->watchers.held);
    write_single(out, "shinpan_refused_connections_total", "counter", "Connections refused at the limit.",
                 (double)metrics->refused_connections);
    write_single(out, "shinpan_dropped_connections_total", "counter",
                 "Connections closed for being slow or idle.", (double)metrics->dropped_connections);
    write_single(out, "shinpan_held_bytes", "gauge", "Memory in large requests, replies and events.",
                 (double)server->bytes.held);
    write_single(out, "shinpan_dropped_log_lines_total", "counter",
                 "Lines lost because the log was not read.", (double)sp_log_dropped(server->log));
    describe(out, "shinpan_build_info", "gauge", "The versions of the program and its model.");
    sp_buf_format(out, "shinpan_build_info{version=\"%s\",model=\"%s\"} 1\n", SP_VERSION, sp_model_version());
    write_process(out, metrics);
}

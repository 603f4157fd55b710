/* Counters for Prometheus. All are safe from many threads, and zeroed is ready. */
#ifndef SP_HTTP_METRICS_H
#define SP_HTTP_METRICS_H

#include <stdatomic.h>

#include "http/routes/routes.h"

enum { SP_LATENCY_BUCKETS = 12, SP_STATUS_SLOTS = 16, SP_NO_ROUTE = SP_MOST_ROUTES };

typedef _Atomic int64_t sp_counter;

typedef struct sp_route_metrics {
    const sp_route *route; /* NULL in the row SP_NO_ROUTE */
    struct {
        _Atomic int status; /* 0 while the slot is free */
        sp_counter count;
    } replies[SP_STATUS_SLOTS];
    sp_counter latencies[SP_LATENCY_BUCKETS], total_us;
} sp_route_metrics;

typedef struct sp_metrics {
    sp_route_metrics routes[SP_MOST_ROUTES + 1]; /* in the order of sp_route_at */
    sp_counter rulings[2], scores[2];            /* by whether they were certain */
    sp_counter connections;
    sp_counter refused_connections, dropped_connections;
    int64_t started_ms;
} sp_metrics;

void sp_metrics_count_request(sp_route_metrics *counts, int status, int64_t elapsed_us);

struct sp_server;

/* Prometheus' text format, version 0.0.4. */
void sp_metrics_write(sp_buf *out, struct sp_server *server);

#endif

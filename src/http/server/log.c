#include "http/server/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "system/clock.h"
#include "json/put.h"

enum { MOST_PENDING = 4 << 20, GATHER_US = 50000, CLOSING_SECONDS = 2 };

struct sp_log {
    pthread_mutex_t lock;
    pthread_cond_t lines_arrived;
    pthread_t writer;
    sp_buf pending, writing;
    size_t line_start;
    int64_t dropped, stamped_ms;
    sp_timestamp stamp; /* under load, many lines share a millisecond */
    bool closing;
};

static void write_all(sp_text text)
{
    while (text.length) {
        ssize_t written = write(STDERR_FILENO, text.data, text.length);
        if (written >= 0)
            text = (sp_text){text.data + written, text.length - (size_t)written};
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return;
    }
}

/* Waits for lines, and moves them to `writing`. False once the log is closed and empty. */
static bool take_lines(sp_log *log)
{
    pthread_mutex_lock(&log->lock);
    while (!log->pending.length && !log->closing)
        pthread_cond_wait(&log->lines_arrived, &log->lock);
    sp_buf emptied = log->writing;
    log->writing = log->pending;
    log->pending = emptied;
    pthread_mutex_unlock(&log->lock);
    return log->writing.length > 0;
}

static void *write_lines(void *argument)
{
    sp_log *log = argument;
    pthread_setname_np(pthread_self(), "log");
    while (take_lines(log)) {
        write_all(sp_buf_text(&log->writing));
        sp_buf_truncate(&log->writing, 0);
        usleep(GATHER_US); /* so that under load one write carries many lines */
    }
    return NULL;
}

bool sp_log_open(sp_log **out, sp_error *err)
{
    sp_log *log = calloc(1, sizeof *log);
    if (!log)
        return sp_fail_memory(err);
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->lines_arrived, NULL);
    if (pthread_create(&log->writer, NULL, write_lines, log) != 0) {
        free(log);
        return sp_fail(err, SP_E_SYSTEM, "cannot start a thread");
    }
    *out = log;
    return true;
}

void sp_log_close(sp_log *log)
{
    if (!log)
        return;
    pthread_mutex_lock(&log->lock);
    log->closing = true;
    pthread_cond_signal(&log->lines_arrived);
    pthread_mutex_unlock(&log->lock);
    struct timespec deadline = {.tv_sec = time(NULL) + CLOSING_SECONDS + 1};
    if (pthread_timedjoin_np(log->writer, NULL, &deadline) != 0) {
        pthread_detach(log->writer); /* it is stuck in a write, and still needs the log's memory */
        return;
    }
    sp_buf_free(&log->pending);
    sp_buf_free(&log->writing);
    free(log);
}

sp_buf *sp_log_begin(sp_log *log, const char *level)
{
    int64_t now_ms = sp_now_ms();
    pthread_mutex_lock(&log->lock);
    if (now_ms != log->stamped_ms) {
        log->stamped_ms = now_ms;
        log->stamp = sp_timestamp_of(now_ms);
    }
    log->line_start = log->pending.length;
    sp_put_object(&log->pending, NULL);
    sp_put_string(&log->pending, "time", log->stamp.text);
    sp_put_string(&log->pending, "level", level);
    return &log->pending;
}

void sp_log_end(sp_log *log)
{
    sp_buf_add(&log->pending, "}\n", 2);
    if (log->pending.failed || log->pending.length > MOST_PENDING) {
        log->pending.failed = false;
        sp_buf_truncate(&log->pending, log->line_start);
        log->dropped++;
    }
    if (log->line_start == 0)
        pthread_cond_signal(&log->lines_arrived);
    pthread_mutex_unlock(&log->lock);
}

void sp_log_say(sp_log *log, const char *level, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sp_put_text(sp_log_begin(log, level), "message", sp_text_trim(sp_text_of(message)));
    sp_log_end(log);
}

int64_t sp_log_dropped(sp_log *log)
{
    pthread_mutex_lock(&log->lock);
    int64_t dropped = log->dropped;
    pthread_mutex_unlock(&log->lock);
    return dropped;
}

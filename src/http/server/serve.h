/* `shinpan serve`. */
#ifndef SP_HTTP_SERVE_H
#define SP_HTTP_SERVE_H

#include "system/flags.h"

/* Serves until SIGTERM or SIGINT. Run it before any other thread is started. */
extern const sp_command sp_serve_command;

#endif

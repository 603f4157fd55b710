/* `shinpan serve`. */
#ifndef SP_HTTP_SERVE_H
#define SP_HTTP_SERVE_H

#include "wire/fields.h"

/* A setting of the server: `--open-scoring`, and SHINPAN_OPEN_SCORING, are `open_scoring`. */
typedef struct sp_setting {
    const char *name;
    const char *placeholder; /* `DIR`; NULL for a flag that takes no value */
    const char *help;
} sp_setting;

/* Ended by a zeroed row. */
extern const sp_setting sp_serve_settings[];

/* Serves until SIGTERM or SIGINT, and returns true after a clean stop. A setting that is not among `flags` is
 * looked for in the environment. Call it before any other thread is started. */
SP_MUST_USE bool sp_serve(const sp_parameter *flags, size_t flag_count, sp_error *err);

#endif

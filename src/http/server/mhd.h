/* libmicrohttpd, loaded when the server starts: linking it, with GnuTLS, would add 2 ms to every command. */
#ifndef SP_HTTP_MHD_H
#define SP_HTTP_MHD_H

#include <microhttpd.h>

#include "shinpan/error.h"

/* clang-format off */
#define SP_MHD_FUNCTIONS(F)                                                                                \
    F(add_connection) F(add_response_header) F(create_response_from_buffer)                                \
    F(create_response_from_callback) F(destroy_response) F(get_connection_info) F(get_connection_values)   \
    F(get_daemon_info) F(get_timeout) F(lookup_connection_value) F(queue_response) F(resume_connection)    \
    F(run) F(start_daemon) F(stop_daemon) F(suspend_connection)
/* clang-format on */

/* `sp_mhd.run` is MHD_run, and so on. */
extern struct sp_mhd {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares its argument. */
#define SP_MHD_MEMBER(name) __typeof__(&MHD_##name) name;
    SP_MHD_FUNCTIONS(SP_MHD_MEMBER)
} sp_mhd;

/* Fills in `sp_mhd`. Call it before any thread uses that. */
SP_MUST_USE bool sp_mhd_load(sp_error *err);

#endif

/* The server's side of the streams of route.h. */
#ifndef SP_HTTP_STREAMS_H
#define SP_HTTP_STREAMS_H

#include "http/server/client.h"

SP_MUST_USE bool sp_streams_new(sp_streams **out, sp_server *server, sp_error *err);
/* No watch may be left. NULL is harmless. */
void sp_streams_free(sp_streams *streams);

/* Takes one of the places for watchers. Fails with SP_E_BUSY if there is none for `payer`. */
SP_MUST_USE bool sp_watch_new(sp_watch **out, sp_streams *streams, sp_payer payer, const sp_stream *stream,
                              sp_stream_reader *read, sp_error *err);
/* Not while its connection is suspended. */
void sp_watch_free(sp_watch *watch);

/* The rest are for the client's own loop. */

/* Gives the watch to `client`, and makes the response that streams it, starting with the bytes that it takes
 * from `opening`. NULL for lack of memory. */
struct MHD_Response *sp_watch_start(sp_watch *watch, sp_client *client, sp_buf *opening);

/* Sends a heartbeat if one is due, and ends the stream if the server is stopping. False if the watcher has
 * stopped reading. */
bool sp_watch_tend(sp_watch *watch, int64_t now_us);

#endif

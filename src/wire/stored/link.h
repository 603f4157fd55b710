/* A player's link to a ruling, as JSON or as a QR code. */
#ifndef SP_WIRE_STORED_LINK_H
#define SP_WIRE_STORED_LINK_H

#include "app/app.h"
#include "wire/answer.h"

typedef struct sp_ruling_link {
    const char *page; /* the address of the web page */
    sp_id ruling;
    sp_token token;
} sp_ruling_link;

/* Replaces `page` if the request gives one, and checks it. */
SP_MUST_USE bool sp_link_read_page(sp_ruling_link *link, sp_arena *arena, const sp_input *input,
                                   sp_error *err);

/* `format` is JSON or SVG. */
SP_MUST_USE bool sp_link_write(sp_buf *out, const sp_ruling_link *link, sp_format format, sp_arena *arena,
                               sp_error *err);

#endif

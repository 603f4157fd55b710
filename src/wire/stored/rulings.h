/* Stored rulings in requests and answers. The writers follow json/put.h. */
#ifndef SP_WIRE_STORED_RULINGS_H
#define SP_WIRE_STORED_RULINGS_H

#include "app/rulings/issue.h"
#include "app/rulings/rulings.h"
#include "wire/answer.h"

/* Parses a request for a ruling. Its question is left in `*fields`, since an appeal's can be read only over
 * the ruling that it is against. */
SP_MUST_USE bool sp_ruling_request_read(sp_ruling_request *out, sp_fields *fields, sp_arena *arena,
                                        const sp_input *input, sp_error *err);

void sp_put_stored_ruling(sp_buf *out, const char *key, const sp_ruling_row *ruling);
/* The same with its token, for whoever issued it. */
void sp_put_issued_ruling(sp_buf *out, const char *key, const sp_ruling_row *ruling, const sp_token *token);
/* A ruling with no id or receipt. */
void sp_put_dry_run(sp_buf *out, const sp_issuing *issuing);

/* These set up the list that `input` asks for, and start it in `out`, which its rulings then go to. */
SP_MUST_USE bool sp_ruling_list_start(sp_ruling_list *list, sp_buf *out, sp_format format, sp_arena *arena,
                                      const sp_input *input, sp_error *err);
SP_MUST_USE bool sp_log_list_start(sp_ruling_list *list, sp_buf *out, sp_format format, sp_arena *arena,
                                   const sp_input *input, sp_error *err);

#endif

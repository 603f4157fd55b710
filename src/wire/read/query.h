/* Decoding a game: JSON, a record file or an OGS record, with parameters that win over it. */
#ifndef SP_WIRE_QUERY_H
#define SP_WIRE_QUERY_H

#include "shinpan/ruling.h"
#include "wire/read/fields.h"

/* The names that sp_query_read takes, and those that sp_case_read takes besides. */
extern const char *const sp_query_fields[];
extern const char *const sp_case_fields[];

/* `extra` (or NULL) names the caller's own fields, which it then reads from `*fields`. If `players` is among
 * them it is read here, into the record. The body must outlive the answer. */
SP_MUST_USE bool sp_query_read(sp_query *out, sp_fields *fields, sp_arena *arena, const sp_input *input,
                               sp_names extra, sp_error *err);

/* The same with `claims`, `declared`, `illegal_move_penalty`, `override` and `players`. Who may override is
 * for the caller to check. */
SP_MUST_USE bool sp_case_read(sp_case *out, sp_fields *fields, sp_arena *arena, const sp_input *input,
                              sp_names extra, sp_error *err);

/* Its two steps, for a request that must be looked at before its game can be read. Fields that have no game
 * of their own are laid over the whole of `earlier`, unless that is NULL. */
SP_MUST_USE bool sp_case_parse(sp_fields *out, sp_arena *arena, const sp_input *input, sp_names extra,
                               sp_error *err);
SP_MUST_USE bool sp_case_of_fields(sp_case *out, sp_fields *fields, const sp_case *earlier, sp_arena *arena,
                                   sp_error *err);
bool sp_fields_have_game(const sp_fields *fields);

/* Splits `{"games": [...]}` or a record file into one input a game, each with the batch's parameters, so that
 * each can be read, or fail, by itself. Any other JSON object is one game. Fails with SP_E_LIMIT past `most`
 * games. */
SP_MUST_USE bool sp_batch_split(sp_input **games, size_t *count, sp_arena *arena, const sp_input *batch,
                                size_t most, sp_error *err);

#endif

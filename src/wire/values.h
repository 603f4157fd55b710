/* Go's values in JSON, as people type them. The readers treat an absent value as those of json.h do. */
#ifndef SP_WIRE_VALUES_H
#define SP_WIRE_VALUES_H

#include "shinpan/buffer.h"
#include "shinpan/ruling.h"
#include "json/read.h"

enum { SP_MAX_NAME = 256 }; /* bytes in a player's name, id or rank */

SP_MUST_USE bool sp_json_color(sp_color *out, sp_json value, sp_error *err);
/* A multiple of 0.5, as half-points. */
SP_MUST_USE bool sp_json_half_points(int *out, sp_json value, sp_error *err);
/* A point or `pass`; one outside the board is read as SP_OFF_BOARD. Fails with SP_E_BAD_POINT. */
SP_MUST_USE bool sp_json_point(sp_point *out, sp_json value, const sp_board *board, sp_error *err);
/* Points on the board, as an array or one string ("A1,B2" or "A1 B2"). Fails with SP_E_BAD_POINT. */
SP_MUST_USE bool sp_json_points(sp_points *out, sp_json value, const sp_board *board, sp_error *err);
/* `["Q16", "pass"]`, `[["B", "Q16"]]` or `"Q16 pass"`, where a colour may also come before any point.
 * Replaces the record's moves, on its board. Fails with SP_E_BAD_POINT or SP_E_LIMIT. */
SP_MUST_USE bool sp_json_moves(sp_record *record, sp_json value, sp_arena *arena, sp_error *err);
/* The same from the unparsed text of a well-formed array, which saves building a tree. False if any
 * move is not spelt plainly, as `"Q16"` or `["B", "Q16"]`; sp_json_moves must then read the array. */
SP_MUST_USE bool sp_read_plain_moves(sp_record *record, sp_text array, sp_arena *arena);
/* Rows from the top, as an array or in one string with `/` or line breaks between them. */
SP_MUST_USE bool sp_json_board(sp_board *out, sp_json value, sp_error *err);
/* `19`, `[width, height]` or `"9x13"`, as an empty board. */
SP_MUST_USE bool sp_json_size(sp_board *out, sp_json value, sp_error *err);
/* A preset's name, or an object with `preset` and options. One with no `preset` changes `*out`. */
SP_MUST_USE bool sp_json_rules(sp_rules *out, sp_json value, sp_error *err);
/* A result in SGF spelling. */
SP_MUST_USE bool sp_json_result(sp_result *out, sp_json value, sp_error *err);
/* An end that is not counted, from its `reason` (which must be given) and `winner`. */
SP_MUST_USE bool sp_json_declared(sp_result *out, sp_json reason, sp_json winner, sp_error *err);
/* A list of points, noting whether one was given. */
SP_MUST_USE bool sp_json_dead_list(sp_dead_list *out, sp_json value, const sp_board *board, sp_error *err);
/* A referee's `{"dead": [...]}` or `{"result": "B+F"}`. */
SP_MUST_USE bool sp_json_override(sp_dead_list *dead, sp_result *result, sp_json value, const sp_board *board,
                                  sp_error *err);
/* `{"black": {"name", "id", "rank"}, "white": ...}`. Replaces only what is given. */
SP_MUST_USE bool sp_json_players(sp_player out[SP_COLORS], sp_json value, sp_arena *arena, sp_error *err);

/* The writers follow put.h. */

/* `black`, `white` or null. */
void sp_put_color(sp_buf *out, const char *key, sp_color color);
void sp_put_point(sp_buf *out, const char *key, const sp_board *board, sp_point point);
/* In reading order. */
void sp_put_points(sp_buf *out, const char *key, const sp_board *board, const sp_points *points);
/* `[["B", "Q16"], ...]`. Every move must have its colour. */
void sp_put_moves(sp_buf *out, const char *key, const sp_board *board, const sp_move *moves, size_t count);
/* Rows of `X`, `O` and `.`, top first. */
void sp_put_board(sp_buf *out, const char *key, const sp_board *board);
/* Rows of `B`, `W` and `.`. */
void sp_put_ownership(sp_buf *out, const char *key, const sp_board *board, const sp_points owned[SP_COLORS]);
/* `{"black": n, "white": n}`. */
void sp_put_captures(sp_buf *out, const char *key, const int captures[SP_COLORS]);
/* The same from half-points. With no penalty the member is left out. */
void sp_put_penalty_points(sp_buf *out, const char *key, const int points[SP_COLORS]);
/* The preset and every option; sp_json_rules reads it back. */
void sp_put_rules(sp_buf *out, const char *key, const sp_rules *rules);
void sp_put_players(sp_buf *out, const char *key, const sp_player players[SP_COLORS]);
void sp_put_warnings(sp_buf *out, const char *key, const sp_board *board, const sp_warnings *warnings);
/* `result`, `winner` and `margin`. */
void sp_put_result_members(sp_buf *out, sp_result result);

#endif

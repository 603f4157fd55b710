/* The game that a GTP controller is describing. */
#ifndef SP_GTP_SESSION_H
#define SP_GTP_SESSION_H

#include "shinpan/buffer.h"
#include "shinpan/estimate.h"

/* Reads a file for `loadsgf` into `out`. */
typedef bool (*sp_gtp_loader)(sp_buf *out, const char *path, sp_error *err);

typedef struct sp_gtp {
    sp_record record; /* its moves are `moves`; `game` has played them all */
    sp_move moves[SP_MAX_MOVES];
    double komi_rest; /* GTP allows any komi: this is what the record's half-points fall short of it */
    sp_game *game;
    sp_arena *game_arena, *scratch;
    /* Whether each of these, which live in `scratch`, is that of the current position. */
    bool is_scored, is_estimated;
    sp_score score;
    sp_estimate estimate;
    bool keeps_rules; /* even if a loaded file names others */
    sp_gtp_loader load;
    bool has_quit;
} sp_gtp;

/* An empty 19x19 board. `rules` may be NULL. NULL for lack of memory. */
sp_gtp *sp_gtp_new(const sp_rules *rules, sp_gtp_loader load);
void sp_gtp_free(sp_gtp *session);

/* Makes `record` the session's game; its moves are copied, and its texts dropped. A failure, such as an
 * illegal move, changes nothing. */
SP_MUST_USE bool sp_gtp_adopt(sp_gtp *session, const sp_record *record, sp_error *err);

/* A record of an empty board, with the session's rules and komi. */
sp_record sp_gtp_blank_record(const sp_gtp *session, int width, int height);

/* GTP lets either colour move at any time, so the other is taken to have passed. */
sp_move sp_gtp_move(const sp_gtp *session, sp_color color, sp_point point);
/* Fails with SP_E_ILLEGAL_MOVE, in the protocol's words. */
SP_MUST_USE bool sp_gtp_play(sp_gtp *session, sp_move move, sp_error *err);
SP_MUST_USE bool sp_gtp_undo(sp_gtp *session, sp_error *err);

/* Forgets the score and the estimate, and frees `scratch` for other use. */
void sp_gtp_forget(sp_gtp *session);
/* Each brings its part of the session up to date. */
SP_MUST_USE bool sp_gtp_estimate(sp_gtp *session, sp_error *err);
SP_MUST_USE bool sp_gtp_score(sp_gtp *session, sp_error *err);

#endif

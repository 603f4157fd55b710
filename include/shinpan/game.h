/* shinpan/game.h: a game in progress, with the history that ko rules need. */
#ifndef SHINPAN_GAME_H
#define SHINPAN_GAME_H

#include "shinpan/record.h"

typedef struct sp_game sp_game;

typedef enum sp_legality {
    SP_LEGAL,
    SP_ILLEGAL_OUT_OF_TURN,
    SP_ILLEGAL_OFF_BOARD,
    SP_ILLEGAL_OCCUPIED,
    SP_ILLEGAL_SUICIDE,
    SP_ILLEGAL_KO, /* an immediate retake, under any ko rule */
    SP_ILLEGAL_SUPERKO,
} sp_legality;

typedef struct sp_judgement {
    sp_legality legality;
    /* The latest move after which the board stood as this move leaves it (0 is the start), or -1. For a
     * superko violation, the latest that the rule counts. A legal move can repeat a board too. */
    int repeats_move;
} sp_judgement;

/* What the moves so far have established. */
typedef struct sp_state {
    const sp_terms *terms;
    const sp_board *board;
    const sp_move *moves; /* every move played, each with its colour */
    int move_count;
    sp_color to_play;
    int stones_to_place;     /* free handicap stones that Black has yet to place */
    int captures[SP_COLORS]; /* stones taken by each colour, the opponent's suicides included */
    int passes[SP_COLORS];   /* with the turns that a colour let go by, which `omitted_passes` counts alone */
    int omitted_passes[SP_COLORS];
    int passes_in_a_row;     /* from 2, play has stopped and either colour may resume it */
    sp_color first_capturer; /* SP_EMPTY until a stone is taken */
    int first_capture_move;
    sp_spare spare1, spare2, spare3, spare4, spare5, spare6, spare7, spare8;
} sp_state;

/* Starts a game under `terms`, which are copied and must come from sp_terms_of. It has room for `moves` moves
 * before it needs to grow, and lives as long as `arena`. Fails only for lack of memory. */
SP_API SP_MUST_USE bool sp_game_new(sp_game **out, sp_arena *arena, const sp_terms *terms, size_t moves,
                                    sp_error *err);

/* Valid as long as the game, and kept up to date as it is played. */
SP_API const sp_state *sp_game_state(const sp_game *game);

/* Finds the first rule that `move` would break. A move of no colour is by the side to move.
 * Safe from many threads while none plays on `game`. */
SP_API sp_judgement sp_game_judge(const sp_game *game, sp_move move);

/* Judges `move`, and plays it if it is legal; an illegal move is an answer, and changes nothing.
 * Fails with SP_E_LIMIT past SP_MAX_MOVES, for lack of memory, or with SP_E_BAD_SETUP if the edits after it
 * leave a chain with no liberty. An edit lifts every ko ban, and either colour may move next. */
SP_API SP_MUST_USE bool sp_game_play(sp_judgement *out, sp_game *game, sp_move move, sp_error *err);

/* Plays `move` whatever the rules say. A stone that cannot be placed only uses up the turn and the move
 * number. Fails as sp_game_play does. */
SP_API SP_MUST_USE bool sp_game_force(sp_game *game, sp_move move, sp_error *err);

/* Goes back to the position after `move_count` moves, with its prisoners and ko bans.
 * The edits of later moves are dropped, since other moves may follow. */
SP_API void sp_game_rewind(sp_game *game, int move_count);

/* The empty points on which `color` may not play, were it that colour's turn. */
SP_API sp_points sp_game_forbidden(const sp_game *game, sp_color color);

/* The stones that move `move_number` (from 1) took off the board. */
SP_API sp_points sp_game_captured_by(const sp_game *game, int move_number);

/* `occupied`, `superko` and so on. */
SP_API const char *sp_legality_name(sp_legality legality);

#endif

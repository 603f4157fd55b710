/* The last step in making a score: each other way in which its game could fairly be read or played. Every
 * function fails only for lack of memory. */
#ifndef SP_REFEREE_DOUBTS_H
#define SP_REFEREE_DOUBTS_H

#include "referee/counting.h"
#include "referee/marks.h"
#include "referee/tuning.h"
#include "referee/words.h"
#include "rules/seki.h"
#include "rules/warnings.h"

typedef struct sp_doubter {
    sp_score *score;
    const sp_query *query;
    const sp_marks *marks;
    sp_arena *arena;
    sp_error *err;
    sp_points granted; /* open ground that a doubt has already given to the trailing side */
} sp_doubter;

#define SP_DOUBT(doubter, doubt, ...) \
    sp_doubt_add(&(doubter)->score->doubts, (doubter)->arena, (doubter)->err, doubt, __VA_ARGS__)
#define SP_WARN(doubter, code, points, ...) \
    sp_warn(&(doubter)->score->replay.warnings, (doubter)->arena, (doubter)->err, code, points, __VA_ARGS__)

/* list.c: appends `doubt` with this message, unless another group of its dragon has raised it. */
SP_MUST_USE bool sp_doubt_add(sp_doubts *doubts, sp_arena *arena, sp_error *err, sp_doubt doubt,
                              const char *format, ...) SP_PRINTF(5, 6);
/* list.c: marks the decisive doubts, and puts them first. Returns whether the winner of `result` is certain.
 */
bool sp_doubts_weigh(sp_doubts *doubts, sp_result result);

/* terms.c: an assumed komi, rules or prisoners. */
SP_MUST_USE bool sp_doubt_terms(sp_doubter *doubter);
/* terms.c: an illegal move, for a count or any other end. */
SP_MUST_USE bool sp_doubt_legality(sp_doubts *doubts, sp_arena *arena, const sp_validation *replay,
                                   sp_error *err);
/* terms.c: an end that the record states, and that `result` passes over. */
SP_MUST_USE bool sp_doubt_recorded_end(sp_doubts *doubts, sp_arena *arena, const sp_record *record,
                                       sp_result result, sp_error *err);

/* groups.c: stones that may be marked wrongly, or that a move would kill or save. Sets `doubtful`. */
SP_MUST_USE bool sp_doubt_groups(sp_doubter *doubter);
/* groups.c: all the stones that are marked the other way if `stones`, of one colour, are. Dead neighbours of
 * the side that gains come to life, and groups of the side that loses die if that leaves them no room for two
 * eyes.
 *
 *     . O o . X      If o is lost, so is the second eye, and the
 *     O O . o X      whole corner dies with it.
 *     X X X X X */
sp_points sp_sharing_fate(const sp_score *score, sp_points stones);
/* borders.c: an unfinished game and open borders. Adds to `open`, and sets `abandoned`. */
SP_MUST_USE bool sp_doubt_borders(sp_doubter *doubter);
/* play.c: the smaller moves that are left. */
SP_MUST_USE bool sp_doubt_play(sp_doubter *doubter);

/* The side that a doubt must favour to matter. In a draw either would do. */
static inline sp_color sp_trailing_side(const sp_score *score)
{
    return score->result.winner ? sp_opponent(score->result.winner) : score->replay.state->to_play;
}

/* `result` with `half_points` more for the trailing side. */
static inline sp_result sp_result_if_gaining(const sp_score *score, sp_result result, int half_points)
{
    int gain = sp_trailing_side(score) == SP_BLACK ? half_points : -half_points;
    return sp_result_under(&score->replay.state->terms->rules, sp_result_lead(result) + gain);
}

#endif

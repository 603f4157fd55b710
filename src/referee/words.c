#include "referee/words.h"

#include <stdio.h>

#include "referee/tuning.h"
#include "rules/points.h"

sp_sentence sp_result_phrase(sp_result result)
{
    static const struct {
        const char *after_winner, *without_winner;
    } WORDS[] = {
        [SP_REASON_UNKNOWN] = {"", "the result is unknown"},
        [SP_REASON_COUNT] = {"", "the game is a draw"},
        [SP_REASON_CAPTURE] = {" by the first capture", NULL},
        [SP_REASON_RESIGNATION] = {" by resignation", NULL},
        [SP_REASON_TIME] = {" on time", NULL},
        [SP_REASON_FORFEIT] = {" by forfeit", NULL},
        [SP_REASON_ILLEGAL_MOVE] = {"", NULL},
        [SP_REASON_NO_RESULT] = {NULL, "the game has no result"},
        [SP_REASON_BOTH_LOSE] = {NULL, "both players lose"},
        [SP_REASON_BOTH_WIN] = {NULL, "both players win"},
        [SP_REASON_PLAY_ON] = {NULL, "play goes on"},
        [SP_REASON_DRAW] = {NULL, "the game is a draw"},
        [SP_REASON_BOTH_ABSENT] = {NULL, "both players lose by default"},
        [SP_REASON_WITHDRAWN] = {NULL, "the ruling is withdrawn, and the game has no result on record"},
    };
    sp_sentence phrase;
    const char *how = WORDS[result.reason].after_winner, *nobody = WORDS[result.reason].without_winner;
    if (!result.winner || !how)
        snprintf(phrase.text, sizeof phrase.text, "%s",
                 nobody ? nobody : WORDS[SP_REASON_UNKNOWN].without_winner);
    else if (result.reason == SP_REASON_COUNT && !result.margin)
        snprintf(phrase.text, sizeof phrase.text, "%s wins on a tie", sp_color_title(result.winner));
    else if (result.reason == SP_REASON_ILLEGAL_MOVE)
        snprintf(phrase.text, sizeof phrase.text, "%s wins, as %s made an illegal move",
                 sp_color_title(result.winner), sp_color_title(sp_opponent(result.winner)));
    else if (result.reason == SP_REASON_COUNT && result.margin > 0)
        snprintf(phrase.text, sizeof phrase.text, "%s wins by %s point%s", sp_color_title(result.winner),
                 sp_half_points_name(result.margin).text, result.margin == 2 ? "" : "s");
    else
        snprintf(phrase.text, sizeof phrase.text, "%s wins%s", sp_color_title(result.winner), how);
    return phrase;
}

sp_sentence sp_group_phrase(const sp_board *board, const sp_points *stones)
{
    sp_sentence phrase;
    sp_point first = sp_points_first(stones);
    const char *color = sp_color_name(board->at[first]);
    int count = sp_points_count(stones);
    if (count == 1)
        snprintf(phrase.text, sizeof phrase.text, "%s stone at %s", color, sp_point_name(board, first).text);
    else
        snprintf(phrase.text, sizeof phrase.text, "%s group of %d stones at %s", color, count,
                 sp_point_name(board, first).text);
    return phrase;
}

sp_sentence sp_points_phrase(const sp_board *board, const sp_points *points)
{
    sp_sentence phrase = {""};
    int count = sp_points_count(points), named = 0, length = 0;
    for (sp_point point = sp_points_first(points); point && named <= MOST_SPOKEN_POINTS;
         point = sp_points_next(points, point)) {
        bool is_rest = named++ == MOST_SPOKEN_POINTS;
        length += snprintf(phrase.text + length, sizeof phrase.text - (size_t)length, "%s%s",
                           named == 1                  ? ""
                           : named == count || is_rest ? " and "
                                                       : ", ",
                           is_rest ? "elsewhere" : sp_point_name(board, point).text);
    }
    return phrase;
}

sp_sentence sp_places_phrase(const sp_board *board, sp_points points)
{
    sp_points firsts = {{0}}, place;
    while (sp_points_take_part(&place, &points))
        sp_points_add(&firsts, sp_points_first(&place));
    return sp_points_phrase(board, &firsts);
}

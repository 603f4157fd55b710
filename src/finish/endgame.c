#include "finish/endgame.h"

static void redivide(sp_endgame *endgame, sp_points dead)
{
    sp_tactics_board *board = &endgame->tactics->board;
    sp_division *division = &endgame->division;
    sp_divide(division, &board->board, &dead);
    endgame->dead_lead = 0;
    SP_EACH_POINT (stone, &dead)
        endgame->dead_lead += board->board.at[stone] == SP_WHITE ? 1 : -1;
    sp_points border = {{0}};
    SP_EACH_COLOR (color) {
        sp_points outside = sp_points_or(division->neutral, division->alive[sp_opponent(color)]);
        border = sp_points_or(border, sp_points_and(sp_points_around(outside), division->alive[color]));
    }
    sp_points fresh = sp_points_minus(border, sp_points_or(endgame->border, endgame->trusted));
    SP_EACH_POINT (stone, &fresh)
        sp_tactics_flag(board, stone, SP_GUARDED, true);
    endgame->border = border;
    endgame->tactics->work += DIVISION_WORK;
}

void sp_endgame_init(sp_endgame *out, sp_tactics *tactics, const sp_points *dead)
{
    *out = (sp_endgame){.tactics = tactics};
    redivide(out, *dead);
    sp_points seki = sp_find_seki(&out->division);
    sp_points shared = out->division.neutral;
    SP_EACH_COLOR (color)
        shared = sp_points_and(shared, sp_points_around(sp_points_and(seki, out->division.alive[color])));
    out->barred[SP_BLACK] = out->barred[SP_WHITE] = shared;
}

static bool has_trusted_stones_in_atari_beside(const sp_endgame *endgame, sp_point point)
{
    SP_EACH_NEIGHBOR (neighbor, point)
        if (sp_points_has(&endgame->trusted, (sp_point)neighbor) &&
            sp_liberties_at(&endgame->tactics->board, neighbor) == 1)
            return true;
    return false;
}

bool sp_endgame_play(sp_endgame *after, const sp_endgame *before, sp_point point, sp_color color)
{
    sp_tactics_board *board = &before->tactics->board;
    int captures = board->captures[color], trail_length = board->trail_length;
    if (sp_tactics_retakes_ko(board, point, color) || sp_points_has(&before->barred[color], point) ||
        !sp_tactics_play(board, point, color))
        return false;
    if (point && has_trusted_stones_in_atari_beside(before, point)) {
        sp_tactics_undo(board, trail_length);
        return false;
    }
    *after = *before;
    if (!point)
        return true;
    sp_points dead = before->division.dead;
    if (board->captures[color] != captures) {
        sp_points stones = sp_board_stones(&board->board);
        dead = sp_points_and(dead, stones);
        after->trusted = sp_points_and(after->trusted, stones);
    }
    /* Dead stones that the move joins share its life. */
    SP_EACH_NEIGHBOR (neighbor, point)
        if (board->board.at[neighbor] == color && sp_points_has(&dead, (sp_point)neighbor))
            dead = sp_points_minus(dead, sp_chain_stones(board, point));
    redivide(after, dead);
    return true;
}

int sp_endgame_lead(const sp_endgame *endgame, sp_color color)
{
    const sp_points *enclosed = endgame->division.enclosed;
    const int *captures = endgame->tactics->board.captures;
    int lead = sp_points_count(&enclosed[SP_BLACK]) - sp_points_count(&enclosed[SP_WHITE]) +
               captures[SP_BLACK] - captures[SP_WHITE] + endgame->dead_lead;
    return color == SP_BLACK ? lead : -lead;
}

sp_attack sp_endgame_threat(const sp_endgame *endgame, const sp_points *zone, sp_color color)
{
    const sp_tactics_board *board = &endgame->tactics->board;
    sp_points stones = sp_points_and(endgame->division.alive[color], *zone), seen = {{0}};
    sp_attack worst = {0};
    int most_pressing = 0;
    SP_EACH_POINT (stone, &stones) {
        const sp_tactics_chain *chain = sp_chain_at(board, stone);
        int pressure = chain->size + 8 * (MOST_LIBERTIES_READ - chain->liberties);
        if (chain->flags != SP_GUARDED || pressure <= most_pressing ||
            sp_points_has(&seen, board->name[stone]))
            continue;
        sp_points_add(&seen, board->name[stone]);
        sp_attack attack = sp_tactics_attack(endgame->tactics, stone, endgame->reading);
        if (attack.move) {
            worst = attack;
            most_pressing = pressure;
        }
    }
    return worst;
}

void sp_endgame_trust(sp_endgame *endgame, sp_point stone)
{
    sp_tactics_flag(&endgame->tactics->board, stone, SP_GUARDED, false);
    endgame->trusted = sp_points_or(endgame->trusted, sp_chain_stones(&endgame->tactics->board, stone));
}

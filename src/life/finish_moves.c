#include "life/finish_moves.h"

static void survey(sp_stage *stage, sp_tactics *tactics, sp_points dead)
{
    sp_division *division = &stage->division;
    sp_divide(division, &tactics->board.board, &dead);
    stage->dead_lead = 0;
    SP_EACH_POINT (stone, &dead)
        stage->dead_lead += tactics->board.board.at[stone] == SP_WHITE ? 1 : -1;
    sp_points border = {{0}};
    SP_EACH_COLOR (color) {
        sp_points outside = sp_points_or(division->neutral, division->alive[sp_opponent(color)]);
        border = sp_points_or(border, sp_points_and(sp_points_around(outside), division->alive[color]));
    }
    sp_points fresh = sp_points_minus(sp_points_minus(border, stage->border), stage->trusted);
    SP_EACH_POINT (stone, &fresh)
        sp_tactics_guard(&tactics->board, stone, true);
    stage->border = border;
    tactics->work += 12;
}

static sp_points chain_stones(const sp_tactics_board *board, sp_point member)
{
    sp_points stones = {{0}};
    SP_EACH_STONE (stone, board, member)
        sp_points_add(&stones, stone);
    return stones;
}

void sp_stage_init(sp_stage *out, sp_tactics *tactics, const sp_points *dead)
{
    *out = (sp_stage){0};
    survey(out, tactics, *dead);
}

void sp_stage_give_up(sp_stage *stage, sp_tactics *tactics, sp_point stone, bool is_dead)
{
    sp_points stones = chain_stones(&tactics->board, stone);
    sp_tactics_guard(&tactics->board, stone, false);
    if (is_dead)
        survey(stage, tactics, sp_points_or(stage->division.dead, stones));
    else
        stage->trusted = sp_points_or(stage->trusted, stones);
}

bool sp_stage_play(sp_stage *after, sp_tactics *tactics, const sp_stage *before, sp_point point,
                   sp_color color)
{
    sp_tactics_board *board = &tactics->board;
    int captures = board->captures[color];
    if (point && (sp_tactics_retakes_ko(board, point, color) || sp_points_has(&before->barred[color], point)))
        return false;
    if (!sp_tactics_play(board, point, color))
        return false;
    *after = *before;
    if (!point)
        return true;
    sp_points dead = before->division.dead;
    if (board->captures[color] != captures) {
        sp_points stones = sp_board_stones(&board->board);
        dead = sp_points_and(dead, stones);
        after->trusted = sp_points_and(after->trusted, stones);
    }
    SP_EACH_NEIGHBOR (neighbor, point)
        if (board->board.at[neighbor] == color && sp_points_has(&dead, (sp_point)neighbor))
            dead = sp_points_minus(dead, chain_stones(board, point));
    survey(after, tactics, dead);
    return true;
}

int sp_stage_lead(const sp_stage *stage, const sp_tactics *tactics)
{
    const sp_division *division = &stage->division;
    return sp_points_count(&division->enclosed[SP_BLACK]) - sp_points_count(&division->enclosed[SP_WHITE]) +
           tactics->board.captures[SP_BLACK] - tactics->board.captures[SP_WHITE] + stage->dead_lead +
           stage->penalty;
}

sp_attack sp_stage_threat(sp_tactics *tactics, const sp_stage *stage, const sp_points *zone, sp_color color)
{
    const sp_tactics_board *board = &tactics->board;
    sp_points stones = sp_points_and(stage->division.alive[color], *zone), seen = {{0}};
    sp_attack worst = {0};
    int largest = 0;
    SP_EACH_POINT (stone, &stones) {
        const sp_chain *chain = sp_chain_at(board, stone);
        int urgency = chain->size + 8 * (SP_MOST_LIBERTIES_READ - chain->liberties);
        if (!chain->guarded || urgency <= largest || sp_points_has(&seen, board->name[stone]))
            continue;
        sp_points_add(&seen, board->name[stone]);
        sp_attack attack = sp_tactics_attack(tactics, stone);
        if (attack.move) {
            worst = attack;
            largest = urgency;
        }
    }
    return worst;
}

/* The liberties of the chain at `stone` that the opponent cannot fill from outside. */
static int inner_liberties(const sp_tactics_board *board, const sp_stage *stage, int stone)
{
    sp_point liberties[10];
    int count = sp_chain_liberties(liberties, 10, board, stone), inner = 0;
    for (int i = 0; i < count; i++)
        inner += !sp_points_has(&stage->division.neutral, liberties[i]);
    return sp_min(inner, 5);
}

void sp_stage_protections(sp_choices *out, sp_tactics *tactics, const sp_stage *stage, const sp_points *zone,
                          sp_attack threat)
{
    sp_tactics_board *board = &tactics->board;
    sp_color color = board->board.at[threat.victim];
    sp_choices answers = {0};
    sp_tactics_answers(&answers, tactics, threat);
    out->count = 0;
    int trail_length = board->trail_length, captures = board->captures[color];
    for (int i = 0; i < answers.count; i++) {
        sp_point point = answers.items[i].point;
        if (sp_points_has(&stage->division.enclosed[sp_opponent(color)], point) ||
            sp_tactics_retakes_ko(board, point, color) || !sp_tactics_play(board, point, color))
            continue;
        if (!sp_tactics_attack(tactics, threat.victim).move) {
            bool is_free = sp_points_has(&stage->division.neutral, point);
            if (is_free)
                sp_tactics_guard(board, point, true);
            sp_points near = *zone;
            bool is_last = !sp_stage_threat(tactics, stage, &near, color).move &&
                           !(is_free && sp_tactics_attack(tactics, point).move);
            sp_choices_add(out, point,
                           200 * is_last + 100 * is_free + 10 * (board->captures[color] > captures) +
                               4 * inner_liberties(board, stage, threat.victim) + answers.items[i].rank / 4);
        }
        sp_tactics_undo(board, trail_length);
    }
}

void sp_stage_preparations(sp_choices *out, sp_tactics *tactics, const sp_stage *stage, const sp_points *zone,
                           sp_color color)
{
    const sp_division *division = &stage->division;
    sp_points dame = sp_points_minus(sp_points_and(division->neutral, *zone), division->dead);
    int trail_length = tactics->board.trail_length;
    out->count = 0;
    SP_EACH_POINT (point, &dame) {
        sp_color filler = sp_opponent(color);
        sp_stage after;
        sp_choices moves = {0};
        if (!sp_stage_play(&after, tactics, stage, point, filler))
            continue;
        sp_attack threat = sp_stage_threat(tactics, &after, zone, color);
        if (threat.move)
            sp_stage_protections(&moves, tactics, &after, zone, threat);
        sp_tactics_undo(&tactics->board, trail_length);
        if (moves.count && sp_points_has(&division->neutral, moves.items[0].point))
            continue;
        for (int i = 0; i < moves.count; i++)
            if (sp_points_has(&division->enclosed[color], moves.items[i].point))
                sp_choices_add(out, moves.items[i].point, moves.items[i].rank);
    }
}

/* How many more of the `open` points are nearer to Black's stones than to White's. */
static int nearness_lead(sp_points black, sp_points white, sp_points open)
{
    int lead = 0;
    for (int step = 0; step < 3 && sp_points_any(open); step++) {
        black = sp_points_and(sp_points_around(black), open);
        white = sp_points_and(sp_points_around(white), open);
        lead += sp_points_count(&black) - sp_points_count(&white);
        open = sp_points_minus(open, sp_points_or(black, white));
    }
    return lead;
}

/* How much ground changes hands according to who plays at `point`. */
static int ground_at_stake(const sp_division *division, sp_point point)
{
    sp_points stone = sp_points_of(point), open = sp_points_minus(division->neutral, stone);
    if (!sp_points_meet(sp_points_around(stone), open))
        return 0;
    const sp_points *alive = division->alive;
    return nearness_lead(sp_points_or(alive[SP_BLACK], stone), alive[SP_WHITE], open) -
           nearness_lead(alive[SP_BLACK], sp_points_or(alive[SP_WHITE], stone), open);
}

/* How much `point` matters to the chains beside it: as a link, and as one of few liberties. */
static int tension_at(const sp_tactics_board *board, const sp_stage *stage, sp_point point, sp_color color)
{
    int tension = 0;
    sp_point last[SP_COLORS] = {0};
    int weakest[SP_COLORS] = {0};
    bool links[SP_COLORS] = {0};
    SP_EACH_NEIGHBOR (neighbor, point) {
        if (!board->name[neighbor])
            continue;
        sp_color there = board->board.at[neighbor];
        tension += 40 * sp_points_has(&stage->division.dead, (sp_point)neighbor);
        links[there] |= last[there] && last[there] != board->name[neighbor];
        last[there] = board->name[neighbor];
        int weakness = sp_max(0, 4 - inner_liberties(board, stage, neighbor)) +
                       sp_max(0, 5 - sp_chain_at(board, neighbor)->liberties);
        weakest[there] = sp_max(weakest[there], weakness);
    }
    SP_EACH_COLOR (side)
        tension += weakest[side] * (links[side] ? 4 : side != color);
    return tension;
}

void sp_stage_border_moves(sp_choices *out, const sp_tactics *tactics, const sp_stage *stage,
                           const sp_points *zone, sp_color color)
{
    const sp_division *division = &stage->division;
    sp_points neutral = sp_points_and(division->neutral, *zone);
    sp_points by_enemy = sp_points_and(sp_points_around(division->alive[sp_opponent(color)]), neutral);
    sp_points by_friend = sp_points_and(sp_points_around(division->alive[color]), neutral);
    sp_points contested = sp_points_and(by_enemy, by_friend);
    sp_points points = sp_points_or(
        sp_points_and(by_enemy, sp_points_around(sp_points_or(by_friend, division->alive[color]))),
        sp_points_and(by_friend, sp_points_around(sp_points_minus(neutral, by_friend))));
    points = sp_points_or(points, by_enemy);
    points = sp_points_minus(points, division->dead);
    out->count = 0;
    SP_EACH_POINT (point, &points) {
        int rank = 10 * ground_at_stake(division, point) + tension_at(&tactics->board, stage, point, color);
        rank += 10 * sp_points_has(&contested, point) + 10 * sp_points_has(&by_enemy, point);
        sp_choices_add(out, point, sp_points_has(&stage->plain, point) ? -100 + rank / 4 : rank);
    }
}

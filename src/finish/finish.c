/* Before each move the border is split into zones, each zone is searched alone, and the side to move plays in
 * the most urgent one. */
#include "finish/finish.h"

#include <string.h>

#include "finish/moves.h"
#include "finish/search.h"
#include "finish/zones.h"

/* The reasons to play in a zone, the weakest first. */
typedef enum urgency {
    NOT_NOW,
    TO_PREPARE,
    TO_FILL,
    TO_FORCE,
    TO_TAKE_KEY_POINT,
    TO_FORCE_AT_KEY_POINT,
    TO_GAIN,
    TO_GAIN_IN_SENTE,
    TO_REPLY,
    TO_PROTECT,
} urgency;

typedef struct zone {
    sp_points points;
    sp_zone_plan plan;
} zone;

typedef struct finisher {
    sp_finish *out;
    sp_game *game;
    bool fills_score; /* a neutral point is worth a point to whoever fills it */
    sp_endgame endgame;
    sp_points all, dame;
    bool is_settling; /* threats that the record left standing are still being met */
    sp_points
        left_neutral;    /* what the players left as neutral, though one of them might make a point of it */
    sp_points last_zone; /* where the last move was played */
    sp_point last_move;
    sp_points doomed; /* living stones that finishing has cut off */
    int zone_count;
    zone zones[MOST_ZONES];
    sp_endgame_memory memory; /* last, since only its start is zeroed */
} finisher;

static bool copy_game(sp_game **out, sp_arena *arena, const sp_state *state, sp_error *err)
{
    if (!sp_game_new(out, arena, state->terms, (size_t)state->move_count + MOST_FINISHING_MOVES, err))
        return false;
    for (int i = 0; i < state->move_count; i++)
        if (!sp_game_force(*out, state->moves[i], err))
            return false;
    return true;
}

/* Players take turns, so all the open places together move the count no further than the largest does. */
static void raise_swing(finisher *f, int points)
{
    f->out->swing = sp_max(f->out->swing, 2 * points);
}

static void report_open(finisher *f, sp_points points, int stake)
{
    f->out->open = sp_points_or(f->out->open, points);
    raise_swing(f, stake);
}

/* The stones that need a protective move now. Those that none can save are trusted from here on: the dead
 * list has the last word on life, but if finishing got them into this state the count is in doubt. */
static sp_points threatened_stones(finisher *f, bool is_start)
{
    sp_points threatened = {{0}}, rest = f->all;
    SP_EACH_COLOR (color) {
        for (sp_attack threat; (threat = sp_endgame_threat(&f->endgame, &rest, color)).move;) {
            sp_points chain = sp_chain_stones(&f->endgame.tactics->board, threat.victim);
            rest = sp_points_minus(rest, chain);
            sp_choices moves;
            if (sp_list_protections(&moves, &f->endgame, &chain, threat) || moves.count) {
                threatened = sp_points_or(threatened, chain);
                continue;
            }
            sp_endgame_trust(&f->endgame, threat.victim);
            if (!is_start) {
                report_open(f, sp_points_of(threat.move), sp_points_count(&chain));
                f->doomed = sp_points_or(f->doomed, chain);
            }
        }
    }
    return threatened;
}

static int budget_of(const finisher *f, int work)
{
    return f->endgame.tactics->work < SEARCH_WORK ? work : 0;
}

static sp_zone_plan plan_of(finisher *f, const sp_points *points, const zone *earlier, int earlier_count)
{
    if (!sp_points_has(points, f->last_move))
        for (int i = 0; i < earlier_count; i++)
            if (sp_points_equal(earlier[i].points, *points))
                return earlier[i].plan;
    return sp_plan_zone(&f->memory, &f->endgame, points, budget_of(f, earlier_count ? PLAN_WORK : MOVE_WORK));
}

static void plan_zones(finisher *f, bool is_start)
{
    sp_tactics *tactics = f->endgame.tactics;
    tactics->work += TURN_WORK;
    sp_points threatened = threatened_stones(f, is_start), points;
    f->is_settling &= sp_points_any(threatened);
    sp_zoning zoning;
    sp_zoning_start(&zoning, &f->endgame, &threatened);
    f->dame = zoning.dame;
    zone earlier[MOST_ZONES];
    int earlier_count = f->zone_count;
    memcpy(earlier, f->zones, sizeof earlier);
    f->zone_count = 0;
    while (f->zone_count < MOST_ZONES && tactics->work < MOST_WORK && sp_zoning_next(&points, &zoning))
        f->zones[f->zone_count++] = (zone){points, plan_of(f, &points, earlier, earlier_count)};
}

/* Notes what the record left to be played for. */
static void weigh_zones(finisher *f)
{
    const sp_division *division = &f->endgame.division;
    for (const zone *z = f->zones; z < f->zones + f->zone_count; z++) {
        sp_points key_points = sp_points_minus(sp_points_and(z->points, division->neutral), f->dame);
        /* A search that was cut short can miss how far a push into open ground would get. */
        sp_points loose = sp_points_and(key_points, sp_loose_points(division));
        int stake = sp_max(z->plan.stake, z->plan.is_complete ? 0 : sp_points_count(&loose) / 3);
        if (stake > 0)
            report_open(f, key_points, stake);
        if (!f->fills_score)
            f->left_neutral = sp_points_or(f->left_neutral, sp_points_minus(key_points, division->dead));
        raise_swing(f, !z->plan.is_complete);
    }
}

static bool is_legal(const finisher *f, sp_point point, sp_color color)
{
    return sp_game_judge(f->game, (sp_move){.point = point, .color = color}).legality == SP_LEGAL;
}

/* What a move would do. */
typedef struct effect {
    bool is_safe, is_forcing, takes_ko;
    sp_points enclosed; /* the neutral points that it turns into territory */
} effect;

static effect effect_of(const finisher *f, sp_point point, sp_color color, const sp_points *within)
{
    sp_tactics_board *board = &f->endgame.tactics->board;
    int trail_length = board->trail_length;
    sp_endgame after;
    if (!sp_endgame_play(&after, &f->endgame, point, color))
        return (effect){0};
    effect found = {.is_safe = !sp_endgame_threat(&after, within, color).move,
                    .is_forcing = sp_endgame_threat(&after, within, sp_opponent(color)).move,
                    .takes_ko = board->ko.point,
                    .enclosed = sp_points_and(after.division.enclosed[color], f->endgame.division.neutral)};
    sp_tactics_undo(board, trail_length);
    return found;
}

/* Reports a threat that the record left standing and that `color` could now carry out. Players who stop
 * expect it to be met, so only stones in atari are taken, and no ko. Returns that move. */
static sp_point weigh_standing_threat(finisher *f, sp_color color)
{
    sp_attack threat = sp_endgame_threat(&f->endgame, &f->all, sp_opponent(color));
    if (!threat.move || !is_legal(f, threat.move, color))
        return SP_PASS;
    const sp_tactics_chain *victim = sp_chain_at(&f->endgame.tactics->board, threat.victim);
    effect taking = effect_of(f, threat.move, color, &f->all);
    report_open(f, sp_points_of(threat.move), taking.takes_ko ? 1 + f->fills_score : 2 * victim->size);
    return victim->liberties == 1 && taking.is_safe && !taking.takes_ko ? threat.move : SP_PASS;
}

static urgency urgency_of(const finisher *f, const zone *z, sp_color color)
{
    sp_point move = z->plan.move[color];
    if (!move || !is_legal(f, move, color))
        return NOT_NOW;
    if (sp_endgame_threat(&f->endgame, &z->points, color).move)
        return TO_PROTECT;
    if (sp_endgame_threat(&f->endgame, &z->points, sp_opponent(color)).move)
        return NOT_NOW;
    bool is_forcing = effect_of(f, move, color, &z->points).is_forcing;
    bool is_dame = sp_points_has(&f->dame, move);
    /* A protective move that was already due must not give the opponent two turns in a row elsewhere. By
     * area a pass would cost more. */
    if (f->is_settling && !f->fills_score && (is_forcing || !is_dame))
        return NOT_NOW;
    sp_points neutral = sp_points_and(z->points, f->endgame.division.neutral);
    if ((z->plan.stake > 0 || !z->plan.is_complete) && sp_points_meet(neutral, f->last_zone))
        return TO_REPLY;
    if (z->plan.stake > 0)
        return is_forcing ? TO_GAIN_IN_SENTE : TO_GAIN;
    if (!sp_points_has(&neutral, move))
        return TO_PREPARE;
    if (is_dame)
        return is_forcing ? TO_FORCE : TO_FILL;
    return is_forcing ? TO_FORCE_AT_KEY_POINT : TO_TAKE_KEY_POINT;
}

/* Players who stop have agreed that the rest is neutral, and when they fill it neither makes a lone point out
 * of it. So that point is filled in place of the move that would enclose it, and is in doubt.
 *
 *     X a b O      Black plays a, although b would make a point of it.
 *     X X X O */
static sp_point as_agreed(finisher *f, sp_point move, sp_color color)
{
    sp_points made = effect_of(f, move, color, &f->last_zone).enclosed;
    sp_point point = sp_points_first(&made);
    if (sp_points_count(&made) != 1 || !sp_points_has(&f->left_neutral, point) ||
        !is_legal(f, point, color) || !effect_of(f, point, color, &f->all).is_safe)
        return move;
    report_open(f, made, 1);
    return point;
}

static sp_point choose_move(finisher *f, sp_color color)
{
    const zone *chosen = NULL;
    urgency greatest = NOT_NOW;
    for (const zone *z = f->zones; z < f->zones + f->zone_count; z++) {
        urgency reason = urgency_of(f, z, color);
        if (reason > greatest || (chosen && reason == greatest && z->plan.stake > chosen->plan.stake)) {
            greatest = reason;
            chosen = z;
        }
    }
    if (!chosen)
        return SP_PASS;
    f->last_zone = chosen->points;
    sp_point move = SP_PASS;
    if (!chosen->plan.is_complete)
        move = sp_zone_move(&f->memory, &f->endgame, &chosen->points, budget_of(f, MOVE_WORK), color);
    return as_agreed(f, move && is_legal(f, move, color) ? move : chosen->plan.move[color], color);
}

static sp_point next_move(finisher *f, sp_color color, bool is_start)
{
    plan_zones(f, is_start);
    if (is_start)
        weigh_zones(f);
    sp_point capture = f->is_settling ? weigh_standing_threat(f, color) : SP_PASS;
    return capture ? capture : choose_move(f, color);
}

/* By area a protective move shifts who fills the last neutral point, which is worth two. By territory it is
 * in doubt only if it guards against a long line, over which players differ. */
static void weigh_protection(finisher *f, sp_color color)
{
    sp_attack threat = sp_endgame_threat(&f->endgame, &f->all, color);
    if (f->fills_score)
        raise_swing(f, 2);
    else if (threat.move && sp_liberties_at(&f->endgame.tactics->board, threat.victim) > 2)
        raise_swing(f, 1);
}

/* Plays until both sides pass, and takes those passes back. Sets `is_midgame` if it runs out of moves or
 * work. */
static bool play_out(finisher *f, sp_error *err)
{
    const sp_state *state = sp_game_state(f->game);
    int start = state->move_count, end = start;
    while (state->move_count - end < 2) {
        sp_move move = {.color = (uint8_t)state->to_play};
        move.point = next_move(f, state->to_play, state->move_count == start);
        if (move.point && !sp_points_has(&f->endgame.division.neutral, move.point))
            weigh_protection(f, move.color);
        sp_endgame before = f->endgame;
        f->out->is_midgame =
            state->move_count - start == MOST_FINISHING_MOVES || f->endgame.tactics->work >= MOST_WORK;
        if (f->out->is_midgame || !sp_endgame_play(&f->endgame, &before, move.point, move.color))
            break;
        sp_tactics_keep(&f->endgame.tactics->board);
        if (!sp_game_force(f->game, move, err))
            return false;
        f->last_move = move.point;
        end = move.point ? state->move_count : end;
    }
    sp_game_rewind(f->game, end);
    return true;
}

/* The neutral points that lie behind the front: not between the colours, and not in a gap through both walls.
 *
 *     g g X O g g      g is open ground, and n is not.
 *     g g n n g g
 *     g g X O g g */
static sp_points open_ground(const sp_division *division)
{
    sp_points loose = sp_loose_points(division), by[SP_COLORS];
    SP_EACH_COLOR (color)
        by[color] = sp_points_and(sp_points_around(division->alive[color]), loose);
    SP_EACH_COLOR (color)
        loose = sp_points_minus(loose, sp_points_and(by[color], sp_points_around(by[sp_opponent(color)])));
    return loose;
}

/* Much open ground still leaves a game over if it is one side's, behind a few gaps in a wall. */
static bool is_over(const sp_state *state, const sp_division *division)
{
    if (state->stones_to_place || state->move_count >= SP_MAX_MOVES - MOST_FINISHING_MOVES)
        return false;
    int area = state->board->width * state->board->height;
    int little = sp_max(LITTLE_GROUND, area / MIDGAME_SHARE);
    sp_points ground = open_ground(division), unclaimed = ground;
    if (sp_points_count(&ground) <= little)
        return true;
    SP_EACH_COLOR (color)
        if (sp_points_any(division->alive[color]))
            unclaimed =
                sp_points_and(unclaimed, sp_points_flood(sp_points_around(division->alive[color]), ground));
    sp_points gaps = sp_points_and(sp_points_around(ground), sp_points_minus(division->neutral, ground));
    return sp_points_count(&unclaimed) <= LITTLE_GROUND + area / GAP_SHARE &&
           sp_points_count(&gaps) <= 1 + area / GAP_SHARE;
}

/* Players who stop expect their living stones to stay connected. If finishing has cut some off, this bars the
 * opponent from the points beside them that it took. False if there is no such point. */
static bool keep_links(sp_points barred[SP_COLORS], finisher *f, const sp_division *start)
{
    const sp_board *board = &f->endgame.tactics->board.board;
    sp_points new_seki = sp_points_minus(sp_find_seki(&f->endgame.division), sp_find_seki(start));
    report_open(f, new_seki, 2 * sp_points_count(&new_seki)); /* in case this attempt is the last */
    bool has_barred = false;
    SP_EACH_COLOR (color) {
        sp_points lost = sp_points_or(f->doomed, new_seki);
        sp_points taken = sp_points_and(start->neutral, sp_board_points(board, sp_opponent(color)));
        sp_points links = sp_points_and(sp_points_around(sp_points_and(lost, start->alive[color])), taken);
        barred[sp_opponent(color)] = sp_points_or(barred[sp_opponent(color)], links);
        has_barred |= sp_points_any(links);
    }
    return has_barred;
}

static void start_attempt(finisher *f, sp_finish *out, sp_game *game, sp_tactics *tactics,
                          const sp_points *dead)
{
    const sp_state *state = sp_game_state(game);
    /* Not a compound literal, which some compilers build on the stack, where a phone has no room for it. */
    memset(f, 0, offsetof(finisher, memory.levels));
    f->out = out;
    f->game = game;
    f->fills_score = state->terms->rules.scoring == SP_SCORING_AREA || state->terms->rules.pass_stones;
    f->is_settling = true;
    f->all = sp_board_all(state->board);
    sp_tactics_board_init(&tactics->board, state->board);
    sp_endgame_init(&f->endgame, tactics, dead);
}

static bool finish_copy(sp_finish *out, sp_arena *arena, const sp_state *state, const sp_points *dead,
                        sp_color first, sp_error *err)
{
    finisher *f = sp_arena_reserve(arena, 1, sizeof *f);
    sp_tactics *tactics = sp_arena_reserve(arena, 1, sizeof *tactics);
    sp_game *game;
    if (!f || !tactics)
        return sp_fail_memory(err);
    if (!copy_game(&game, arena, state, err))
        return false;
    sp_tactics_init(tactics);
    sp_points barred[SP_COLORS] = {0};
    for (int attempt = 1;; attempt++) {
        sp_points links = sp_points_or(barred[SP_BLACK], barred[SP_WHITE]);
        *out = (sp_finish){.open = links, .swing = 2 * sp_points_count(&links)};
        start_attempt(f, out, game, tactics, dead);
        sp_division start = f->endgame.division;
        SP_EACH_COLOR (color)
            f->endgame.barred[color] = sp_points_or(
                f->endgame.barred[color], sp_points_minus(barred[color], barred[sp_opponent(color)]));
        sp_move wait = {.point = SP_PASS, .color = (uint8_t)state->to_play};
        if ((first != state->to_play && !sp_game_force(game, wait, err)) || !play_out(f, err))
            return false;
        if (!keep_links(barred, f, &start) || attempt == MOST_ATTEMPTS)
            break;
        sp_game_rewind(game, state->move_count);
    }
    const sp_state *finished = sp_game_state(game);
    out->moves = finished->moves + state->move_count;
    out->move_count = (size_t)(finished->move_count - state->move_count);
    sp_ending_of(&out->ending, game, &f->endgame.division.dead);
    return true;
}

bool sp_finish_board(sp_finish *out, sp_arena *arena, const sp_game *game, const sp_points *dead,
                     sp_color first, sp_error *err)
{
    const sp_state *state = sp_game_state(game);
    sp_division division;
    sp_divide(&division, state->board, dead);
    *out = (sp_finish){.is_midgame = !is_over(state, &division)};
    if (!out->is_midgame && !finish_copy(out, arena, state, dead, first, err))
        return false;
    if (out->is_midgame) {
        *out = (sp_finish){
            .is_midgame = true, .open = division.neutral, .swing = 4 * sp_points_count(&division.neutral)};
        sp_ending_of(&out->ending, game, dead);
    }
    return true;
}

#include "life/finish.h"

#include <string.h>

#include "life/finish_search.h"

enum { MOST_ZONES = 64, MOST_MOVES = 200 };

typedef struct zone {
    sp_points points;
    sp_zone_plan plan;
} zone;

typedef struct finisher {
    sp_endgame *endgame;
    sp_game *game;
    sp_stage stage;
    int zone_count;
    zone zones[MOST_ZONES];
    sp_points changed, current;
    bool is_settling;
} finisher;

static bool copy_game(sp_game **out, sp_arena *arena, const sp_state *state, sp_error *err)
{
    if (!sp_game_new(out, arena, state->terms, (size_t)state->move_count + MOST_MOVES, err))
        return false;
    for (int i = 0; i < state->move_count; i++)
        if (!sp_game_force(*out, state->moves[i], err))
            return false;
    return true;
}

/* The stones of `color` that could be captured if the opponent had all the neutral points. */
static sp_points fragile_stones(finisher *f, sp_color color)
{
    sp_tactics *tactics = &f->endgame->tactics;
    const sp_division *division = &f->stage.division;
    int trail_length = tactics->board.trail_length;
    sp_points walls = sp_points_minus(division->neutral, division->dead), fragile = {{0}}, chain;
    SP_EACH_POINT (point, &walls)
        sp_tactics_wall_off(&tactics->board, point, color);
    for (sp_points rest = division->alive[color]; sp_points_take_part(&chain, &rest);) {
        sp_point stone = sp_points_first(&chain);
        const sp_chain *facts = sp_chain_at(&tactics->board, stone);
        if (facts->guarded &&
            (facts->liberties <= 1 || (0 ? facts->liberties <= 0 : sp_tactics_attack(tactics, stone).move)))
            fragile = sp_points_or(fragile, chain);
    }
    sp_tactics_undo(&tactics->board, trail_length);
    return fragile;
}

/* Whether it could matter who fills a neutral point. */
static bool is_pivotal(const finisher *f, sp_point point, const sp_points *fragile)
{
    const sp_tactics_board *board = &f->endgame->tactics.board;
    sp_point last[SP_COLORS] = {0};
    bool links[SP_COLORS] = {0}, helps[SP_COLORS] = {0};
    SP_EACH_NEIGHBOR (neighbor, point) {
        sp_color there = board->board.at[neighbor];
        if (sp_points_has(&f->stage.division.neutral, (sp_point)neighbor))
            return true;
        if (there == SP_EDGE)
            continue;
        links[there] |= last[there] && last[there] != board->name[neighbor];
        last[there] = board->name[neighbor];
        helps[there] |= sp_points_has(fragile, (sp_point)neighbor);
    }
    return (links[SP_BLACK] && helps[SP_BLACK]) || (links[SP_WHITE] && helps[SP_WHITE]);
}

static void plan_zones(finisher *f)
{
    const sp_division *division = &f->stage.division;
    sp_tactics *tactics = &f->endgame->tactics;
    sp_points links[SP_COLORS], seeds = division->neutral, all = sp_board_all(&tactics->board.board),
                                fragile[SP_COLORS];
    SP_EACH_COLOR (color) {
        fragile[color] = fragile_stones(f, color);
        sp_points rest = all;
        for (sp_attack threat; (threat = sp_stage_threat(tactics, &f->stage, &rest, color)).move;) {
            sp_points chain = sp_points_flood(sp_points_of(threat.victim), division->alive[color]);
            fragile[color] = sp_points_or(fragile[color], chain);
            seeds = sp_points_or(seeds, chain);
            rest = sp_points_minus(rest, chain);
        }
    }
    sp_points pivots = {{0}}, either = sp_points_or(fragile[1], fragile[2]);
    SP_EACH_POINT (point, &division->neutral)
        if (is_pivotal(f, point, &either))
            sp_points_add(&pivots, point);
    sp_points plain = f->stage.plain = sp_points_minus(division->neutral, pivots);
    SP_EACH_COLOR (color)
        links[color] =
            sp_points_or(sp_points_or(fragile[color], pivots),
                         sp_points_and(sp_points_around(fragile[color]), division->enclosed[color]));
    zone old[MOST_ZONES];
    int old_count = f->zone_count;
    memcpy(old, f->zones, (size_t)old_count * sizeof *old);
    for (f->zone_count = 0; f->zone_count < MOST_ZONES && sp_points_any(seeds); f->zone_count++) {
        sp_points first = sp_points_minus(seeds, plain);
        sp_points points = sp_points_of(sp_points_first(sp_points_any(first) ? &first : &seeds)), before;
        if (!sp_points_any(first))
            SP_EACH_COLOR (color)
                points = sp_points_or(
                    points, sp_points_and(sp_points_around(sp_points_and(points, plain)), fragile[color]));
        do {
            before = points;
            SP_EACH_COLOR (color)
                points = sp_points_or(points, sp_points_flood(points, links[color]));
        } while (!sp_points_equal(before, points));
        points = sp_points_or(points, sp_points_and(sp_points_around(sp_points_and(points, either)), plain));
        seeds = sp_points_minus(seeds, points);
        sp_points inside = sp_points_minus(points, sp_board_stones(&tactics->board.board));
        sp_points near = sp_points_around(inside);
        near = sp_points_or(near, sp_points_around(sp_points_and(
                                      near, sp_points_or(division->enclosed[1], division->enclosed[2]))));
        points = sp_points_or(points, sp_points_minus(sp_points_and(near, all), division->neutral));
        zone *z = &f->zones[f->zone_count];
        int same = 0;
        while (same < old_count && !sp_points_equal(old[same].points, points))
            same++;
        z->points = points;
        int budget = tactics->work > 1000000 ? 0 : 40000;
        z->plan = same < old_count && !sp_points_meet(points, f->changed)
                      ? old[same].plan
                      : sp_plan_zone(f->endgame, &f->stage, &points, budget);
    }
    f->changed = (sp_points){{0}};
}

static int urgency_of(finisher *f, const zone *z, sp_color color)
{
    sp_tactics *tactics = &f->endgame->tactics;
    if (sp_stage_threat(tactics, &f->stage, &z->points, color).move)
        return 1000 + z->plan.stake;
    if (sp_stage_threat(tactics, &f->stage, &z->points, sp_opponent(color)).move)
        return INT32_MIN;
    if (f->is_settling && 1)
        return INT32_MIN;
    if (1 && z->plan.stake > 0 &&
        sp_points_meet(sp_points_and(z->points, f->stage.division.neutral), f->current))
        return 500 + z->plan.stake;
    int trail_length = tactics->board.trail_length;
    sp_stage after;
    bool is_forcing = sp_stage_play(&after, tactics, &f->stage, z->plan.move[color], color) &&
                      sp_stage_threat(tactics, &after, &z->points, sp_opponent(color)).move;
    sp_tactics_undo(&tactics->board, trail_length);
    if (!sp_points_has(&f->stage.division.neutral, z->plan.move[color]) && z->plan.stake <= 0)
        return -10;
    if (sp_points_has(&f->stage.plain, z->plan.move[color]) && z->plan.stake <= 0)
        return -5 + is_forcing;
    return 4 * z->plan.stake + is_forcing * (z->plan.stake > 0 ? 100 : 2) + !z->plan.is_complete;
}

static sp_point choose_move(finisher *f, sp_color color)
{
    sp_point move = SP_PASS;
    int best = INT32_MIN;
    sp_points all = sp_board_all(&f->endgame->tactics.board.board), current = f->current;
    f->is_settling =
        f->is_settling && (sp_stage_threat(&f->endgame->tactics, &f->stage, &all, SP_BLACK).move ||
                           sp_stage_threat(&f->endgame->tactics, &f->stage, &all, SP_WHITE).move);
    for (const zone *z = f->zones; z < f->zones + f->zone_count; z++) {
        if (!z->plan.move[color] ||
            sp_game_judge(f->game, (sp_move){z->plan.move[color], color, false}).legality)
            continue;
        int urgency = urgency_of(f, z, color);
        if (urgency > best) {
            best = urgency;
            move = z->plan.move[color];
            current = z->points;
        }
    }
    f->current = current;
    return move;
}

static void trust_hopeless(finisher *f)
{
    sp_tactics *tactics = &f->endgame->tactics;
    sp_points all = sp_board_all(&tactics->board.board);
    SP_EACH_COLOR (color) {
        sp_points rest = all;
        for (sp_attack threat; (threat = sp_stage_threat(tactics, &f->stage, &rest, color)).move;) {
            sp_choices moves;
            rest = sp_points_minus(
                rest, sp_points_flood(sp_points_of(threat.victim), f->stage.division.alive[color]));
            sp_stage_protections(&moves, tactics, &f->stage, &rest, threat);
            if (!moves.count)
                sp_stage_give_up(&f->stage, tactics, threat.victim, false);
        }
    }
}

bool sp_finish_board(sp_finish *out, sp_arena *arena, const sp_game *game, const sp_points *dead,
                     sp_error *err)
{
    const sp_state *state = sp_game_state(game);
    *out = (sp_finish){0};
    sp_ending_of(&out->ending, game, dead);
    finisher *f = SP_NEW(arena, finisher, 1);
    sp_endgame *endgame = sp_arena_reserve(arena, 1, sizeof *endgame);
    if (!f || !endgame)
        return sp_fail_memory(err);
    f->endgame = endgame;
    sp_tactics_init(&endgame->tactics, state->board);
    memset(endgame->bounds, 0, sizeof endgame->bounds);
    sp_stage_init(&f->stage, &endgame->tactics, dead);
    int neutral = sp_points_count(&f->stage.division.neutral);
    if (neutral > 70 || state->move_count > SP_MAX_MOVES - MOST_MOVES) {
        out->is_midgame = true;
        out->open = f->stage.division.neutral;
        out->swing = 2 * neutral;
        return true;
    }
    if (!copy_game(&f->game, arena, state, err))
        return false;
    const sp_state *now = sp_game_state(f->game);
    trust_hopeless(f);
    f->is_settling = true;
    int played = 0;
    for (int passes = 0, i = 0; passes < 2 && i < MOST_MOVES; i++) {
        plan_zones(f);
        if (!i)
            for (const zone *z = f->zones; z < f->zones + f->zone_count; z++)
                if (z->plan.stake > 0) {
                    out->swing += 2 * z->plan.stake;
                    out->open = sp_points_or(out->open, sp_points_and(z->points, f->stage.division.neutral));
                }
        sp_color color = now->to_play;
        sp_point point = choose_move(f, color);
        sp_stage after;
        if (!sp_stage_play(&after, &endgame->tactics, &f->stage, point, color))
            break;
        f->stage = after;
        endgame->tactics.board.trail_length = 0;
        if (point)
            sp_points_add(&f->changed, point);
        if (!sp_game_force(f->game, (sp_move){point, color, false}, err))
            return false;
        passes = point ? 0 : passes + 1;
        played = point ? i + 1 : played;
    }
    sp_game_rewind(f->game, state->move_count + played);
    out->moves = now->moves + state->move_count;
    out->move_count = (size_t)played;
    sp_ending_of(&out->ending, f->game, &f->stage.division.dead);
    return true;
}

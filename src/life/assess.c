/* Finds the dead stones in fixed steps: proof, the model, exact search, and a last pass for consistency. */
#include <stdlib.h>

#include "base/numbers.h"
#include "life/model/outlook.h"
#include "life/search/search.h"
#include "life/tuning.h"
#include "rules/seki.h"

/* What the steps have found so far. */
typedef struct findings {
    const sp_board *board;
    const sp_rules *rules;
    int nodes_left;
    sp_points stones[SP_COLORS]; /* the empty points too */
    sp_points worth_checking;    /* by search */
    sp_points dead, proved, searched, unsettled;
    uint8_t confidence[SP_POINTS];
} findings;

static void set_verdict(findings *found, sp_points stones, bool dead, int confidence)
{
    found->dead = dead ? sp_points_or(found->dead, stones) : sp_points_minus(found->dead, stones);
    SP_EACH_POINT (stone, &stones)
        found->confidence[stone] = (uint8_t)confidence;
}

static int least_confidence(const findings *found, const sp_points *stones)
{
    int least = 100;
    SP_EACH_POINT (stone, stones)
        least = sp_min(least, found->confidence[stone]);
    return least;
}

static void prove(findings *found, sp_unconditional proofs[SP_COLORS])
{
    SP_EACH_COLOR (color) {
        proofs[color] = sp_benson_under(found->board, color, found->rules);
        sp_points captives = sp_points_and(proofs[color].secured, found->stones[sp_opponent(color)]);
        set_verdict(found, proofs[color].alive, false, 100);
        set_verdict(found, captives, true, 100);
        found->proved = sp_points_or(found->proved, sp_points_or(proofs[color].alive, captives));
    }
}

static void believe_model(findings *found, const sp_outlook *outlook)
{
    sp_points stones = sp_points_minus(sp_board_stones(found->board), found->proved), chain;
    SP_EACH_COLOR (color) {
        for (sp_points rest = sp_points_and(stones, found->stones[color]);
             sp_points_take_part(&chain, &rest);) {
            float odds = outlook->alive[sp_points_first(&chain)];
            float sureness = odds < 0 ? -odds : odds;
            if (sureness < BEYOND_DOUBT)
                found->worth_checking = sp_points_or(found->worth_checking, chain);
            set_verdict(found, chain, odds < 0,
                        sp_min((int)(100 * sp_probability(sureness)), MOST_CONFIDENCE));
        }
    }
}

/* Moves the first group of `*rest`, which is all of one colour, to `*group`: the chains that can reach each
 * other over their liberties. */
static bool take_group(sp_points *group, sp_points *rest, const findings *found)
{
    sp_point first = sp_points_first(rest);
    if (!first)
        return false;
    sp_points reach = sp_points_or(*rest, sp_points_and(sp_points_around(*rest), found->stones[SP_EMPTY]));
    *group = sp_points_and(sp_points_flood(sp_points_of(first), reach), *rest);
    *rest = sp_points_minus(*rest, *group);
    return true;
}

static sp_points unsure_stones(const findings *found)
{
    sp_points stones = sp_points_or(found->stones[SP_BLACK], found->stones[SP_WHITE]), unsure = {{0}};
    SP_EACH_POINT (stone, &stones)
        if (found->confidence[stone] < SURE_CONFIDENCE)
            sp_points_add(&unsure, stone);
    return unsure;
}

static void adopt(findings *found, const sp_life_answer *answer)
{
    found->searched = sp_points_or(found->searched, answer->stones);
    SP_EACH_POINT (stone, &answer->stones) {
        bool dead = sp_points_has(&found->dead, stone);
        int confidence = found->confidence[stone];
        sp_life_adopt(&dead, &confidence, answer);
        set_verdict(found, sp_points_of(stone), dead, confidence);
    }
    if (answer->status == SP_UNSETTLED)
        found->unsettled = sp_points_or(found->unsettled, answer->stones);
}

/* Reads out each group of `candidates` that has at most `most_liberties`. */
static bool read_groups(findings *found, sp_points candidates, int most_liberties, int budget, sp_error *err)
{
    sp_points all = sp_points_or(found->stones[SP_BLACK], found->stones[SP_WHITE]);
    sp_points dead = sp_points_and(candidates, found->dead), alive = sp_points_minus(candidates, dead);
    const sp_points kinds[] = {
        sp_points_and(dead, found->stones[SP_BLACK]), sp_points_and(dead, found->stones[SP_WHITE]),
        sp_points_and(alive, found->stones[SP_BLACK]), sp_points_and(alive, found->stones[SP_WHITE])};
    for (size_t i = 0; i < SP_COUNT(kinds); i++) {
        sp_points rest = kinds[i], group;
        while (take_group(&group, &rest, found)) {
            sp_points liberties = sp_points_and(sp_points_around(group), found->stones[SP_EMPTY]);
            if (sp_points_count(&liberties) > most_liberties)
                continue;
            sp_life_problem problem = {found->board,
                                       found->rules,
                                       group,
                                       sp_points_minus(all, found->dead),
                                       sp_min(budget, found->nodes_left),
                                       .ignores_seki = true};
            sp_life_answer answer;
            if (!sp_life_search(&answer, &problem, err))
                return false;
            found->nodes_left -= answer.nodes;
            if (answer.known)
                adopt(found, &answer);
        }
    }
    return true;
}

/* Points that would go to whoever moves first, or that the model cannot give to either side. */
static int contested_points(const findings *found, const sp_outlook *outlook)
{
    sp_points all = sp_board_all(found->board);
    sp_points between =
        sp_points_and(sp_points_around(found->stones[SP_BLACK]), sp_points_around(found->stones[SP_WHITE]));
    sp_points points = sp_points_minus(all, sp_points_and(between, found->stones[SP_EMPTY]));
    int contested = 0;
    SP_EACH_POINT (point, &points)
        contested += abs(outlook->if_first[SP_BLACK].ownership[point] +
                         outlook->if_first[SP_WHITE].ownership[point]) < 2 * CONTESTED_OWNERSHIP;
    return contested;
}

/* Open ground alone may lie behind one gap, so the move must also be worth something. */
static bool is_midgame(const findings *found, const sp_outlook *outlook)
{
    int area = found->board->width * found->board->height;
    if (contested_points(found, outlook) > FEW_CONTESTED + area / CONTESTED_SHARE)
        return true;
    if (outlook->if_first[SP_BLACK].board_lead - outlook->if_first[SP_WHITE].board_lead <
        MIDGAME_SWING / 2.0F)
        return false;
    sp_division division;
    sp_divide(&division, found->board, &found->dead);
    sp_points open = sp_loose_points(&division);
    return sp_points_count(&open) * OPEN_SHARE > area;
}

static bool search(findings *found, sp_error *err)
{
    sp_points unsure = unsure_stones(found);
    return read_groups(found, unsure, SP_POINTS, NODES_AN_UNSURE_GROUP, err) &&
           read_groups(found, sp_points_minus(found->worth_checking, unsure), ENCLOSED_LIBERTIES,
                       NODES_A_CHECK, err);
}

/* Of two enemies that touch, at most one is dead: capturing either would free the other.
 *
 *     O . x o . X      If the model calls both x and o dead, the one
 *     O O O X X X      that it is less sure of lives. */
static void revive_the_stronger(findings *found)
{
    for (;;) {
        sp_points touching = sp_board_contacts(found->board, found->dead);
        sp_point weakest = sp_points_first(&touching);
        if (!weakest)
            return;
        SP_EACH_POINT (stone, &touching)
            if (found->confidence[stone] < found->confidence[weakest])
                weakest = stone;
        sp_points chain = sp_points_flood(sp_points_of(weakest), found->stones[found->board->at[weakest]]);
        set_verdict(found, chain, false, EVEN_CONFIDENCE);
        found->searched = sp_points_minus(found->searched, chain);
    }
}

static bool add_groups(sp_assessment *out, sp_arena *arena, const findings *found, sp_points stones,
                       sp_group kind)
{
    while (take_group(&kind.stones, &stones, found)) {
        sp_group *groups = sp_arena_grow(arena, out->groups, out->group_count, sizeof *groups);
        if (!groups)
            return false;
        kind.confidence = least_confidence(found, &kind.stones);
        groups[out->group_count++] = kind;
        out->groups = groups;
    }
    return true;
}

static bool list_groups(sp_assessment *out, sp_arena *arena, const findings *found)
{
    sp_division division;
    sp_divide(&division, found->board, &found->dead);
    sp_points all = sp_board_all(found->board), unsure = unsure_stones(found);
    sp_points seki = sp_points_minus(sp_find_seki(&division), found->proved);
    /* Each stone goes to the first set of each list that holds it. */
    const struct {
        sp_points stones;
        sp_status status;
    } statuses[] = {{sp_points_and(found->unsettled, found->dead), SP_UNSETTLED},
                    {found->unsettled, SP_UNSETTLED},
                    {found->dead, SP_DEAD},
                    {seki, SP_SEKI},
                    {all, SP_ALIVE}};
    const struct {
        sp_points stones;
        sp_basis basis;
    } bases[] = {{found->proved, SP_BY_PROOF},
                 {found->searched, SP_BY_SEARCH},
                 {unsure, SP_BY_MODEL},
                 {all, SP_BY_MODEL}};
    SP_EACH_COLOR (color) {
        sp_points rest = found->stones[color];
        for (size_t s = 0; s < SP_COUNT(statuses); s++) {
            for (size_t b = 0; b < SP_COUNT(bases); b++) {
                sp_points stones = sp_points_and(rest, sp_points_and(statuses[s].stones, bases[b].stones));
                rest = sp_points_minus(rest, stones);
                if (!add_groups(
                        out, arena, found, stones,
                        (sp_group){.color = color, .status = statuses[s].status, .basis = bases[b].basis}))
                    return false;
            }
        }
    }
    return true;
}

bool sp_life_assess(sp_assessment *out, sp_arena *arena, const sp_board *board, const sp_rules *rules,
                    sp_error *err)
{
    *out = (sp_assessment){0};
    findings found = {.board = board, .rules = rules, .nodes_left = NODES_A_BOARD};
    for (sp_color color = SP_EMPTY; color <= SP_WHITE; color++)
        found.stones[color] = sp_board_points(board, color);
    sp_unconditional proofs[SP_COLORS];
    prove(&found, proofs);
    out->outlook = sp_outlook_of(arena, board, proofs);
    if (!out->outlook)
        return sp_fail_memory(err);
    believe_model(&found, out->outlook);
    revive_the_stronger(&found);
    /* In the middle of a game no wall is safe, so a local reading would prove nothing. */
    out->is_midgame = is_midgame(&found, out->outlook);
    if (!out->is_midgame && !search(&found, err))
        return false;
    revive_the_stronger(&found);
    out->dead = found.dead;
    return list_groups(out, arena, &found) || sp_fail_memory(err);
}

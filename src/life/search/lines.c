#include "life/search/lines.h"

#include <string.h>

typedef struct telling {
    sp_solver *solver;
    const sp_fight *fight;
    int winner;
    sp_situation told[SP_LONGEST_VARIATION + 1];
    int count;
    bool loser_has_tried;
} telling;

/* Where a move bears on the target: its liberties, the eye space behind them, and the liberties of the enemy
 * chains that it could race with. A forcing move elsewhere in the site only puts off the question. */
static sp_spots spots_to_the_point(const telling *line)
{
    const sp_site *site = line->fight->site;
    const sp_situation *now = &line->told[line->count];
    sp_spots empty = site->all & ~now->stones[SP_ATTACKER] & ~now->stones[SP_DEFENDER];
    sp_patch target = sp_site_flood(site, line->fight->target, now->stones[SP_DEFENDER]);
    sp_spots liberties = (target.around | line->fight->target) & empty;
    sp_spots spots = liberties | sp_site_around(site, liberties);
    for (sp_spots rest = (target.around | line->fight->target) & now->stones[SP_ATTACKER]; rest;) {
        sp_patch rival = sp_site_flood(site, sp_spots_first(rest), now->stones[SP_ATTACKER]);
        rest &= ~rival.spots;
        if (!(rival.spots & site->anchors[SP_ATTACKER]) &&
            sp_spots_count(rival.around & empty) <= sp_spots_count(liberties) + 1)
            spots |= rival.around;
    }
    return spots;
}

static bool is_to_the_point(const telling *line, const sp_candidate *candidate)
{
    return candidate->spot == SP_PASSING || (spots_to_the_point(line) & sp_spot(candidate->spot));
}

static bool repeats(const telling *line, const sp_candidate *candidate)
{
    for (int i = 0; i <= line->count && candidate->spot != SP_PASSING; i++)
        if (!memcmp(line->told[i].stones, candidate->after.stones, sizeof candidate->after.stones))
            return true;
    return false;
}

/* Once the verdict is clear, the attacker just takes the target's liberties, the outer ones first. */
static int haste_of(const telling *line, const sp_candidate *candidate, const sp_glance *glance)
{
    const sp_site *site = line->fight->site;
    if (line->winner == SP_DEFENDER || candidate->spot == SP_PASSING)
        return line->winner == SP_DEFENDER ? candidate->merit : -1;
    sp_spots stones = line->told[line->count].stones[SP_DEFENDER], stone = sp_spot(candidate->spot);
    bool beside_target = sp_site_flood(site, line->fight->target, stones).around & stone;
    bool from_outside = glance->reach[SP_ATTACKER] & stone, beside_any = sp_site_around(site, stones) & stone;
    return 4 * beside_target + 2 * from_outside + beside_any;
}

static const sp_candidate *direct_answer(telling *line, const sp_candidate *candidates, int count,
                                         const sp_glance *glance)
{
    const sp_candidate *best = NULL;
    for (int i = 0; i < count; i++)
        if ((!best || haste_of(line, &candidates[i], glance) > haste_of(line, best, glance)) &&
            !repeats(line, &candidates[i]) &&
            sp_solve(line->solver, line->fight, &candidates[i].after) == line->winner)
            best = &candidates[i];
    return best;
}

static const sp_candidate *simplest_proved(const telling *line, const sp_candidate *candidates, int count,
                                           bool only_to_the_point)
{
    const sp_candidate *best = NULL;
    int best_size = 0;
    for (int i = 0; i < count; i++) {
        int size = sp_proof_size(line->solver, line->fight, &candidates[i].after, line->winner);
        if (size && (!best || size < best_size) && !repeats(line, &candidates[i]) &&
            (!only_to_the_point || is_to_the_point(line, &candidates[i]))) {
            best = &candidates[i];
            best_size = size;
        }
    }
    return best;
}

/* The proof may open with a move far away, where one at the target wins too. Half the nodes go to finding
 * that. */
static const sp_candidate *answer(telling *line, const sp_candidate *candidates, int count,
                                  const sp_glance *glance)
{
    if (glance->winner != SP_UNDECIDED)
        return direct_answer(line, candidates, count, glance);
    const sp_candidate *best = simplest_proved(line, candidates, count, true);
    sp_solver *solver = line->solver;
    for (int i = 0; !best && i < count; i++) {
        int kept = solver->nodes_left - solver->nodes_left / (2 * count);
        solver->nodes_left -= kept;
        if (is_to_the_point(line, &candidates[i]) && !repeats(line, &candidates[i]) &&
            sp_solve(solver, line->fight, &candidates[i].after) == line->winner)
            best = &candidates[i];
        solver->nodes_left += solver->out_of_memory ? 0 : kept;
    }
    best = best ? best : simplest_proved(line, candidates, count, false);
    return best ? best : direct_answer(line, candidates, count, glance);
}

/* NULL if the loser has nothing left that is worth showing. */
static const sp_candidate *best_try(telling *line, const sp_candidate *candidates, int count,
                                    const sp_glance *glance)
{
    const sp_candidate *best = NULL;
    int best_size = 0;
    if (line->loser_has_tried && glance->winner != SP_UNDECIDED)
        return NULL;
    for (int i = 0; i < count; i++) {
        int size = sp_proof_size(line->solver, line->fight, &candidates[i].after, line->winner);
        /* An idle pass comes last, and opens a line only if the best stone is self-atari, as in bent four. */
        bool idle = candidates[i].spot == SP_PASSING && !line->told[line->count].banned[!line->winner] &&
                    (line->loser_has_tried || (best && !best->self_atari));
        bool needs_threat = candidates[i].after.threats != line->told[line->count].threats;
        if (!idle && !needs_threat && is_to_the_point(line, &candidates[i]) &&
            !repeats(line, &candidates[i]) &&
            (!best || size > best_size || (size == best_size && candidates[i].merit > best->merit))) {
            best = &candidates[i];
            best_size = size;
        }
    }
    bool worth_showing = !line->loser_has_tried || best_size > TRIVIAL_REFUTATION ||
                         (line->winner == SP_ATTACKER && best && best->merit > 0);
    line->loser_has_tried = true;
    return worth_showing ? best : NULL;
}

/* False at the end of the line. */
static bool choose(sp_candidate *out, telling *line)
{
    const sp_situation *now = &line->told[line->count];
    sp_glance glance = sp_fight_glance(line->fight, now);
    bool captured = !(now->stones[SP_DEFENDER] & line->fight->target);
    bool answered = line->count && now->mover == SP_ATTACKER;
    if (glance.winner == SP_ATTACKER ? captured : glance.winner == SP_DEFENDER && answered)
        return false;
    if (sp_solve(line->solver, line->fight, now) != line->winner)
        return false;
    sp_candidate candidates[SP_MOST_CANDIDATES];
    int count = sp_fight_candidates(candidates, line->fight, now, &glance);
    const sp_candidate *chosen = now->mover == line->winner ? answer(line, candidates, count, &glance)
                                                            : best_try(line, candidates, count, &glance);
    if (!chosen && now->mover == SP_DEFENDER && line->winner == SP_ATTACKER && !captured)
        chosen = &candidates[count - 1]; /* the pass */
    if (chosen)
        *out = *chosen;
    return chosen != NULL;
}

void sp_fight_line(sp_variation *out, sp_solver *solver, const sp_fight *fight, sp_situation start,
                   sp_color defender)
{
    int winner = sp_solve(solver, fight, &start);
    /* A win that would survive a threat elsewhere convinces more than one by ko, so it is shown if there is
     * one. */
    sp_fight threatened = *fight;
    threatened.ko_master = !winner;
    start.threats = winner != SP_UNDECIDED && solver->was_banned[!winner] ? KO_THREATS : 0;
    if (sp_solve(solver, &threatened, &start) != winner)
        start.threats = 0;
    telling line = {.solver = solver, .fight = &threatened, .winner = winner, .told = {start}};
    sp_candidate move;
    while (line.winner != SP_UNDECIDED && line.count < SP_LONGEST_VARIATION && choose(&move, &line)) {
        out->moves[line.count] = (sp_move){
            .point = move.spot == SP_PASSING ? SP_PASS : fight->site->points[move.spot],
            .color = (uint8_t)(move.after.mover == SP_ATTACKER ? defender : sp_opponent(defender)),
        };
        line.told[++line.count] = move.after;
    }
    out->count = line.count;
}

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

static bool repeats(const telling *line, const sp_candidate *candidate)
{
    for (int i = 0; i <= line->count && candidate->spot != SP_PASSING; i++)
        if (!memcmp(line->told[i].stones, candidate->after.stones, sizeof candidate->after.stones))
            return true;
    return false;
}

/* Once the verdict is clear, the attacker just takes the target's liberties, the outer ones first. */
static int haste_of(const telling *line, const sp_candidate *candidate, const sp_outlook *outlook)
{
    const sp_site *site = line->fight->site;
    if (line->winner == SP_DEFENDER || candidate->spot == SP_PASSING)
        return line->winner == SP_DEFENDER ? candidate->merit : -1;
    sp_spots stones = line->told[line->count].stones[SP_DEFENDER], stone = sp_spot(candidate->spot);
    bool beside_target = sp_site_flood(site, line->fight->target, stones).around & stone;
    bool from_outside = outlook->reach[SP_ATTACKER] & stone,
         beside_any = sp_site_around(site, stones) & stone;
    return 4 * beside_target + 2 * from_outside + beside_any;
}

static const sp_candidate *direct_answer(telling *line, const sp_candidate *candidates, int count,
                                         const sp_outlook *outlook)
{
    const sp_candidate *best = NULL;
    for (int i = 0; i < count; i++)
        if ((!best || haste_of(line, &candidates[i], outlook) > haste_of(line, best, outlook)) &&
            !repeats(line, &candidates[i]) &&
            sp_solve(line->solver, line->fight, &candidates[i].after) == line->winner)
            best = &candidates[i];
    return best;
}

static const sp_candidate *answer(telling *line, const sp_candidate *candidates, int count,
                                  const sp_outlook *outlook)
{
    const sp_candidate *best = NULL;
    int best_size = 0;
    for (int i = 0; i < count && outlook->winner == SP_UNDECIDED; i++) {
        int size = sp_proof_size(line->solver, line->fight, &candidates[i].after, line->winner);
        if (size && !repeats(line, &candidates[i]) && (!best || size < best_size)) {
            best = &candidates[i];
            best_size = size;
        }
    }
    return best ? best : direct_answer(line, candidates, count, outlook);
}

/* NULL if the loser has nothing left that is worth showing. */
static const sp_candidate *best_try(telling *line, const sp_candidate *candidates, int count,
                                    const sp_outlook *outlook)
{
    const sp_candidate *best = NULL;
    int best_size = 0;
    if (line->loser_has_tried && outlook->winner != SP_UNDECIDED)
        return NULL;
    for (int i = 0; i < count; i++) {
        int size = sp_proof_size(line->solver, line->fight, &candidates[i].after, line->winner);
        /* An idle pass comes last, and opens a line only if the best stone is self-atari, as in bent four. */
        bool idle = candidates[i].spot == SP_PASSING && !line->told[line->count].banned[!line->winner] &&
                    (line->loser_has_tried || (best && !best->self_atari));
        bool needs_threat = candidates[i].after.threats != line->told[line->count].threats;
        if (!idle && !needs_threat && !repeats(line, &candidates[i]) &&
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
    sp_outlook outlook = sp_fight_outlook(line->fight, now);
    bool captured = !(now->stones[SP_DEFENDER] & line->fight->target);
    bool answered = line->count && now->mover == SP_ATTACKER;
    if (outlook.winner == SP_ATTACKER ? captured : outlook.winner == SP_DEFENDER && answered)
        return false;
    if (sp_solve(line->solver, line->fight, now) != line->winner)
        return false;
    sp_candidate candidates[SP_MOST_CANDIDATES];
    int count = sp_fight_candidates(candidates, line->fight, now, &outlook);
    const sp_candidate *chosen = now->mover == line->winner ? answer(line, candidates, count, &outlook)
                                                            : best_try(line, candidates, count, &outlook);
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

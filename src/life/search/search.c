/* Asks the solver who wins with each side starting, and names the answer. */
#include "life/search/search.h"

#include "base/numbers.h"
#include "life/search/lines.h"
#include "rules/points.h"

typedef struct reader {
    const sp_life_problem *problem;
    sp_site site;
    sp_solver solver;
} reader;

typedef struct verdict {
    bool known, by_ko;
    sp_status status;
} verdict;

static sp_fight fight_for(const reader *read, const sp_points *target)
{
    return (sp_fight){.site = &read->site,
                      .target = sp_site_spots(&read->site, target),
                      .pass_for_ko = read->problem->rules->life_test == SP_LIFE_PASS_FOR_KO,
                      .suicide = read->problem->rules->suicide};
}

static sp_situation start_with(const reader *read, int mover)
{
    return (sp_situation){.stones = {read->site.stones[0], read->site.stones[1]}, .mover = mover};
}

static int winner_if_starting(reader *read, const sp_fight *fight, int mover)
{
    sp_situation start = start_with(read, mover);
    return sp_solve(&read->solver, fight, &start);
}

/* The verdict `status` for a fight that `loser` loses even when starting, unless ko threats would change
 * that. */
static verdict unless_by_ko(reader *read, sp_fight fight, int loser, sp_status status)
{
    sp_life_test test = read->problem->rules->life_test;
    if (test == SP_LIFE_HYPOTHETICAL || test == SP_LIFE_PASS_FOR_KO || !read->solver.was_banned[loser])
        return (verdict){.known = true, .status = status};
    sp_situation start = start_with(read, loser);
    start.threats = KO_THREATS;
    fight.ko_master = loser;
    int winner = sp_solve(&read->solver, &fight, &start);
    return (verdict){winner != SP_UNDECIDED, winner == loser, winner == loser ? SP_UNSETTLED : status};
}

/* The enemy stones that are in atari on the same point as the target, if it is in atari. */
static sp_spots partners_in_atari(const sp_site *site, sp_spots target)
{
    sp_spots empty = site->all & ~site->stones[SP_ATTACKER] & ~site->stones[SP_DEFENDER];
    sp_spots beside = sp_site_around(site, target), liberty = beside & empty, partners = 0;
    SP_EACH_SPOT(stone, sp_spots_several(liberty) ? 0 : beside & site->stones[SP_ATTACKER])
    {
        sp_patch chain = sp_site_flood(site, sp_spot(stone), site->stones[SP_ATTACKER]);
        if ((chain.around & empty) == liberty && !(chain.spots & site->anchors[SP_ATTACKER]))
            partners |= chain.spots;
    }
    return partners;
}

/* The Japanese rules also spare stones whose capture lets their owner play a new, living stone anywhere. That
 * tells in "three points without capturing", where whoever takes first loses ground under stones of their
 * own.
 *
 *     . O X X      White can take four stones at the corner point, and Black one.
 *     X X O X      Whoever does is the worse for it, so both stay.
 *     X X O X
 *     O O O X */
static verdict unless_capture_costs(reader *read, sp_fight fight)
{
    sp_spots partners = partners_in_atari(&read->site, fight.target);
    fight.target |= partners;
    int winner = partners ? winner_if_starting(read, &fight, SP_ATTACKER) : SP_ATTACKER;
    return (verdict){.known = winner != SP_UNDECIDED, .status = winner == SP_ATTACKER ? SP_DEAD : SP_SEKI};
}

static verdict judge_lost(reader *read, sp_fight fight)
{
    sp_life_test test = read->problem->rules->life_test;
    return test == SP_LIFE_PASS_FOR_KO ? unless_capture_costs(read, fight)
                                       : unless_by_ko(read, fight, SP_DEFENDER, SP_DEAD);
}

static verdict judge(reader *read, const sp_points *target, bool only_if_dead)
{
    sp_fight fight = fight_for(read, target);
    int winner = winner_if_starting(read, &fight, SP_ATTACKER);
    if (winner == SP_ATTACKER) {
        winner = winner_if_starting(read, &fight, SP_DEFENDER);
        return winner == SP_ATTACKER ? judge_lost(read, fight)
                                     : (verdict){.known = winner == SP_DEFENDER, .status = SP_UNSETTLED};
    }
    if (winner == SP_UNDECIDED || only_if_dead)
        return (verdict){.known = winner != SP_UNDECIDED, .status = SP_ALIVE};
    verdict found = unless_by_ko(read, fight, SP_ATTACKER, SP_ALIVE);
    fight.needs_two_eyes = true;
    if (found.known && found.status == SP_ALIVE && !read->problem->ignores_seki &&
        winner_if_starting(read, &fight, SP_ATTACKER) == SP_ATTACKER)
        found.status = SP_SEKI;
    return found;
}

/* Sets the answer's verdict and stones. Returns the stones that its lines should be about. */
static sp_points judge_group(sp_life_answer *out, reader *read)
{
    sp_points group = read->problem->target, subject = sp_points_largest_part(group), chain;
    verdict found = {.known = true, .status = SP_ALIVE};
    /* One proof shows that all the chains die, but each must be shown to live. */
    if (!sp_points_equal(subject, group))
        found = judge(read, &group, true);
    if (found.known && found.status == SP_DEAD)
        subject = group;
    else if (found.known)
        found = judge(read, &subject, false);
    out->known = found.known;
    out->status = found.status;
    out->by_ko = found.by_ko;
    out->stones = subject;
    for (sp_points rest = sp_points_minus(group, subject);
         found.known && sp_points_take_part(&chain, &rest);) {
        verdict other = judge(read, &chain, false);
        if (other.known && other.status == found.status)
            out->stones = sp_points_or(out->stones, chain);
    }
    return subject;
}

bool sp_life_is_enclosed(const sp_life_problem *problem)
{
    sp_site site;
    return sp_site_find(&site, problem);
}

bool sp_life_search(sp_life_answer *out, const sp_life_problem *problem, sp_error *err)
{
    *out = (sp_life_answer){0};
    reader read = {.problem = problem, .solver.nodes_left = problem->budget};
    if (problem->budget <= 0 || !sp_points_any(problem->target) || !sp_site_find(&read.site, problem))
        return true;
    sp_points subject = judge_group(out, &read);
    if (out->known && problem->wants_variations) {
        sp_fight fight = fight_for(&read, &subject);
        sp_color defender = problem->board->at[sp_points_first(&subject)];
        if (out->status == SP_SEKI && winner_if_starting(&read, &fight, SP_ATTACKER) == SP_ATTACKER)
            fight.target |= partners_in_atari(&read.site, fight.target);
        if (out->status != SP_DEAD)
            sp_fight_line(&out->attack, &read.solver, &fight, start_with(&read, SP_ATTACKER), defender);
        if (out->status == SP_DEAD || out->status == SP_UNSETTLED)
            sp_fight_line(&out->defence, &read.solver, &fight, start_with(&read, SP_DEFENDER), defender);
    }
    out->nodes = problem->budget - read.solver.nodes_left;
    sp_solver_free(&read.solver);
    return !read.solver.out_of_memory || sp_fail_memory(err);
}

void sp_life_adopt(bool *dead, int *confidence, const sp_life_answer *answer)
{
    bool unsettled = answer->status == SP_UNSETTLED;
    *dead = unsettled ? *dead : answer->status == SP_DEAD;
    *confidence = unsettled ? sp_min(*confidence, UNSETTLED_CONFIDENCE) : MOST_CONFIDENCE;
}

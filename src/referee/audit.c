/* A recorded result against the recount, and the slips at the board that would explain a difference. */
#include <stdlib.h>

#include "base/numbers.h"
#include "referee/adjudication.h"
#include "rules/points.h"
#include "rules/warnings.h"

/* Leads are Black's, in half-points. */
typedef struct inquiry {
    sp_adjudication *task;
    const sp_score *score;
    const sp_terms *terms;
    int counted, recorded;
    sp_points tried[MOST_RECOUNTS]; /* the stones flipped in each recount */
    int recounts, groups_named;
} inquiry;

#define NAME_CAUSE(asked, ...)                                                                     \
    sp_warn(&(asked)->task->ruling->audit.likely_causes, (asked)->task->arena, (asked)->task->err, \
            __VA_ARGS__)

static bool by_territory(const inquiry *asked)
{
    return asked->terms->rules.scoring == SP_SCORING_TERRITORY;
}

/* Whether the moves that were left could have led to the recorded figure. */
static bool is_within_doubts(const inquiry *asked)
{
    const sp_doubts *doubts = &asked->score->doubts;
    int reach = asked->score->swing;
    for (size_t i = 0; i < doubts->count; i++)
        if (doubts->items[i].code == SP_DOUBT_REMAINING_MOVE &&
            doubts->items[i].result.reason == SP_REASON_COUNT)
            reach = sp_max(reach, abs(sp_result_lead(doubts->items[i].result) - asked->counted));
    return abs(asked->counted - asked->recorded) <= reach;
}

static bool is_customary_komi(int komi)
{
    return komi == 0 || komi == 1 || (komi >= 8 && komi <= 17);
}

/* Nearly any small error fits some komi. So one that the record states is questioned only if nothing else
 * explains the difference, and on a board that had to be finished only for the usual komi of these rules, or
 * for none. */
static bool try_komi(inquiry *asked)
{
    const sp_record *record = &asked->task->question->query.record;
    const sp_rules *rules = &asked->terms->rules;
    int komi = asked->terms->komi, implied = komi + asked->counted - asked->recorded;
    if (implied == -komi && komi > 1)
        return NAME_CAUSE(asked, "other_komi", NULL, "the komi was given to the wrong side");
    bool was_assumed = !record->has_komi && !asked->task->question->query.game;
    bool is_slip = komi > 1
                       ? implied <= 1 || implied == rules->even_komi || !asked->score->finishing_move_count
                       : implied == rules->even_komi;
    bool is_unexplained = !asked->task->ruling->audit.likely_causes.count && !is_within_doubts(asked);
    bool is_plausible = (record->has_other_komi && implied == record->other_komi) ||
                        (is_customary_komi(implied) && (was_assumed || (is_slip && is_unexplained)));
    return !is_plausible || NAME_CAUSE(asked, "other_komi", NULL, "the komi was taken as %s instead of %s",
                                       sp_half_points_name(implied).text, sp_half_points_name(komi).text);
}

static int lead_by_other_method(const inquiry *asked)
{
    const sp_counts *counts = &asked->score->counts;
    return sp_result_lead(by_territory(asked) ? counts->area.result : counts->territory.result);
}

static bool try_counting_method(inquiry *asked)
{
    const sp_counts *counts = &asked->score->counts;
    int off = asked->recorded - lead_by_other_method(asked);
    if (!off)
        return NAME_CAUSE(asked, "other_counting_method", NULL, "the game was counted by %s",
                          by_territory(asked) ? "area instead of territory" : "territory instead of area");
    if (by_territory(asked))
        return abs(off) != 2 || sp_points_count(&counts->neutral) % 2 == 0 ||
               NAME_CAUSE(
                   asked, "other_counting_method", NULL,
                   "the game was counted by area instead of territory, and %s filled the last neutral point",
                   off > 0 ? "Black" : "White");
    sp_terms japanese = *asked->terms;
    japanese.rules.scoring = SP_SCORING_TERRITORY;
    japanese.rules.pass_stones = japanese.rules.seki_territory = false;
    return sp_result_lead(sp_ending_result(&asked->score->ending, &japanese)) != asked->recorded ||
           NAME_CAUSE(asked, "other_counting_method", NULL,
                      "the game was counted by territory in the Japanese way, with no pass stones");
}

static bool try_handicap(inquiry *asked)
{
    int handicap = asked->terms->handicap, off = asked->counted - asked->recorded;
    int due = by_territory(asked) ? 0 : asked->score->counts.area.sides[SP_WHITE].handicap_compensation;
    int given = due + off / 2;
    if (!handicap || off % 2 || (given != 0 && given != handicap && given != handicap - 1))
        return true;
    return NAME_CAUSE(asked, "handicap_compensation", NULL,
                      "White's compensation for the handicap was taken as %d instead of %d", given, due);
}

/* How many of `points` each side encloses. */
static void share_out(int shares[SP_COLORS], const inquiry *asked, const sp_points *points)
{
    SP_EACH_COLOR (color) {
        sp_points own = sp_points_and(*points, asked->score->counts.area.owned[color]);
        shares[color] = sp_points_count(&own);
    }
}

static bool try_eyes(inquiry *asked)
{
    const sp_counts *counts = &asked->score->counts;
    bool withheld = by_territory(asked) && !asked->terms->rules.seki_territory;
    int off = (asked->recorded - asked->counted) * (withheld ? 1 : -1), seki[SP_COLORS],
        false_eyes[SP_COLORS];
    if (off % 2)
        return true;
    off /= 2;
    share_out(seki, asked, &counts->seki_eyes);
    share_out(false_eyes, asked, &counts->false_eyes);
    int seki_lead = seki[SP_BLACK] - seki[SP_WHITE];
    bool by_seki = off == seki_lead || off == seki[SP_BLACK] || off == -seki[SP_WHITE];
    bool by_false_eyes = withheld && off <= false_eyes[SP_BLACK] && -off <= false_eyes[SP_WHITE];
    if (!by_seki && !by_false_eyes && off == seki_lead + false_eyes[SP_BLACK] - false_eyes[SP_WHITE]) {
        sp_points both = sp_points_or(counts->seki_eyes, counts->false_eyes);
        return !seki_lead || NAME_CAUSE(asked, "seki_eyes", &both, "eyes in seki and false eyes were %s",
                                        withheld ? "counted as territory" : "left out");
    }
    return (!by_seki || NAME_CAUSE(asked, "seki_eyes", &counts->seki_eyes, "eyes in seki were %s",
                                   withheld ? "counted as territory" : "left out")) &&
           (!by_false_eyes ||
            NAME_CAUSE(asked, "false_eye", &counts->false_eyes,
                       "%s that must be filled %s counted as territory",
                       abs(off) == 1 ? "a false eye" : "false eyes", abs(off) == 1 ? "was" : "were"));
}

static bool is_new_recount(inquiry *asked, const sp_points *stones)
{
    for (int i = 0; i < asked->recounts; i++)
        if (sp_points_equal(asked->tried[i], *stones))
            return false;
    if (asked->recounts == MOST_RECOUNTS || asked->groups_named == MOST_GROUPS_NAMED)
        return false;
    asked->tried[asked->recounts++] = *stones;
    return true;
}

/* `captives` are enemy stones that would have been marked the other way along with the group. */
static bool try_group(inquiry *asked, const sp_points *group, sp_points captives)
{
    sp_points flipped = sp_points_or(*group, captives);
    if (!is_new_recount(asked, &flipped) ||
        sp_result_lead(sp_result_if_flipped(asked->score, &flipped)) != asked->recorded)
        return true;
    asked->groups_named++;
    return NAME_CAUSE(asked, "group_marked_otherwise", group, "the %s was taken as %s%s",
                      sp_group_phrase(asked->score->replay.state->board, group).text,
                      sp_points_meet(*group, asked->score->dead) ? "alive" : "dead",
                      sp_points_any(captives) ? ", and the stones inside it as alive" : "");
}

/* People and servers differ on how far a group reaches. */
typedef enum reach { OVER_TERRITORY, OVER_LIBERTIES, ONE_CHAIN, OVER_EMPTY_POINTS, REACHES } reach;

static bool try_groups_of(inquiry *asked, sp_color color, bool dead, reach how_far)
{
    const sp_score *score = asked->score;
    const sp_board *board = score->replay.state->board;
    sp_points own = sp_board_points(board, color), empty = sp_board_points(board, SP_EMPTY), part;
    sp_points stones = dead ? sp_points_and(own, score->dead) : sp_points_minus(own, score->dead);
    const sp_points links[REACHES] = {
        [OVER_TERRITORY] = dead ? empty : score->counts.area.owned[color],
        [OVER_LIBERTIES] = sp_points_and(sp_points_around(stones), empty),
        [OVER_EMPTY_POINTS] = empty,
    };
    for (sp_points rest = sp_points_flood(stones, sp_points_or(stones, links[how_far]));
         sp_points_take_part(&part, &rest);) {
        sp_points group = sp_points_and(part, stones);
        if (!try_group(asked, &group, (sp_points){{0}}) ||
            !try_group(asked, &group, sp_points_minus(sp_points_and(part, score->dead), own)))
            return false;
    }
    return true;
}

/* Dead stones come first, as overlooking them is the likelier slip. */
static bool try_groups(inquiry *asked)
{
    for (int dead = 1; dead >= 0; dead--)
        for (reach how_far = 0; how_far < REACHES; how_far++)
            if (!try_groups_of(asked, SP_BLACK, dead, how_far) ||
                !try_groups_of(asked, SP_WHITE, dead, how_far))
                return false;
    return true;
}

static bool try_claims(inquiry *asked)
{
    SP_EACH_COLOR (color) {
        sp_result claimed = asked->task->ruling->claim_results[color];
        if (claimed.reason == SP_REASON_COUNT && sp_result_lead(claimed) == asked->recorded &&
            !NAME_CAUSE(asked, "claim_counted", NULL, "the game was counted by %s's list of dead stones",
                        sp_color_title(color)))
            return false;
    }
    return true;
}

static bool try_units(inquiry *asked)
{
    if (2 * asked->recorded == asked->counted)
        return NAME_CAUSE(asked, "stones_for_points", NULL,
                          "the margin was written in stones, which are worth two points each");
    return asked->recorded != 2 * asked->counted ||
           NAME_CAUSE(asked, "stones_for_points", NULL,
                      "the margin in points was taken for stones, and doubled");
}

static bool try_colors(inquiry *asked)
{
    int komi = asked->terms->komi;
    if (asked->recorded == -asked->counted)
        return NAME_CAUSE(asked, "colors_swapped", NULL, "the margin was written for the wrong colour");
    return asked->recorded != -(asked->counted + komi) - komi ||
           NAME_CAUSE(asked, "colors_swapped", NULL, "the two totals were swapped before the komi was added");
}

static bool try_omissions(inquiry *asked)
{
    const sp_score *score = asked->score;
    sp_ending ending;
    sp_ending_of(&ending, score->replay.game, &score->dead);
    if (score->finishing_move_count &&
        sp_result_lead(sp_ending_result(&ending, asked->terms)) == asked->recorded &&
        !NAME_CAUSE(asked, "board_not_finished", NULL,
                    "the board was counted before the neutral points were filled"))
        return false;
    const int *captures = score->ending.captures;
    return !by_territory(asked) ||
           asked->recorded != asked->counted - 2 * (captures[SP_BLACK] - captures[SP_WHITE]) ||
           NAME_CAUSE(asked, "prisoners_left_out", NULL, "the prisoners taken during play were not counted");
}

/* Two slips at once explain too much to be worth naming, except for these. */
static bool try_last_resorts(inquiry *asked)
{
    const sp_score *score = asked->score;
    int implied = asked->terms->komi + lead_by_other_method(asked) - asked->recorded;
    if (implied == (by_territory(asked) ? sp_rules_default()->even_komi : sp_rules_for_komi(0)->even_komi))
        return NAME_CAUSE(asked, "other_counting_method", NULL,
                          "the game was counted by %s, with a komi of %s",
                          by_territory(asked) ? "area" : "territory", sp_half_points_name(implied).text);
    return sp_result_lead(sp_result_if_flipped(score, &score->dead)) != asked->recorded ||
           NAME_CAUSE(asked, "dead_stones_left_on", &score->dead, "no dead stones were taken off");
}

static bool find_causes(sp_adjudication *task)
{
    static bool (*const TRIES[])(inquiry *) = {try_claims,          try_colors,   try_units,
                                               try_counting_method, try_handicap, try_eyes,
                                               try_omissions,       try_groups,   try_komi};
    sp_ruling *ruling = task->ruling;

    inquiry asked = {.task = task,
                     .score = &ruling->score,
                     .terms = sp_final_state(task)->terms,
                     .counted = sp_result_lead(ruling->score.result),
                     .recorded = sp_result_lead(ruling->audit.recorded)};
    if (asked.counted == asked.recorded)
        return true; /* only a referee's result differs */
    for (size_t i = 0; i < SP_COUNT(TRIES); i++)
        if (!TRIES[i](&asked))
            return false;
    const sp_warnings *causes = &ruling->audit.likely_causes;
    if (!causes->count && !try_last_resorts(&asked))
        return false;
    for (size_t i = 0; i < causes->count; i++)
        if (!sp_say(task, i ? "It also comes out if %s." : "The recorded figure comes out if %s.",
                    causes->items[i].message))
            return false;
    if (is_within_doubts(&asked))
        return sp_say(task, "Other play at the points that were still open could also make the difference.");
    return causes->count || sp_say(task, "None of the usual slips in counting gives the recorded figure.");
}

static sp_verdict verdict_on(const sp_ruling *ruling, sp_result recorded)
{
    sp_result found = ruling->outcome.result;
    found.reason = found.reason == SP_REASON_DRAW ? SP_REASON_COUNT : found.reason;
    if (found.reason == SP_REASON_WITHDRAWN)
        return SP_VERDICT_NOT_CHECKABLE;
    bool both_counted = recorded.reason == SP_REASON_COUNT && found.reason == SP_REASON_COUNT;
    if (found.reason == SP_REASON_PLAY_ON) /* The players may have counted an open board as it stood. */
        return ruling->counted && recorded.reason == SP_REASON_COUNT &&
                       sp_result_lead(ruling->score.result) == sp_result_lead(recorded)
                   ? SP_VERDICT_AGREES
                   : SP_VERDICT_NOT_CHECKABLE;
    if (found.winner == recorded.winner &&
        (!both_counted || found.margin == recorded.margin || found.margin == SP_MARGIN_UNKNOWN))
        /* A draw is not a void game, but SGF has one word for every kind of void. */
        return found.winner || both_counted ||
                       (found.reason != SP_REASON_COUNT && recorded.reason != SP_REASON_COUNT)
                   ? SP_VERDICT_AGREES
                   : SP_VERDICT_WINNER_DIFFERS;
    return found.winner == recorded.winner ? SP_VERDICT_MARGIN_DIFFERS : SP_VERDICT_WINNER_DIFFERS;
}

bool sp_audit_result(sp_adjudication *task, bool checked)
{
    sp_ruling *ruling = task->ruling;
    sp_result recorded = ruling->audit.recorded = task->question->query.record.result;
    if (!checked || !sp_result_is_stated(recorded) || recorded.reason == SP_REASON_PLAY_ON)
        return true;
    sp_verdict verdict = ruling->audit.verdict = verdict_on(ruling, recorded);
    static const char *const COMPARISONS[] = {
        [SP_VERDICT_NOT_CHECKABLE] = "which cannot be checked",
        [SP_VERDICT_AGREES] = "which agrees",
        [SP_VERDICT_MARGIN_DIFFERS] = "so the winner is the same but the margin is not",
        [SP_VERDICT_WINNER_DIFFERS] = "which is a different outcome",
    };
    bool as_it_stands = verdict == SP_VERDICT_AGREES && ruling->outcome.result.reason == SP_REASON_PLAY_ON;
    if (!sp_say(task, "The recorded result is that %s, %s.", sp_result_phrase(recorded).text,
                as_it_stands ? "which is how the board stands" : COMPARISONS[verdict]))
        return false;
    if (verdict == SP_VERDICT_AGREES || verdict == SP_VERDICT_NOT_CHECKABLE)
        return true;
    return !ruling->counted || recorded.reason != SP_REASON_COUNT || find_causes(task);
}

const char *sp_verdict_name(sp_verdict verdict)
{
    static const char *const NAMES[] = {
        [SP_VERDICT_NOT_CHECKABLE] = "not_checkable",
        [SP_VERDICT_AGREES] = "agrees",
        [SP_VERDICT_MARGIN_DIFFERS] = "margin_differs",
        [SP_VERDICT_WINNER_DIFFERS] = "winner_differs",
    };
    return NAMES[verdict];
}

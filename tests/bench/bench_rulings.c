/* What a ruling on a dispute or a wrong result costs. Given a file with one request body a line, each with
 * its true `dead`, it uses those games, and also says how often the ruling sides with the truth. */
#include <string.h>

#include "base/numbers.h"
#include "bench/bench.h"
#include "rules/points.h"
#include "wire/read/query.h"

enum { TIMED_GAMES = 100 };

typedef enum slip { KOMI, METHOD, HANDICAP, SEKI_EYES, FALSE_EYE, GROUP, STONES, COLORS, SLIPS } slip;

static const char *const CAUSES[SLIPS] = {
    "other_komi", "other_counting_method",  "handicap_compensation", "seki_eyes",
    "false_eye",  "group_marked_otherwise", "stones_for_points",     "colors_swapped",
};

typedef struct share {
    int hits, tries;
} share;

typedef struct figures {
    share sided[2], by_search, named[SLIPS];
    double seconds, slowest;
    int rulings;
    uint64_t seed;
} figures;

static sp_arena *arena;
static sp_error err;
static bool knows_truth;

static void note(share *counted, bool hit, const char *what, int id)
{
    counted->tries++;
    counted->hits += hit;
    if (!hit && what && knows_truth)
        fprintf(stderr, "line %d: missed %s\n", id, what);
}

static sp_ruling rule_on(const sp_case *question, figures *totals)
{
    sp_ruling ruling;
    double start = cpu_seconds();
    bench_require(sp_referee_adjudicate(&ruling, arena, question, &err), &err);
    double took = cpu_seconds() - start;
    totals->seconds += took;
    totals->slowest = took > totals->slowest ? took : totals->slowest;
    totals->rulings++;
    return ruling;
}

static sp_score score_of(const sp_query *query)
{
    sp_score score;
    bench_require(sp_referee_score(&score, arena, query, &err), &err);
    return score;
}

/* One at random of the dead or the living groups: a chain, or all the stones of one colour in or around a
 * territory.
 */
static sp_points pick_group(const sp_score *truth, bool dead, uint64_t *seed)
{
    const sp_board *board = truth->replay.state->board;
    sp_points picked = {{0}}, part;
    uint64_t seen = 0;
    bool one_chain = sp_random(seed) % 3 == 0;
    SP_EACH_COLOR (color) {
        sp_points stones = sp_board_points(board, color);
        stones = dead ? sp_points_and(stones, truth->dead) : sp_points_minus(stones, truth->dead);
        sp_points space = one_chain ? stones
                          : dead    ? sp_board_points(board, SP_EMPTY)
                                    : truth->counts.area.owned[color];
        for (sp_points rest = sp_points_flood(stones, sp_points_or(stones, space));
             sp_points_take_part(&part, &rest);)
            if (sp_random(seed) % ++seen == 0)
                picked = sp_points_and(part, stones);
    }
    return picked;
}

static void flip_a_group(figures *totals, const sp_query *query, const sp_score *truth, bool was_dead, int id)
{
    sp_points group = pick_group(truth, was_dead, &totals->seed);
    if (!sp_points_any(group))
        return;
    sp_color owner = truth->replay.state->board->at[sp_points_first(&group)];
    sp_color mistaken = was_dead ? owner : sp_opponent(owner);
    sp_case question = {.query = *query};
    question.query.dead_source = SP_DEAD_DEFAULT;
    question.claims[mistaken] = (sp_dead_list){true, sp_points_xor(truth->dead, group)};
    question.claims[sp_opponent(mistaken)] = (sp_dead_list){true, truth->dead};
    sp_ruling ruling = rule_on(&question, totals);
    note(&totals->sided[was_dead],
         ruling.outcome.result.reason == SP_REASON_COUNT && sp_points_equal(ruling.score.dead, truth->dead),
         sp_point_name(truth->replay.state->board, sp_points_first(&group)).text, id);
    bool shown = true;
    for (size_t i = 0; i < ruling.dispute_count; i++)
        shown &= !sp_points_meet(ruling.disputes[i].group.stones, group) ||
                 ruling.disputes[i].group.basis != SP_BY_MODEL;
    note(&totals->by_search, shown, NULL, id);
}

/* Black's lead if `points` went to whoever encloses them. */
static int lead_with(const sp_score *truth, sp_points points)
{
    int lead = sp_result_lead(truth->result);
    if (truth->replay.state->terms->rules.scoring == SP_SCORING_TERRITORY)
        SP_EACH_POINT (point, &points)
            lead += sp_points_has(&truth->counts.area.owned[SP_BLACK], point) ? 2 : -2;
    return lead;
}

/* The lead that players who made this slip would write down; the true one where it cannot be made. */
static int lead_after(slip made, sp_query query, const sp_score *truth, uint64_t *seed)
{
    static const int KOMIS[] = {0, 1, 11, 13, 15};
    int lead = sp_result_lead(truth->result);
    sp_rules *rules = &query.record.rules;
    sp_point false_eye = sp_points_first(&truth->counts.false_eyes);
    *rules = truth->replay.state->terms->rules;
    query.record.komi = truth->replay.state->terms->komi;
    query.record.has_rules = query.record.has_komi = true;
    switch (made) {
    case KOMI:
        query.record.komi = KOMIS[sp_random(seed) % SP_COUNT(KOMIS)];
        break;
    case METHOD:
        rules->scoring = rules->scoring == SP_SCORING_AREA ? SP_SCORING_TERRITORY : SP_SCORING_AREA;
        break;
    case HANDICAP:
        rules->handicap_compensation = (rules->handicap_compensation + 1 + sp_random(seed) % 2) % 3;
        break;
    case GROUP:
        query.dead = sp_points_xor(truth->dead, pick_group(truth, sp_random(seed) % 2, seed));
        break;
    case SEKI_EYES:
        return lead_with(truth, truth->counts.seki_eyes);
    case FALSE_EYE:
        return false_eye ? lead_with(truth, sp_points_of(false_eye)) : lead;
    case STONES:
        return lead % 2 ? 2 * lead : lead / 2;
    case COLORS:
    case SLIPS:
        return -lead;
    }
    return sp_result_lead(score_of(&query).result);
}

static void alter_the_result(figures *totals, const sp_query *query, const sp_score *truth, int id)
{
    for (slip made = 0; made < SLIPS; made++) {
        sp_case question = {.query = *query};
        int lead = lead_after(made, *query, truth, &totals->seed);
        if (lead == sp_result_lead(truth->result))
            continue;
        question.query.record.result = sp_result_of_lead(lead);
        sp_warnings causes = rule_on(&question, totals).audit.likely_causes;
        bool named = false;
        for (size_t i = 0; i < causes.count; i++)
            named |= !strcmp(causes.items[i].code, CAUSES[made]);
        /* Another komi is seldom named, on purpose, and a line for each miss would bury the others. */
        note(&totals->named[made], named, made == KOMI ? NULL : CAUSES[made], id);
    }
}

static void measure_game(figures *disputed, figures *audited, const char *line, int id)
{
    sp_query query;
    sp_fields fields;
    sp_input input = {.body = sp_text_of(line), .first_line = id};
    bench_require(sp_query_read(&query, &fields, arena, &input, NULL, &err), &err);
    if (query.dead_source != SP_DEAD_GIVEN)
        return;
    query.continue_after_illegal = true;
    sp_score truth = score_of(&query);
    flip_a_group(disputed, &query, &truth, true, id);
    flip_a_group(disputed, &query, &truth, false, id);
    alter_the_result(audited, &query, &truth, id);
}

static void share_row(const char *what, share counted)
{
    char work[96];
    snprintf(work, sizeof work, "%s (%d of %d)", what, counted.hits, counted.tries);
    if (counted.tries && knows_truth)
        bench_row(work, 100.0 * counted.hits / counted.tries, "%");
}

static void measure_games(FILE *games)
{
    figures disputed = {.seed = 1}, audited = {.seed = 2};
    char *line = NULL;
    size_t room = 0;
    for (int number = 1; (knows_truth || number <= TIMED_GAMES) && getline(&line, &room, games) > 0;
         number++, sp_arena_reset(arena))
        measure_game(&disputed, &audited, line, number);
    free(line);
    share_row("Dead group called alive: ruled dead", disputed.sided[true]);
    share_row("Living group called dead: ruled alive", disputed.sided[false]);
    share_row("Disputes settled by proof or search", disputed.by_search);
    for (slip made = 0; made < SLIPS; made++)
        share_row(CAUSES[made], audited.named[made]);
    if (!disputed.rulings || !audited.rulings)
        return;
    bench_row("Ruling on a disputed group, mean", disputed.seconds * 1e3 / disputed.rulings, "ms");
    bench_row("Ruling on a disputed group, slowest", disputed.slowest * 1e3, "ms");
    bench_row("Audit of a wrong result, mean", audited.seconds * 1e3 / audited.rulings, "ms");
}

/* Random boards of the largest size, on which each player calls all the other's stones dead and the recorded
 * result is wrong, use up every allowance that a ruling has. */
static void time_worst_boards(void)
{
    figures totals = {.seed = 3};
    for (int trial = 0; trial < 24; trial++, sp_arena_reset(arena)) {
        sp_case question = {.query.finish = SP_YES};
        sp_record *record = &question.query.record;
        sp_record_init(record, SP_MAX_SIZE, SP_MAX_SIZE);
        record->has_rules = true;
        record->rules = *sp_rules_preset((size_t)trial % 2);
        record->result = sp_result_of_lead(2001);
        sp_score played = score_of(&(sp_query){*record, SP_DEAD_NONE, .finish = SP_NO});
        for (int tries = 300 + 60 * trial; tries; tries--) {
            uint64_t bits = sp_random(&totals.seed);
            sp_move move = {.point =
                                sp_point_at((int)(bits % SP_MAX_SIZE), (int)((bits >> 32) % SP_MAX_SIZE))};
            sp_judgement ignored;
            bench_require(sp_game_play(&ignored, played.replay.game, move, &err), &err);
        }
        record->board = *played.replay.state->board;
        SP_EACH_COLOR (color)
            question.claims[color] =
                (sp_dead_list){true, sp_board_points(&record->board, sp_opponent(color))};
        rule_on(&question, &totals);
    }
    bench_row("Ruling on a random 25x25 board, all disputed, slowest", totals.slowest * 1e3, "ms");
}

int main(int argc, char **argv)
{
    knows_truth = argc > 1;
    arena = sp_arena_new(SP_ARENA_LIMIT);
    bench_require(arena || sp_fail_memory(&err), &err);
    FILE *games = knows_truth ? bench_open(argv[1]) : bench_open_games("19");
    measure_games(games);
    fclose(games);
    time_worst_boards();
    sp_arena_free(arena);
    return 0;
}

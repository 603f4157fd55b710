/* Doubts about life and death. Each covers a group together with all the stones that would share its fate. */
#include "base/numbers.h"
#include "life/benson.h"
#include "life/model/outlook.h"
#include "referee/doubts/doubts.h"
#include "referee/lines.h"
#include "referee/shape.h"

/* `stones`, and the members of `among` that they reach over one shared liberty after another. */
static sp_points linked(const sp_board *board, sp_points stones, sp_points among)
{
    among = sp_points_or(among, stones);
    sp_points liberties = sp_points_and(sp_points_around(among), sp_board_points(board, SP_EMPTY));
    return sp_points_and(sp_points_flood(stones, sp_points_or(among, liberties)), among);
}

sp_points sp_sharing_fate(const sp_score *score, sp_points stones)
{
    const sp_board *board = score->replay.state->board;
    sp_color color = board->at[sp_points_first(&stones)];
    bool revives = sp_points_meet(stones, score->dead);
    sp_color loser = revives ? sp_opponent(color) : color;
    sp_points losers = sp_points_minus(sp_board_points(board, loser), score->dead);
    sp_points captives = sp_points_and(sp_board_points(board, sp_opponent(loser)), score->dead);
    sp_points freed = revives ? stones : sp_points_flood(sp_points_around(stones), captives);
    sp_points flipped = sp_points_or(stones, linked(board, freed, captives));
    sp_points dead = sp_points_xor(score->dead, flipped);
    sp_division division;
    sp_divide(&division, board, &dead);
    sp_points cramped = sp_cramped_groups(&division, loser);
    sp_points near =
        sp_points_flood(sp_points_around(flipped), sp_points_or(cramped, sp_points_and(dead, flipped)));
    sp_points lost = sp_points_and(near, losers);
    return sp_points_or(sp_points_or(flipped, lost), sp_points_flood(sp_points_around(lost), captives));
}

/* The stones that are in a race along with `stones`; none if those are in none. */
static sp_points fellow_racers(const sp_score *score, sp_points stones)
{
    sp_points racers = {{0}};
    if (sp_points_meet(stones, score->dead) && sp_points_count(&stones) >= RACING_STONES)
        racers = sp_dead_in_races(score->replay.state->board, &score->dead,
                                  score->replay.state->board->at[sp_points_first(&stones)]);
    return sp_points_meet(stones, racers) ? racers : (sp_points){{0}};
}

static sp_doubt doubt_about(const sp_score *score, sp_points stones)
{
    sp_points flipped = sp_sharing_fate(score, sp_points_or(stones, fellow_racers(score, stones)));
    return (sp_doubt){SP_DOUBT_GROUP, .points = flipped, .result = sp_result_if_flipped(score, &flipped)};
}

/* Names the group's own side of all that the doubt covers. */
static sp_sentence dragon_phrase(const sp_score *score, const sp_doubt *doubt, sp_color color)
{
    const sp_board *board = score->replay.state->board;
    sp_points dragon = sp_points_and(doubt->points, sp_board_points(board, color));
    return sp_group_phrase(board, &dragon);
}

static bool doubt_marking(sp_doubter *doubter, const sp_group *group, sp_doubt doubt, const char *verb)
{
    bool dead = sp_points_meet(group->stones, doubter->score->dead);
    return SP_DOUBT(doubter, doubt, "The %s is counted as %s, but %s %s.",
                    dragon_phrase(doubter->score, &doubt, group->color).text, dead ? "dead" : "alive", verb,
                    dead ? "alive" : "dead");
}

static bool doubt_unsettled(sp_doubter *doubter, const sp_group *group, sp_doubt doubt,
                            const sp_life_answer *answer)
{
    const sp_score *score = doubter->score;
    bool dead = sp_points_meet(group->stones, score->dead);
    sp_color starter = dead ? group->color : sp_opponent(group->color);
    const sp_variation *play = dead ? &answer->defence : &answer->attack;
    sp_sentence dragon = dragon_phrase(score, &doubt, group->color);
    doubt.code = SP_DOUBT_REMAINING_MOVE;
    if (answer->by_ko)
        return SP_DOUBT(doubter, doubt, "The %s is counted as %s, but its fate hangs on a ko.", dragon.text,
                        dead ? "dead" : "alive");
    if (!sp_line_of(&doubt.line, doubter->arena, doubter->query, score->replay.game, play->moves, play->count,
                    doubter->err))
        return false;
    sp_point move = play->count ? play->moves[0].point : SP_PASS;
    sp_points_add(&doubt.points, move);
    return SP_DOUBT(doubter, doubt, "If %s starts%s%s, the %s %s.", sp_color_title(starter),
                    move ? " at " : "", move ? sp_point_name(score->replay.state->board, move).text : "",
                    dragon.text, dead ? "lives" : "dies");
}

static bool add_doubtful(sp_doubter *doubter, sp_group group)
{
    sp_score *score = doubter->score;
    if (score->dead_source != SP_DEAD_DETECTED)
        return true;
    sp_group *groups = sp_arena_grow(doubter->arena, score->doubtful, score->doubtful_count, sizeof *groups);
    if (!groups)
        return sp_fail_memory(doubter->err);
    groups[score->doubtful_count++] = group;
    score->doubtful = groups;
    return true;
}

static sp_life_problem problem_for(const sp_score *score, const sp_group *group, int budget)
{
    const sp_state *state = score->replay.state;
    return (sp_life_problem){state->board,  &state->terms->rules,
                             group->stones, sp_points_minus(sp_board_stones(state->board), score->dead),
                             budget,        .ignores_seki = true};
}

/* Reads the group again, this time for its line of play. */
static bool doubt_known_unsettled(sp_doubter *doubter, const sp_group *group, int *nodes_left)
{
    sp_life_problem problem = problem_for(doubter->score, group, sp_min(NODES_AN_UNSURE_GROUP, *nodes_left));
    problem.wants_variations = true;
    sp_life_answer answer;
    if (!sp_life_search(&answer, &problem, doubter->err))
        return false;
    *nodes_left -= answer.nodes;
    return add_doubtful(doubter, *group) &&
           doubt_unsettled(doubter, group, doubt_about(doubter->score, group->stones), &answer);
}

/* Whether the model expects the group to stay as it is counted, even if the side that wants otherwise starts.
 */
static bool is_expected_to_hold(const sp_score *score, const sp_group *group, bool dead)
{
    sp_color starter = dead ? group->color : sp_opponent(group->color);
    const int8_t *ownership = score->assessment->outlook->if_first[starter].ownership;
    return (starter == SP_BLACK ? -1 : 1) * ownership[sp_points_first(&group->stones)] >= SETTLED_OWNERSHIP;
}

static sp_points eye_spaces_of(const sp_score *score, const sp_group *group)
{
    sp_points living = sp_points_minus(sp_board_stones(score->replay.state->board), score->dead);
    sp_points enclosed = sp_points_minus(score->counts.area.owned[group->color], living);
    return sp_points_flood(sp_points_around(group->stones), enclosed);
}

/* A group with no more than these lives or dies by its shape or by a race, which takes longer to read than a
 * group with room for two eyes.
 *
 *     O . . O O X      The rabbity six dies if Black starts at its middle.
 *     O . . . O X
 *     O O . O O X */
static bool is_one_eye_at_most(sp_points spaces)
{
    return sp_points_count(&spaces) <= LARGEST_KILLING_SHAPE &&
           sp_points_equal(sp_points_largest_part(spaces), spaces);
}

/* The model can be sure and wrong, so an enclosed group on which the winner depends is read whatever it says.
 */
static bool check_sure_group(sp_doubter *doubter, const sp_group *group, int *nodes_left)
{
    const sp_score *score = doubter->score;
    bool dead = sp_points_meet(group->stones, score->dead);
    bool holds = is_expected_to_hold(score, group, dead);
    int most_points = holds ? DECISIVE_SITE_POINTS : 2 * DECISIVE_SITE_POINTS;
    sp_points liberties =
        sp_points_and(sp_points_around(group->stones), sp_board_points(score->replay.state->board, SP_EMPTY));
    if (group->basis != SP_BY_MODEL ||
        (score->result.winner && (group->color == score->result.winner) == dead) ||
        sp_points_count(&liberties) > most_points)
        return true;
    int area = score->ending.board.width * score->ending.board.height;
    int budget = sp_min(NODES_AN_UNSURE_GROUP, holds ? DECISIVE_NODES_BY_AREA / area : NODES_AN_UNSURE_GROUP);
    sp_points eye_spaces = eye_spaces_of(score, group);
    if (!dead && is_one_eye_at_most(eye_spaces))
        budget = NODES_FOR_DOUBTS;
    sp_life_problem problem = problem_for(score, group, sp_min(budget, *nodes_left));
    problem.target = dead ? group->stones : sp_points_largest_part(group->stones);
    problem.most_empty_points = most_points;
    if ((!dead && sp_has_two_sound_eyes(problem.board, &score->counts.area.owned[group->color], &score->dead,
                                        &problem.target)) ||
        !sp_life_is_enclosed(&problem))
        return true;
    sp_doubt doubt = doubt_about(score, group->stones);
    if (doubt.result.winner == score->result.winner)
        return true;
    sp_life_answer answer;
    if (!sp_life_search(&answer, &problem, doubter->err))
        return false;
    *nodes_left -= answer.nodes;
    if (!answer.known &&
        (dead ? sp_points_any(fellow_racers(score, group->stones)) : !sp_points_any(eye_spaces)))
        return add_doubtful(doubter, *group) &&
               doubt_marking(doubter, group, doubt, "its race is too hard to read, and it may be");
    if (!answer.known || (answer.status != SP_UNSETTLED && (answer.status == SP_DEAD) == dead))
        return true;
    sp_group read = {.stones = answer.stones,
                     .color = group->color,
                     .status = answer.status,
                     .basis = SP_BY_SEARCH,
                     .confidence = EVEN_CONFIDENCE};
    if (answer.status == SP_UNSETTLED)
        return doubt_known_unsettled(doubter, &read, nodes_left);
    return add_doubtful(doubter, read) &&
           doubt_marking(doubter, &read, doubt_about(score, read.stones), "a search finds it");
}

/* `group` is marked alike throughout. */
static bool doubt_group(sp_doubter *doubter, const sp_group *group, int *nodes_left)
{
    const sp_score *score = doubter->score;
    const sp_marks *marks = doubter->marks;
    bool as_found =
        sp_points_meet(group->stones, score->dead) == sp_points_meet(group->stones, score->assessment->dead);
    if (group->status == SP_UNSETTLED)
        return !marks->may_play_on || doubt_known_unsettled(doubter, group, nodes_left);
    if (!as_found)
        return group->basis == SP_BY_PROOF || group->confidence < OBJECTING_CONFIDENCE ||
               doubt_marking(doubter, group, doubt_about(score, group->stones), "appears to be");
    int least = sp_points_meet(group->stones, marks->disputed) ? SURE_CONFIDENCE : DOUBTFUL_BELOW;
    if (score->dead_source == SP_DEAD_DETECTED && group->confidence < least)
        return add_doubtful(doubter, *group) &&
               doubt_marking(doubter, group, doubt_about(score, group->stones), "may be");
    return !marks->may_play_on || check_sure_group(doubter, group, nodes_left);
}

static bool doubt_assessed_groups(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    int nodes_left = NODES_FOR_DOUBTS;
    for (size_t i = 0; i < 2 * score->assessment->group_count; i++) {
        sp_group group = score->assessment->groups[i / 2];
        group.stones =
            i % 2 ? sp_points_and(group.stones, score->dead) : sp_points_minus(group.stones, score->dead);
        if (!sp_points_any(group.stones))
            continue;
        /* An unfinished game has one doubt, and is not worth a search. */
        bool noted = score->abandoned ? group.confidence >= DOUBTFUL_BELOW || add_doubtful(doubter, group)
                                      : doubt_group(doubter, &group, &nodes_left);
        if (!noted)
            return false;
    }
    return true;
}

static bool doubt_stones(sp_doubter *doubter, sp_points stones, const char *message)
{
    if (!sp_points_any(stones))
        return true;
    sp_doubt doubt = {SP_DOUBT_GROUP, .points = stones,
                      .result = sp_result_if_flipped(doubter->score, &stones)};
    return SP_DOUBT(doubter, doubt, "The stones near %s %s.",
                    sp_places_phrase(doubter->score->replay.state->board, stones).text, message);
}

/* What can be held against a list without the model. */
static bool doubt_list(sp_doubter *doubter)
{
    const sp_state *state = doubter->score->replay.state;
    const sp_board *board = state->board;
    sp_points dead = doubter->score->dead, living = {{0}}, unmarked = {{0}};
    SP_EACH_COLOR (color) {
        if (!sp_benson_may_contradict(board, color, &dead))
            continue;
        sp_unconditional proof = sp_benson_under(board, color, &state->terms->rules);
        sp_points captives = sp_points_and(proof.secured, sp_board_points(board, sp_opponent(color)));
        living = sp_points_or(living, sp_points_and(proof.alive, dead));
        unmarked = sp_points_or(unmarked, sp_points_minus(captives, dead));
    }
    sp_points touching = sp_board_contacts(board, dead);
    touching = sp_board_chains(board, &touching);
    return (!sp_points_any(living) || SP_WARN(doubter, "living_stones_marked_dead", &living,
                                              "these stones are marked dead, but can never be captured")) &&
           (!sp_points_any(touching) || (SP_WARN(doubter, "both_sides_marked_dead", &touching,
                                                 "these black and white stones touch and are all marked "
                                                 "dead, but only one side of a fight can die") &&
                                         SP_DOUBT(doubter, ((sp_doubt){SP_DOUBT_GROUP, .points = touching}),
                                                  "Black and white stones that touch near %s are all marked "
                                                  "dead, but only one side of a fight can die.",
                                                  sp_places_phrase(board, touching).text))) &&
           (!sp_points_any(unmarked) || SP_WARN(doubter, "dead_stones_unmarked", &unmarked,
                                                "these stones can never live, but are not marked dead")) &&
           doubt_stones(doubter, living, "are marked dead, but can never be captured") &&
           (doubter->marks->is_agreed ||
            doubt_stones(doubter, unmarked, "can never live, but are not marked dead"));
}

/* Article 10 of the Japanese rules takes dead stones out of territory only, and a seki has none. */
static bool doubt_dead_in_seki(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    const sp_rules *rules = &score->replay.state->terms->rules;
    sp_points stones = sp_points_and(score->ending.dead, score->counts.seki_eyes);
    if (rules->scoring != SP_SCORING_TERRITORY || rules->seki_territory || !sp_points_any(stones))
        return true;
    int lead = sp_result_lead(score->result);
    SP_EACH_POINT (stone, &stones)
        lead += score->ending.board.at[stone] == SP_BLACK ? 2 : -2;
    sp_doubt doubt = {SP_DOUBT_GROUP, .points = stones, .result = sp_result_under(rules, lead)};
    return SP_DOUBT(doubter, doubt,
                    "Dead stones inside the seki near %s are taken off, as on servers. By the letter of the "
                    "rules they stay.",
                    sp_places_phrase(&score->ending.board, stones).text);
}

/* Servers do not apply the AGA's rule of four passes, so their records may have gone on to marking. */
static bool doubt_four_passes(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    return !score->assessment || doubter->query->game || sp_points_any(doubter->marks->disputed) ||
           doubt_stones(doubter, score->assessment->dead,
                        "count as alive, since play ended in four passes, but the players may have agreed "
                        "that they are dead");
}

bool sp_doubt_groups(sp_doubter *doubter)
{
    const sp_score *score = doubter->score;
    bool has_list = score->dead_source == SP_DEAD_GIVEN || score->dead_source == SP_DEAD_RECORD;
    if (has_list && !doubt_list(doubter))
        return false;
    if (doubter->marks->is_agreed)
        return true;
    if (score->dead_source == SP_DEAD_NONE && sp_all_stones_live(score->replay.state))
        return score->replay.state->terms->rules.life_test == SP_LIFE_ALL_ALIVE || doubt_four_passes(doubter);
    return (has_list || doubt_dead_in_seki(doubter)) &&
           (!score->assessment || doubt_assessed_groups(doubter));
}

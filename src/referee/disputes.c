/* Rules on the groups over which the lists of dead stones differ, from each other or from the assessment. */
#include <stdlib.h>

#include "base/numbers.h"
#include "referee/adjudication.h"
#include "referee/lines.h"
#include "referee/shape.h"
#include "rules/points.h"

/* Stones of one assessed group that every list treats alike. */
typedef struct finding {
    sp_dispute dispute;
    bool listed_dead; /* in the first list */
    bool contested;   /* the two lists differ */
    bool found_dead;
    bool examined;
} finding;

typedef struct review {
    sp_adjudication *task;
    const sp_state *state;
    sp_life_test test;
    sp_points lists[2];
    int list_count;
    bool binding; /* what the lists have in common was agreed; a lone claim binds nobody */
    sp_points safe;
    finding *findings;
    size_t count;
    int nodes_left, searches_left;
} review;

static bool gather_lists(review *work)
{
    sp_adjudication *task = work->task;
    const sp_case *question = task->question;
    sp_marks *marks = &task->marks;
    SP_EACH_COLOR (color) {
        if (!question->claims[color].stated)
            continue;
        if (!sp_marked_chains(&task->claimed[color], work->state->board, &question->claims[color].stones,
                              task->err))
            return false;
        work->lists[work->list_count++] = task->claimed[color];
    }
    if (!sp_marks_listed(marks, &question->query, work->state, task->err))
        return false;
    bool has_list = marks->source == SP_DEAD_GIVEN || marks->source == SP_DEAD_RECORD;
    work->binding = has_list || work->list_count == 2;
    if (has_list && work->list_count < 2)
        work->lists[work->list_count++] = marks->dead;
    if (work->list_count == 1)
        work->lists[1] = work->lists[0];
    return true;
}

static void add_finding(review *work, finding like, sp_points stones)
{
    if (!sp_points_any(stones))
        return;
    like.dispute.group.stones = stones;
    like.listed_dead = sp_points_meet(stones, work->lists[0]);
    like.contested = like.listed_dead != sp_points_meet(stones, work->lists[1]);
    SP_EACH_COLOR (color)
        like.dispute.called_dead_by[color] = sp_points_meet(stones, work->task->claimed[color]);
    work->findings[work->count++] = like;
}

static int largest_first(const void *left, const void *right)
{
    const sp_points *a = &((const finding *)left)->dispute.group.stones;
    const sp_points *b = &((const finding *)right)->dispute.group.stones;
    int by_size = sp_points_count(b) - sp_points_count(a);
    return by_size ? by_size : sp_points_first(a) - sp_points_first(b);
}

static bool divide_groups(review *work, const sp_assessment *assessment)
{
    sp_points stones = sp_board_stones(work->state->board);
    work->findings =
        sp_arena_reserve(work->task->arena, (size_t)sp_points_count(&stones) + 1, sizeof(finding));
    if (!work->findings)
        return sp_fail_memory(work->task->err);

    for (size_t i = 0; i < assessment->group_count; i++) {
        const sp_group *group = &assessment->groups[i];
        finding like = {.dispute.group = *group,
                        .found_dead = sp_points_meet(group->stones, assessment->dead)};
        sp_points halves[] = {sp_points_and(group->stones, work->lists[0]),
                              sp_points_minus(group->stones, work->lists[0])};
        for (size_t half = 0; half < SP_COUNT(halves); half++) {
            add_finding(work, like, sp_points_and(halves[half], work->lists[1]));
            add_finding(work, like, sp_points_minus(halves[half], work->lists[1]));
        }
        if (!like.found_dead && group->status != SP_UNSETTLED && group->confidence >= OBJECTING_CONFIDENCE)
            work->safe = sp_points_or(work->safe, group->stones);
    }
    qsort(work->findings, work->count, sizeof(finding), largest_first);
    return true;
}

static bool adopt_line(sp_line *out, const review *work, const sp_variation *variation)
{
    sp_adjudication *task = work->task;
    return sp_line_of(out, task->arena, &task->question->query, task->replay.game, variation->moves,
                      variation->count, task->err);
}

static bool examine(review *work, finding *found, int budget)
{
    sp_dispute *dispute = &found->dispute;
    sp_group *group = &dispute->group;
    found->examined = true;
    if (group->basis == SP_BY_PROOF || !work->searches_left)
        return true;
    sp_life_problem problem = {.board = work->state->board,
                               .rules = &work->state->terms->rules,
                               .target = group->stones,
                               .safe = work->safe,
                               .budget = sp_min(budget, work->nodes_left / 2),
                               .wants_variations = true};
    sp_life_answer answer;
    if (!sp_life_search(&answer, &problem, work->task->err))
        return false;
    work->searches_left--;
    work->nodes_left -= answer.nodes;
    if (!answer.known)
        return true;
    finding rest = *found;
    rest.examined = false;
    add_finding(work, rest, sp_points_minus(group->stones, answer.stones));
    bool unsettled = answer.status == SP_UNSETTLED;
    *group = (sp_group){.stones = answer.stones,
                        .color = group->color,
                        .status = answer.status,
                        .basis = SP_BY_SEARCH,
                        .confidence = group->confidence};
    sp_life_adopt(&found->found_dead, &group->confidence, &answer);
    dispute->by_ko = answer.by_ko;
    if (unsettled || found->found_dead)
        work->safe = sp_points_minus(work->safe, group->stones);
    return adopt_line(&dispute->line, work, answer.status == SP_DEAD ? &answer.defence : &answer.attack) &&
           (!unsettled || adopt_line(&dispute->other_line, work, &answer.defence));
}

static bool is_at_issue(const review *work, const finding *found)
{
    return found->contested || (work->list_count && found->listed_dead != found->found_dead);
}

/* Whether one side calls the group dead without the other's agreement. */
static bool is_claimed(const review *work, const finding *found)
{
    return found->contested || (!work->binding && found->listed_dead);
}

static sp_points stones_found_dead(const review *work, sp_color color, bool or_unsettled)
{
    sp_points dead = {{0}};
    for (size_t i = 0; i < work->count; i++) {
        const sp_group *group = &work->findings[i].dispute.group;
        if (group->color == color &&
            (work->findings[i].found_dead || (or_unsettled && group->status == SP_UNSETTLED)))
            dead = sp_points_or(dead, group->stones);
    }
    return dead;
}

static bool examine_all(review *work)
{
    bool any_at_issue = false;
    for (size_t i = 0; i < work->count; i++) {
        finding *found = &work->findings[i];
        int budget =
            found->dispute.group.confidence == MOST_CONFIDENCE ? NODES_A_SURE_DISPUTE : NODES_A_DISPUTE;
        budget = work->binding && !found->contested ? NODES_UNCONTESTED : budget;
        any_at_issue |= is_at_issue(work, found);
        if (is_at_issue(work, found) && !examine(work, found, budget))
            return false;
    }
    /* A group that search has just killed cannot also be the killer of its neighbours. */
    sp_points beside_dead[SP_COLORS];
    SP_EACH_COLOR (color)
        beside_dead[sp_opponent(color)] = sp_points_around(stones_found_dead(work, color, true));
    for (size_t i = 0; i < work->count; i++) {
        finding *found = &work->findings[i];
        const sp_group *group = &found->dispute.group;
        bool in_doubt = group->confidence < OBJECTING_CONFIDENCE ||
                        (found->found_dead && sp_points_meet(group->stones, beside_dead[group->color]));
        /* With no list to review, a ruling counts as scoring does, and reads only for the lines of play. */
        if (!found->examined &&
            (group->status == SP_UNSETTLED ||
             (work->list_count && in_doubt && (any_at_issue || !work->binding))) &&
            !examine(work, found, NODES_UNCONTESTED))
            return false;
    }
    return true;
}

/* In hypothetical play the opponent starts, so unsettled stones are dead. But only those inside the
 * opponent's territory come off; one on the border, or facing a group that is just as weak, stays. */
static void remove_unsettled_in_territory(review *work)
{
    const sp_board *board = work->state->board;
    sp_points alive[SP_COLORS];
    SP_EACH_COLOR (color)
        alive[color] = sp_points_minus(sp_board_points(board, color), stones_found_dead(work, color, true));
    SP_EACH_COLOR (color) {
        sp_points outside =
            sp_points_flood(alive[color], sp_points_minus(sp_board_all(board), alive[sp_opponent(color)]));
        for (size_t i = 0; i < work->count; i++) {
            const sp_group *group = &work->findings[i].dispute.group;
            if (group->color == color && group->status == SP_UNSETTLED &&
                is_claimed(work, &work->findings[i]))
                work->findings[i].found_dead =
                    sp_points_any(alive[sp_opponent(color)]) && !sp_points_meet(group->stones, outside);
        }
    }
}

/* Of two enemies that touch, at most one is dead. The assessment has seen to that, unless search has since
 * killed one, and then the other, a mere estimate, gives way. */
static void revive_killers(review *work)
{
    SP_EACH_COLOR (color) {
        sp_points beside_dead = sp_points_around(stones_found_dead(work, sp_opponent(color), false));
        for (size_t i = 0; i < work->count; i++) {
            finding *found = &work->findings[i];
            sp_group *group = &found->dispute.group;
            if (group->color == color && found->found_dead &&
                (group->basis == SP_BY_MODEL || group->status == SP_UNSETTLED) &&
                sp_points_meet(group->stones, beside_dead)) {
                found->found_dead = false;
                group->status = group->status == SP_DEAD ? SP_ALIVE : group->status;
                group->confidence = EVEN_CONFIDENCE;
            }
        }
    }
}

static void take_as_agreed(sp_dispute *dispute, bool dead)
{
    dispute->group.status = dead ? SP_DEAD : SP_ALIVE;
    dispute->group.basis = SP_BY_AGREEMENT;
    dispute->counted_dead = dead;
}

/* Sets how the group is counted. Returns whether the ruling should mention it. */
static bool decide(review *work, const finding *found, sp_dispute *dispute)
{
    const sp_group *group = &dispute->group;
    sp_life_test test = work->test;
    bool agreed = work->binding && !found->contested, unsettled = group->status == SP_UNSETTLED;
    if (group->basis == SP_BY_PROOF && !found->found_dead)
        return is_at_issue(work, found); /* no agreement kills such stones */
    if (test == SP_LIFE_ALL_ALIVE && (work->list_count || work->task->marks.source == SP_DEAD_NONE)) {
        take_as_agreed(dispute, agreed && found->listed_dead);
        return !agreed && (found->contested || found->listed_dead);
    }
    dispute->counted_dead = agreed ? found->listed_dead : found->found_dead;
    bool at_issue = is_at_issue(work, found);
    if (agreed && at_issue && !unsettled && group->basis == SP_BY_MODEL &&
        group->confidence < OBJECTING_CONFIDENCE)
        take_as_agreed(dispute, found->listed_dead);
    if (unsettled && test == SP_LIFE_PLAY_ON && is_claimed(work, found) && !work->task->must_play_on) {
        work->task->must_play_on = true;
        work->task->claimant = sp_opponent(group->color);
    }
    return at_issue || unsettled;
}

static bool add_dispute(sp_adjudication *task, const sp_dispute *dispute)
{
    sp_ruling *ruling = task->ruling;
    sp_dispute *list = sp_arena_grow(task->arena, ruling->disputes, ruling->dispute_count, sizeof *list);
    if (!list)
        return sp_fail_memory(task->err);
    list[ruling->dispute_count++] = *dispute;
    ruling->disputes = list;
    return true;
}

static void mark(const review *work, sp_points dead)
{
    const sp_case *question = work->task->question;
    sp_marks *marks = &work->task->marks;
    bool as_listed =
        work->binding && sp_points_equal(dead, work->lists[0]) && sp_points_equal(dead, work->lists[1]);
    sp_dead_source source = marks->source;
    if (as_listed && !(source == SP_DEAD_RECORD && sp_points_equal(dead, marks->dead)))
        source = SP_DEAD_GIVEN;
    else if (!as_listed && source != SP_DEAD_NONE)
        source = SP_DEAD_DETECTED;
    marks->dead = dead;
    marks->is_agreed = as_listed && question->claims[SP_BLACK].stated && question->claims[SP_WHITE].stated;
    sp_marks_set_source(marks, source, &question->query, work->state);
}

/* The score takes the findings as its assessment, so that its certainty rests on the deeper search. */
static bool hand_down(review *work)
{
    sp_adjudication *task = work->task;
    sp_marks *marks = &task->marks;
    sp_assessment *revised = SP_NEW(task->arena, sp_assessment, 1);
    sp_group *groups = SP_NEW(task->arena, sp_group, work->count + 1);
    if (!revised || !groups)
        return sp_fail_memory(task->err);
    *revised = *marks->assessment;
    revised->groups = groups;
    revised->group_count = work->count;
    revised->dead =
        sp_points_or(stones_found_dead(work, SP_BLACK, false), stones_found_dead(work, SP_WHITE, false));
    sp_points dead = {{0}};
    for (size_t i = 0; i < work->count; i++) {
        sp_dispute dispute = work->findings[i].dispute;
        groups[i] = dispute.group;
        if (decide(work, &work->findings[i], &dispute) && !add_dispute(task, &dispute))
            return false;
        if (is_claimed(work, &work->findings[i]) || (!work->binding && is_at_issue(work, &work->findings[i])))
            marks->disputed = sp_points_or(marks->disputed, dispute.group.stones);
        if (dispute.counted_dead)
            dead = sp_points_or(dead, dispute.group.stones);
    }
    mark(work, dead);
    marks->assessment = revised;
    return true;
}

bool sp_settle_disputes(sp_adjudication *task)
{
    sp_marks *marks = &task->marks;
    review work = {.task = task,
                   .state = sp_final_state(task),
                   .nodes_left = NODES_A_RULING,
                   .searches_left = MOST_SEARCHES};
    if (!gather_lists(&work))
        return false;
    if (work.binding && work.state->passes_in_a_row >= 2 && sp_points_equal(work.lists[0], work.lists[1]) &&
        sp_list_is_evident(work.state->board, &work.lists[0])) {
        mark(&work, work.lists[0]);
        return true;
    }
    if (!sp_marks_assess(marks, task->arena, work.state, task->err) ||
        !divide_groups(&work, marks->assessment))
        return false;
    sp_life_test test = work.test =
        sp_all_stones_live(work.state) && (work.list_count || marks->source == SP_DEAD_NONE)
            ? SP_LIFE_ALL_ALIVE
            : work.state->terms->rules.life_test;
    if (test != SP_LIFE_ALL_ALIVE && !examine_all(&work))
        return false;
    if (test == SP_LIFE_HYPOTHETICAL || test == SP_LIFE_PASS_FOR_KO)
        remove_unsettled_in_territory(&work);
    revive_killers(&work);
    return hand_down(&work);
}

static bool add_referee_dispute(sp_adjudication *task, sp_points stones, sp_color color, bool dead)
{
    if (!sp_points_any(stones))
        return true;
    sp_dispute dispute = {.group = {.stones = stones,
                                    .color = color,
                                    .status = dead ? SP_DEAD : SP_ALIVE,
                                    .basis = SP_BY_REFEREE,
                                    .confidence = 100},
                          .counted_dead = dead};
    SP_EACH_COLOR (side)
        dispute.called_dead_by[side] = sp_points_meet(stones, task->claimed[side]);
    return sp_describe_dispute(task, &dispute) && add_dispute(task, &dispute);
}

bool sp_overrule_disputes(sp_adjudication *task, const sp_points *dead)
{
    sp_ruling *ruling = task->ruling;
    sp_marks *marks = &task->marks;
    if (!sp_marks_assess(marks, task->arena, sp_final_state(task), task->err))
        return false;
    sp_points decided = sp_points_xor(*dead, marks->dead);
    for (size_t i = 0; i < ruling->dispute_count; i++)
        decided = sp_points_or(decided, ruling->disputes[i].group.stones);
    ruling->disputes = NULL;
    ruling->dispute_count = 0;
    ruling->reviewed_result = (sp_result){0};
    for (size_t i = 0; i < marks->assessment->group_count; i++) {
        const sp_group *group = &marks->assessment->groups[i];
        sp_points stones = sp_points_and(group->stones, decided);
        if (!add_referee_dispute(task, sp_points_and(stones, *dead), group->color, true) ||
            !add_referee_dispute(task, sp_points_minus(stones, *dead), group->color, false))
            return false;
    }
    *marks = (sp_marks){*dead, SP_DEAD_GIVEN, marks->assessment, .is_agreed = true, .is_final = true};
    return true;
}

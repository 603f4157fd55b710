#include "receipt/recall.h"

#include "rules/warnings.h"
#include "wire/values.h"

static bool parse_report(sp_json *out, sp_arena *arena, sp_text report, sp_error *err)
{
    const char *object = sp_arena_format(arena, "{%.*s}", (int)report.length, report.data);
    return (object || sp_fail_memory(err)) && sp_json_parse(out, arena, sp_text_of(object), err);
}

static bool read_needs_person(const char **out, sp_json report, sp_error *err)
{
    *out = NULL;
    return sp_json_string(out, sp_json_member(report, "needs_person"), SIZE_MAX, err);
}

bool sp_report_needs_person(const char **out, sp_arena *arena, sp_text report, sp_error *err)
{
    sp_json root;
    return parse_report(&root, arena, report, err) && read_needs_person(out, root, err);
}

static bool recall_warnings(sp_validation *replay, sp_arena *arena, sp_json list, sp_error *err)
{
    replay->warnings = (sp_warnings){0};
    SP_EACH_ITEM (item, list) {
        sp_points points = {{0}};
        if (!sp_json_points(&points, sp_json_member(item, "points"), replay->state->board, err) ||
            !sp_warn(&replay->warnings, arena, err, sp_json_text(sp_json_member(item, "code")).data, &points,
                     "%s", sp_json_text(sp_json_member(item, "message")).data))
            return false;
    }
    return true;
}

/* A payload says only that a move was off the board. */
static void recall_illegal_points(sp_validation *replay, sp_json list)
{
    sp_json item = sp_json_first(list);
    for (size_t i = 0; i < replay->violation_count && item.node; i++, item = sp_json_next(item)) {
        sp_point point;
        if (sp_point_parse(&point, replay->state->board, sp_json_text(sp_json_member(item, "point"))))
            replay->violations[i].move.point = point;
    }
}

/* A last move that was penalised is signed, but was not played. */
static bool recall_replay(sp_validation *out, sp_arena *arena, const sp_payload *payload, sp_json report,
                          sp_error *err)
{
    sp_query query = {.record = payload->question.query.record, .continue_after_illegal = true};
    sp_record_state_terms(&query.record, &payload->terms);
    int played = 0;
    if (!sp_referee_validate(out, arena, &query, err) ||
        !sp_json_int(&played, sp_json_member(sp_json_member(report, "position"), "move_number"), 0,
                     out->state->move_count, err))
        return false;
    sp_game_rewind(out->game, played);
    recall_illegal_points(out, sp_json_member(report, "violations"));
    return recall_warnings(out, arena, sp_json_member(report, "warnings"), err);
}

static bool recall_count(sp_score *score, const sp_payload *payload, sp_error *err)
{
    const sp_state *state = score->replay.state;
    int played = state->move_count;
    score->dead = payload->dead;
    score->finishing_moves = payload->finishing.moves;
    score->finishing_move_count = payload->finishing.move_count;
    SP_EACH_COLOR (color)
        score->counts.area.owned[color] = score->counts.territory.owned[color] = payload->owned[color];
    for (size_t i = 0; i < score->finishing_move_count; i++)
        if (!sp_game_force(score->replay.game, score->finishing_moves[i], err))
            return false;
    score->ending.board = *state->board;
    sp_game_rewind(score->replay.game, played);
    return true;
}

static bool recall_disputes(sp_ruling *ruling, sp_arena *arena, sp_json list, sp_error *err)
{
    const sp_board *board = ruling->score.replay.state->board;
    if (!(ruling->disputes = SP_NEW(arena, sp_dispute, sp_json_count(list) + 1)))
        return sp_fail_memory(err);
    SP_EACH_ITEM (item, list) {
        sp_dispute *dispute = &ruling->disputes[ruling->dispute_count++];
        sp_record line;
        sp_record_init(&line, board->width, board->height);
        if (!sp_json_points(&dispute->group.stones, sp_json_member(item, "stones"), board, err) ||
            !sp_json_moves(&line, sp_json_member(item, "line"), arena, err))
            return false;
        dispute->line = (sp_line){line.moves, line.move_count};
    }
    return true;
}

static bool recall_explanation(sp_ruling *ruling, sp_arena *arena, sp_json list, sp_error *err)
{
    if (!(ruling->explanation = SP_NEW(arena, const char *, sp_json_count(list) + 1)))
        return sp_fail_memory(err);
    SP_EACH_ITEM (item, list)
        ruling->explanation[ruling->explanation_count++] = sp_json_text(item).data;
    return true;
}

bool sp_ruling_recall(sp_ruling *out, sp_arena *arena, const sp_payload *payload, sp_text report,
                      sp_error *err)
{
    sp_json root;
    *out = (sp_ruling){.outcome = {.result = payload->outcome, .certain = payload->certain},
                       .counted = payload->counted};
    return parse_report(&root, arena, report, err) &&
           sp_json_color(&out->outcome.to_play, sp_json_member(sp_json_member(root, "outcome"), "to_play"),
                         err) &&
           recall_replay(&out->score.replay, arena, payload, root, err) &&
           (!payload->counted || recall_count(&out->score, payload, err)) &&
           recall_disputes(out, arena, sp_json_member(root, "disputes"), err) &&
           recall_explanation(out, arena, sp_json_member(root, "explanation"), err) &&
           read_needs_person(&out->needs_person, root, err);
}

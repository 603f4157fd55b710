#include "wire/asked.h"

#include "rules/points.h"
#include "wire/values.h"
#include "json/put.h"

typedef bool field_reader(sp_case *question, sp_json value, sp_error *err);
typedef void field_writer(sp_buf *out, const char *key, const sp_case *question, const sp_board *board);

static const char *const PENALTIES[] = {[SP_PENALTY_FORFEIT] = "forfeit", [SP_PENALTY_PASS] = "pass", NULL};

void sp_put_signed_result_members(sp_buf *out, sp_result result)
{
    sp_put_result_members(out, result);
    sp_put_string(out, "reason", result.reason ? sp_reason_name(result.reason) : NULL);
}

static void put_signed_result(sp_buf *out, const char *key, sp_result result)
{
    if (!sp_result_is_stated(result)) {
        sp_put_null(out, key);
        return;
    }
    sp_put_object(out, key);
    sp_put_signed_result_members(out, result);
    sp_put_object_end(out);
}

bool sp_json_signed_result(sp_result *out, sp_json value, sp_error *err)
{
    sp_json reason = sp_json_member(value, "reason");
    double margin = 0;
    *out = (sp_result){0};
    if (sp_json_is_given(reason) && !sp_reason_parse(&out->reason, sp_json_text(reason)))
        return sp_json_fail(err, SP_E_BAD_VALUE, reason, "is unknown");
    if (!sp_json_color(&out->winner, sp_json_member(value, "winner"), err) ||
        !sp_json_number(&margin, sp_json_member(value, "margin"), err))
        return false;
    out->margin = margin >= 0 && margin < INT32_MAX / 2.0 ? (int)(2 * margin) : -1;
    if (out->reason == SP_REASON_COUNT && !sp_json_is_given(sp_json_member(value, "margin")))
        out->margin = SP_MARGIN_UNKNOWN;
    return true;
}

static bool read_dead(sp_case *question, sp_json value, sp_error *err)
{
    sp_query *query = &question->query;
    sp_text word = sp_text_trim(sp_json_text(value));
    query->dead_source = sp_text_is_any_case(word, "auto") ? SP_DEAD_DETECTED : SP_DEAD_GIVEN;
    return query->dead_source != SP_DEAD_GIVEN || sp_text_is_any_case(word, "none") ||
           sp_json_points(&query->dead, value, &query->record.board, err);
}

static void put_dead(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    const sp_query *query = &question->query;
    if (query->dead_source == SP_DEAD_GIVEN)
        sp_put_points(out, key, board, &query->dead);
    else
        sp_put_string(out, key, query->dead_source == SP_DEAD_DETECTED ? "auto" : NULL);
}

static bool read_claims(sp_case *question, sp_json value, sp_error *err)
{
    if (!sp_json_check_object(value, SP_NAMES("black", "white"), err))
        return false;
    SP_EACH_COLOR (color) {
        sp_json claim = sp_json_member(value, sp_color_name(color));
        bool is_bare_list = sp_json_type_of(claim) == SP_JSON_ARRAY;
        if ((!is_bare_list && !sp_json_check_object(claim, SP_NAMES("dead"), err)) ||
            !sp_json_dead_list(&question->claims[color], is_bare_list ? claim : sp_json_member(claim, "dead"),
                               &question->query.record.board, err))
            return false;
    }
    return true;
}

static void put_claims(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    sp_put_object(out, key);
    SP_EACH_COLOR (color)
        if (question->claims[color].stated)
            sp_put_points(out, sp_color_name(color), board, &question->claims[color].stones);
    sp_put_object_end(out);
}

static bool read_reported_count(sp_result *out, sp_json declared, sp_error *err)
{
    sp_json margin = sp_json_member(declared, "margin");
    *out = (sp_result){SP_REASON_COUNT, SP_EMPTY, SP_MARGIN_UNKNOWN};
    if (!sp_json_color(&out->winner, sp_json_member(declared, "winner"), err) ||
        !sp_json_half_points(&out->margin, margin, err))
        return false;
    if (!out->winner)
        return sp_json_fail(err, SP_E_BAD_VALUE, declared, "needs a `winner`; a draw has the reason `draw`");
    return !sp_json_is_given(margin) || out->margin > 0 ||
           sp_json_fail(err, SP_E_BAD_VALUE, margin, "must be above 0; leave it out if the slip has none");
}

/* A slip can say more than the end of a stored game can. */
static bool read_declared(sp_case *question, sp_json value, sp_error *err)
{
    static const char *const NAMES[] = {
        "count",        "draw",      "both_absent", "withdrawn", "time", "resignation", "forfeit",
        "illegal_move", "no_result", "both_lose",   "both_win",  "void", NULL};
    static const sp_reason OF_SLIPS[] = {SP_REASON_COUNT, SP_REASON_DRAW, SP_REASON_BOTH_ABSENT,
                                         SP_REASON_WITHDRAWN};
    sp_json reason = sp_json_member(value, "reason"), winner = sp_json_member(value, "winner"),
            margin = sp_json_member(value, "margin");
    int choice = SP_COUNT(OF_SLIPS);
    if (!sp_json_check_object(value, SP_NAMES("reason", "winner", "margin"), err) ||
        !sp_json_choice(&choice, reason, NAMES, err))
        return false;
    if (choice == 0)
        return read_reported_count(&question->declared, value, err);
    if (sp_json_is_given(margin))
        return sp_json_fail(err, SP_E_BAD_VALUE, margin, "goes only with the reason `count`");
    if (choice >= (int)SP_COUNT(OF_SLIPS))
        return sp_json_declared(&question->declared, reason, winner, err);
    question->declared = (sp_result){.reason = OF_SLIPS[choice]};
    return !sp_json_is_given(winner) ||
           sp_json_fail(err, SP_E_BAD_VALUE, winner, "must be left out, since %s has none", NAMES[choice]);
}

static bool read_signed_declared(sp_case *question, sp_json value, sp_error *err)
{
    return sp_json_signed_result(&question->declared, value, err);
}

static void put_declared(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    (void)board;
    put_signed_result(out, key, question->declared);
}

static bool read_recorded(sp_case *question, sp_json value, sp_error *err)
{
    question->query.record.has_unread_result = false;
    return sp_json_result(&question->query.record.result, value, err);
}

static bool read_signed_recorded(sp_case *question, sp_json value, sp_error *err)
{
    return sp_json_signed_result(&question->query.record.result, value, err);
}

static void put_recorded(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    (void)board;
    put_signed_result(out, key, question->query.record.result);
}

static bool read_finish(sp_case *question, sp_json value, sp_error *err)
{
    bool finishes = false;
    bool is_read = sp_json_bool(&finishes, value, err);
    question->query.finish = finishes ? SP_YES : SP_NO;
    return is_read;
}

static void put_finish(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    (void)board;
    if (question->query.finish != SP_UNSTATED)
        sp_put_bool(out, key, question->query.finish == SP_YES);
}

static bool read_penalty(sp_case *question, sp_json value, sp_error *err)
{
    int penalty = 0;
    question->has_penalty = sp_json_choice(&penalty, value, PENALTIES, err);
    question->penalty = (sp_penalty)penalty;
    return question->has_penalty;
}

static void put_penalty(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    (void)board;
    if (question->has_penalty)
        sp_put_string(out, key, PENALTIES[question->penalty]);
}

static bool read_penalty_points(sp_case *question, sp_json value, sp_error *err)
{
    int *points = question->query.record.penalty_points;
    if (!sp_json_check_object(value, SP_NAMES("black", "white"), err))
        return false;
    SP_EACH_COLOR (color) {
        sp_json figure = sp_json_member(value, sp_color_name(color));
        if (!sp_json_half_points(&points[color], figure, err))
            return false;
        if (points[color] < 0)
            return sp_json_fail(err, SP_E_BAD_VALUE, figure,
                                "must not be negative: it is taken from that side");
    }
    return true;
}

static void put_penalty_points(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    (void)board;
    sp_put_penalty_points(out, key, question->query.record.penalty_points);
}

static bool read_assumed(sp_case *question, sp_json value, sp_error *err)
{
    sp_record *record = &question->query.record;
    sp_json other_komi = sp_json_member(value, "other_komi");
    bool komi = false, rules = false, turn = false;
    bool is_read = sp_json_bool(&komi, sp_json_member(value, "komi"), err) &&
                   sp_json_bool(&rules, sp_json_member(value, "rules"), err) &&
                   sp_json_bool(&turn, sp_json_member(value, "to_play"), err) &&
                   sp_json_half_points(&record->other_komi, other_komi, err) &&
                   sp_json_bool(&record->has_unread_result, sp_json_member(value, "unread_result"), err) &&
                   sp_json_bool(&record->has_scoring, sp_json_member(value, "scoring_chosen"), err) &&
                   sp_json_bool(&record->from_file, sp_json_member(value, "from_file"), err) &&
                   sp_json_bool(&record->rules_are_chosen, sp_json_member(value, "rules_chosen"), err);
    record->has_defaults = true;
    record->to_play = turn ? SP_EMPTY : record->to_play;
    record->has_komi = !komi;
    record->has_rules = !rules;
    record->has_other_komi = sp_json_is_given(other_komi);
    return is_read;
}

static void put_if_true(sp_buf *out, const char *key, bool value)
{
    if (value)
        sp_put_bool(out, key, true);
}

/* What the doubts rest on, so that an appeal about something else does not make the ruling certain. */
static void put_assumed(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    (void)board;
    const sp_record *record = &question->query.record;
    if (question->query.game)
        return;
    sp_put_object(out, key);
    put_if_true(out, "komi", !record->has_komi);
    put_if_true(out, "rules", !record->has_rules);
    put_if_true(out, "to_play", !record->to_play && !record->move_count);
    if (record->has_other_komi)
        sp_put_fraction(out, "other_komi", record->other_komi, 2);
    put_if_true(out, "unread_result", record->has_unread_result);
    put_if_true(out, "from_file", record->from_file);
    put_if_true(out, "rules_chosen", record->rules_are_chosen);
    put_if_true(out, "scoring_chosen", record->has_scoring);
    sp_put_object_end(out);
}

static bool read_on_illegal(sp_case *question, sp_json value, sp_error *err)
{
    int choice = 0;
    bool is_read = sp_json_choice(&choice, value, SP_NAMES("stop", "continue"), err);
    question->query.continue_after_illegal = choice;
    return is_read;
}

static bool read_override(sp_case *question, sp_json value, sp_error *err)
{
    return sp_json_override(&question->override_dead, &question->override_result, value,
                            &question->query.record.board, err);
}

/* A reader is called only for a value that is given. A row that leaves out a column does not compile. */
static const struct asked_field {
    const char *name;
    field_reader *read;
    const char *signed_name;
    field_writer *put_signed;
    field_reader *read_signed;
} FIELDS[] = {
    {"dead", read_dead, "dead", put_dead, read_dead},
    {"claims", read_claims, "claims", put_claims, read_claims},
    {"declared", read_declared, "declared", put_declared, read_signed_declared},
    {"result", read_recorded, "recorded", put_recorded, read_signed_recorded},
    {"finish", read_finish, "finish", put_finish, read_finish},
    {"illegal_move_penalty", read_penalty, "illegal_move_penalty", put_penalty, read_penalty},
    {"penalty_points", read_penalty_points, "penalty_points", put_penalty_points, read_penalty_points},
    {NULL, NULL, "assumed", put_assumed, read_assumed}, /* follows from what a request leaves out */
    {"on_illegal", read_on_illegal, NULL, NULL, NULL},  /* a ruling always reads past an illegal move */
    {"override", read_override, NULL, NULL, NULL},      /* signed beside the outcome that it sets aside */
};

/* It has no move, and no stone but a handicap. */
static bool is_blank(const sp_query *query)
{
    const sp_record *record = &query->record;
    if (query->game || record->move_count)
        return false;
    sp_points black = sp_board_points(&record->board, SP_BLACK);
    return sp_points_count(&black) <= record->handicap &&
           !sp_points_any(sp_board_points(&record->board, SP_WHITE));
}

/* A count that comes with nothing to count is a result slip. */
static void take_result_as_slip(sp_case *question)
{
    sp_result *recorded = &question->query.record.result;
    bool is_count = recorded->reason == SP_REASON_COUNT;
    if (!(is_count || (recorded->winner && !recorded->reason)) || sp_result_is_stated(question->declared) ||
        !is_blank(&question->query))
        return;
    question->declared = recorded->winner ? (sp_result){SP_REASON_COUNT, recorded->winner,
                                                        is_count ? recorded->margin : SP_MARGIN_UNKNOWN}
                                          : (sp_result){.reason = SP_REASON_DRAW};
    *recorded = (sp_result){0};
}

/* Lists of dead stones belong to one position, and the latest word on how the game ended replaces the others.
 */
static void drop_what_is_replaced(sp_case *question, const sp_fields *fields)
{
    bool asks_for_count = sp_field_is_given(fields, "dead") || sp_field_is_given(fields, "claims");
    if (asks_for_count || sp_field_is_given(fields, "until")) {
        question->query.dead_source = SP_DEAD_DEFAULT;
        question->query.dead = (sp_points){{0}};
        question->claims[SP_BLACK] = question->claims[SP_WHITE] = question->override_dead = (sp_dead_list){0};
    }
    bool is_new_slip = sp_field_is_given(fields, "result") && is_blank(&question->query);
    if (asks_for_count || is_new_slip)
        question->declared = (sp_result){0};
    if (asks_for_count || is_new_slip || sp_field_is_given(fields, "declared") ||
        sp_field_is_given(fields, "override")) {
        question->override_dead = (sp_dead_list){0};
        question->override_result = (sp_result){0};
    }
}

bool sp_asked_lay_fields(sp_case *question, const sp_fields *fields, sp_arena *arena, sp_error *err)
{
    drop_what_is_replaced(question, fields);
    for (const struct asked_field *field = FIELDS; field < FIELDS + SP_COUNT(FIELDS); field++) {
        sp_json value;
        if (field->name && (!sp_field_structured(&value, fields, field->name, arena, err) ||
                            (sp_json_is_given(value) && !field->read(question, value, err))))
            return false;
    }
    take_result_as_slip(question);
    return true;
}

void sp_put_asked(sp_buf *out, const char *key, const sp_case *question, const sp_board *board)
{
    sp_put_object(out, key);
    for (const struct asked_field *field = FIELDS; field < FIELDS + SP_COUNT(FIELDS); field++)
        if (field->signed_name)
            field->put_signed(out, field->signed_name, question, board);
    sp_put_object_end(out);
}

bool sp_json_asked(sp_case *question, sp_json asked, sp_error *err)
{
    for (const struct asked_field *field = FIELDS; field < FIELDS + SP_COUNT(FIELDS); field++) {
        sp_json value = field->signed_name ? sp_json_member(asked, field->signed_name) : (sp_json){0};
        if (sp_json_is_given(value) && !field->read_signed(question, value, err))
            return false;
    }
    return true;
}

#include "gtp/setup.h"

#include <math.h>
#include <stdlib.h>

#include "base/codes.h"
#include "rules/points.h"
#include "shinpan/formats.h"

enum { LARGEST_KOMI = 1000 };

static bool read_number(int *out, const sp_gtp_call *call, size_t index)
{
    int64_t number;
    if (!sp_text_to_int(&number, sp_text_of(call->arguments[index])) || number < 0 || number > INT32_MAX)
        return sp_gtp_fail_syntax(call);
    *out = (int)number;
    return true;
}

static bool start_blank(const sp_gtp_call *call, int width, int height)
{
    sp_record blank = sp_gtp_blank_record(call->session, width, height);
    return sp_gtp_adopt(call->session, &blank, call->err);
}

bool sp_gtp_boardsize(const sp_gtp_call *call)
{
    int width, height;
    if (!read_number(&width, call, 0) || !read_number(&height, call, call->count - 1))
        return false;
    if (width < 1 || height < 1 || width > SP_MAX_SIZE || height > SP_MAX_SIZE)
        return sp_fail(call->err, SP_E_BAD_VALUE, "unacceptable size");
    return start_blank(call, width, height);
}

bool sp_gtp_clear_board(const sp_gtp_call *call)
{
    return start_blank(call, call->session->record.board.width, call->session->record.board.height);
}

bool sp_gtp_komi(const sp_gtp_call *call)
{
    char *end;
    double komi = strtod(call->arguments[0], &end);
    if (*end || !isfinite(komi))
        return sp_gtp_fail_syntax(call);
    double half_points = round(2 * fmax(-LARGEST_KOMI, fmin(komi, LARGEST_KOMI)));
    call->session->komi_rest = komi - half_points / 2;
    sp_record record = call->session->record;
    sp_record_choose_komi(&record, (int)half_points);
    return sp_gtp_adopt(call->session, &record, call->err);
}

bool sp_gtp_rules(const sp_gtp_call *call)
{
    const sp_rules *rules = sp_rules_find(sp_text_of(call->arguments[0]));
    if (!rules)
        return sp_fail(call->err, SP_E_UNKNOWN_RULES, "unknown rules");
    sp_record record = call->session->record;
    record.rules = *rules;
    return sp_gtp_adopt(call->session, &record, call->err);
}

bool sp_gtp_scoring_system(const sp_gtp_call *call)
{
    sp_text method = sp_text_of(call->arguments[0]);
    if (!sp_text_is_any_case(method, "area") && !sp_text_is_any_case(method, "territory"))
        return sp_gtp_fail_syntax(call);
    sp_record record = call->session->record;
    record.rules.scoring = sp_text_is_any_case(method, "area") ? SP_SCORING_AREA : SP_SCORING_TERRITORY;
    return sp_gtp_adopt(call->session, &record, call->err);
}

static bool check_empty(const sp_gtp_call *call)
{
    return !sp_points_any(sp_board_stones(sp_game_state(call->session->game)->board)) ||
           sp_fail(call->err, SP_E_BAD_SETUP, "board not empty");
}

static bool start_with_handicap(const sp_gtp_call *call, const sp_points *stones)
{
    const sp_board *board = &call->session->record.board;
    sp_record record = sp_gtp_blank_record(call->session, board->width, board->height);
    record.handicap = sp_points_count(stones);
    SP_EACH_POINT (stone, stones)
        record.board.at[stone] = SP_BLACK;
    return sp_gtp_adopt(call->session, &record, call->err);
}

bool sp_gtp_fixed_handicap(const sp_gtp_call *call)
{
    const sp_board *board = &call->session->record.board;
    int count;
    sp_points stones;
    if (!read_number(&count, call, 0) || !check_empty(call))
        return false;
    if (!sp_handicap_points(&stones, board, count, SP_PLACE_FIXED_GTP))
        return sp_fail(call->err, SP_E_BAD_SETUP, "invalid number of stones");
    sp_gtp_add_vertices(call->out, board, &stones);
    return start_with_handicap(call, &stones);
}

bool sp_gtp_set_free_handicap(const sp_gtp_call *call)
{
    const sp_board *board = &call->session->record.board;
    sp_points stones = {{0}};
    for (size_t i = 0; i < call->count; i++) {
        sp_point point;
        if (!sp_point_parse(&point, board, sp_text_of(call->arguments[i])))
            return sp_gtp_fail_syntax(call);
        if (sp_point_is_on_board(point))
            sp_points_add(&stones, point);
    }
    int count = sp_points_count(&stones);
    if (count < 2 || count >= board->width * board->height || (size_t)count != call->count)
        return sp_fail(call->err, SP_E_BAD_SETUP, "bad vertex list");
    return check_empty(call) && start_with_handicap(call, &stones);
}

/* What the file leaves unstated stays as the session has it. */
static bool adopt_file(sp_gtp *session, sp_text file, int before_move, sp_error *err)
{
    sp_gtp_forget(session);
    sp_source *games;
    size_t count;
    sp_record record;
    if (!sp_record_split(&games, &count, session->scratch, file, NULL, 1, err) ||
        !sp_record_read(&record, session->scratch, games[0], NULL, err))
        return false;
    if (session->keeps_rules || !record.has_rules) {
        record.has_rules = true;
        record.rules = session->record.rules;
    }
    bool has_own_komi = record.has_komi;
    if (!has_own_komi) {
        record.has_komi = session->record.has_komi;
        record.komi = session->record.komi;
    }
    if (before_move >= 1 && (size_t)before_move <= record.move_count) {
        record.move_count = (size_t)before_move - 1;
        record.has_dead = false;
    }
    if (!sp_gtp_adopt(session, &record, err))
        return false;
    session->komi_rest = has_own_komi ? 0 : session->komi_rest;
    return true;
}

bool sp_gtp_loadsgf(const sp_gtp_call *call)
{
    int before_move = 0;
    if (call->count > 1 && !read_number(&before_move, call, 1))
        return false;
    sp_buf file = {0};
    sp_error cause;
    bool is_loaded = call->session->load(&file, call->arguments[0], &cause) &&
                     adopt_file(call->session, sp_buf_text(&file), before_move, &cause);
    sp_buf_free(&file);
    return is_loaded || sp_fail(call->err, cause.code, "cannot load file: %.300s", cause.message);
}

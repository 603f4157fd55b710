#include <stdio.h>
#include <string.h>

#include "receipt/payload.h"
#include "rules/points.h"
#include "wire/values.h"

enum { MOST_STONES = 1000000 };

static const char *string_at(sp_json object, const char *name)
{
    sp_json value = sp_json_member(object, name);
    return sp_json_type_of(value) == SP_JSON_STRING ? sp_json_text(value).data : NULL;
}

static void copy_string(char *out, size_t size, sp_json object, const char *name)
{
    snprintf(out, size, "%s", sp_json_text(sp_json_member(object, name)).data);
}

#define COPY(field, object, name) copy_string((field).text, sizeof(field), (object), (name))

static bool read_particulars(sp_particulars *out, sp_json root, sp_error *err)
{
    sp_json issuer = sp_json_member(root, "issued_by"), game = sp_json_member(root, "stored_game");
    COPY(out->id, root, "id");
    COPY(out->owner, root, "owner");
    COPY(out->supersedes, root, "supersedes");
    COPY(out->issuer, issuer, "key");
    COPY(out->game, game, "id");
    COPY(out->events_hash, game, "events_sha256");
    COPY(out->report_hash, root, "report_sha256");
    COPY(out->original_hash, root, "original_sha256");
    COPY(out->grounds_hash, root, "grounds_sha256");
    out->reference = string_at(root, "reference");
    out->issuer_role = string_at(issuer, "role");
    return sp_json_int64(&out->event_count, sp_json_member(game, "events"), 0, INT32_MAX, err);
}

static sp_text take_word(const char **rest)
{
    const char *end = strchrnul(*rest, ' ');
    sp_text word = {*rest, (size_t)(end - *rest)};
    *rest = end + (*end != '\0');
    return word;
}

static bool read_moves(sp_record *record, sp_arena *arena, sp_json value, sp_error *err)
{
    for (const char *rest = sp_json_text(value).data; *rest;) {
        sp_move move = {.after_omitted_pass = *rest == '-'};
        if (move.after_omitted_pass)
            take_word(&rest);
        sp_color color;
        bool has_color = sp_color_parse(&color, take_word(&rest));
        sp_text point = take_word(&rest);
        if (sp_text_is(point, "off"))
            point = sp_text_of("A0");
        if (!has_color || !sp_point_parse(&move.point, &record->board, point))
            return sp_json_fail(err, SP_E_BAD_VALUE, value, "is not a list of moves");
        move.color = (uint8_t)color;
        if (!sp_record_add_move(record, arena, move, err))
            return false;
    }
    return true;
}

static bool read_game(sp_record *record, sp_arena *arena, sp_json game, sp_error *err)
{
    sp_json captures = sp_json_member(game, "captures");
    sp_record_init(record, 1, 1);
    record->has_rules = record->has_komi = true;
    record->has_captures = sp_json_is_given(captures);
    record->rules = *sp_rules_default();
    if (!sp_json_rules(&record->rules, sp_json_member(game, "rules"), err) ||
        !sp_json_size(&record->board, sp_json_member(game, "size"), err) ||
        !sp_json_board(&record->board, sp_json_member(game, "board"), err) ||
        !sp_json_half_points(&record->komi, sp_json_member(game, "komi"), err) ||
        !sp_json_int(&record->handicap, sp_json_member(game, "handicap"), 0, MOST_STONES, err) ||
        !sp_json_color(&record->to_play, sp_json_member(game, "to_play"), err))
        return false;
    SP_EACH_COLOR (color)
        if (!sp_json_int(&record->captures[color], sp_json_member(captures, sp_color_name(color)), 0,
                         MOST_STONES, err))
            return false;
    bool is_free = sp_text_is(sp_json_text(sp_json_member(game, "placement")), "free");
    bool lacks_handicap_stones =
        record->handicap >= 2 && !is_free && !sp_points_any(sp_board_stones(&record->board));
    record->placement = is_free ? SP_PLACE_FREE : SP_PLACE_FIXED;
    record->is_position = !record->has_captures || lacks_handicap_stones;
    return read_moves(record, arena, sp_json_member(game, "moves"), err);
}

static bool read_result(sp_result *out, sp_json value, sp_error *err)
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
    return true;
}

static bool read_asked(sp_case *question, sp_json asked, sp_error *err)
{
    sp_query *query = &question->query;
    const sp_board *board = &query->record.board;
    sp_json dead = sp_json_member(asked, "dead"), finish = sp_json_member(asked, "finish");
    sp_json penalty = sp_json_member(asked, "illegal_move_penalty");
    bool finishes = false;
    query->dead_source = sp_json_type_of(dead) == SP_JSON_ARRAY ? SP_DEAD_GIVEN
                         : sp_json_is_given(dead)               ? SP_DEAD_DETECTED
                                                                : SP_DEAD_DEFAULT;
    if ((query->dead_source == SP_DEAD_GIVEN && !sp_json_points(&query->dead, dead, board, err)) ||
        !sp_json_bool(&finishes, finish, err))
        return false;
    query->finish = !sp_json_is_given(finish) ? SP_UNSTATED : finishes ? SP_YES : SP_NO;
    question->has_penalty = sp_json_is_given(penalty);
    question->penalty = sp_text_is(sp_json_text(penalty), "pass") ? SP_PENALTY_PASS : SP_PENALTY_FORFEIT;
    SP_EACH_COLOR (color) {
        sp_json claim = sp_json_member(sp_json_member(asked, "claims"), sp_color_name(color));
        question->claims[color].stated = sp_json_is_given(claim);
        if (!sp_json_points(&question->claims[color].stones, claim, board, err))
            return false;
    }
    return read_result(&question->declared, sp_json_member(asked, "declared"), err) &&
           read_result(&query->record.result, sp_json_member(asked, "recorded"), err);
}

static bool read_count(sp_payload *out, sp_arena *arena, sp_json count, sp_error *err)
{
    out->counted = sp_json_is_given(count);
    if (!out->counted)
        return true;
    const sp_board *board = &out->question.query.record.board;
    sp_json ownership = sp_json_member(count, "ownership");
    sp_board owners = {0};
    sp_record_init(&out->finishing, board->width, board->height);
    if (!sp_json_points(&out->dead, sp_json_member(count, "dead"), board, err) ||
        !read_moves(&out->finishing, arena, sp_json_member(count, "finishing_moves"), err) ||
        !sp_json_board(&owners, ownership, err))
        return false;
    if (owners.width != board->width || owners.height != board->height)
        return sp_json_fail(err, SP_E_BAD_VALUE, ownership, "is not of the board's size");
    SP_EACH_COLOR (color)
        out->owned[color] = sp_board_points(&owners, color);
    out->count_result = sp_json_text(sp_json_member(count, "result")).data;
    return true;
}

static bool read_version_1(sp_payload *out, sp_arena *arena, sp_json root, sp_error *err)
{
    sp_json outcome = sp_json_member(root, "outcome");
    COPY(out->prev, root, "prev");
    out->issued_at = sp_json_text(sp_json_member(root, "issued_at")).data;
    out->override = string_at(sp_json_member(root, "override"), "of");
    out->illegal_moves = sp_json_member(root, "illegal_moves");
    out->result = sp_json_text(sp_json_member(outcome, "result")).data;
    return sp_json_int64(&out->sequence, sp_json_member(root, "sequence"), 1, INT64_C(1) << 53, err) &&
           read_particulars(&out->particulars, root, err) &&
           read_game(&out->question.query.record, arena, sp_json_member(root, "game"), err) &&
           read_asked(&out->question, sp_json_member(root, "asked"), err) &&
           read_count(out, arena, sp_json_member(root, "count"), err) &&
           read_result(&out->outcome, outcome, err);
}

bool sp_payload_read(sp_payload *out, sp_arena *arena, sp_text json, sp_error *err)
{
    sp_json root;
    int version = 0;
    sp_error cause;
    *out = (sp_payload){0};
    bool is_read = sp_json_parse(&root, arena, json, &cause) &&
                   sp_json_int(&version, sp_json_member(root, "version"), 0, INT32_MAX, &cause);
    if (is_read && version > 1)
        return sp_fail(err, SP_E_SYSTEM,
                       "a receipt has version %d, which is newer than this program; upgrade Shinpan",
                       version);
    if (is_read && read_version_1(out, arena, root, &cause))
        return true;
    return cause.code == SP_E_NO_MEMORY
               ? sp_fail_memory(err)
               : sp_fail(err, SP_E_NOT_VERIFIED, "its payload cannot be read (%.300s)", cause.message);
}

bool sp_payload_of_receipt(sp_payload *out, sp_arena *arena, sp_text receipt, sp_error *err)
{
    sp_text json;
    return sp_receipt_payload(&json, arena, receipt, err) && sp_payload_read(out, arena, json, err);
}

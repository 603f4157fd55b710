#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "receipt/payload.h"
#include "wire/asked.h"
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

static bool read_provenance(sp_provenance *out, sp_json root, sp_error *err)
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

/* Takes a move off `rest`, as in `B Q16`, or an edit, as in `AE Q16`. */
static bool read_step(sp_record *record, sp_arena *arena, const char **rest, sp_json blamed, sp_error *err)
{
    sp_move move = {.after_omitted_pass = **rest == '-'};
    if (move.after_omitted_pass)
        sp_take_spaced_word(rest);
    bool is_edit = **rest == 'A';
    *rest += is_edit;
    sp_text letter = sp_take_spaced_word(rest), point = sp_take_spaced_word(rest);
    sp_color color = SP_EMPTY;
    bool has_color = (is_edit && sp_text_is(letter, "E")) || sp_color_parse(&color, letter);
    if (!has_color ||
        !sp_point_parse(&move.point, &record->board, sp_text_is(point, "off") ? sp_text_of("A0") : point) ||
        (is_edit && (!record->move_count || !sp_point_is_on_board(move.point))))
        return sp_json_fail(err, SP_E_BAD_VALUE, blamed, "is not a list of moves");
    move.color = (uint8_t)color;
    return is_edit ? sp_record_add_edit(record, arena, move.point, color, err)
                   : sp_record_add_move(record, arena, move, err);
}

static bool read_moves(sp_record *record, sp_arena *arena, sp_json value, sp_error *err)
{
    for (const char *rest = sp_json_text(value).data; *rest;)
        if (!read_step(record, arena, &rest, value, err))
            return false;
    return true;
}

bool sp_payload_has_option(const sp_payload *payload, size_t option)
{
    sp_json rules = sp_json_member(sp_json_member(payload->json, "game"), "rules");
    return sp_json_is_given(sp_json_member(rules, sp_rules_option(option)->name));
}

static bool read_terms(sp_terms *terms, sp_json game, sp_error *err)
{
    sp_json captures = sp_json_member(game, "captures");
    *terms = (sp_terms){
        .rules = *sp_rules_default(), .to_play = SP_BLACK, .captures_unknown = !sp_json_is_given(captures)};
    sp_board_init(&terms->board, 1, 1);
    if (!sp_json_rules(&terms->rules, sp_json_member(game, "rules"), err) ||
        !sp_json_size(&terms->board, sp_json_member(game, "size"), err) ||
        !sp_json_board(&terms->board, sp_json_member(game, "board"), err) ||
        !sp_json_half_points(&terms->komi, sp_json_member(game, "komi"), err) ||
        !sp_json_int(&terms->handicap, sp_json_member(game, "handicap"), 0, MOST_STONES, err) ||
        !sp_json_color(&terms->to_play, sp_json_member(game, "to_play"), err))
        return false;
    if (sp_text_is(sp_json_text(sp_json_member(game, "placement")), "free"))
        terms->stones_to_place = terms->handicap;
    SP_EACH_COLOR (color)
        if (!sp_json_int(&terms->captures[color], sp_json_member(captures, sp_color_name(color)), 0,
                         MOST_STONES, err))
            return false;
    return true;
}

static bool read_game(sp_payload *out, sp_arena *arena, sp_json game, sp_error *err)
{
    sp_record *record = &out->question.query.record;
    if (!read_terms(&out->terms, game, err))
        return false;
    for (size_t i = 0; out->version < SP_PAYLOAD_VERSION && sp_rules_option(i); i++)
        if (!sp_payload_has_option(out, i))
            sp_rules_set(&out->terms.rules, i, 0);
    sp_record_state_terms(record, &out->terms);
    bool is_read = read_moves(record, arena, sp_json_member(game, "moves"), err);
    out->terms.edits = record->edits;
    return is_read;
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

/* What a referee decided is signed as the outcome, or as the dead stones of the count. */
static void read_override(sp_payload *out, sp_json override)
{
    sp_text of = sp_json_text(sp_json_member(override, "of"));
    if (sp_text_is(of, "result"))
        out->question.override_result = out->outcome;
    if (sp_text_is(of, "dead"))
        out->question.override_dead = (sp_dead_list){true, out->dead};
}

/* Version 2 only adds to version 1. */
static bool read_members(sp_payload *out, sp_arena *arena, sp_json root, sp_error *err)
{
    sp_json outcome = sp_json_member(root, "outcome");
    COPY(out->prev, root, "prev");
    out->issued_at = sp_json_text(sp_json_member(root, "issued_at")).data;
    out->illegal_moves = sp_json_member(root, "illegal_moves");
    out->result = sp_json_text(sp_json_member(outcome, "result")).data;
    bool is_read =
        sp_json_int64(&out->sequence, sp_json_member(root, "sequence"), 1, INT64_C(1) << 53, err) &&
        read_provenance(&out->provenance, root, err) &&
        read_game(out, arena, sp_json_member(root, "game"), err) &&
        sp_json_asked(&out->question, sp_json_member(root, "asked"), err) &&
        read_count(out, arena, sp_json_member(root, "count"), err) &&
        sp_json_signed_result(&out->outcome, outcome, err) &&
        sp_json_bool(&out->certain, sp_json_member(outcome, "certain"), err);
    SP_EACH_COLOR (color)
        out->terms.penalty_points[color] = out->question.query.record.penalty_points[color];
    read_override(out, sp_json_member(root, "override"));
    return is_read;
}

bool sp_payload_read(sp_payload *out, sp_arena *arena, sp_text json, sp_error *err)
{
    sp_error cause;
    *out = (sp_payload){.text = json};
    bool is_read = sp_json_parse(&out->json, arena, json, &cause) &&
                   sp_json_int(&out->version, sp_json_member(out->json, "version"), 0, INT32_MAX, &cause);
    if (is_read && out->version > SP_PAYLOAD_VERSION)
        return sp_fail(err, SP_E_SYSTEM,
                       "a receipt has version %d, which is newer than this program; upgrade Shinpan",
                       out->version);
    if (is_read && read_members(out, arena, out->json, &cause))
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

#include <string.h>

#include "receipt/payload.h"
#include "referee/scoring.h"
#include "rules/points.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

static void put_optional(sp_buf *out, const char *key, const char *string)
{
    sp_put_string(out, key, string && *string ? string : NULL);
}

void sp_payload_put_link(sp_buf *out, const sp_link *link)
{
    sp_hex prev = sp_hex_of(link->prev.bytes);
    sp_put_int(out, "sequence", link->sequence);
    sp_put_string(out, "prev", link->sequence > 1 ? prev.text : NULL);
    sp_put_string(out, "issued_at", sp_timestamp_of(link->issued_at).text);
}

void sp_payload_put_issuer(sp_buf *out, const sp_particulars *particulars)
{
    sp_put_object(out, "issued_by");
    put_optional(out, "key", particulars->issuer.text);
    sp_put_string(out, "role", particulars->issuer_role);
    sp_put_object_end(out);
}

static void put_particulars(sp_buf *out, const sp_particulars *particulars)
{
    sp_put_int(out, "version", 1);
    sp_put_string(out, "id", particulars->id.text);
    sp_put_string(out, "owner", particulars->owner.text);
    sp_payload_put_issuer(out, particulars);
    put_optional(out, "reference", particulars->reference);
    put_optional(out, "supersedes", particulars->supersedes.text);
    put_optional(out, "grounds_sha256", particulars->grounds_hash.text);
    put_optional(out, "original_sha256", particulars->original_hash.text);
    put_optional(out, "report_sha256", particulars->report_hash.text);
    if (!particulars->game.text[0]) {
        sp_put_null(out, "stored_game");
        return;
    }
    sp_put_object(out, "stored_game");
    sp_put_string(out, "id", particulars->game.text);
    sp_put_int(out, "events", particulars->event_count);
    sp_put_string(out, "events_sha256", particulars->events_hash.text);
    sp_put_object_end(out);
}

/* `B Q16 W pass`. A `-` stands for a pass that the record left out, and `off` for any point off the board. */
static void add_moves(sp_buf *text, const sp_board *board, const sp_move *moves, size_t count)
{
    for (const sp_move *move = moves; move < moves + count; move++) {
        char word[sizeof " - B " + sizeof(sp_name)], *end = word;
        end = stpcpy(end, text->length ? " " : "");
        end = stpcpy(end, move->after_omitted_pass ? "- " : "");
        end = stpcpy(end, move->color == SP_BLACK ? "B " : "W ");
        sp_name point = move->point >= SP_OFF_BOARD ? (sp_name){"off"} : sp_point_name(board, move->point);
        end = stpcpy(end, point.text);
        sp_buf_add(text, word, (size_t)(end - word));
    }
}

static void put_and_free(sp_buf *out, const char *key, sp_buf *text)
{
    sp_put_string(out, key, text->data ? text->data : "");
    out->failed |= text->failed;
    sp_buf_free(text);
}

static void put_game(sp_buf *out, const sp_record *record, const sp_validation *replay)
{
    const sp_state *state = replay->state;
    const sp_terms *terms = state->terms;
    sp_put_object(out, "game");
    sp_put_terms_members(out, terms);
    sp_put_string(out, "placement", terms->stones_to_place ? "free" : "fixed");
    if (sp_points_any(sp_board_stones(&terms->board)))
        sp_put_board(out, "board", &terms->board);
    sp_put_color(out, "to_play", terms->to_play);
    if (record->is_position && !record->has_captures)
        sp_put_null(out, "captures");
    else
        sp_put_captures(out, "captures", terms->captures);
    sp_buf moves = {0};
    add_moves(&moves, state->board, state->moves, (size_t)state->move_count);
    const sp_violation *last =
        replay->violation_count ? &replay->violations[replay->violation_count - 1] : NULL;
    if (last && last->move_number > state->move_count) /* it was penalised, and so not played */
        add_moves(&moves, state->board, &last->move, 1);
    put_and_free(out, "moves", &moves);
    sp_put_object_end(out);
}

static void put_result(sp_buf *out, const char *key, sp_result result)
{
    if (!result.reason && !result.winner) {
        sp_put_null(out, key);
        return;
    }
    sp_put_object(out, key);
    sp_put_result_members(out, result);
    sp_put_string(out, "reason", result.reason ? sp_reason_name(result.reason) : NULL);
    sp_put_object_end(out);
}

/* A record's own marks are signed as the list that they come to. */
static bool put_dead_asked(sp_buf *out, sp_arena *arena, const sp_query *query, const sp_validation *replay,
                           sp_error *err)
{
    sp_score marked = {.replay = *replay, .dead = query->dead};
    bool from_record = query->dead_source == SP_DEAD_DEFAULT && query->record.has_dead;
    if (from_record && !sp_score_settle_dead(&marked, arena, query, err))
        return false;
    if (from_record || query->dead_source == SP_DEAD_GIVEN)
        sp_put_points(out, "dead", replay->state->board, &marked.dead);
    else
        sp_put_string(out, "dead", query->dead_source == SP_DEAD_DETECTED ? "auto" : NULL);
    return true;
}

static bool put_asked(sp_buf *out, sp_arena *arena, const sp_case *question, const sp_validation *replay,
                      sp_error *err)
{
    sp_put_object(out, "asked");
    if (!put_dead_asked(out, arena, &question->query, replay, err))
        return false;
    sp_put_object(out, "claims");
    SP_EACH_COLOR (color)
        if (question->claims[color].stated)
            sp_put_points(out, sp_color_name(color), replay->state->board, &question->claims[color].stones);
    sp_put_object_end(out);
    put_result(out, "declared", question->declared);
    put_result(out, "recorded", question->query.record.result);
    if (question->query.finish != SP_UNSTATED)
        sp_put_bool(out, "finish", question->query.finish == SP_YES);
    if (question->has_penalty)
        sp_put_string(out, "illegal_move_penalty", question->penalty == SP_PENALTY_PASS ? "pass" : "forfeit");
    sp_put_object_end(out);
    return true;
}

static void put_count(sp_buf *out, const sp_score *score)
{
    const sp_state *state = score->replay.state;
    const sp_count *count = sp_counts_deciding(&score->counts, &state->terms->rules);
    sp_put_object(out, "count");
    sp_put_points(out, "dead", state->board, &score->dead);
    sp_buf moves = {0};
    add_moves(&moves, state->board, score->finishing_moves, score->finishing_move_count);
    put_and_free(out, "finishing_moves", &moves);
    sp_put_ownership(out, "ownership", state->board, count->owned);
    sp_put_string(out, "result", sp_result_name(count->result).text);
    sp_put_object_end(out);
}

static void put_outcome(sp_buf *out, const char *key, const sp_outcome *outcome)
{
    sp_put_object(out, key);
    sp_put_result_members(out, outcome->result);
    sp_put_string(out, "reason", outcome->result.reason ? sp_reason_name(outcome->result.reason) : NULL);
    sp_put_bool(out, "certain", outcome->certain);
    sp_put_object_end(out);
}

static void put_override(sp_buf *out, const sp_case *question, const sp_ruling *ruling)
{
    if (!ruling->overridden) {
        sp_put_null(out, "override");
        return;
    }
    bool of_result = question->override_result.reason || question->override_result.winner;
    sp_put_object(out, "override");
    sp_put_string(out, "of", of_result ? "result" : "dead");
    put_outcome(out, "found_outcome", &ruling->found);
    sp_put_points(out, "found_dead", ruling->score.replay.state->board, &ruling->found_dead);
    sp_put_object_end(out);
}

bool sp_payload_put_ruling(sp_buf *out, sp_arena *arena, const sp_particulars *particulars,
                           const sp_case *question, const sp_ruling *ruling, sp_error *err)
{
    const sp_validation *replay = &ruling->score.replay;
    put_particulars(out, particulars);
    put_game(out, &question->query.record, replay);
    if (!put_asked(out, arena, question, replay, err))
        return false;
    sp_put_array(out, "illegal_moves");
    for (size_t i = 0; i < replay->violation_count; i++)
        sp_put_int(out, NULL, replay->violations[i].move_number);
    sp_put_array_end(out);
    if (ruling->counted)
        put_count(out, &ruling->score);
    else
        sp_put_null(out, "count");
    put_outcome(out, "outcome", &ruling->outcome);
    put_override(out, question, ruling);
    sp_put_object(out, "engine");
    sp_put_string(out, "version", SP_VERSION);
    sp_put_string(out, "model", sp_model_version());
    sp_put_object_end(out);
    return !out->failed || sp_fail_memory(err);
}

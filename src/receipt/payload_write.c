#include <string.h>

#include "receipt/payload.h"
#include "referee/scoring.h"
#include "rules/points.h"
#include "system/clock.h"
#include "wire/asked.h"
#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

enum { MOST_LISTED = 20 };

static void put_issuer(sp_buf *out, const sp_provenance *provenance)
{
    sp_put_object(out, "issued_by");
    sp_put_optional(out, "key", provenance->issuer.text);
    sp_put_string(out, "role", provenance->issuer_role);
    sp_put_object_end(out);
}

static void put_provenance(sp_buf *out, int version, const sp_provenance *provenance)
{
    sp_put_int(out, "version", version);
    sp_put_string(out, "id", provenance->id.text);
    sp_put_string(out, "owner", provenance->owner.text);
    put_issuer(out, provenance);
    sp_put_optional(out, "reference", provenance->reference);
    sp_put_optional(out, "supersedes", provenance->supersedes.text);
    sp_put_optional(out, "grounds_sha256", provenance->grounds_hash.text);
    sp_put_optional(out, "original_sha256", provenance->original_hash.text);
    sp_put_optional(out, "report_sha256", provenance->report_hash.text);
    if (!provenance->game.text[0]) {
        sp_put_null(out, "stored_game");
        return;
    }
    sp_put_object(out, "stored_game");
    sp_put_string(out, "id", provenance->game.text);
    sp_put_int(out, "events", provenance->event_count);
    sp_put_string(out, "events_sha256", provenance->events_hash.text);
    sp_put_object_end(out);
}

/* `off` stands for any point off the board. */
static void add_step(sp_buf *text, const char *kind, const sp_board *board, sp_point point)
{
    char words[sizeof " - B " + sizeof(sp_name)];
    sp_name name = point >= SP_OFF_BOARD ? (sp_name){"off"} : sp_point_name(board, point);
    char *end = stpcpy(stpcpy(words, kind + !text->length), name.text);
    sp_buf_add(text, words, (size_t)(end - words));
}

/* `B Q16 W pass`. A `-` stands for a pass that the record left out, and `AB`, `AW` and `AE` for edits. */
static void add_moves(sp_buf *text, const sp_board *board, const sp_move *moves, size_t count, sp_edits edits)
{
    static const char *const EDITS[] = {[SP_EMPTY] = " AE ", [SP_BLACK] = " AB ", [SP_WHITE] = " AW "};
    for (size_t i = 0, edit = 0; i < count; i++) {
        const char *kind = moves[i].color == SP_BLACK ? " - B " : " - W ";
        add_step(text, moves[i].after_omitted_pass ? kind : kind + strlen(" -"), board, moves[i].point);
        for (; edit < edits.count && (size_t)edits.items[edit].after_move == i + 1; edit++)
            add_step(text, EDITS[edits.items[edit].color], board, edits.items[edit].point);
    }
}

static void put_and_free(sp_buf *out, const char *key, sp_buf *text)
{
    sp_put_string(out, key, text->data ? text->data : "");
    out->failed |= text->failed;
    sp_buf_free(text);
}

static void put_game(sp_buf *out, const sp_validation *replay)
{
    const sp_state *state = replay->state;
    const sp_terms *terms = state->terms;
    sp_put_object(out, "game");
    sp_put_terms_members(out, terms);
    sp_put_string(out, "placement", terms->stones_to_place ? "free" : "fixed");
    if (sp_points_any(sp_board_stones(&terms->board)))
        sp_put_board(out, "board", &terms->board);
    sp_put_color(out, "to_play", terms->to_play);
    if (terms->captures_unknown)
        sp_put_null(out, "captures");
    else
        sp_put_captures(out, "captures", terms->captures);
    sp_buf moves = {0};
    add_moves(&moves, state->board, state->moves, (size_t)state->move_count, terms->edits);
    const sp_violation *last =
        replay->violation_count ? &replay->violations[replay->violation_count - 1] : NULL;
    if (last && last->move_number > state->move_count) /* it was penalised, and so not played */
        add_moves(&moves, state->board, &last->move, 1, (sp_edits){0});
    put_and_free(out, "moves", &moves);
    sp_put_object_end(out);
}

static void put_count(sp_buf *out, const sp_score *score)
{
    const sp_state *state = score->replay.state;
    const sp_count *count = sp_counts_deciding(&score->counts, &state->terms->rules);
    sp_put_object(out, "count");
    sp_put_points(out, "dead", state->board, &score->dead);
    sp_buf moves = {0};
    add_moves(&moves, state->board, score->finishing_moves, score->finishing_move_count, (sp_edits){0});
    put_and_free(out, "finishing_moves", &moves);
    sp_put_ownership(out, "ownership", state->board, count->owned);
    sp_put_string(out, "result", sp_result_name(count->result).text);
    sp_put_object_end(out);
}

static void put_outcome(sp_buf *out, const char *key, const sp_outcome *outcome)
{
    sp_put_object(out, key);
    sp_put_signed_result_members(out, outcome->result);
    sp_put_bool(out, "certain", outcome->certain);
    sp_put_object_end(out);
}

static void put_override(sp_buf *out, const sp_case *question, const sp_ruling *ruling)
{
    if (!ruling->overridden) {
        sp_put_null(out, "override");
        return;
    }
    sp_put_object(out, "override");
    sp_put_string(out, "of", sp_result_is_stated(question->override_result) ? "result" : "dead");
    put_outcome(out, "found_outcome", &ruling->found);
    sp_put_points(out, "found_dead", ruling->score.replay.state->board, &ruling->found_dead);
    sp_put_object_end(out);
}

static void put_ruling(sp_buf *out, const sp_provenance *provenance, const sp_case *question,
                       const sp_ruling *ruling)
{
    const sp_validation *replay = &ruling->score.replay;
    put_provenance(out, SP_PAYLOAD_VERSION, provenance);
    put_game(out, replay);
    sp_put_asked(out, "asked", question, replay->state->board);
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
}

/* Moves the buffer's bytes into the arena. */
static bool keep(sp_text *out, sp_buf *buf, sp_arena *arena, sp_error *err)
{
    *out = (sp_text){buf->failed ? NULL : sp_arena_copy(arena, sp_buf_text(buf)), buf->length};
    sp_buf_free(buf);
    return out->data || sp_fail_memory(err);
}

bool sp_payload_write(sp_text *out, sp_arena *arena, const sp_draft *draft, int64_t sequence,
                      int64_t issued_at, const sp_digest *prev, sp_error *err)
{
    sp_buf payload = {0};
    sp_hex prev_hex = sp_hex_of(prev->bytes);
    sp_put_object(&payload, NULL);
    sp_put_int(&payload, "sequence", sequence);
    sp_put_string(&payload, "prev", sequence > 1 ? prev_hex.text : NULL);
    sp_put_string(&payload, "issued_at", sp_timestamp_of(issued_at).text);
    sp_put_raw(&payload, NULL, draft->members);
    sp_put_object_end(&payload);
    return keep(out, &payload, arena, err);
}

/* The log is for ever, so one receipt that does not verify would spoil it for good. */
static bool check_before_signing(const sp_draft *draft, sp_arena *arena, sp_error *err)
{
    sp_text json;
    sp_payload payload;
    sp_error cause;
    return (sp_payload_write(&json, arena, draft, 1, 0, &(sp_digest){{0}}, &cause) &&
            sp_payload_read(&payload, arena, json, &cause) && sp_payload_recount(&payload, arena, &cause)) ||
           sp_fail(err, SP_E_SYSTEM, "the ruling was not issued, since it would not verify: %.300s",
                   cause.message);
}

/* A record's own marks are signed as the list that they come to. */
static bool list_marks(sp_query *query, const sp_state *state, sp_arena *arena, sp_error *err)
{
    sp_marks marks;
    if (query->dead_source != SP_DEAD_DEFAULT || !query->record.has_dead)
        return true;
    if (!sp_marks_of(&marks, arena, query, state, err))
        return false;
    query->dead_source = SP_DEAD_GIVEN;
    query->dead = marks.dead;
    return true;
}

/* A sentence on each of thousands of illegal moves would be a hundred times the size of the game. */
static void put_report(sp_buf *out, const sp_provenance *provenance, const sp_ruling *ruling)
{
    sp_ruling listed = *ruling;
    sp_validation *replay = &listed.score.replay;
    size_t violations = replay->violation_count > MOST_LISTED ? replay->violation_count - MOST_LISTED : 0;
    size_t cycles = replay->cycle_count > MOST_LISTED ? replay->cycle_count - MOST_LISTED : 0;
    replay->violation_count -= violations;
    replay->cycle_count -= cycles;
    put_issuer(out, provenance);
    sp_put_ruling_members(out, &listed);
    if (!violations && !cycles)
        return;
    sp_put_object(out, "unlisted");
    sp_put_int(out, "violations", (int64_t)violations);
    sp_put_int(out, "cycles", (int64_t)cycles);
    sp_put_object_end(out);
}

bool sp_draft_write(sp_draft *out, sp_arena *arena, sp_provenance provenance, const sp_case *question,
                    const sp_ruling *ruling, sp_error *err)
{
    sp_case asked = *question;
    sp_buf text = {0};
    put_report(&text, &provenance, ruling);
    if (!keep(&out->report, &text, arena, err) ||
        !list_marks(&asked.query, ruling->score.replay.state, arena, err))
        return false;
    provenance.report_hash = sp_sha256_hex(out->report);
    put_ruling(&text, &provenance, &asked, ruling);
    return keep(&out->members, &text, arena, err) && check_before_signing(out, arena, err);
}

/* From the member that `start` opens to the end. No string can hold `start`, since its quotes would be
 * escaped.
 */
static sp_text members_from(sp_text members, const char *start)
{
    const char *comma = members.length ? memmem(members.data, members.length, start, strlen(start)) : NULL;
    return comma ? (sp_text){comma + 1, (size_t)(members.data + members.length - comma - 1)} : (sp_text){0};
}

sp_text sp_report_findings(sp_text report)
{
    return members_from(report, ",\"outcome\":{");
}

sp_text sp_payload_decision(const sp_payload *payload)
{
    return members_from((sp_text){payload->text.data, payload->text.length - strlen("}")}, ",\"game\":{");
}

bool sp_draft_carry_over(sp_draft *out, sp_arena *arena, sp_provenance provenance, const sp_payload *earlier,
                         sp_text report, sp_error *err)
{
    sp_buf text = {0};
    put_issuer(&text, &provenance);
    sp_put_raw(&text, NULL, sp_report_findings(report));
    if (!keep(&out->report, &text, arena, err))
        return false;
    provenance.report_hash = sp_sha256_hex(out->report);
    put_provenance(&text, earlier->version, &provenance);
    sp_put_raw(&text, NULL, sp_payload_decision(earlier));
    return keep(&out->members, &text, arena, err) && check_before_signing(out, arena, err);
}

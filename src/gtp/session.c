#include "gtp/session.h"

#include <stdlib.h>
#include <string.h>

#include "base/codes.h"

enum { USUAL_SIZE = 19 };

sp_gtp *sp_gtp_new(const sp_rules *rules, sp_gtp_loader load)
{
    sp_gtp *session = calloc(1, sizeof *session);
    if (!session)
        return NULL;
    session->load = load;
    session->keeps_rules = rules != NULL;
    session->record.rules = rules ? *rules : *sp_rules_default();
    session->scratch = sp_arena_new(SP_ARENA_LIMIT);
    sp_record blank = sp_gtp_blank_record(session, USUAL_SIZE, USUAL_SIZE);
    sp_error err;
    if (session->scratch && sp_gtp_adopt(session, &blank, &err))
        return session;
    sp_gtp_free(session);
    return NULL;
}

void sp_gtp_free(sp_gtp *session)
{
    if (session) {
        sp_arena_free(session->game_arena);
        sp_arena_free(session->scratch);
    }
    free(session);
}

sp_record sp_gtp_blank_record(const sp_gtp *session, int width, int height)
{
    sp_record record;
    sp_record_init(&record, width, height);
    record.has_rules = true;
    record.rules = session->record.rules;
    record.has_komi = session->record.has_komi;
    record.komi = session->record.komi;
    return record;
}

static bool replay(sp_validation *out, sp_arena *arena, const sp_record *record, sp_error *err)
{
    return sp_referee_validate(out, arena, &(sp_query){.record = *record}, err) &&
           (!out->violation_count || sp_fail(err, SP_E_ILLEGAL_MOVE, "%s",
                                             sp_violation_message(out->violations, out->state->board).text));
}

bool sp_gtp_adopt(sp_gtp *session, const sp_record *record, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    if (!arena)
        return sp_fail_memory(err);
    sp_validation replayed;
    if (!replay(&replayed, arena, record, err)) {
        sp_arena_free(arena);
        return false;
    }
    sp_arena_free(session->game_arena);
    session->game_arena = arena;
    session->game = replayed.game;
    session->is_scored = session->is_estimated = false;
    if (record->move_count)
        memmove(session->moves, record->moves, record->move_count * sizeof *record->moves);
    sp_record *own = &session->record;
    *own = *record;
    own->moves = session->moves;
    own->edits = replayed.state->terms->edits;
    own->players[SP_BLACK] = own->players[SP_WHITE] = (sp_player){0};
    own->event = own->date = NULL;
    own->warnings = (sp_warnings){0};
    own->result = (sp_result){0};
    own->has_unread_result = false;
    own->to_play = replayed.state->terms->to_play;
    return true;
}

sp_move sp_gtp_move(const sp_gtp *session, sp_color color, sp_point point)
{
    const sp_state *state = sp_game_state(session->game);
    return (sp_move){point, (uint8_t)color, color != state->to_play && state->passes_in_a_row < 2};
}

/* A loaded record's marks were for the position that it ended in. */
static void note_new_position(sp_gtp *session)
{
    session->record.move_count = (size_t)sp_game_state(session->game)->move_count;
    session->record.edits = sp_game_state(session->game)->terms->edits;
    session->record.has_dead = false;
    session->is_scored = session->is_estimated = false;
}

bool sp_gtp_play(sp_gtp *session, sp_move move, sp_error *err)
{
    sp_judgement judgement;
    if (!sp_game_play(&judgement, session->game, move, err))
        return false;
    if (judgement.legality != SP_LEGAL)
        return sp_fail(err, SP_E_ILLEGAL_MOVE, "illegal move");
    session->moves[session->record.move_count] = move;
    note_new_position(session);
    return true;
}

bool sp_gtp_undo(sp_gtp *session, sp_error *err)
{
    if (!session->record.move_count)
        return sp_fail(err, SP_E_BAD_REQUEST, "cannot undo");
    sp_game_rewind(session->game, (int)session->record.move_count - 1);
    note_new_position(session);
    return true;
}

void sp_gtp_forget(sp_gtp *session)
{
    session->is_scored = session->is_estimated = false;
    sp_arena_reset(session->scratch);
}

bool sp_gtp_score(sp_gtp *session, sp_error *err)
{
    if (!session->is_scored) {
        sp_gtp_forget(session);
        session->is_scored =
            sp_referee_score(&session->score, session->scratch, &(sp_query){.record = session->record}, err);
    }
    return session->is_scored;
}

bool sp_gtp_estimate(sp_gtp *session, sp_error *err)
{
    if (!session->is_estimated) {
        if (!session->is_scored)
            sp_gtp_forget(session);
        session->is_estimated = sp_referee_estimate(&session->estimate, session->scratch,
                                                    &(sp_query){.record = session->record}, err);
    }
    return session->is_estimated;
}

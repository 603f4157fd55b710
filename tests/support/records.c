#include "support/records.h"

#include <string.h>

#include "base/utf8.h"
#include "rules/points.h"
#include "shinpan/formats.h"

/* Control characters are written as spaces, so only texts without them are expected to come back. */
static bool same_text(const char *before, const char *after)
{
    sp_buf line = {0};
    sp_utf8_add_line(&line, sp_text_of(before), NULL);
    bool is_plain = sp_text_is(sp_buf_text(&line), before ? before : "");
    sp_buf_free(&line);
    return !is_plain || sp_text_is(sp_text_of(after), before ? before : "");
}

static bool same_rules(const sp_rules *a, const sp_rules *b)
{
    for (size_t option = 0; sp_rules_option(option); option++)
        if (sp_rules_get(a, option) != sp_rules_get(b, option))
            return false;
    return strcmp(a->preset, b->preset) == 0;
}

static const char *terms_fault(const sp_record *before, const sp_record *after, sp_arena *arena)
{
    sp_terms a, b;
    sp_warnings warnings = {0};
    sp_error err;
    if (!sp_terms_of(&a, &warnings, arena, before, &err) || !sp_terms_of(&b, &warnings, arena, after, &err) ||
        memcmp(&a.board, &b.board, sizeof a.board) != 0)
        return "the starting board";
    if (before->has_rules != after->has_rules || !same_rules(&a.rules, &b.rules))
        return "the rules";
    if (before->has_komi != after->has_komi || a.komi != b.komi)
        return "the komi";
    if (a.handicap != b.handicap || a.stones_to_place != b.stones_to_place)
        return "the handicap";
    if (before->has_captures != after->has_captures || memcmp(a.captures, b.captures, sizeof a.captures) != 0)
        return "the captures";
    return a.to_play != b.to_play                      ? "who starts"
           : before->is_position != after->is_position ? "is_position"
                                                       : NULL;
}

static bool same_moves(const sp_record *before, const sp_record *after)
{
    for (size_t i = 0; i < before->move_count && i < after->move_count; i++) {
        sp_move a = before->moves[i], b = after->moves[i];
        if ((a.point != b.point && (a.point < SP_OFF_BOARD || b.point < SP_OFF_BOARD)) ||
            (a.color && a.color != b.color) || a.after_omitted_pass != b.after_omitted_pass)
            return false;
    }
    return before->move_count == after->move_count;
}

/* An edit's place among those of the same move does not matter, so their effect is compared. */
static bool same_edits(const sp_record *before, const sp_record *after)
{
    uint8_t set[2][SP_POINTS] = {{0}};
    size_t next[2] = {0};
    const sp_edits *edits[2] = {&before->edits, &after->edits};
    for (int move = 1; (edits[0]->count || edits[1]->count) && move <= (int)before->move_count; move++) {
        for (int i = 0; i < 2; i++)
            for (; next[i] < edits[i]->count && edits[i]->items[next[i]].after_move == move; next[i]++)
                set[i][edits[i]->items[next[i]].point] = (uint8_t)(1 + edits[i]->items[next[i]].color);
        if (memcmp(set[0], set[1], sizeof set[0]) != 0)
            return false;
    }
    return true;
}

static const char *content_fault(const sp_record *before, const sp_record *after)
{
    if (!same_moves(before, after))
        return "the moves";
    if (!same_edits(before, after))
        return "the edits";
    if (before->result.reason != after->result.reason || before->result.winner != after->result.winner ||
        before->result.margin != after->result.margin)
        return "the result";
    if (before->has_dead != after->has_dead || !sp_points_equal(before->dead, after->dead))
        return "the dead stones";
    SP_EACH_COLOR (color) {
        if (!sp_points_equal(before->territory[color], after->territory[color]))
            return "the territory";
        if (!same_text(before->players[color].name, after->players[color].name) ||
            !same_text(before->players[color].rank, after->players[color].rank))
            return "a player";
    }
    return same_text(before->event, after->event) && same_text(before->date, after->date)
               ? NULL
               : "the event or date";
}

const char *sgf_round_trip_fault(const sp_record *record, sp_arena *arena)
{
    sp_terms terms;
    sp_error err;
    if (!sp_terms_of(&terms, &(sp_warnings){0}, arena, record, &err))
        return NULL; /* it is no game */
    sp_buf sgf = {0};
    sp_sgf_write(&sgf, record);
    sp_record after;
    bool is_read =
        sp_utf8_is_valid(sp_buf_text(&sgf)) &&
        sp_record_read(&after, arena, (sp_source){.bytes = sp_buf_text(&sgf), .first_line = 1}, NULL, &err);
    sp_buf_free(&sgf);
    after.from_file = record->from_file; /* so that what is unstated has the same defaults */
    const char *fault = is_read ? terms_fault(record, &after, arena) : "everything";
    return fault ? fault : content_fault(record, &after);
}

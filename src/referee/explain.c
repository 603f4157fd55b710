/* The sentences of a ruling. They are for reading aloud: whole words, and colours for the players. */
#include "referee/adjudication.h"
#include "rules/points.h"
#include "shinpan/buffer.h"

bool sp_say(sp_adjudication *task, const char *format, ...)
{
    sp_ruling *ruling = task->ruling;
    va_list arguments;
    va_start(arguments, format);
    const char *sentence = sp_arena_vformat(task->arena, format, arguments);
    va_end(arguments);
    const char **list =
        sp_arena_grow(task->arena, ruling->explanation, ruling->explanation_count, sizeof *list);
    if (!sentence || !list)
        return sp_fail_memory(task->err);
    list[ruling->explanation_count++] = sentence;
    ruling->explanation = list;
    return true;
}

/* Says what `words` holds, if anything, and frees it. */
static bool say_words(sp_adjudication *task, sp_buf *words)
{
    bool said = words->failed ? sp_fail_memory(task->err) : !words->length || sp_say(task, "%s", words->data);
    sp_buf_free(words);
    return said;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void add_moves(sp_buf *words, const sp_board *board, const sp_move *moves, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sp_buf_format(words, "%s%s %s", i ? ", " : "", sp_color_title(moves[i].color),
                      moves[i].point ? sp_point_name(board, moves[i].point).text : "passes");
}

static void add_line(sp_buf *words, const sp_board *board, const char *opening, sp_color starter,
                     sp_line line)
{
    if (!line.count)
        return;
    size_t skipped =
        line.count > 1 && line.moves[0].color != starter; /* a pass that only hands over the turn */
    sp_buf_format(words, " %s %s starts: ", opening, sp_color_title(starter));
    add_moves(words, board, line.moves + skipped, line.count - skipped);
    sp_buf_add_char(words, '.');
}

static void add_search_finding(sp_buf *words, const sp_board *board, const sp_dispute *dispute)
{
    sp_color owner = dispute->group.color, attacker = sp_opponent(owner);
    switch (dispute->group.status) {
    case SP_DEAD:
        sp_buf_add_string(words, ": it can be captured however it is defended.");
        add_line(words, board, "The best defence, if", owner, dispute->line);
        break;
    case SP_ALIVE:
    case SP_SEKI:
        sp_buf_format(words, ": %s has no way to kill it.", sp_color_title(attacker));
        add_line(words, board, "The best try, if", attacker, dispute->line);
        break;
    case SP_UNSETTLED:
        sp_buf_add_string(words, dispute->by_ko ? ": its fate hangs on a ko, and so on threats elsewhere."
                                                : ": its fate depends on who plays first.");
        add_line(words, board, "If", attacker, dispute->line);
        add_line(words, board, "If", owner, dispute->other_line);
        break;
    }
}

static void add_finding(sp_buf *words, const sp_state *state, const sp_dispute *dispute)
{
    static const char *const STATUS[] = {
        [SP_ALIVE] = "alive", [SP_DEAD] = "dead", [SP_SEKI] = "alive in seki", [SP_UNSETTLED] = "unsettled"};
    const sp_group *group = &dispute->group;
    sp_buf_format(words, "The %s %s %s", sp_group_phrase(state->board, &group->stones).text,
                  group->basis == SP_BY_MODEL ? "appears to be" : "is", STATUS[group->status]);
    switch (group->basis) {
    case SP_BY_SEARCH:
        add_search_finding(words, state->board, dispute);
        break;
    case SP_BY_PROOF:
        sp_buf_add_string(words,
                          group->status == SP_DEAD
                              ? ": it has no room for two eyes inside stones that can never be captured."
                              : ": it could not be captured even if its owner passed every move.");
        break;
    case SP_BY_MODEL:
        sp_buf_format(words, ". That is an estimate, with %d%% confidence, and not a proof.",
                      group->confidence < 100 ? group->confidence : 99);
        break;
    case SP_BY_AGREEMENT:
        sp_buf_add_string(words, sp_all_stones_live(state) && group->status != SP_DEAD
                                     ? ": under these rules every stone left on the board counts."
                                     : ", as listed. There is some doubt, but too little to object.");
        break;
    case SP_BY_REFEREE:
        sp_buf_add_string(words, ", by the referee's decision.");
        break;
    }
}

static void add_consequence(sp_buf *words, const sp_adjudication *task, const sp_dispute *dispute)
{
    sp_status status = dispute->group.status;
    const char *counted = dispute->counted_dead ? "dead" : "alive";
    if (status == SP_UNSETTLED && !task->must_play_on)
        sp_buf_format(words, " It is counted as %s.", counted);
    else if (status != SP_UNSETTLED && dispute->counted_dead != (status == SP_DEAD))
        sp_buf_format(words, " The agreed list has it %s, and it is counted so.", counted);
}

bool sp_describe_dispute(sp_adjudication *task, sp_dispute *dispute)
{
    sp_buf words = {0};
    add_finding(&words, sp_final_state(task), dispute);
    add_consequence(&words, task, dispute);
    dispute->message = words.failed ? NULL : sp_arena_copy(task->arena, sp_buf_text(&words));
    sp_buf_free(&words);
    return dispute->message || sp_fail_memory(task->err);
}

static bool say_hypothetical_play(sp_adjudication *task, bool any_unsettled)
{
    sp_life_test test = sp_final_state(task)->terms->rules.life_test;
    if (test != SP_LIFE_HYPOTHETICAL && test != SP_LIFE_PASS_FOR_KO)
        return true;
    return sp_say(task, "Such play is hypothetical and costs no points%s.",
                  test == SP_LIFE_PASS_FOR_KO ? ", and in it a ko may be retaken only after a pass" : "") &&
           (!any_unsettled ||
            sp_say(task,
                   "Once play has stopped, stones that the opponent can capture by starting are dead, and "
                   "come off if they lie in the opponent's territory. Either player may ask to resume "
                   "instead, and the other then moves first."));
}

bool sp_say_disputes(sp_adjudication *task)
{
    sp_ruling *ruling = task->ruling;
    bool any_line = false, any_unsettled = false;
    for (size_t i = 0; i < ruling->dispute_count; i++) {
        sp_dispute *dispute = &ruling->disputes[i];
        any_line |= dispute->line.count > 0;
        any_unsettled |= dispute->group.status == SP_UNSETTLED;
        if (!sp_describe_dispute(task, dispute) ||
            (i < MOST_SPOKEN_DISPUTES && !sp_say(task, "%s", dispute->message)))
            return false;
    }
    size_t unspoken = ruling->dispute_count - MOST_SPOKEN_DISPUTES;
    if (ruling->dispute_count > MOST_SPOKEN_DISPUTES &&
        !sp_say(task, "The list of disputes rules on %zu smaller group%s too.", unspoken, plural(unspoken)))
        return false;
    return !any_line || say_hypothetical_play(task, any_unsettled);
}

static bool say_dead_stones(sp_adjudication *task)
{
    const sp_score *score = &task->ruling->score;
    int counts[SP_COLORS];
    SP_EACH_COLOR (color) {
        sp_points dead = sp_points_and(score->dead, sp_board_points(score->replay.state->board, color));
        counts[color] = sp_points_count(&dead);
    }
    if (!counts[SP_BLACK] && !counts[SP_WHITE])
        return sp_say(task, "No stones are taken off as dead.");
    return sp_say(task, "Taken off as dead are %d black stone%s and %d white.", counts[SP_BLACK],
                  plural((size_t)counts[SP_BLACK]), counts[SP_WHITE]);
}

static void add_item(sp_buf *words, int count, const char *singular, const char *several)
{
    if (count)
        sp_buf_format(words, ", %d %s", count, count == 1 ? singular : several);
}

static bool say_totals(sp_adjudication *task)
{
    const sp_rules *rules = &sp_final_state(task)->terms->rules;
    const sp_count *count = sp_counts_deciding(&task->ruling->score.counts, rules);
    sp_buf words = {0};
    sp_buf_format(&words, "Counting by %s,", rules->scoring == SP_SCORING_TERRITORY ? "territory" : "area");
    SP_EACH_COLOR (color) {
        const sp_tally *side = &count->sides[color];
        sp_buf_format(&words, " %s has %s: %d of territory", sp_color_title(color),
                      sp_half_points_name(side->total).text, side->territory);
        add_item(&words, side->stones, "stone", "stones");
        add_item(&words, side->prisoners + side->dead_stones, "prisoner", "prisoners");
        add_item(&words, side->pass_stones, "pass stone", "pass stones");
        add_item(&words, side->handicap_compensation, "for the handicap", "for the handicap");
        if (side->komi)
            sp_buf_format(&words, ", komi of %s", sp_half_points_name(side->komi).text);
        if (side->penalty_points)
            sp_buf_format(&words, ", less a penalty of %s", sp_half_points_name(side->penalty_points).text);
        sp_buf_add_char(&words, '.');
    }
    return say_words(task, &words);
}

bool sp_say_count(sp_adjudication *task)
{
    const sp_score *score = &task->ruling->score;
    size_t stones = 0;
    for (size_t i = 0; i < score->finishing_move_count; i++)
        stones += score->finishing_moves[i].point != SP_PASS;
    return say_dead_stones(task) &&
           (!stones || sp_say(task,
                              "Filling the neutral points and making the connections that this forces "
                              "takes %zu more stone%s.",
                              stones, plural(stones))) &&
           say_totals(task);
}

bool sp_say_doubts(sp_adjudication *task)
{
    const sp_doubts *doubts = &task->ruling->doubts;
    size_t decisive = 0;
    while (decisive < doubts->count && doubts->items[decisive].decisive)
        decisive++;
    if (decisive && !sp_say(task, "That is not certain, and a person should confirm it."))
        return false;
    for (size_t i = 0; i < decisive && i < MOST_SPOKEN_DOUBTS; i++) {
        const sp_doubt *doubt = &doubts->items[i];
        bool is_counted = doubt->result.reason == SP_REASON_COUNT;
        if (!(is_counted
                  ? sp_say(task, "%s In that case %s.", doubt->message, sp_result_phrase(doubt->result).text)
                  : sp_say(task, "%s", doubt->message)))
            return false;
    }
    if (decisive > 1 && doubts->items[0].result.winner &&
        doubts->items[0].result.winner == task->ruling->outcome.result.winner)
        return sp_say(task, "Together these could change the winner.");
    return decisive || !doubts->count ||
           sp_say(task, "%zu smaller doubt%s could change the margin, but not the winner.", doubts->count,
                  plural(doubts->count));
}

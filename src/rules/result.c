#include <stdio.h>
#include <stdlib.h>

#include "shinpan/rules.h"

static const struct {
    const char *name;
    const char *after_winner; /* in SGF spelling; NULL if there is never a winner */
    const char *without_winner;
} REASONS[] = {
    [SP_REASON_UNKNOWN] = {"unknown", "", "?"},
    [SP_REASON_COUNT] = {"count", "", "0"},
    [SP_REASON_CAPTURE] = {"capture", "", "?"},
    [SP_REASON_RESIGNATION] = {"resignation", "R", "?"},
    [SP_REASON_TIME] = {"time", "T", "?"},
    [SP_REASON_FORFEIT] = {"forfeit", "F", "?"},
    [SP_REASON_ILLEGAL_MOVE] = {"illegal_move", "F", "?"},
    [SP_REASON_NO_RESULT] = {"no_result", NULL, "Void"},
    [SP_REASON_BOTH_LOSE] = {"both_lose", NULL, "Void"},
    [SP_REASON_BOTH_WIN] = {"both_win", NULL, "Void"},
    [SP_REASON_PLAY_ON] = {"play_on", NULL, "?"},
    [SP_REASON_DRAW] = {"draw", NULL, "0"},
    [SP_REASON_BOTH_ABSENT] = {"both_absent", NULL, "Void"},
    [SP_REASON_WITHDRAWN] = {"withdrawn", NULL, "?"},
};

bool sp_result_is_stated(sp_result result)
{
    return result.reason != SP_REASON_UNKNOWN || result.winner != SP_EMPTY;
}

bool sp_result_has_margin(sp_result result)
{
    return result.reason == SP_REASON_COUNT && result.margin != SP_MARGIN_UNKNOWN;
}

sp_result sp_result_of_lead(int lead)
{
    return (sp_result){SP_REASON_COUNT, lead > 0 ? SP_BLACK : lead < 0 ? SP_WHITE : SP_EMPTY, abs(lead)};
}

sp_result sp_result_under(const sp_rules *rules, int lead)
{
    return !lead && rules->black_wins_ties ? (sp_result){SP_REASON_COUNT, SP_BLACK, 0}
                                           : sp_result_of_lead(lead);
}

int sp_result_lead(sp_result result)
{
    return result.winner == SP_WHITE ? -result.margin : result.margin;
}

sp_name sp_result_name(sp_result result)
{
    sp_name name;
    const char *after_winner = REASONS[result.reason].after_winner;
    if (result.winner == SP_EMPTY || !after_winner)
        snprintf(name.text, sizeof name.text, "%s", REASONS[result.reason].without_winner);
    else
        snprintf(name.text, sizeof name.text, "%c+%.13s", sp_color_title(result.winner)[0],
                 result.reason == SP_REASON_COUNT && result.margin > 0
                     ? sp_half_points_name(result.margin).text
                     : after_winner);
    return name;
}

const char *sp_reason_name(sp_reason reason)
{
    return REASONS[reason].name;
}

bool sp_reason_parse(sp_reason *out, sp_text text)
{
    for (size_t reason = 0; reason < SP_COUNT(REASONS); reason++) {
        if (sp_text_is_any_case(text, REASONS[reason].name)) {
            *out = (sp_reason)reason;
            return true;
        }
    }
    return false;
}

sp_name sp_half_points_name(int half_points)
{
    /* By hand, since a reply has a dozen of these and snprintf would outweigh the count itself. */
    sp_name name = {""};
    char *end = name.text;
    unsigned size = half_points < 0 ? 0U - (unsigned)half_points : (unsigned)half_points;
    if (half_points < 0)
        *end++ = '-';
    for (unsigned rest = size / 2; rest >= 10; rest /= 10)
        end++;
    char *digit = end++;
    unsigned whole = size / 2;
    do {
        *digit-- = (char)('0' + whole % 10);
        whole /= 10;
    } while (whole);
    if (size % 2) {
        end[0] = '.';
        end[1] = '5';
    }
    return name;
}

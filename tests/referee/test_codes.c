#include "shinpan/report.h"
#include "support/support.h"

static const struct code_case {
    const char *name;
    sp_result result;
    const char *wanted; /* OpenGotha, pairgoth, and EGF for Black and for White */
} CASES[] = {
    {"Black by count", {SP_REASON_COUNT, SP_BLACK, 7}, "RESULT_BLACKWINS b + -"},
    {"White by resignation", {SP_REASON_RESIGNATION, SP_WHITE, 0}, "RESULT_WHITEWINS w - +"},
    {"a no-show", {SP_REASON_FORFEIT, SP_BLACK, 0}, "RESULT_BLACKWINS_BYDEF b +! -!"},
    {"two no-shows", {SP_REASON_BOTH_ABSENT, SP_EMPTY, 0}, "RESULT_BOTHLOSE_BYDEF 0 -! -!"},
    {"a reported draw", {SP_REASON_DRAW, SP_EMPTY, 0}, "RESULT_EQUAL = = ="},
    {"an illegal move ends a game that was played",
     {SP_REASON_ILLEGAL_MOVE, SP_WHITE, 0},
     "RESULT_WHITEWINS w - +"},
    {"jigo is not pairgoth's 0", {SP_REASON_COUNT, SP_EMPTY, 0}, "RESULT_EQUAL = = ="},
    {"both lose", {SP_REASON_BOTH_LOSE, SP_EMPTY, 0}, "RESULT_BOTHLOSE 0 - -"},
    {"both win", {SP_REASON_BOTH_WIN, SP_EMPTY, 0}, "RESULT_BOTHWIN # + +"},
    {"no result", {SP_REASON_NO_RESULT, SP_EMPTY, 0}, "none X none none"},
    {"play goes on", {SP_REASON_PLAY_ON, SP_EMPTY, 0}, "RESULT_UNKNOWN ? none none"},
};

static const char *shown(const char *code)
{
    return code ? code : "none";
}

static void has_codes(void **state)
{
    const struct code_case *row = *state;
    sp_result_codes codes = sp_result_codes_of(row->result);
    assert_string_equal(sp_arena_format(test_arena(), "%s %s %s %s", shown(codes.opengotha),
                                        shown(codes.pairgoth), shown(codes.egf[SP_BLACK]),
                                        shown(codes.egf[SP_WHITE])),
                        row->wanted);
}

int main(void)
{
    return RUN_CASES(CASES, has_codes);
}

#include "shinpan/formats.h"
#include "support/support.h"

/* clang-format off */
static const struct spelling {
    const char *text, *wanted; /* SGF spelling and reason, or NULL if it is no result */
} SPELLINGS[] = {
    {"B+3.5", "B+3.5 count"}, {"w + 0,50", "W+0.5 count"}, {"W+64", "W+64 count"}, {"B+1.0", "B+1 count"},
    {"B+0.75", "B+1.5 count"}, {"Black+2 1/2", "B+2.5 count"}, {"B+.5", "B+0.5 count"},
    {"B+", "B+ unknown"}, {"W", "W+ unknown"}, {"?", "? unknown"}, {"? (no further moves known)", "? unknown"},
    {"B+R ", "B+R resignation"}, {"b+resign", "B+R resignation"}, {"W+T", "W+T time"}, {"W+Time", "W+T time"},
    {"B+F", "B+F forfeit"}, {"B+Forfeit", "B+F forfeit"}, {"B+Illegal", "B+F illegal_move"},
    {"0", "0 count"}, {"Draw", "0 count"}, {"Jigo", "0 count"}, {"Void", "Void no_result"},
    {"Both lost", "Void both_lose"}, {"both win", "Void both_win"},
    {"White wins by resignation (after 168).", "W+R resignation"}, {"Black resigned", "W+R resignation"},
    {"Black wins by 3.5 points", "B+3.5 count"}, {"White loses on time", "B+T time"},
    {"Black wins, White lost on time", "B+T time"}, {"Black Win 6.5 >> White(50):Black(63)", "B+6.5 count"},
    {"黑胜", "B+ unknown"}, {"黑中盘胜", "B+R resignation"}, {"白胜3/4子", "W+1.5 count"}, {"黑胜1又1/4子", "B+2.5 count"},
    {"W+二子半", "W+5 count"}, {"白二十三目胜", "W+23 count"}, {"黑半目胜", "B+0.5 count"}, {"白超时负", "B+T time"},
    {"232手完、黒2目半勝ち", "B+2.5 count"}, {"白時間切れ勝ち", "W+T time"}, {"226수 백불계승", "W+R resignation"},
    {"302수 백3.5집승", "W+3.5 count"}, {"흑 반집승", "B+0.5 count"},
    {"黑方超时，白胜", "W+T time"}, {"Black ran out of time. White wins", "W+T time"}, {"Black timed out", "W+T time"},
    {"黒の反則により白勝ち", "W+F illegal_move"}, {"黒不戦敗", "W+F forfeit"}, {"黑中盘败", "W+R resignation"},
    {"黑认输", "W+R resignation"}, {"Black forfeited", "W+F forfeit"}, {"Lost by Black", "W+ unknown"},
    {"Win for Black by 2.5", "B+2.5 count"}, {"Black 60, White 61.5: White wins by 1.5", "W+1.5 count"},
    {"Black wins in 230 moves", "B+ unknown"}, {"흑 230수 3집반승", "B+3.5 count"},
    {"Black by 3.5", "B+3.5 count"}, {"White by resignation", "W+R resignation"}, {"White on time", "W+T time"},
    {"黒中押し", "B+R resignation"}, {"白2目半", "W+2.5 count"},
    /* Nothing here says who won. */
    {"白方超时", NULL}, {"흑 기권", NULL}, {"Black resign", NULL}, {"Resignation by Black", NULL},
    {"Black 180, White 181", NULL}, {"흑백 무승부", NULL},
    {"", NULL}, {"3.5", NULL}, {"B+banana", NULL}, {"B+3.3", NULL}, {"B+-2", NULL}, {"B+99999999999", NULL}, {"X+R", NULL},
};
/* clang-format on */

static void reads_spelling(void **state)
{
    const struct spelling *row = *state;
    sp_result result;
    assert_int_equal(sp_result_parse(&result, sp_text_of(row->text)), row->wanted != NULL);
    if (row->wanted)
        assert_string_equal(sp_arena_format(test_arena(), "%s %s", sp_result_name(result).text,
                                            sp_reason_name(result.reason)),
                            row->wanted);
}

int main(void)
{
    return RUN_CASES(SPELLINGS, reads_spelling);
}

#include "support/readings.h"

#define GIB(header, body) "\\HS\r\n" header "\\HE\r\n\\GS\r\n2 1 0\r\n9 0 &4\r\n" body "\\GE\r\n"
#define GIB_INFO(items) "\\[GAMEINFOMAIN=GBKIND:3," items ",AUSZ:0\\]\r\n"
#define NGF(size, handicap, komi, result, count)                              \
    "Rated game\n" size "\nshiro 2D*\nkuro 1K*\nclub\n" handicap "\n0\n" komi \
    "\n20240501 [10:00]\n30\n" result "\n" count "\n"
#define UGF(header, data) "[Header]\r\nSize=9\r\n" header "[Data]\r\n" data

/* clang-format off */
static const reading_case GIB_CASES[] = {
    {"an even game", GIB(GIB_INFO("GRLT:0,ZIPSU:15,DUM:0,GONGJE:65"), "INI 0 1 0 &4\nSTO 0 2 1 15 3 \nSTO 0 3 2 3 15\n"),
     "19x19 komi 6.5 | B Q16 W D4 | B+1.5"},
    {"a handicap", GIB(GIB_INFO("GRLT:4,ZIPSU:0,GONGJE:0"), "INI 0 1 3 &4\nSTO 0 2 2 15 15\n"), "19x19 komi 0 handicap 3 gtp | W Q4 | W+R"},
    {"a pass is by the side to move", GIB("", "INI 0 1 2 &4\nSKI 0 2\nSTO 0 3 1 0 0\nSKI 0 4\nSKI 0 5\n"),
     "19x19 handicap 2 gtp | W pass B A19 W pass B pass"},
    {"a small board", GIB(GIB_INFO("GRLT:7,LINE:9"), "STO 0 2 1 8 8\n"), "9x9 | B J1 | B+T"},
    {"terms in the tag alone", GIB("\\[GAMETAG=S1,R0,D0,G75,W1,Z5,T20-3-0\\]\n", ""), "19x19 komi 7.5 | | W+0.5"},
    {"a result in words alone", GIB("\\[GAMERESULT=black 4 points win\\]\n\\[GAMEGONGJE=5\\]\n", ""), "19x19 komi 0.5 | | B+4"},
    {"an unfinished game", GIB(GIB_INFO("GRLT:255,ZIPSU:0"), ""), "19x19"},
    {"points whose owner is unknown", GIB(GIB_INFO("DUM:5,GONGJE:0"), ""), "19x19 komi 0 or -5 | | | komi_doubtful"},
    {"SGF in a comment", GIB("\\[GAMECOMMENT=(;B[aa])\\]\n", "STO 0 2 1 3 3\n"), "19x19 | B D16"},
    {"diagrams after the game", GIB("", "STO 0 2 1 3 3\n") "\\RS\nSTO 0 2 2 4 4\n", "19x19 | B D16"},
    {"an unknown command", GIB("", "STO 0 2 1 3 3\nXYZ 0 3\n"), "19x19 | B D16 | | text_skipped"},
    {"a file cut short", "\\HS\n\\HE\n\\GS\nSTO 0 2 1 3 3", "19x19 | B D16 | | record_unclosed"},
    {"two games", GIB("", "") GIB("", ""), "!line 7: a second game"},
    {"a header with nothing in it", "\\GS", "19x19 | | | record_unclosed"},
    {"a broken move", GIB("", "STO 0 2 1 3\n"), "!line 6: \"STO 0 2 1 3\" is not a GIB move"},
};

static const reading_case NGF_CASES[] = {
    {"an even game's half point", NGF("19", "0", "6", "White wins by resign!", "2") "PMABBQEEQ\nPMACWEQQE\n",
     "19x19 komi 6.5 | B Q16 W D4 | W+R | komi_rescaled"},
    {"no half point with a whole margin", NGF("9", "0", "0", "White 19Win  >> White(83):Black(64)", "1") "PMABBBBBB\n",
     "9x9 komi 0 | B A9 | W+19"},
    {"a handicap and a pass", NGF("19", "3", "0", "White loses on time", "2") "PMABWQQQQ\r\nPMACBAAAA\r\n",
     "19x19 komi 0 handicap 3 gtp | W Q4 B pass | B+T"},
    {"blank lines above", "\n\n" NGF("9", "1", "0", "Progressing!", "1") "PMABBFFFF\n", "9x9 komi 0 handicap 1 | B E5"},
    {"the form with GI", "GIcup\nGIa 1D\nGIb 2D\nGI\nGI\nGI2024-5-1\nGI13\nGI0\nGI0\nGI6\nGI1\nPMABBKEEK\nGI1\nIDB[1] x[EndTxt]\n",
     "13x13 komi 6.5 | B K10 | | komi_rescaled"},
    {"fewer moves than announced", NGF("9", "1", "0", "", "2") "PMABBFFFF\n", "9x9 komi 0 handicap 1 | B E5 | | record_unclosed"},
    {"a broken move", NGF("9", "0", "0", "", "2") "PMABBFFFF\nPMAC?\n", "!line 14: \"PMAC?\" is not an NGF move"},
    {"two games", NGF("9", "0", "0", "", "1") "PMABBFFFF\n" NGF("9", "0", "0", "", "1") "PMABBFFFF\n", "!line 26: move 1 comes again"},
    {"a broken header", "title\nnineteen\nPMABBFFFF\n", "!line 2: the board size"},
};

static const reading_case UGF_CASES[] = {
    {"rows from the bottom", UGF("Rule=JPN\nHdcp=0,-5.50\nWinner=B,7.50\nCoordinateType=IGS\n", "AB,B1,1,0\nCC,W1,2,0 '00:00:31\n"),
     "9x9 japanese komi -5.5 | B A2 W C3 | B+7.5"},
    {"rows from the top", UGF("Rule=CH\nWinner=W,C\nCoordinateType=JPN\n", "AB,B1,1,0\n"), "9x9 chinese | B A8 | W+R"},
    {"handicap stones are move 0", UGF("Hdcp=2,0,50\nWinner=N1,E\n", "GC,B1,0,0\nCG,B1,0,0\nEE,W1,1,0\n"),
     "9x9 komi 0.5 handicap 2 black G7 C3 | W E5 | Void"},
    {"passes", UGF("Winner=D,\n", "EE,B2,1,0\nYA,W1,2,0\nYZ,MK,3,0\nZZ,W1,4,0\n"), "9x9 komi 0 | B E5 W pass B pass W pass | 0 | komi_assumed"},
    {"other sections", "# made by hand\n" UGF("Winner=B,F2\n", "EE,B1,1,0\n\n[Figure]\nAA,W1,1,0\n"), "9x9 | B E5 | B+F"},
    {"a broken move", UGF("", "EE;B1\n"), "!line 4: \"EE;B1\" is not a UGF move"},
};
/* clang-format on */

int main(void)
{
    return RUN_CASES(GIB_CASES, reads_as_wanted) + RUN_CASES(NGF_CASES, reads_as_wanted) +
           RUN_CASES(UGF_CASES, reads_as_wanted);
}

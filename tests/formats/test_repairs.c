/* Records in which one part contradicts another. */
#include "support/readings.h"

/* clang-format off */
static const reading_case KOMI[] = {
    {"no komi and a whole margin", "(;RE[B+5])", "19x19 komi 0 | | B+5 | komi_assumed"},
    {"no komi and a draw", "(;RE[Jigo])", "19x19 komi 0 | | 0 | komi_assumed"},
    {"the same where the usual komi is whole", "(;RU[NZ]RE[B+5])", "19x19 new-zealand komi 0 or 7 | | B+5 | komi_assumed komi_doubtful"},
    {"no komi and a half point", "(;RE[B+5.5])", "19x19 | | B+5.5"},
    {"an unreadable komi is not 0", "(;KM[five]RE[B+5])", "19x19 | | B+5 | komi_unreadable"},
    {"OGS leaves out a komi of 0", "(;PC[OGS: https://online-go.com/game/1]RE[W+R])", "19x19 komi 0 | | W+R | komi_assumed"},
    {"and means a large one", "(;CP[online-go.com]KM[300])", "19x19 komi 300"},
    {"0 against a half point", "(;KM[0]RE[W+1.5])", "19x19 komi 6.5 or 0.5 | | W+1.5 | komi_doubtful"},
    {"the same with a handicap", "(;KM[0]HA[2]RE[W+1.5])", "19x19 komi 0.5 or 0 handicap 2 | | W+1.5 | komi_doubtful"},
    {"another whole komi against a half point", "(;KM[6]RE[W+1.5])", "19x19 komi 6 or 6.5 | | W+1.5 | komi_doubtful"},
    {"50 against a half point", "(;KM[50]RE[B+4.5])", "19x19 komi 0.5 | | B+4.5 | komi_rescaled"},
    {"50 with a whole margin", "(;KM[50]RE[B+4])", "19x19 komi 50 | | B+4"},
    {"50 with no margin", "(;KM[50]RE[B+R])", "19x19 komi 50 or 0.5 | | B+R | komi_doubtful"},
    {"Fox, known by its clock", "(;AP[Sabaki]KM[0]TC[3]TT[30]RE[B+R])", "19x19 | | B+R | komi_doubtful"},
    {"our own files are taken at their word", "(;AP[Shinpan:1.0.0]KM[0]RE[W+1.5])", "19x19 komi 0 | | W+1.5"},
};

static const reading_case HANDICAP[] = {
    {"White plays on Q4", "(;HA[3];W[pp])", "19x19 handicap 3 fox | W Q4"},
    {"White plays on D16", "(;HA[3];W[dd])", "19x19 handicap 3 | W D16"},
    {"White takes the corner beside Q4", "(;HA[3];W[qp])", "19x19 handicap 3 fox | W R4"},
    {"legality outweighs nearness", "(;HA[3];W[qp];B[dd])", "19x19 handicap 3 | W R4 B D16"},
    {"a move on D10 among six stones", "(;HA[6];W[qf];B[dj])", "19x19 handicap 6 fox | W R14 B D10"},
    {"a move on K4 among Fox's seven", "(;AP[foxwq]HA[7];W[jp])", "19x19 handicap 7 | W K4"},
    {"nearness does not outweigh a known server", "(;AP[foxwq]HA[3];W[cd])", "19x19 handicap 3 fox | W C16"},
};

static const reading_case ENDS[] = {
    {"nodes on stones after the passes", "(;SZ[5];B[aa];W[cc];B[];W[];B[cc];W[];B[aa])",
     "5x5 | B A5 W C3 B pass W pass | | stray_node"},
    {"one before the passes is a move", "(;SZ[5];B[aa];W[];B[aa])", "5x5 | B A5 W pass B A5"},
    {"so is one after which play goes on", "(;SZ[5];B[aa];W[];B[];W[aa];B[cc])", "5x5 | B A5 W pass B pass W A5 B C3"},
    {"a point that a capture emptied is free", "(;SZ[3];B[aa];W[ab];B[];W[ba];B[];W[];W[aa])",
     "3x3 | B A3 W A2 B pass W B3 B pass W pass W A3"},
};
/* clang-format on */

int main(void)
{
    return RUN_CASES(KOMI, reads_as_wanted) + RUN_CASES(HANDICAP, reads_as_wanted) +
           RUN_CASES(ENDS, reads_as_wanted);
}

#include "support/readings.h"
#include "wire/read/ogs.h"

#define GAME(members) "{\"width\": 9, \"height\": 7, " members "}"
#define PLAYERS "\"black_player_id\": 11, \"players\": {\"white\": {\"id\": 22}}, "

/* clang-format off */
static const reading_case CASES[] = {
    {"moves, a pass and a count", GAME(PLAYERS "\"rules\": \"japanese\", \"komi\": 6.5, \"moves\": [[0, 0, 90], [8, 6], [-1, -1, 5]],"
     "\"winner\": 22, \"outcome\": \"2.5 points\", \"removed\": \"aa\""), "9x7 japanese komi 6.5 | A7 J1 pass | W+2.5 marked dead A7"},
    {"marks do not count after a resignation", GAME(PLAYERS "\"moves\": [], \"winner\": 11, \"outcome\": \"Resignation\", \"removed\": \"aa\""),
     "9x7 | | B+R"},
    {"marks while the players mark", GAME("\"moves\": [], \"phase\": \"stone removal\", \"removed\": \"\""), "9x7 | | marked"},
    {"a loss on time", GAME(PLAYERS "\"moves\": [], \"winner\": 22, \"outcome\": \"Timeout\""), "9x7 | | W+T"},
    {"a disconnection", GAME(PLAYERS "\"moves\": [], \"winner\": 22, \"outcome\": \"Disconnection\""), "9x7 | | W+F"},
    {"a cancelled game", GAME(PLAYERS "\"moves\": [], \"winner\": 22, \"outcome\": \"Cancellation\""), "9x7 | | Void"},
    {"a draw", GAME("\"moves\": [], \"outcome\": \"0 points\""), "9x7 | | 0"},
    {"a fixed handicap", GAME("\"handicap\": 2, \"initial_player\": \"white\", \"initial_state\": {\"black\": \"gcce\", \"white\": \"\"}, \"moves\": [[4, 3]]"),
     "9x7 handicap 2 black G5 C3 first W | E4"},
    {"a free handicap", GAME("\"handicap\": 2, \"free_handicap_placement\": true, \"initial_player\": \"black\", \"moves\": [[4, 3]]"),
     "9x7 handicap 2 free | E4"},
    {"the game's own options", GAME("\"rules\": \"ing\", \"score_handicap\": true, \"superko_algorithm\": \"ssk\", \"moves\": []"),
     "9x7 ing ko=situational handicap_compensation=n"},
    {"moves as letters, inside gamedata", "{\"id\": 5, \"gamedata\": " GAME("\"moves\": \"aa..bb\"") "}", "9x7 | A7 pass B6"},
    {"moves as objects", GAME("\"moves\": [{\"x\": 1, \"y\": 1}]"), "9x7 | B6"},
    {"an edited board", GAME("\"moves\": [[1, 1, 0, 2, {\"edited\": true}], [4, 3], {\"x\": 1, \"y\": 1, \"color\": 0, \"edited\": true}]"),
     "9x7 white B6 | E4 (1 AE B6)"},
    {"an edit with no colour", GAME("\"moves\": [{\"x\": 1, \"y\": 1, \"edited\": true}]"), "!`moves[0]` changes the board by hand"},
    {"Chinese rules place freely", GAME("\"rules\": \"chinese\", \"handicap\": 2, \"moves\": []"), "9x7 chinese handicap 2 free"},
    {"unless the record says not", GAME("\"rules\": \"chinese\", \"handicap\": 2, \"free_handicap_placement\": false, \"moves\": []"),
     "9x7 chinese handicap 2"},
    {"moves in this service's own spelling", GAME("\"moves\": [\"D4\"]"), "!`moves[0]` must be [x, y]"},
    {"half a point's letters", GAME("\"moves\": \"aab\""), "!`moves` must be pairs of letters"},
    {"a stone off the board", GAME("\"moves\": [], \"initial_state\": {\"white\": \"ah\"}"), "!`initial_state.white` has \"ah\""},
};
/* clang-format on */

static void reads_game(void **state)
{
    const reading_case *row = *state;
    sp_json object;
    sp_record record;
    sp_error err;
    assert_true(sp_json_parse(&object, test_arena(), sp_text_of(row->file), &err) &&
                sp_ogs_is_record(object));
    assert_read_as_wanted(row, sp_ogs_read(&record, test_arena(), object, &err), &record, &err);
}

int main(void)
{
    return RUN_CASES(CASES, reads_game);
}

/* Deciding with a fake clock. Each case is a script, as support/scripts.h describes. */
#include "support/scripts.h"

#define ABSOLUTE                                                                           \
    {                                                                                      \
        .control = {SP_TIME_ABSOLUTE, .main = 100}, .start_time = 500, .marking_time = 300 \
    }
#define FISCHER                                                                  \
    {                                                                            \
        .control = { SP_TIME_FISCHER, .main = 100, .increment = 20, .max = 130 } \
    }
#define BYOYOMI                                                               \
    {                                                                         \
        .control = { SP_TIME_BYOYOMI, .main = 100, .period = 30, .count = 3 } \
    }

static const struct timed_script {
    const char *name;
    sp_conditions conditions;
    const char *diagram, *steps;
} SCRIPTS[] = {
    {"the clocks start with the first move", ABSOLUTE, EMPTY,
     "wait 400; clocks - 100/0/0 100/0/0; B A1; wait 30; clocks W 100/0/0 70/0/0; W A2; wait 5; clocks B "
     "95/0/0 70/0/0"},
    {"the flag falls at the deadline and not before", ABSOLUTE, EMPTY,
     "B A1; wait 99; service expire > nothing; wait 1; W A2 > conflict; B resign > conflict; host pause > "
     "conflict;"
     "wait 50; service expire; again; result B+T; clocks - 100/0/0 0/0/0"},
    {"a move that arrived in time stands, and its wait is charged to nobody", ABSOLUTE, EMPTY,
     "B A1; wait 99; late 5000; W A2; clocks B 100/0/0 1/0/0; service expire > nothing"},
    {"a resent move is not refused for the next player's time", ABSOLUTE, EMPTY, "B A1; wait 500; again"},
    {"simple time is not saved up",
     {.control = {SP_TIME_SIMPLE, .period = 30}},
     EMPTY,
     "B A1; wait 10; W A2; clocks B 0/30/0 0/30/0; wait 30; service expire; result W+T"},
    {"Fischer time grows up to its maximum", FISCHER, EMPTY,
     "B A1; wait 5; W A2; clocks B 100/0/0 115/0/0; B B1; W B2; clocks B 120/0/0 130/0/0"},
    {"byo-yomi renews a period that is not used up", BYOYOMI, EMPTY,
     "B A1; wait 129; clocks W 100/30/3 0/1/3; W A2; clocks B 100/30/3 0/30/3; B B1; wait 65; clocks W "
     "100/30/3 0/25/1;"
     "W B2; B C1; wait 29; service expire > nothing; wait 1; service expire; clocks - 100/30/3 0/0/0"},
    {"Canadian time renews when its stones are played",
     {.control = {SP_TIME_CANADIAN, 100, 50, .count = 2}},
     EMPTY,
     "B A1; wait 90; W A2; B B1; clocks W 100/50/2 10/50/2; wait 30; W B2; clocks B 100/50/2 0/30/1; B C1; "
     "wait 29;"
     "W C2; clocks B 100/50/2 0/50/2; B D1; wait 50; service expire; result B+T"},
    {"a game that never starts is aborted", ABSOLUTE, EMPTY,
     "wait 499; service expire > nothing; wait 1; B A1 > conflict; service expire; aborted"},
    {"talk neither renews a period nor stops a clock", BYOYOMI, EMPTY,
     "B A1; wait 110; W undo 0; waiting B W; wait 10; B decline; wait 5; clocks W 100/30/3 0/5/3"},
    {"undo puts both clocks back, so that it earns and costs nothing", FISCHER, EMPTY,
     "B A1; wait 50; W A2; wait 40; B B1; wait 60; W B2; wait 9; W undo 2; B undo 2; clocks B 100/0/0 70/0/0;"
     "B undo 0; W undo 0; clocks B 100/0/0 100/0/0"},
    {"the clocks stand during marking, and go on as they were", ABSOLUTE, SETTLED,
     "B pass; wait 40; W pass; wait 299; clocks - 100/0/0 60/0/0; W resume; wait 10; clocks W 100/0/0 "
     "50/0/0"},
    {"marking that nobody finishes is judged on the board, however the marks change", ABSOLUTE, SETTLED,
     STOP "wait 299; W mark; service expire > nothing; wait 1; service expire; result W+2.5; dead A3"},
    {"it waits for a referee if that is not certain", ABSOLUTE, EMPTY,
     "B B2; W D4; " STOP
     "wait 300; service expire; needs_referee; waiting; wait 9000; service expire > nothing;"
     "B mark D4; wait 299; service expire > nothing; wait 1; service expire; referee overrule B+F"},
    {"sitting out the marking does not win a group that the other could kill", ABSOLUTE, KILLABLE,
     STOP "B mark; B accept; wait 300; service expire; phase marking; needs_referee"},
    {"an acceptance that arrived in time makes the agreement", ABSOLUTE, SETTLED,
     STOP "B mark; W accept; wait 299; late 5000; B accept; dead"},
    {"a pause that arrived in time saves the game", ABSOLUTE, EMPTY,
     "B A1; wait 99; late 5000; host pause; service expire > nothing; host unpause; clocks W 100/0/0 1/0/0"},
    {"marking can be limited without a time control",
     {.marking_time = 300},
     SETTLED,
     "wait 9000; B pass; wait 9000; service expire > nothing; W pass; wait 300; service expire; phase "
     "finished"},
    {"a pause stops time and play", BYOYOMI, EMPTY,
     "B A1; wait 110; B pause > forbidden; host pause; again; waiting; wait 9000; service expire > nothing;"
     "W A2 > phase; clocks - 100/30/3 0/20/3; host unpause; again; wait 5; clocks W 100/30/3 0/15/3"},
    {"it stops the wait for the first move too", ABSOLUTE, EMPTY,
     "wait 400; host pause; wait 9000; host unpause; wait 99; service expire > nothing; wait 1; service "
     "expire"},
    {"a paused game can be ended", ABSOLUTE, EMPTY, "host pause; W resign; result B+R; host pause > phase"},
};

static void follows_script(void **state)
{
    const struct timed_script *script = *state;
    sp_query query = {.record = record_of(test_arena(), "chinese", script->diagram, "")};
    table game = table_of_query(test_arena(), &query, script->conditions);
    play_script(&game, script->steps);
}

int main(void)
{
    return RUN_CASES(SCRIPTS, follows_script);
}

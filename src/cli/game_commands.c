#include "cli/game_commands.h"

#include "cli/game_run.h"

/* clang-format off */
#define FLAG(name, value, help) {name, value, help, NULL, false}

#define GAME_FLAGS \
    FLAG("rules", "NAME", "chinese, japanese, korean, aga, bga, french, new-zealand, ing, tromp-taylor, " \
                          "simple-area, simple-territory or capture; or JSON with a preset and options"), \
    FLAG("komi", "POINTS", "a multiple of 0.5"), \
    FLAG("size", "N", "the board's side, or WIDTHxHEIGHT"), \
    FLAG("handicap", "N", "the number of handicap stones"), \
    FLAG("placement", "HOW", "fixed, fixed-gtp, or free if the first moves are the handicap stones"), \
    FLAG("setup", "JSON", "starting stones, as {\"black\": [...], \"white\": [...]}"), \
    FLAG("board", "ROWS", "a starting position in X, O and dots, top row first, with / between rows"), \
    FLAG("to-play", "COLOUR", "who moves first"), \
    FLAG("captures", "JSON", "stones taken before the moves, as {\"black\": N, \"white\": N}"), \
    FLAG("moves", "MOVES", "as in \"Q16 D4 pass\""), \
    FLAG("until", "N", "stop after this move"), \
    FLAG("on-illegal", "WHAT", "stop, or continue to list every illegal move"), \
    FLAG("charset", "NAME", "the encoding of a record's text, such as GB18030, Shift_JIS or EUC-KR")

#define COUNT_FLAGS \
    FLAG("dead", "POINTS", "the dead stones, as in A1,B2; none; or auto to detect them whatever the record marks"), \
    FLAG("finish", NULL, "fill the neutral points first; --finish=false counts the board as it stands"), \
    FLAG("result", "RESULT", "the recorded result, as in B+3.5 or W+R")

#define RULING_FLAGS \
    FLAG("black-claim", "POINTS", "the stones that Black calls dead, or none"), \
    FLAG("white-claim", "POINTS", "the stones that White calls dead, or none"), \
    FLAG("claims", "JSON", "both claims, as in a request"), \
    FLAG("declared", "JSON", "an end that is not counted, as {\"reason\": \"time\", \"winner\": \"black\"}"), \
    FLAG("illegal-move-penalty", "WHAT", "forfeit or pass"), \
    FLAG("penalty-points", "JSON", "points taken from each side, as {\"black\": N, \"white\": N}"), \
    FLAG("override", "JSON", "a referee's own decision, as {\"dead\": [...]} or {\"result\": \"B+F\"}"), \
    FLAG("min-priority", "N", "print only the games of this priority or more: 1 for all that need a person, " \
                              "5 for wrong results, 7 for winners that are certainly wrong")

#define OUTPUT_FLAGS \
    FLAG("format", "FORMAT", "text, json, csv, svg or sgf; with many games, text shows every board"), \
    FLAG("json", NULL, "print what the HTTP API sends, one line a game"), \
    FLAG("source", NULL, "add each game's file to its JSON, as `source`"), \
    FLAG("csv", NULL, "print one row a game"), \
    FLAG("jsonl", NULL, "read one game a line, as from a .jsonl file"), \
    FLAG("jobs", "N", "judge this many games at once (default: one a core)")

#define ABOUT_FILES \
    "A FILE is SGF, GIB, NGF, UGF, OGS JSON, a JSON game, JSON Lines or a folder of them; - is standard\n" \
    "input. Flags win over what a file says. Many games get a line each and a summary.\n"
/* clang-format on */

static bool validate(int *status, const sp_arguments *arguments, sp_error *err)
{
    return sp_run_games(status, arguments, SP_TASK_VALIDATE, err);
}

static bool score(int *status, const sp_arguments *arguments, sp_error *err)
{
    return sp_run_games(status, arguments, SP_TASK_SCORE, err);
}

static bool adjudicate(int *status, const sp_arguments *arguments, sp_error *err)
{
    return sp_run_games(status, arguments, SP_TASK_ADJUDICATE, err);
}

static bool estimate(int *status, const sp_arguments *arguments, sp_error *err)
{
    return sp_run_games(status, arguments, SP_TASK_ESTIMATE, err);
}

const sp_command sp_validate_command = {
    .name = "validate",
    .operands = "[FILE...]",
    .summary = "Check that every move of a game is legal",
    .details = ABOUT_FILES "The exit status is 1 if a game is illegal.\n",
    .examples = "shinpan validate game.sgf\n"
                "shinpan validate --rules aga --on-illegal continue --csv games/\n"
                "shinpan validate --size 9 --moves \"E5 C3 E5\"\n"
                "shinpan validate game.gib --format sgf > game.sgf\n",
    .flags = (const sp_flag[]){GAME_FLAGS, OUTPUT_FLAGS, {0}},
    .run = validate,
};

const sp_command sp_score_command = {
    .name = "score",
    .operands = "[FILE...]",
    .summary = "Count a game by area and by territory",
    .details = ABOUT_FILES
    "Without --dead, the record's marks say which stones are dead, or else they are detected.\n",
    .examples = "shinpan score game.sgf\n"
                "shinpan score game.sgf --rules japanese --komi 6.5 --dead B6,G4\n"
                "shinpan score game.sgf --format svg > game.svg\n"
                "shinpan score --json games.jsonl | jq -r .result\n",
    .flags = (const sp_flag[]){GAME_FLAGS, COUNT_FLAGS, OUTPUT_FLAGS, {0}},
    .run = score,
};

const sp_command sp_adjudicate_command = {
    .name = "adjudicate",
    .operands = "[FILE...]",
    .summary = "Rule on a game's ending and disputes, and check its recorded result",
    .details = ABOUT_FILES
    "The summary lists the games that need a person, the worst first. Nothing is stored or signed.\n"
    "The exit status is 1 if a game is illegal or its recorded winner is not the recount's.\n",
    .examples = "shinpan adjudicate game.sgf --black-claim A3,T19 --white-claim T19\n"
                "shinpan adjudicate game.sgf --result W+0.5\n"
                "shinpan adjudicate round-3/\n"
                "shinpan adjudicate --csv --min-priority 1 event/ > audit.csv\n",
    .flags = (const sp_flag[]){GAME_FLAGS, COUNT_FLAGS, RULING_FLAGS, OUTPUT_FLAGS, {0}},
    .run = adjudicate,
};

const sp_command sp_estimate_command = {
    .name = "estimate",
    .operands = "[FILE...]",
    .summary = "Estimate who is ahead, at any move",
    .details = ABOUT_FILES
    "The lead is Black's, with komi and prisoners. It is a model's opinion, and never a result.\n",
    .examples = "shinpan estimate game.sgf --until 120\n"
                "shinpan estimate game.sgf --until 120 --format svg > game.svg\n"
                "shinpan estimate --csv adjourned/\n",
    .flags = (const sp_flag[]){GAME_FLAGS, OUTPUT_FLAGS, {0}},
    .run = estimate,
};

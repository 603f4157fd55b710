#include <string.h>

#include "support/support.h"
#include "wire/answer.h"

/* A body, with ' for ", and at most one parameter. */
typedef struct typed {
    const char *body;
    sp_parameter parameter;
} typed;

static sp_input input_of(const typed *game)
{
    char *body = sp_arena_copy(test_arena(), sp_text_of(game->body));
    for (char *quote; (quote = strchr(body, '\''));)
        *quote = '"';
    return (sp_input){.body = sp_text_of(body),
                      .parameters = &game->parameter,
                      .parameter_count = game->parameter.name != NULL};
}

static const char *score_of(const typed *game)
{
    sp_input input = input_of(game);
    sp_buf out = {0};
    sp_answer answer;
    sp_error err;
    if (!sp_answer_game(&out, &answer, test_arena(), SP_TASK_SCORE, &input, SP_FORMAT_JSON, &err))
        fail_msg("%s", err.message);
    const char *text = sp_arena_copy(test_arena(), sp_buf_text(&out));
    sp_buf_free(&out);
    return text;
}

#define MOVES "{'size':3,'dead':[],'moves':['B2','A1','pass','pass']}"
/* The same with no komi or rules left to be assumed, and so to be doubted. */
#define STATED "{'size':3,'rules':'chinese','komi':7.5,'dead':[],'moves':['B2','A1','pass','pass']}"
#define BOARD "{'board':['.XO.','OXO.'],'dead':['A1']}"
#define SGF "(;SZ[3]RU[Chinese]KM[7.5];B[bb];W[ac];B[];W[])"

static struct spelling {
    const char *name;
    typed typed;
    const char *clean;
} SPELLINGS[] = {
    {"any letter case", {"{'size':3,'dead':[],'moves':['b2','a1','PASS','Pass']}", {0}}, MOVES},
    {"SGF points", {"{'size':3,'dead':[],'moves':['bb','ac','tt','pass']}", {0}}, MOVES},
    {"pairs", {"{'size':3,'dead':[],'moves':[['b','B2'],['White','A1'],['B','pass'],'pass']}", {0}}, MOVES},
    {"escapes", {"{'size':3,'dead':[],'moves':[ 'B2' ,\n[ 'W' , '\\u00411' ],'pass','pass']}", {0}}, MOVES},
    {"a parameter in place of the moves",
     {"{'size':3,'dead':[],'moves':['C3']}", {"moves", "B2 A1 pass pass"}},
     MOVES},
    {"one string", {"{'size':3,'dead':[],'moves':' B B2, W A1;\\npass  pass '}", {0}}, MOVES},
    {"numbers in quotes",
     {"{'size':'3','rules':'cn','komi':' 7.5','handicap':'0','dead':'','moves':'B2 A1 pass pass'}", {0}},
     STATED},
    {"nulls",
     {"{'size':[3,3],'komi':null,'board':null,'dead':'none','moves':'B2 A1 pass pass'}", {0}},
     MOVES},
    {"a size with an x", {"{'dead':[],'moves':'B2 A1 pass pass'}", {"size", "3x3"}}, MOVES},
    {"a byte order mark", {"\xEF\xBB\xBF\r\n" MOVES "\r\n", {0}}, MOVES},
    {"a record file", {SGF, {"dead", ""}}, STATED},
    {"a record in `sgf`", {"{'dead':[],'sgf':'" SGF "'}", {0}}, STATED},
    {"fields win over a record",
     {"{'dead':[],'komi':7.5,'rules':'cn','sgf':'(;SZ[3]RU[what]KM[650];B[bb];W[ac];B[];W[])'}", {0}},
     STATED},
    {"a size for a record that has none",
     {"{'dead':[],'size':3,'sgf':'(;RU[Chinese]KM[7.5];B[bb];W[ac];B[];W[])'}", {0}},
     STATED},
    {"numbered moves", {"{'size':3,'dead':[],'moves':'1. B2 2.A1 3 pass 4: W pass'}", {0}}, MOVES},
    {"numbered items", {"{'size':3,'dead':[],'moves':['1. B B2','2) A1','pass','pass']}", {0}}, MOVES},
    {"a form", {"size=3&dead=&moves=B2+A1%20pass+pass\n", {0}}, MOVES},
    {"a record in a form", {"dead=none&sgf=%28%3BSZ[3]RU[Chinese]KM[7.5];B[bb];W[ac];B[];W[])", {0}}, STATED},
    {"a record that nobody encoded",
     {"sgf=(;C[100% & more]SZ[3]RU[Chinese]KM[7.5];B[bb];W[ac];B[];W[])&dead=none", {0}},
     STATED},
    {"a resignation",
     {"{'size':3,'dead':[],'moves':['B2','Resign']}", {0}},
     "{'size':3,'dead':[],'moves':['B2'],'result':'B+R'}"},
    {"one out of turn",
     {"{'size':3,'dead':[],'moves':'B2 B resign'}", {0}},
     "{'size':3,'dead':[],'moves':['B2'],'result':'W+R'}"},
    {"prisoners",
     {"{'board':'.XO./OXO.','dead':'A1','prisoners':{'black':3}}", {0}},
     "{'board':'.XO./OXO.','dead':'A1','captures':{'black':3}}"},
    {"a diagram as the body", {"$$ ---\n$$ |.XO.|\n$$ |OXO.|\n$$ ---", {"dead", "A1"}}, BOARD},
    {"a printed board in `board`", {"{'board':'2 . X O . 2\\n1 O X O . 1','dead':'A1'}", {0}}, BOARD},
    {"only the first moves", {"{'size':3,'dead':[],'moves':'B2 A1 pass pass C3'}", {"until", "4"}}, MOVES},
    {"rows with spaces and initials", {"{'board':['. b W .',' w B w +'],'dead':['a1']}", {0}}, BOARD},
    {"rows in one string", {"{'board':'.XO.\\r\\nOXO.\\r\\n','dead':'A1'}", {0}}, BOARD},
    {"a parameter wins over the body", {"{'board':'.XO./OXO.','dead':['C1']}", {"dead", "A1"}}, BOARD},
    {"a parameter that is JSON", {"{'board':'.XO./OXO.'}", {"dead", "[\"A1\"]"}}, BOARD},
    {"an alias of the rules",
     {BOARD, {"rules", "New Zealand"}},
     "{'rules':'new-zealand','board':'.XO./OXO.','dead':'A1'}"},
    {"options as typed",
     {"{'rules':{'preset':'AGA','ko':'Natural Situational','suicide':'yes'},'board':'.XO./OXO.','dead':'A1'}",
      {0}},
     "{'rules':{'preset':'aga','ko':'natural-situational','suicide':true},'board':'.XO./OXO.','dead':'A1'}"},
};

static void gives_the_same_answer(void **state)
{
    const struct spelling *spelling = *state;
    assert_string_equal(score_of(&spelling->typed), score_of(&(typed){spelling->clean, {0}}));
}

static struct refusal {
    const char *name;
    typed typed;
    sp_code code;
    const char *pointer, *words;
} REFUSALS[] = {
    {"nothing", {" \n", {0}}, SP_E_BAD_RECORD, "", "empty"},
    {"a misspelt field", {"{'kom':6.5}", {0}}, SP_E_UNKNOWN_FIELD, "/kom", "`komi`?"},
    {"a misspelt parameter",
     {SGF, {"ruels", "aga"}},
     SP_E_UNKNOWN_FIELD,
     "",
     "parameter; did you mean `rules`?"},
    {"a misspelt preset", {"{'rules':'japanse'}", {0}}, SP_E_UNKNOWN_RULES, "/rules", "\"japanese\"?"},
    {"a misspelt option",
     {"{'rules':{'sucide':true}}", {0}},
     SP_E_UNKNOWN_FIELD,
     "/rules/sucide",
     "`suicide`?"},
    {"an option's value",
     {"{'rules':{'ko':'super'}}", {0}},
     SP_E_BAD_VALUE,
     "/rules/ko",
     "simple, positional"},
    {"komi in stones", {"{'komi':3.75}", {0}}, SP_E_BAD_VALUE, "/komi", "double"},
    {"a decimal comma", {"{}", {"komi", "6,5"}}, SP_E_BAD_VALUE, "", "such as 6.5"},
    {"an endless komi", {"{'komi':1e999}", {0}}, SP_E_BAD_VALUE, "/komi", "number"},
    {"too large a board", {"{'size':[19,26]}", {0}}, SP_E_BAD_VALUE, "/size", "1 to 25"},
    {"column I", {"{'moves':['D4','I5']}", {0}}, SP_E_BAD_POINT, "/moves/1", "skip the letter I"},
    {"two moves in one item", {"{'moves':['D4 Q16']}", {0}}, SP_E_BAD_POINT, "/moves/0", "single"},
    {"a colour with no point", {"{'moves':'D4 W'}", {0}}, SP_E_BAD_POINT, "/moves", "point"},
    {"a move of three parts",
     {"{'moves':[['B','D4','Q16']]}", {0}},
     SP_E_BAD_VALUE,
     "/moves/0",
     "must be a move"},
    {"a move that is not UTF-8", {"{'moves':['D4','\xe9']}", {0}}, SP_E_BAD_JSON, "", "column 17"},
    {"moves given twice", {"{'moves':['D4'],'moves':['D4']}", {0}}, SP_E_BAD_VALUE, "/moves", "twice"},
    {"a move as [x, y]", {"{'moves':[[3,15]]}", {0}}, SP_E_BAD_POINT, "/moves/0", "`width` and `height`"},
    {"coordinates in a string", {"{'moves':'3,15 4,4'}", {0}}, SP_E_BAD_POINT, "/moves", "in numbers"},
    {"a move after resigning", {"{'moves':['resign','D4']}", {0}}, SP_E_BAD_POINT, "/moves/0", "the last"},
    {"captures by both names",
     {"{'captures':{},'prisoners':{}}", {0}},
     SP_E_BAD_VALUE,
     "/prisoners",
     "only one"},
    {"a field in the form and the query", {"komi=1", {"komi", "2"}}, SP_E_BAD_VALUE, "", "twice"},
    {"a diagram of another size", {"X.\n.O", {"size", "9"}}, SP_E_BAD_SETUP, "", "2x2"},
    {"a null move", {"{'moves':[null]}", {0}}, SP_E_BAD_VALUE, "/moves/0", "must be a move"},
    {"a third colour", {"{'moves':[['R','D4']]}", {0}}, SP_E_BAD_VALUE, "/moves/0/0", "black or white"},
    {"a dead stone off the board", {"{'size':9,'dead':['K1']}", {0}}, SP_E_BAD_POINT, "/dead/0", "9x9"},
    {"ragged rows", {"{'board':['...','..']}", {0}}, SP_E_BAD_VALUE, "/board/1", "2 points"},
    {"a zero for an O", {"{'board':['.0.']}", {0}}, SP_E_BAD_VALUE, "/board/0", "letter O"},
    {"a board of another size", {"{'size':9,'board':['..','..']}", {0}}, SP_E_BAD_SETUP, "/board", "9x9"},
    {"two stones on a point",
     {"{'setup':{'black':['A1'],'white':['A1']}}", {0}},
     SP_E_BAD_SETUP,
     "/setup/white",
     "A1"},
    {"a size that cuts off stones", {"(;SZ[9]AB[ii])", {"size", "5"}}, SP_E_BAD_SETUP, "", "too small"},
    {"a batch", {"{'games':[]}", {0}}, SP_E_SEVERAL_GAMES, "", "batch"},
    {"a bad record in `sgf`", {"{'sgf':'hello'}", {0}}, SP_E_BAD_RECORD, "/sgf", "hello"},
    {"a resignation by nobody",
     {"{'declared':{'reason':'resignation'}}", {0}},
     SP_E_BAD_VALUE,
     "/declared/reason",
     "`winner`"},
    {"a void game's winner",
     {"{'declared':{'reason':'void','winner':'b'}}", {0}},
     SP_E_BAD_VALUE,
     "/declared/winner",
     "left out"},
    {"an empty override", {"{'override':{}}", {0}}, SP_E_BAD_VALUE, "/override", "either"},
};

static void says_what_to_change(void **state)
{
    const struct refusal *refusal = *state;
    sp_input input = input_of(&refusal->typed);
    sp_answer answer;
    sp_error err;
    assert_false(sp_answer_read(&answer, test_arena(), SP_TASK_ADJUDICATE, &input, &err));
    if (err.code != refusal->code || !strstr(err.message, refusal->words))
        fail_msg("code %d: %s", err.code, err.message);
    assert_string_equal(err.pointer, refusal->pointer);
}

static void resigning_goes_by_the_turn(void **state)
{
    (void)state;
    sp_input input = input_of(&(typed){"{'handicap':2,'placement':'free','moves':'D4 Q16 C3 resign'}", {0}});
    sp_answer answer;
    sp_error err;
    assert_true(sp_answer_read(&answer, test_arena(), SP_TASK_ADJUDICATE, &input, &err));
    assert_string_equal(sp_result_name(answer.question.query.record.result).text, "W+R");
}

static void a_batch_keeps_each_games_faults_and_lines(void **state)
{
    (void)state;
    sp_input batch = input_of(&(typed){"{'games': [\n{},\n{\n'sgf': '\xe9'},\n'" SGF "']}", {"komi", "1"}}),
             *games;
    size_t count;
    sp_answer answer;
    sp_error err;
    assert_true(sp_batch_split(&games, &count, test_arena(), &batch, 3, &err));
    assert_int_equal(count, 3);
    assert_false(sp_answer_read(&answer, test_arena(), SP_TASK_SCORE, &games[1], &err));
    assert_int_equal(err.line, 4);
    assert_true(sp_answer_read(&answer, test_arena(), SP_TASK_SCORE, &games[2], &err));
    assert_int_equal(answer.question.query.record.move_count, 4);
    assert_int_equal(answer.question.query.record.komi, 2);
    assert_false(sp_batch_split(&games, &count, test_arena(), &batch, 2, &err));
    assert_int_equal(err.code, SP_E_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(resigning_goes_by_the_turn),
                                       cmocka_unit_test(a_batch_keeps_each_games_faults_and_lines)};
    return cmocka_run_group_tests(tests, NULL, NULL) + RUN_CASES(SPELLINGS, gives_the_same_answer) +
           RUN_CASES(REFUSALS, says_what_to_change);
}

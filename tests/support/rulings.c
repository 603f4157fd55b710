#include "support/rulings.h"

#include <string.h>

sp_case case_of(const char *rules, const char *diagram, const char *moves)
{
    sp_case question = {.query = {.record = record_of(test_arena(), rules, diagram, moves), .finish = SP_NO}};
    question.query.record.has_captures = true;
    return question;
}

sp_dead_list list_of(const sp_case *question, const char *names)
{
    return names ? (sp_dead_list){true, points_of(&question->query.record.board, names)} : (sp_dead_list){0};
}

sp_ruling ruling_on(const sp_case *question)
{
    sp_ruling ruling;
    sp_error err;
    if (!sp_referee_adjudicate(&ruling, test_arena(), question, &err))
        fail_msg("%s", err.message);
    return ruling;
}

void assert_explains(const sp_ruling *ruling, const char *words)
{
    for (size_t i = 0; i < ruling->explanation_count; i++)
        if (strstr(ruling->explanation[i], words))
            return;
    for (size_t i = 0; i < ruling->explanation_count; i++)
        print_error("%s\n", ruling->explanation[i]);
    fail_msg("the explanation does not say \"%s\"", words);
}

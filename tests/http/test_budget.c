#include "http/server/budget.h"
#include "support/support.h"

/* Takes one at a time until it is refused. */
static int take_all(sp_budget *budget, sp_payer payer)
{
    int count = 0;
    sp_error err;
    while (sp_budget_take(budget, payer, 1, &err))
        count++;
    assert_int_equal(err.code, SP_E_BUSY);
    return count;
}

static void each_greedy_caller_gets_half_of_what_is_left(void **state)
{
    (void)state;
    static sp_budget budget;
    static const int SHARES[] = {8, 4, 2, 1, 1, 0};
    sp_budget_open(&budget, "stones", 16, 50);
    /* The names fall in one bucket. */
    for (size_t i = 0; i < SP_COUNT(SHARES); i++)
        assert_int_equal(take_all(&budget, (sp_payer){1 + i * SP_BUDGET_BUCKETS, 0}), SHARES[i]);
    for (size_t i = 0; i < SP_COUNT(SHARES); i++)
        sp_budget_give_back(&budget, (sp_payer){1 + i * SP_BUDGET_BUCKETS, 0}, SHARES[i]);
    assert_int_equal(budget.held, 0);
    assert_true(LIST_EMPTY(&budget.buckets[1]));
}

static void the_callers_of_one_address_leave_a_quarter(void **state)
{
    (void)state;
    static sp_budget budget;
    sp_budget_open(&budget, "stones", 100, 50);
    for (uint64_t caller = 1; caller < 20; caller++)
        take_all(&budget, (sp_payer){caller, 99});
    assert_int_equal(budget.held, 75);
    assert_int_equal(take_all(&budget, (sp_payer){20, 98}), 13);
}

static void a_whole_share_is_the_whole_budget(void **state)
{
    (void)state;
    static sp_budget budget;
    sp_budget_open(&budget, "stones", 10, 100);
    assert_int_equal(take_all(&budget, (sp_payer){1, 2}), 10);
}

static void an_overdrawn_caller_alone_is_refused(void **state)
{
    (void)state;
    static sp_budget budget;
    sp_budget_open(&budget, "stones", 10, 50);
    assert_true(sp_budget_overdraw(&budget, (sp_payer){1, 0}, 6));
    assert_false(sp_budget_check(&budget, (sp_payer){1, 0}, 0, &(sp_error){0}));
    assert_true(sp_budget_check(&budget, (sp_payer){2, 0}, 2, &(sp_error){0}));
    assert_int_equal(sp_budget_held_by(&budget, 2), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_greedy_caller_gets_half_of_what_is_left),
        cmocka_unit_test(the_callers_of_one_address_leave_a_quarter),
        cmocka_unit_test(a_whole_share_is_the_whole_budget),
        cmocka_unit_test(an_overdrawn_caller_alone_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/support.h"
#include "system/clock.h"
#include "wire/read/dates.h"

static struct date_case {
    const char *text, *start; /* NULL if it is refused */
    int64_t length;
} CASES[] = {
    {"2028-02-29", "2028-02-29T00:00:00.000Z", 86400000},
    {"2027-01-02T09:30:00Z", "2027-01-02T09:30:00.000Z", 1000},
    {"2027-01-02T09:30:00.25Z", "2027-01-02T09:30:00.250Z", 1},
    {"2027-01-02T09:30:00.123456789Z", "2027-01-02T09:30:00.123Z", 1},
    {"2027-01-02T08:00:00+09:00", "2027-01-01T23:00:00.000Z", 1000},
    {"2027-01-02T08:00:00 09:00", "2027-01-01T23:00:00.000Z", 1000},
    {"2027-01-02T08:00:00-03:30", "2027-01-02T11:30:00.000Z", 1000},
    {"2027-02-29", NULL, 0},
    {"2027-01-02T09:30:00", NULL, 0},
    {"2027-01-02T09:30:00Zulu", NULL, 0},
    {"02-01-27", NULL, 0},
    {"yesterday", NULL, 0},
};

static void reads_period(void **state)
{
    const struct date_case *c = *state;
    sp_json value;
    sp_period period = {0};
    sp_error err;
    assert_true(sp_json_of_parameter(&value, test_arena(), "since", c->text, &err));
    assert_int_equal(sp_json_period(&period, value, &err), c->start != NULL);
    if (c->start) {
        assert_string_equal(sp_timestamp_of(period.start).text, c->start);
        assert_int_equal(period.end - period.start, c->length);
    }
}

int main(void)
{
    return RUN_CASES(CASES, reads_period);
}

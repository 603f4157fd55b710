#include "base/nearest.h"
#include "support/support.h"

static const struct slip {
    const char *typed, *meant;
} SLIPS[] = {
    {"kmoi", "komi"},     {"KOMI", "komi"},   {"rule", "rules"},       {"to-play", "to_play"},
    {"hand", "handicap"}, {"mvoes", "moves"}, {"dead_stones", "dead"}, {"ko", "none"},
    {"weather", "none"},  {"", "none"},
};

static void suggests(void **state)
{
    static const char *const KNOWN[] = {"rules", "komi", "handicap", "to_play", "moves", "dead"};
    const struct slip *row = *state;
    sp_nearest nearest = {.typed = sp_text_of(row->typed)};
    for (size_t i = 0; i < SP_COUNT(KNOWN); i++)
        sp_nearest_offer(&nearest, KNOWN[i]);
    assert_string_equal(nearest.name ? nearest.name : "none", row->meant);
}

int main(void)
{
    return RUN_CASES(SLIPS, suggests);
}

/* The readers of values.h for what is said about a game: rules, komi, results and players. */
#include <math.h>

#include "base/nearest.h"
#include "shinpan/formats.h"
#include "wire/values.h"

enum { MOST_POINTS = 10000, MOST_OPTIONS = 30 };

bool sp_json_half_points(int *out, sp_json value, sp_error *err)
{
    double points = 0;
    if (!sp_json_number(&points, value, err))
        return false;
    if (fabs(points) > MOST_POINTS)
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be from -%d to %d", MOST_POINTS, MOST_POINTS);
    if (2 * points != floor(2 * points))
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a multiple of 0.5%s",
                            4 * points == floor(4 * points) ? "; double a figure that is in stones" : "");
    if (sp_json_is_given(value))
        *out = (int)(2 * points);
    return true;
}

static bool read_preset(sp_rules *out, sp_json value, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    if (sp_json_type_of(value) != SP_JSON_STRING)
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be the name of a preset, such as \"japanese\"");
    const sp_rules *found = sp_rules_find(sp_json_text(value));
    if (found) {
        *out = *found;
        return true;
    }
    sp_nearest nearest = {.typed = sp_json_text(value)};
    sp_buf names = {0};
    for (size_t i = 0; sp_rules_preset(i); i++) {
        sp_nearest_offer(&nearest, sp_rules_preset(i)->preset);
        sp_buf_format(&names, "%s%s", i ? ", " : "", sp_rules_preset(i)->preset);
    }
    sp_json_blame(err, SP_E_UNKNOWN_RULES, value,
                  nearest.name ? "is \"%.40s\", which is not a preset; did you mean \"%s\"?"
                               : "is \"%.40s\", which is not a preset; use one of %s",
                  nearest.typed.data, nearest.name ? nearest.name : sp_buf_text(&names).data);
    sp_buf_free(&names);
    return false;
}

static bool read_option(sp_rules *rules, size_t index, sp_json value, sp_error *err)
{
    const sp_rule_option *option = sp_rules_option(index);
    int choice = sp_rules_get(rules, index);
    bool flag = choice;
    if (!(option->is_flag ? sp_json_bool(&flag, value, err)
                          : sp_json_choice(&choice, value, option->values, err)))
        return false;
    sp_rules_set(rules, index, option->is_flag ? flag : choice);
    return true;
}

bool sp_json_rules(sp_rules *out, sp_json value, sp_error *err)
{
    if (sp_json_type_of(value) != SP_JSON_OBJECT)
        return read_preset(out, value, err);
    const char *known[MOST_OPTIONS + 2] = {"preset"};
    size_t count = 0;
    for (; count < MOST_OPTIONS && sp_rules_option(count); count++)
        known[count + 1] = sp_rules_option(count)->name;
    if (!sp_json_check_object(value, known, err) || !read_preset(out, sp_json_member(value, "preset"), err))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!read_option(out, i, sp_json_member(value, known[i + 1]), err))
            return false;
    return true;
}

bool sp_json_result(sp_result *out, sp_json value, sp_error *err)
{
    bool is_draw = sp_json_type_of(value) == SP_JSON_NUMBER && sp_json_int(&(int){0}, value, 0, 0, err);
    sp_text text = is_draw ? sp_text_of("0") : sp_json_text(value);
    return !sp_json_is_given(value) ||
           ((is_draw || sp_json_type_of(value) == SP_JSON_STRING) && sp_result_parse(out, text)) ||
           sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a result, such as \"B+3.5\", \"W+R\" or \"0\"");
}

bool sp_json_declared(sp_result *out, sp_json reason, sp_json winner, sp_error *err)
{
    enum { WITH_WINNER = 4 };
    static const sp_reason REASONS[] = {SP_REASON_RESIGNATION,  SP_REASON_TIME,      SP_REASON_FORFEIT,
                                        SP_REASON_ILLEGAL_MOVE, SP_REASON_NO_RESULT, SP_REASON_BOTH_LOSE,
                                        SP_REASON_BOTH_WIN,     SP_REASON_NO_RESULT};
    const char *names[SP_COUNT(REASONS) + 1] = {NULL};
    for (size_t i = 0; i < SP_COUNT(REASONS); i++)
        names[i] = i + 1 < SP_COUNT(REASONS) ? sp_reason_name(REASONS[i]) : "void"; /* as SGF calls it */
    int choice = -1;
    sp_color color = SP_EMPTY;
    if (!sp_json_choice(&choice, reason, names, err) || !sp_json_color(&color, winner, err))
        return false;
    if (choice < 0)
        return sp_fail(err, SP_E_BAD_VALUE, "a declared end needs a `reason`, such as resignation or time");
    if (choice < WITH_WINNER && !color)
        return sp_json_fail(err, SP_E_BAD_VALUE, reason, "is %s, which needs a `winner`", names[choice]);
    if (choice >= WITH_WINNER && color)
        return sp_json_fail(err, SP_E_BAD_VALUE, winner, "must be left out, since %s has none",
                            names[choice]);
    *out = (sp_result){REASONS[choice], color, 0};
    return true;
}

bool sp_json_dead_list(sp_dead_list *out, sp_json value, const sp_board *board, sp_error *err)
{
    out->stated |= sp_json_is_given(value);
    return sp_json_points(&out->stones, value, board, err);
}

bool sp_json_override(sp_dead_list *dead, sp_result *result, sp_json value, const sp_board *board,
                      sp_error *err)
{
    if (!sp_json_check_object(value, SP_NAMES("dead", "result"), err))
        return false;
    sp_json dead_value = sp_json_member(value, "dead"), result_value = sp_json_member(value, "result");
    if (sp_json_is_given(value) && sp_json_is_given(dead_value) == sp_json_is_given(result_value))
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must have either `dead` or `result`");
    if (!sp_json_dead_list(dead, dead_value, board, err) || !sp_json_result(result, result_value, err))
        return false;
    return !sp_json_is_given(result_value) || sp_result_is_stated(*result) ||
           sp_json_fail(err, SP_E_BAD_VALUE, result_value, "must say how the game ended, as in \"B+F\"");
}

/* Ids, and some ranks, are numbers in other programs. */
static bool read_label(const char **out, sp_json value, sp_arena *arena, sp_error *err)
{
    if (sp_json_type_of(value) != SP_JSON_NUMBER)
        return sp_json_string(out, value, SP_MAX_NAME, err);
    int64_t number;
    if (!sp_json_int64(&number, value, INT64_MIN, INT64_MAX, err))
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a string");
    *out = sp_arena_format(arena, "%lld", (long long)number);
    return *out || sp_fail_memory(err);
}

static bool read_player(sp_player *out, sp_json value, sp_arena *arena, sp_error *err)
{
    if (sp_json_type_of(value) == SP_JSON_STRING)
        return sp_json_string(&out->name, value, SP_MAX_NAME, err);
    return sp_json_check_object(value, SP_NAMES("name", "id", "rank"), err) &&
           read_label(&out->name, sp_json_member(value, "name"), arena, err) &&
           read_label(&out->id, sp_json_member(value, "id"), arena, err) &&
           read_label(&out->rank, sp_json_member(value, "rank"), arena, err);
}

bool sp_json_players(sp_player out[SP_COLORS], sp_json value, sp_arena *arena, sp_error *err)
{
    return sp_json_check_object(value, SP_NAMES("black", "white"), err) &&
           read_player(&out[SP_BLACK], sp_json_member(value, "black"), arena, err) &&
           read_player(&out[SP_WHITE], sp_json_member(value, "white"), arena, err);
}

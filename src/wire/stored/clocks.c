#include "wire/stored/clocks.h"

#include "system/clock.h"
#include "wire/values.h"
#include "json/put.h"

enum { USUAL_WAIT_MS = 300000 }; /* for the first move, and for marking */

static const char *const SYSTEMS[] = {"absolute", "simple", "fischer", "byoyomi", "canadian", NULL};

/* All are required but `max`. */
static const char *const MEMBERS[][5] = {
    [SP_TIME_ABSOLUTE] = {"system", "main"},
    [SP_TIME_SIMPLE] = {"system", "period"},
    [SP_TIME_FISCHER] = {"system", "main", "increment", "max"},
    [SP_TIME_BYOYOMI] = {"system", "main", "period", "periods"},
    [SP_TIME_CANADIAN] = {"system", "main", "period", "stones"},
};

static bool has_member(sp_time_system system, const char *name)
{
    return sp_names_find(MEMBERS[system], name) >= 0;
}

static const char *name_of_count(sp_time_system system)
{
    return system == SP_TIME_CANADIAN ? "stones" : "periods";
}

static bool read_seconds(int64_t *out, sp_json value, bool may_be_zero, sp_error *err)
{
    double seconds = 0;
    if (!sp_json_is_given(value))
        return true;
    if (!sp_json_number(&seconds, value, err))
        return false;
    if (!(seconds >= (may_be_zero ? 0 : 0.001) && seconds * 1000 <= (double)SP_LONGEST_TIME))
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be seconds, from %s up to 366 days",
                            may_be_zero ? "0" : "0.001");
    *out = (int64_t)(seconds * 1000 + 0.5); /* NOLINT(bugprone-incorrect-roundings): it is not negative. */
    return true;
}

static bool check_members(sp_json value, sp_time_system system, sp_error *err)
{
    SP_EACH_ITEM (member, value)
        if (sp_json_is_given(member) && !has_member(system, sp_json_name(member)))
            return sp_json_fail(err, SP_E_BAD_VALUE, member, "is no part of %s time", SYSTEMS[system - 1]);
    for (sp_names name = MEMBERS[system]; *name; name++)
        if (!sp_json_is_given(sp_json_member(value, *name)) && !sp_text_is(sp_text_of(*name), "max"))
            return sp_json_fail(err, SP_E_BAD_VALUE, value, "is %s, which needs `%s`", SYSTEMS[system - 1],
                                *name);
    return true;
}

static bool read_control(sp_time_control *out, sp_json value, sp_error *err)
{
    int choice = -1;
    if (!sp_json_check_object(
            value, SP_NAMES("system", "main", "increment", "max", "period", "periods", "stones"), err) ||
        !sp_json_choice(&choice, sp_json_member(value, "system"), SYSTEMS, err))
        return false;
    if (choice < 0)
        return sp_json_fail(err, SP_E_BAD_VALUE, value,
                            "needs a `system`: absolute, simple, fischer, byoyomi or canadian");
    out->system = (sp_time_system)(choice + 1);
    sp_json max = sp_json_member(value, "max");
    return check_members(value, out->system, err) &&
           read_seconds(&out->main, sp_json_member(value, "main"), has_member(out->system, "period"), err) &&
           read_seconds(&out->period, sp_json_member(value, "period"), false, err) &&
           read_seconds(&out->increment, sp_json_member(value, "increment"), true, err) &&
           read_seconds(&out->max, max, false, err) &&
           sp_json_int(&out->count, sp_json_member(value, name_of_count(out->system)), 1, SP_MOST_PERIODS,
                       err) &&
           (!out->max || out->max >= out->main ||
            sp_json_fail(err, SP_E_BAD_VALUE, max, "must be at least `main`"));
}

bool sp_conditions_read(sp_conditions *out, const sp_fields *fields, sp_arena *arena, sp_error *err)
{
    sp_json control;
    *out = (sp_conditions){0};
    if (!sp_field_structured(&control, fields, "time_control", arena, err) ||
        (sp_json_is_given(control) && !read_control(&out->control, control, err)))
        return false;
    out->start_time = out->marking_time = out->control.system ? USUAL_WAIT_MS : 0;
    return read_seconds(&out->start_time, sp_field(fields, "start_time"), false, err) &&
           read_seconds(&out->marking_time, sp_field(fields, "marking_time"), false, err) &&
           sp_json_bool(&out->estimates, sp_field(fields, "estimates"), err);
}

static void put_part(sp_buf *out, sp_time_system system, const char *name, int64_t value, int per)
{
    if (has_member(system, name))
        sp_put_fraction(out, name, value, per);
}

static void put_control(sp_buf *out, const char *key, const sp_time_control *control)
{
    sp_time_system system = control->system;
    if (system == SP_TIME_NONE) {
        sp_put_null(out, key);
        return;
    }
    sp_put_object(out, key);
    sp_put_string(out, "system", SYSTEMS[system - 1]);
    put_part(out, system, "main", control->main, 1000);
    put_part(out, system, "increment", control->increment, 1000);
    if (control->max)
        put_part(out, system, "max", control->max, 1000);
    put_part(out, system, "period", control->period, 1000);
    put_part(out, system, name_of_count(system), control->count, 1);
    sp_put_object_end(out);
}

static void put_limit(sp_buf *out, const char *key, int64_t ms)
{
    if (ms)
        sp_put_fraction(out, key, ms, 1000);
    else
        sp_put_null(out, key);
}

void sp_put_conditions_members(sp_buf *out, const sp_conditions *conditions)
{
    put_control(out, "time_control", &conditions->control);
    put_limit(out, "start_time", conditions->start_time);
    put_limit(out, "marking_time", conditions->marking_time);
    sp_put_bool(out, "estimates", conditions->estimates);
}

static void put_clock(sp_buf *out, const char *key, sp_time_system system, sp_clock clock)
{
    if (system == SP_TIME_NONE) {
        sp_put_null(out, key);
        return;
    }
    sp_put_object(out, key);
    sp_put_fraction(out, "main", clock.main, 1000);
    put_part(out, system, "period", clock.period, 1000);
    put_part(out, system, name_of_count(system), clock.count, 1);
    sp_put_object_end(out);
}

void sp_put_clocks(sp_buf *out, const char *key, const sp_clocks *clocks, int64_t now)
{
    if (!clocks->are_kept) {
        sp_put_null(out, key);
        return;
    }
    sp_timestamp deadline = sp_timestamp_of(now + clocks->left);
    sp_put_object(out, key);
    sp_put_color(out, "running", clocks->running);
    sp_put_string(out, "now", sp_timestamp_of(now).text);
    sp_put_string(out, "deadline", clocks->has_deadline ? deadline.text : NULL);
    SP_EACH_COLOR (color)
        put_clock(out, sp_color_name(color), clocks->system, clocks->of[color]);
    sp_put_object_end(out);
}

/* The report (`issued_by` up to `receipt`) is signed by the hash of its bytes, which are written again here.
 * That tells whether anything in it changed. The payload then tells what, and is all there is to go by once a
 * program has sorted or dropped members. */
#include "receipt/answer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "wire/values.h"
#include "wire/write/verdicts.h"
#include "json/put.h"

enum { MILLIONTHS = 1000000, LONGEST_PATH = 64 };

void sp_unchecked_add(sp_unchecked *unchecked, const char *name)
{
    static const char MORE[] = ", and more";
    char *names = unchecked->names;
    size_t length = strlen(names), added = strlen(name);
    for (const char *at = names; added && (at = strstr(at, name)); at++)
        if ((at == names || at[-1] == ' ') && (!at[added] || at[added] == ','))
            return;
    if (length + strlen(", ") + added + sizeof MORE <= sizeof unchecked->names)
        snprintf(names + length, sizeof unchecked->names - length, "%s%s", length ? ", " : "", name);
    else if (!strstr(names, MORE))
        memcpy(names + length, MORE, sizeof MORE);
}

/* As this program would have written it. The parser has limited the depth. */
static void put_value(sp_buf *out, const char *key, sp_json value) /* NOLINT(misc-no-recursion) */
{
    sp_error never;
    bool flag = false;
    double number = 0;
    sp_json_type type = sp_json_type_of(value);
    key = key && strchr(key, '"') ? "?" : key; /* or one name could pass for several members */
    if (type == SP_JSON_OBJECT || type == SP_JSON_ARRAY) {
        (type == SP_JSON_OBJECT ? sp_put_object : sp_put_array)(out, key);
        SP_EACH_ITEM (item, value)
            put_value(out, sp_json_name(item), item);
        (type == SP_JSON_OBJECT ? sp_put_object_end : sp_put_array_end)(out);
    } else if (type == SP_JSON_STRING) {
        sp_put_text(out, key, sp_json_text(value));
    } else if (type == SP_JSON_BOOL && sp_json_bool(&flag, value, &never)) {
        sp_put_bool(out, key, flag);
    } else if (type == SP_JSON_ABSENT) {
        sp_put_null(out, key);
    } else if (sp_json_number(&number, value, &never) && fabs(number) < 1e12 &&
               round(number * MILLIONTHS) / MILLIONTHS == number) {
        sp_put_fraction(out, key, llround(number * MILLIONTHS), MILLIONTHS);
    } else {
        sp_put_raw(out, key, sp_text_of("1e99")); /* stands for any number that no report has */
    }
}

static bool is_named(sp_json member, const char *name)
{
    return sp_text_is(sp_text_of(sp_json_name(member)), name);
}

/* Whether it has the members that every release's report has, in their order. */
static bool has_whole_report(sp_json answer)
{
    sp_names due =
        SP_NAMES("issued_by", "outcome", "score", "violation", "position", "violations", "cycles", "rules",
                 "size", "komi", "handicap", "warnings", "disputes", "claim_results", "reviewed_result",
                 "recorded", "found", "needs_person", "explanation", "engine", "receipt");
    SP_EACH_ITEM (member, answer)
        due += *due && is_named(member, *due);
    return !*due && is_named(sp_json_first(sp_json_member(answer, "outcome")), "result");
}

static bool hash_report(sp_hex *out, sp_json answer, sp_error *err)
{
    sp_buf report = {0};
    for (sp_json member = sp_json_member(answer, "issued_by"); member.node && !is_named(member, "receipt");
         member = sp_json_next(member))
        put_value(&report, sp_json_name(member), member);
    *out = sp_sha256_hex(sp_buf_text(&report));
    bool is_written = !report.failed;
    sp_buf_free(&report);
    return is_written || sp_fail_memory(err);
}

static void copy_members(sp_buf *out, sp_json object, sp_names names)
{
    for (; *names; names++)
        put_value(out, *names, sp_json_member(object, *names));
}

static void put_signed_outcome(sp_buf *out, const sp_payload *payload)
{
    size_t kept = out->length;
    sp_put_outcome(out, "outcome", &(sp_outcome){.result = payload->outcome, .certain = payload->certain});
    /* With version 1, the EGF's codes had no mark for a default. */
    for (size_t i = kept; i < out->length; i++)
        if (payload->version > 1 || out->data[i] != '!')
            out->data[kept++] = out->data[i];
    sp_buf_truncate(out, kept);
}

/* The members of an answer that follow from its payload alone. */
static void put_signed_answer(sp_buf *out, const sp_payload *payload)
{
    sp_json json = payload->json, game = sp_json_member(json, "game"), count = sp_json_member(json, "count");
    sp_put_object(out, NULL);
    copy_members(out, json, SP_NAMES("id", "sequence", "issued_at", "supersedes", "issued_by", "engine"));
    sp_put_optional(out, "reference", payload->provenance.reference);
    put_value(out, "game", sp_json_member(sp_json_member(json, "stored_game"), "id"));
    put_signed_outcome(out, payload);
    copy_members(out, game, SP_NAMES("rules", "size", "komi", "handicap", "penalty_points"));
    if (payload->counted) {
        sp_put_object(out, "score");
        copy_members(out, count, SP_NAMES("dead", "ownership"));
        copy_members(out, game, SP_NAMES("rules", "size", "komi", "handicap", "penalty_points"));
        if (payload->outcome.reason == SP_REASON_COUNT && strcmp(payload->result, payload->count_result) == 0)
            sp_put_result_members(out, payload->outcome);
        sp_put_object_end(out);
    } else {
        sp_put_null(out, "score");
    }
    sp_put_object_end(out);
}

static bool is_equal(sp_json a, sp_json b)
{
    sp_buf first = {0}, second = {0};
    put_value(&first, NULL, a);
    put_value(&second, NULL, b);
    bool equal = !first.failed && !second.failed && strcmp(first.data, second.data) == 0;
    sp_buf_free(&first);
    sp_buf_free(&second);
    return equal;
}

/* A member's name may be anything, and goes to a terminal. */
static void name_path(char out[LONGEST_PATH], const char *within, const char *name)
{
    int length = snprintf(out, LONGEST_PATH, "%.30s%s%.30s", within, *within ? "." : "", name);
    for (int i = 0; i < length; i++)
        out[i] = (char)(out[i] > ' ' && out[i] < 0x7f ? out[i] : '?');
}

/* `within` is the path of the object that `member` is in, and `expected` is what is signed of that object. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool compare(sp_unchecked *unchecked, const char *within, sp_json member, sp_json expected,
                    sp_error *err)
{
    char path[LONGEST_PATH];
    name_path(path, within, sp_json_name(member));
    expected = sp_json_member(expected, sp_json_name(member));
    if (!expected.node || strcmp(path, "outcome.to_play") == 0) {
        sp_unchecked_add(unchecked, path);
        return true;
    }
    if (sp_json_type_of(member) != SP_JSON_OBJECT || sp_json_type_of(expected) != SP_JSON_OBJECT)
        return is_equal(member, expected) ||
               sp_fail(err, SP_E_NOT_VERIFIED, "its `%s` is not that of its receipt", path);
    SP_EACH_ITEM (part, member)
        if (!compare(unchecked, path, part, expected, err))
            return false;
    return true;
}

/* They are null once they have been erased. */
static bool check_grounds(sp_json grounds, const sp_payload *payload, sp_error *err)
{
    return !sp_json_is_given(grounds) ||
           strcmp(sp_sha256_hex(sp_json_text(grounds)).text, payload->provenance.grounds_hash.text) == 0 ||
           sp_fail(err, SP_E_NOT_VERIFIED, "its `grounds` are not those of its receipt");
}

static bool compare_members(sp_unchecked *unchecked, sp_json answer, const sp_payload *payload,
                            bool is_report_sound, sp_arena *arena, sp_error *err)
{
    sp_buf text = {0};
    sp_json expected = {0}, receipt = sp_json_member(answer, "receipt");
    put_signed_answer(&text, payload);
    bool agrees =
        text.failed ? sp_fail_memory(err) : sp_json_parse(&expected, arena, sp_buf_text(&text), err);
    sp_buf_free(&text);
    const void *report = sp_json_member(answer, "issued_by").node;
    bool is_in_report = false;
    for (sp_json member = sp_json_first(answer); agrees && member.node; member = sp_json_next(member)) {
        is_in_report = member.node == report || (is_in_report && member.node != receipt.node);
        if (is_named(member, "grounds"))
            agrees = check_grounds(member, payload, err);
        else if (member.node != receipt.node && !(is_in_report && is_report_sound))
            agrees = compare(unchecked, "", member, expected, err);
    }
    return agrees;
}

bool sp_answer_check(sp_unchecked *unchecked, sp_json answer, const sp_payload *payload, sp_arena *arena,
                     sp_error *err)
{
    sp_hex hash;
    if (!hash_report(&hash, answer, err))
        return false;
    bool is_report_sound = strcmp(hash.text, payload->provenance.report_hash.text) == 0;
    return compare_members(unchecked, answer, payload, is_report_sound, arena, err) &&
           (is_report_sound || !has_whole_report(answer) ||
            sp_fail(
                err, SP_E_NOT_VERIFIED,
                "its explanation, or another of the findings from `outcome` to `engine`, is not as issued"));
}

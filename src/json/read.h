/* Reading JSON: the one strict wrapper around cJSON. Values live in the arena that parsed them.
 *
 * Every typed reader leaves `*out` untouched and succeeds if the value is absent, so set the default first.
 * Otherwise it fails with SP_E_BAD_VALUE, the value's JSON pointer and what the value must be. */
#ifndef SP_JSON_READ_H
#define SP_JSON_READ_H

#include "base/codes.h"

enum { SP_JSON_MAX_DEPTH = 32, SP_JSON_MAX_VALUES = 200000 };

/* A value and the document that it is in. Zeroed is absent. */
typedef struct sp_json {
    const struct cJSON *node;
    const struct cJSON *root;
} sp_json;

/* `null` is SP_JSON_ABSENT. */
typedef enum sp_json_type {
    SP_JSON_ABSENT,
    SP_JSON_BOOL,
    SP_JSON_NUMBER,
    SP_JSON_STRING,
    SP_JSON_ARRAY,
    SP_JSON_OBJECT,
} sp_json_type;

/* Names, with NULL after the last. */
typedef const char *const *sp_names;
#define SP_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The index of `name` in `names` (which may be NULL), or -1. */
int sp_names_find(sp_names names, const char *name);

/* Whether `text` starts with `{`, after any byte order mark and white space. */
bool sp_json_starts_object(sp_text text);

/* Parses RFC 8259 JSON in UTF-8, after any byte order mark. No string holds a NUL.
 * Fails with SP_E_BAD_JSON (with the line), SP_E_LIMIT or SP_E_NO_MEMORY. */
SP_MUST_USE bool sp_json_parse(sp_json *out, sp_arena *arena, sp_text text, sp_error *err);

/* A parameter as a string value, so that the readers below serve for it too. Fails only for lack of memory.
 */
SP_MUST_USE bool sp_json_of_parameter(sp_json *out, sp_arena *arena, const char *name, const char *value,
                                      sp_error *err);

/* If `value` is a parameter that holds a JSON array or object, replaces it with that. */
SP_MUST_USE bool sp_json_expand_parameter(sp_json *value, sp_arena *arena, sp_error *err);

sp_json_type sp_json_type_of(sp_json value);
/* Neither absent nor null. */
bool sp_json_is_given(sp_json value);
/* Absent if `object` is not an object or has no such member. */
sp_json sp_json_member(sp_json object, const char *name);
/* The first item of an array or member of an object, and the one after `item`. `node` is NULL at the end. */
sp_json sp_json_first(sp_json container);
sp_json sp_json_next(sp_json item);
size_t sp_json_count(sp_json container);
/* The name of a member or parameter, else NULL. */
const char *sp_json_name(sp_json member);

/* The bytes of a string, unchecked; empty for any other value. */
sp_text sp_json_text(sp_json value);

/* NOLINTNEXTLINE(bugprone-macro-parentheses): declares its first argument. */
#define SP_EACH_ITEM(item, in) for (sp_json item = sp_json_first(in); item.node; item = sp_json_next(item))

/* Sets `err` with the pointer of `value`. The message starts with the value's name, so `format` goes on from
 * there: "must be a colour". */
void sp_json_blame(sp_error *err, sp_code code, sp_json value, const char *format, ...) SP_PRINTF(4, 5);
#define sp_json_fail(err, ...) (sp_json_blame((err), __VA_ARGS__), false)

/* Checks that `value` is an object with no repeated member and none outside `known`. An unknown one is
 * SP_E_UNKNOWN_FIELD, and the message names the nearest. */
SP_MUST_USE bool sp_json_check_object(sp_json value, sp_names known, sp_error *err);
/* Checks the name of one member or parameter in the same way. */
SP_MUST_USE bool sp_json_check_name(sp_json member, sp_names known, sp_error *err);
SP_MUST_USE bool sp_json_check_array(sp_json value, sp_error *err);

/* Valid UTF-8. Past `most` bytes it fails with SP_E_LIMIT. */
SP_MUST_USE bool sp_json_string(const char **out, sp_json value, size_t most, sp_error *err);
/* Numbers and booleans may also be in quotes. A parameter with no value is true. */
SP_MUST_USE bool sp_json_bool(bool *out, sp_json value, sp_error *err);
SP_MUST_USE bool sp_json_int(int *out, sp_json value, int least, int most, sp_error *err);
SP_MUST_USE bool sp_json_int64(int64_t *out, sp_json value, int64_t least, int64_t most, sp_error *err);
SP_MUST_USE bool sp_json_number(double *out, sp_json value, sp_error *err);
/* The index in `choices` of a string, whatever its letter case, spaces, hyphens and underscores. */
SP_MUST_USE bool sp_json_choice(int *out, sp_json value, sp_names choices, sp_error *err);

#endif

#include "json/read.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"
#include "base/utf8.h"
#include "json/scan.h"

/* cJSON's allocator is process-wide and takes no argument, so each thread names the arena of its parse here.
 * Trees then need no freeing, and count against the call's limit on memory. */
static _Thread_local sp_arena *parsing_arena;

static void *allocate_for_tree(size_t size)
{
    return sp_arena_reserve(parsing_arena, size, 1);
}

static void leave_to_arena(void *piece)
{
    (void)piece;
}

__attribute__((constructor)) static void install_allocator(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_tree, leave_to_arena});
}

int sp_names_find(sp_names names, const char *name)
{
    for (int i = 0; names && names[i]; i++)
        if (names[i][0] == name[0] && strcmp(names[i], name) == 0)
            return i;
    return -1;
}

bool sp_json_starts_object(sp_text text)
{
    text = sp_text_trim(sp_utf8_skip_mark(text));
    return text.length && text.data[0] == '{';
}

bool sp_json_parse(sp_json *out, sp_arena *arena, sp_text text, sp_error *err)
{
    if (!sp_json_scan(text, err))
        return false;
    parsing_arena = arena;
    text = sp_utf8_skip_mark(text);
    const cJSON *root = cJSON_ParseWithLength(text.data, text.length);
    *out = (sp_json){root, root};
    return root || sp_fail_memory(err);
}

bool sp_json_parse_around(sp_json *out, sp_arena *arena, sp_text text, const sp_json_list *list,
                          sp_error *err)
{
    const char *closer = list->whole.data + list->whole.length - 1;
    size_t before = (size_t)(list->whole.data - text.data) + 1,
           after = (size_t)(text.data + text.length - closer);
    char *rest = sp_arena_reserve(arena, before + after, 1);
    if (!rest)
        return sp_fail_memory(err);
    memcpy(mempcpy(rest, text.data, before), closer, after);
    return sp_json_parse(out, arena, (sp_text){rest, before + after}, err);
}

/* A parameter is a root that has a name. */
static bool is_in_parameter(sp_json value)
{
    return value.root && value.root->string;
}

bool sp_json_of_parameter(sp_json *out, sp_arena *arena, const char *name, const char *value, sp_error *err)
{
    cJSON *node = SP_NEW(arena, cJSON, 1);
    if (!node)
        return sp_fail_memory(err);
    *node = (cJSON){.type = cJSON_String, .string = (char *)name, .valuestring = (char *)value};
    *out = (sp_json){node, node};
    return true;
}

bool sp_json_expand_parameter(sp_json *value, sp_arena *arena, sp_error *err)
{
    sp_text text = is_in_parameter(*value) ? sp_text_trim(sp_json_text(*value)) : sp_text_of(NULL);
    if (!text.length || (text.data[0] != '{' && text.data[0] != '['))
        return true;
    sp_json parsed;
    if (!sp_json_parse(&parsed, arena, text, err))
        return sp_json_fail(err, err->code, *value, "cannot be read: %s", err->message);
    ((cJSON *)parsed.node)->string = value->node->string;
    *value = parsed;
    return true;
}

sp_json_type sp_json_type_of(sp_json value)
{
    switch (value.node ? value.node->type : cJSON_NULL) {
    case cJSON_False:
    case cJSON_True:
        return SP_JSON_BOOL;
    case cJSON_Number:
        return SP_JSON_NUMBER;
    case cJSON_String:
        return SP_JSON_STRING;
    case cJSON_Array:
        return SP_JSON_ARRAY;
    case cJSON_Object:
        return SP_JSON_OBJECT;
    default:
        return SP_JSON_ABSENT;
    }
}

bool sp_json_is_given(sp_json value)
{
    return sp_json_type_of(value) != SP_JSON_ABSENT;
}

sp_json sp_json_member(sp_json object, const char *name)
{
    bool is_object = sp_json_type_of(object) == SP_JSON_OBJECT;
    return (sp_json){is_object ? cJSON_GetObjectItemCaseSensitive(object.node, name) : NULL, object.root};
}

sp_json sp_json_first(sp_json container)
{
    return (sp_json){container.node ? container.node->child : NULL, container.root};
}

sp_json sp_json_next(sp_json item)
{
    return (sp_json){item.node ? item.node->next : NULL, item.root};
}

size_t sp_json_count(sp_json container)
{
    return (size_t)cJSON_GetArraySize(container.node);
}

const char *sp_json_name(sp_json member)
{
    return member.node ? member.node->string : NULL;
}

sp_text sp_json_text(sp_json value)
{
    return sp_text_of(value.node ? value.node->valuestring : NULL);
}

/* The way down from a root to one value. It is searched for only on failure, so reading keeps no path. */
typedef struct trail {
    struct {
        const char *name;
        int index;
    } steps[SP_JSON_MAX_DEPTH];
    int depth;
} trail;

static bool find_trail(trail *out, const cJSON *from, const cJSON *target)
{
    int index = 0;
    for (const cJSON *child = from->child; child && from != target; child = child->next) {
        out->steps[out->depth].name = child->string;
        out->steps[out->depth++].index = index++;
        if (find_trail(out, child, target))
            return true;
        out->depth--;
    }
    return from == target;
}

#define APPEND(array, ...) snprintf((array) + strlen(array), sizeof(array) - strlen(array), __VA_ARGS__)

static void set_pointer(sp_error *err, const trail *way)
{
    for (int i = 0; i < way->depth; i++) {
        const char *name = way->steps[i].name;
        if (name)
            APPEND(err->pointer, "/");
        else
            APPEND(err->pointer, "/%d", way->steps[i].index);
        for (; name && *name && strlen(err->pointer) + 1 < sizeof err->pointer; name++)
            APPEND(err->pointer, *name == '~' ? "~0" : *name == '/' ? "~1" : "%c", *name);
    }
}

void sp_json_blame(sp_error *err, sp_code code, sp_json value, const char *format, ...)
{
    char complaint[sizeof err->message], name[80] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);

    trail way = {.depth = 0};
    if (value.root)
        find_trail(&way, value.root, value.node);
    if (is_in_parameter(value))
        APPEND(name, "%s", value.root->string);
    for (int i = 0; i < way.depth; i++) {
        if (way.steps[i].name)
            APPEND(name, "%s%s", *name ? "." : "", way.steps[i].name);
        else
            APPEND(name, "[%d]", way.steps[i].index);
    }
    if (way.depth || is_in_parameter(value))
        sp_error_set(err, code, "`%s` %s", name, complaint);
    else
        sp_error_set(err, code, "the JSON %s", complaint);
    if (!is_in_parameter(value))
        set_pointer(err, &way);
}

typedef struct name_list {
    char text[280];
} name_list;

static name_list list_of(sp_names names)
{
    name_list list = {""};
    for (int i = 0; names[i]; i++)
        APPEND(list.text, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    return list;
}

bool sp_json_check_name(sp_json member, sp_names known, sp_error *err)
{
    if (sp_names_find(known, sp_json_name(member)) >= 0)
        return true;
    const char *kind = member.node == member.root ? "parameter" : "field";
    if (!known || !known[0])
        return sp_json_fail(err, SP_E_UNKNOWN_FIELD, member, "is not a known %s; none is taken here", kind);
    sp_nearest nearest = {.typed = sp_text_of(sp_json_name(member))};
    for (int i = 0; known[i]; i++)
        sp_nearest_offer(&nearest, known[i]);
    if (nearest.name)
        return sp_json_fail(err, SP_E_UNKNOWN_FIELD, member, "is not a known %s; did you mean `%s`?", kind,
                            nearest.name);
    return sp_json_fail(err, SP_E_UNKNOWN_FIELD, member, "is not a known %s; use %s", kind,
                        list_of(known).text);
}

static bool check_type(sp_json value, sp_json_type type, const char *description, sp_error *err)
{
    return sp_json_type_of(value) == type || !sp_json_is_given(value) ||
           sp_json_fail(err, SP_E_BAD_VALUE, value, "must be %s", description);
}

bool sp_json_check_object(sp_json value, sp_names known, sp_error *err)
{
    if (!check_type(value, SP_JSON_OBJECT, "an object", err))
        return false;
    SP_EACH_ITEM (member, value) {
        if (!sp_json_check_name(member, known, err))
            return false;
        if (sp_json_member(value, sp_json_name(member)).node != member.node)
            return sp_json_fail(err, SP_E_BAD_VALUE, member, "is given twice");
    }
    return true;
}

bool sp_json_check_array(sp_json value, sp_error *err)
{
    return check_type(value, SP_JSON_ARRAY, "an array", err);
}

bool sp_json_string(const char **out, sp_json value, size_t most, sp_error *err)
{
    sp_text text = sp_json_text(value);
    if (!check_type(value, SP_JSON_STRING, "a string", err))
        return false;
    if (text.length > most)
        return sp_json_fail(err, SP_E_LIMIT, value, "may be at most %zu bytes long", most);
    if (is_in_parameter(value) && !sp_utf8_is_valid(text))
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be UTF-8");
    if (sp_json_is_given(value))
        *out = text.data;
    return true;
}

bool sp_json_bool(bool *out, sp_json value, sp_error *err)
{
    static const char *const NO_THEN_YES[] = {"false", "true", "no", "yes", "0", "1"};
    sp_text text = sp_text_trim(sp_json_text(value));
    if (!sp_json_is_given(value))
        return true;
    if (sp_json_type_of(value) == SP_JSON_BOOL || (is_in_parameter(value) && !text.length)) {
        *out = !cJSON_IsFalse(value.node);
        return true;
    }
    for (size_t i = 0; i < SP_COUNT(NO_THEN_YES); i++) {
        if (sp_text_is_any_case(text, NO_THEN_YES[i])) {
            *out = i % 2;
            return true;
        }
    }
    return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be true or false");
}

/* NaN if the value is not a number, with or without quotes. */
static double number_of(sp_json value)
{
    if (sp_json_type_of(value) == SP_JSON_NUMBER)
        return value.node->valuedouble;
    sp_text text = sp_text_trim(sp_json_text(value));
    if (!text.length || strspn(text.data, "+-.0123456789") != text.length)
        return NAN;
    char *end;
    double number = strtod(text.data, &end);
    return end == text.data + text.length ? number : NAN;
}

bool sp_json_number(double *out, sp_json value, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    double number = number_of(value);
    if (!isfinite(number))
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a number, such as 6.5");
    *out = number;
    return true;
}

bool sp_json_int64(int64_t *out, sp_json value, int64_t least, int64_t most, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    /* A double is exact only to 2^53; larger numbers must come in quotes. */
    double number = number_of(value);
    bool is_whole = fabs(number) < 0x1p53 && number == floor(number);
    int64_t whole = is_whole ? (int64_t)number : 0;
    if (!(is_whole || sp_text_to_int(&whole, sp_json_text(value))) || whole < least || whole > most)
        return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be a whole number from %" PRId64 " to %" PRId64,
                            least, most);
    *out = whole;
    return true;
}

bool sp_json_int(int *out, sp_json value, int least, int most, sp_error *err)
{
    int64_t whole = 0;
    if (!sp_json_int64(&whole, value, least, most, err))
        return false;
    if (sp_json_is_given(value))
        *out = (int)whole;
    return true;
}

static bool is_spelling_of(const char *typed, const char *choice)
{
    for (;; typed++, choice++) {
        typed += strspn(typed, " -_\t\r\n");
        choice += strspn(choice, "-_");
        if (tolower((unsigned char)*typed) != *choice || !*choice)
            return !*typed && !*choice;
    }
}

bool sp_json_choice(int *out, sp_json value, sp_names choices, sp_error *err)
{
    if (!sp_json_is_given(value))
        return true;
    for (int i = 0; choices[i]; i++) {
        if (is_spelling_of(sp_json_text(value).data, choices[i])) {
            *out = i;
            return true;
        }
    }
    return sp_json_fail(err, SP_E_BAD_VALUE, value, "must be %s", list_of(choices).text);
}

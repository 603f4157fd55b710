#include "json/scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

enum { END = -1, LONGEST_NUMBER = 60 /* cJSON reads 63 characters of a number */ };

typedef struct scanner {
    const char *start, *at, *end;
    size_t values;
    sp_error *err;
    /* Only while looking for a member: */
    sp_json_list *list;
    const char *list_name;
    bool takes_any_type;
    bool checks_only_structure;
    size_t most_items;
    sp_arena *arena;
} scanner;

static bool scan_value(scanner *scan, int depth);

static int peek(const scanner *scan)
{
    return scan->at < scan->end ? (unsigned char)*scan->at : END;
}

static bool take(scanner *scan, char c)
{
    bool found = peek(scan) == c;
    scan->at += found;
    return found;
}

static bool is_next(const scanner *scan, const char *word)
{
    return (size_t)(scan->end - scan->at) >= strlen(word) && memcmp(scan->at, word, strlen(word)) == 0;
}

static inline void skip_space(scanner *scan)
{
    for (int c; (c = peek(scan)) <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');)
        scan->at++;
}

static bool refuse(const scanner *scan, const char *cause)
{
    int line = 1;
    const char *line_start = scan->start;
    for (const char *c = scan->start; c < scan->at; c++) {
        if (*c == '\n') {
            line++;
            line_start = c + 1;
        }
    }
    sp_error_set(scan->err, SP_E_BAD_JSON, "bad JSON at column %td: %s", scan->at - line_start + 1, cause);
    scan->err->line = line;
    return false;
}

/* Names the usual slips of JSON that is typed by hand. */
static bool refuse_unexpected(const scanner *scan, const char *expected)
{
    int c = peek(scan);
    if (c == END)
        return refuse(scan, "the text ends before every bracket is closed");
    if (c == '\'' || is_next(scan, "\u201C") || is_next(scan, "\u201D"))
        return refuse(scan, "use straight double quotes (\")");
    if (c == '/' || c == '#')
        return refuse(scan, "JSON has no comments");
    if (is_next(scan, "\u00A0"))
        return refuse(scan, "replace this no-break space with a plain one");
    return refuse(scan, c == '\0' ? "it has a NUL byte; save it as UTF-8, not UTF-16" : expected);
}

/* The code unit of the `\uXXXX` that comes next, or -1. */
static long take_code_unit(scanner *scan)
{
    char digits[5] = "";
    if (!is_next(scan, "\\u") || scan->end - scan->at < 6)
        return -1;
    memcpy(digits, scan->at + 2, 4);
    if (strspn(digits, "0123456789abcdefABCDEF") != 4)
        return -1;
    scan->at += 6;
    return strtol(digits, NULL, 16);
}

static bool scan_escape(scanner *scan)
{
    int kind = scan->end - scan->at > 1 ? scan->at[1] : 0;
    if (kind && (scan->checks_only_structure || strchr("\"\\/bfnrt", kind))) {
        scan->at += 2;
        return true;
    }
    long unit = take_code_unit(scan);
    if (unit < 0)
        return refuse(scan, "this is no escape; write a backslash as \\\\");
    if (unit == 0)
        return refuse(scan, "a string may not hold \\u0000");
    if (unit >> 11 != 0xD800 >> 11 || (unit < 0xDC00 && take_code_unit(scan) >> 10 == 0xDC00 >> 10))
        return true;
    return refuse(scan, "this escape is half of a surrogate pair");
}

static bool scan_unusual_character(scanner *scan)
{
    int c = peek(scan);
    if (c == END)
        return refuse(scan, "a string has no closing quote");
    if (c == '\\')
        return scan_escape(scan);
    size_t length = scan->checks_only_structure ? 1 : c < ' ' ? 0 : sp_utf8_length(scan->at, scan->end);
    scan->at += length;
    return length || refuse(scan, c < ' ' ? "close the string, or escape its line break or tab (\\n, \\t)"
                                          : "this byte is not UTF-8; save the text as UTF-8");
}

static inline bool scan_string(scanner *scan)
{
    scan->at++;
    for (;;) {
        const char *at = scan->at;
        while (at < scan->end && (signed char)*at >= ' ' && *at != '"' && *at != '\\')
            at++;
        scan->at = at;
        if (take(scan, '"'))
            return true;
        if (!scan_unusual_character(scan))
            return false;
    }
}

static bool take_digits(scanner *scan)
{
    const char *first = scan->at;
    while (isdigit(peek(scan)))
        scan->at++;
    return scan->at > first;
}

static bool scan_number(scanner *scan)
{
    const char *first = scan->at;
    take(scan, '-');
    bool fine = take(scan, '0') ? !isdigit(peek(scan)) : take_digits(scan);
    if (fine && take(scan, '.'))
        fine = take_digits(scan);
    if (fine && (take(scan, 'e') || take(scan, 'E'))) {
        if (!take(scan, '+'))
            take(scan, '-');
        fine = take_digits(scan);
    }
    return (fine && scan->at - first <= LONGEST_NUMBER) || refuse(scan, "write numbers as in 7, 0.5 or -3.5");
}

static bool scan_word(scanner *scan)
{
    const char *word = peek(scan) == 't' ? "true" : peek(scan) == 'f' ? "false" : "null";
    if (!is_next(scan, word))
        return refuse_unexpected(scan, "expected a value; text goes in double quotes");
    scan->at += strlen(word);
    return true;
}

/* After an item: sets `*closed` at the container's end, or steps on to the next item. */
static inline bool scan_separator(bool *closed, scanner *scan, char closer)
{
    skip_space(scan);
    *closed = take(scan, closer);
    if (*closed)
        return true;
    if (!take(scan, ','))
        return refuse_unexpected(scan, closer == ']' ? "expected a comma or ]" : "expected a comma or }");
    skip_space(scan);
    return peek(scan) != closer || refuse(scan, "remove the comma before this bracket");
}

static bool is_empty_container(scanner *scan, char closer)
{
    scan->at++;
    skip_space(scan);
    return take(scan, closer);
}

static bool keep_item(scanner *scan, const char *first)
{
    sp_json_list *list = scan->list;
    if (list->count < scan->most_items) {
        list->items = sp_arena_grow(scan->arena, list->items, list->count, sizeof *list->items);
        if (!list->items)
            return sp_fail_memory(scan->err);
        list->items[list->count] = (sp_text){first, (size_t)(scan->at - first)};
    }
    list->count++;
    return true;
}

static bool scan_array(scanner *scan, int depth, bool is_the_list)
{
    for (bool closed = is_empty_container(scan, ']'); !closed;) {
        const char *first = scan->at;
        if (!scan_value(scan, depth) || (is_the_list && !keep_item(scan, first)) ||
            !scan_separator(&closed, scan, ']'))
            return false;
    }
    return true;
}

static bool scan_member_value(scanner *scan, int depth, sp_text name)
{
    const char *first = scan->at;
    bool is_array = peek(scan) == '[';
    if (depth > 1 || !scan->list || scan->list->whole.data || !sp_text_is(name, scan->list_name) ||
        !(is_array || scan->takes_any_type))
        return scan_value(scan, depth);
    if (!(is_array ? scan_array(scan, depth + 1, true) : scan_value(scan, depth)))
        return false;
    scan->list->whole = (sp_text){first, (size_t)(scan->at - first)};
    return true;
}

static bool scan_object(scanner *scan, int depth)
{
    for (bool closed = is_empty_container(scan, '}'); !closed;) {
        const char *quote = scan->at;
        if (peek(scan) != '"')
            return refuse_unexpected(scan,
                                     "expected a field's name in double quotes (did a shell remove them?)");
        if (!scan_string(scan))
            return false;
        sp_text name = {quote + 1, (size_t)(scan->at - quote) - 2};
        skip_space(scan);
        if (!take(scan, ':'))
            return refuse_unexpected(scan, "expected a colon after the field's name");
        skip_space(scan);
        if (!scan_member_value(scan, depth, name) || !scan_separator(&closed, scan, '}'))
            return false;
    }
    return true;
}

/* `depth` is the number of containers around the value. */
static bool scan_value(scanner *scan, int depth)
{
    int c = peek(scan);
    if (++scan->values > SP_JSON_MAX_VALUES && !scan->checks_only_structure)
        return sp_fail(scan->err, SP_E_LIMIT, "JSON may hold at most %d values", SP_JSON_MAX_VALUES);
    if (c == '"')
        return scan_string(scan);
    if (c != '[' && c != '{')
        return isdigit(c) || c == '-' || c == '+' || c == '.' ? scan_number(scan) : scan_word(scan);
    if (depth == SP_JSON_MAX_DEPTH)
        return sp_fail(scan->err, SP_E_LIMIT, "JSON may be at most %d levels deep", SP_JSON_MAX_DEPTH);
    return c == '[' ? scan_array(scan, depth + 1, false) : scan_object(scan, depth + 1);
}

static bool scan_document(scanner *scan, sp_text text)
{
    text = sp_utf8_skip_mark(text);
    scan->start = scan->at = text.data;
    scan->end = text.data + text.length;
    skip_space(scan);
    if (!scan_value(scan, 0))
        return false;
    skip_space(scan);
    return peek(scan) == END ||
           refuse_unexpected(scan, "text follows the end of the JSON; send several games as a batch");
}

bool sp_json_scan(sp_text text, sp_error *err)
{
    return scan_document(&(scanner){.err = err}, text);
}

bool sp_json_find_list(sp_json_list *out, sp_arena *arena, sp_text text, const char *name, size_t most,
                       sp_error *err)
{
    *out = (sp_json_list){0};
    scanner scan = {.err = err, .list = out, .list_name = name, .most_items = most, .arena = arena};
    scan.checks_only_structure = most > 0;
    return scan_document(&scan, text);
}

sp_text sp_json_find_member(sp_text object, const char *name)
{
    sp_json_list found = {0};
    scanner scan = {.err = &(sp_error){0}, .list = &found, .list_name = name, .takes_any_type = true};
    return scan_document(&scan, object) ? found.whole : (sp_text){0};
}

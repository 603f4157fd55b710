#include "system/flags.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/nearest.h"

enum { HELP_COLUMN = 28, HELP_WIDTH = 100 };

typedef struct variable_name {
    char text[64];
} variable_name;

static size_t flag_count(const sp_command *command)
{
    size_t count = 0;
    while (command->flags && count < SP_MAX_FLAGS && command->flags[count].name)
        count++;
    return count;
}

static variable_name variable_of(const sp_flag *flag)
{
    variable_name name;
    snprintf(name.text, sizeof name.text, "SHINPAN_%s", flag->name);
    for (char *c = name.text; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    return name;
}

static bool set_value(sp_arguments *out, size_t index, const char *value, const char *source, sp_error *err)
{
    static const char *const NO_THEN_YES[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    if (out->command->flags[index].value) {
        out->values[index] = value;
        return true;
    }
    for (size_t i = 0; i < SP_COUNT(NO_THEN_YES); i++) {
        if (sp_text_is_any_case(sp_text_of(value), NO_THEN_YES[i])) {
            out->values[index] = i % 2 ? "true" : NULL;
            return true;
        }
    }
    return sp_fail(err, SP_E_BAD_VALUE, "%s: use true or false, not \"%s\"", source, value);
}

static bool find_flag(size_t *out, const sp_command *command, const char *word, sp_error *err)
{
    size_t dashes = word[1] == '-' ? 2 : 1;
    sp_nearest nearest = {.typed = {word + dashes, strcspn(word + dashes, "=")}};
    for (*out = 0; *out < flag_count(command); ++*out) {
        if (dashes == 2 && sp_text_is(nearest.typed, command->flags[*out].name))
            return true;
        sp_nearest_offer(&nearest, command->flags[*out].name);
    }
    sp_nearest_offer(&nearest, "help");
    int length = (int)(dashes + nearest.typed.length);
    if (nearest.name)
        return sp_fail(err, SP_E_UNKNOWN_FIELD, "%s has no flag %.*s; did you mean --%s?", command->name,
                       length, word, nearest.name);
    return sp_fail(err, SP_E_UNKNOWN_FIELD, "%s has no flag %.*s; see `shinpan %s --help`", command->name,
                   length, word, command->name);
}

/* Reads the flag at `words[*at]`, and steps `*at` on to its value if that is the next word. */
static bool read_flag(sp_arguments *out, char **words, size_t count, size_t *at, sp_error *err)
{
    const char *word = words[*at];
    size_t index;
    if (!find_flag(&index, out->command, word, err))
        return false;
    const sp_flag *flag = &out->command->flags[index];
    if (out->given[index])
        return sp_fail(err, SP_E_BAD_VALUE, "--%s is given twice", flag->name);
    out->given[index] = true;
    const char *equals = strchr(word, '=');
    const char *next = *at + 1 < count ? words[*at + 1] : "";
    bool is_followed_by_truth = strcmp(next, "true") == 0 || strcmp(next, "false") == 0;
    if (equals || (!flag->value && !is_followed_by_truth))
        return set_value(out, index, equals ? equals + 1 : "true", word, err);
    if (++*at == count || strncmp(words[*at], "--", 2) == 0)
        return sp_fail(err, SP_E_BAD_VALUE, "--%s needs a value: --%s %s", flag->name, flag->name,
                       flag->value);
    return set_value(out, index, words[*at], word, err);
}

static bool apply_defaults(sp_arguments *out, sp_error *err)
{
    for (size_t i = 0; i < flag_count(out->command); i++) {
        const sp_flag *flag = &out->command->flags[i];
        if (out->given[i])
            continue;
        out->values[i] = flag->fallback;
        variable_name name = variable_of(flag);
        const char *value = flag->from_environment ? getenv(name.text) : NULL;
        if (value && *value && !set_value(out, i, value, name.text, err))
            return false;
    }
    return true;
}

bool sp_flags_parse(sp_arguments *out, const sp_command *command, char **words, size_t count, sp_error *err)
{
    *out = (sp_arguments){.command = command, .operands = words};
    bool only_operands = false;
    for (size_t at = 0; at < count; at++) {
        char *word = words[at];
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            words[out->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            out->wants_help = true;
            return true;
        } else if (!read_flag(out, words, count, &at, err)) {
            return false;
        }
    }
    if (out->operand_count && !command->operands)
        return sp_fail(err, SP_E_BAD_VALUE, "%s takes only flags, not \"%s\"; see `shinpan %s --help`",
                       command->name, words[0], command->name);
    return apply_defaults(out, err);
}

const char *sp_flag_value(const sp_arguments *arguments, const char *name)
{
    for (size_t i = 0; i < flag_count(arguments->command); i++)
        if (strcmp(arguments->command->flags[i].name, name) == 0)
            return arguments->values[i];
    return NULL;
}

bool sp_flag_int(int64_t *out, const sp_arguments *arguments, const char *name, int64_t least, int64_t most,
                 sp_error *err)
{
    const char *value = sp_flag_value(arguments, name);
    int64_t number;
    if (!value)
        return true;
    if (!sp_text_to_int(&number, sp_text_trim(sp_text_of(value))) || number < least || number > most)
        return sp_fail(err, SP_E_BAD_VALUE,
                       "--%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"", name, least,
                       most, value);
    *out = number;
    return true;
}

/* Continues a line that has reached `column`, wrapping between words. */
static void print_wrapped(FILE *out, int column, const char *words)
{
    for (bool first = true; *words; first = false) {
        int length = (int)strcspn(words, " ");
        if (first ? column >= HELP_COLUMN : column + length >= HELP_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        column +=
            fprintf(out, "%*s %.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 0, "", length, words);
        words += length + (words[length] == ' ');
    }
    fputc('\n', out);
}

static void print_flag(FILE *out, const sp_flag *flag)
{
    char fallback[128] = "", variable[128] = "", help[768];
    if (flag->fallback)
        snprintf(fallback, sizeof fallback, " (default: %s)", flag->fallback);
    if (flag->from_environment)
        snprintf(variable, sizeof variable, " [%s]", variable_of(flag).text);
    snprintf(help, sizeof help, "%s%s%s", flag->help, fallback, variable);
    print_wrapped(
        out, fprintf(out, "  --%s%s%s", flag->name, flag->value ? " " : "", flag->value ? flag->value : ""),
        help);
}

void sp_command_print_help(FILE *out, const sp_command *command)
{
    fprintf(out, "Usage: shinpan %s%s%s%s\n\n%s.\n", command->name, flag_count(command) ? " [FLAG...]" : "",
            command->operands ? " " : "", command->operands ? command->operands : "", command->summary);
    if (command->details)
        fprintf(out, "\n%s", command->details);
    if (flag_count(command))
        fputs("\nFlags:\n", out);
    for (size_t i = 0; i < flag_count(command); i++)
        print_flag(out, &command->flags[i]);
    if (command->examples)
        fputs("\nExamples:\n", out);
    for (const char *line = command->examples; line && *line;) {
        int length = (int)strcspn(line, "\n");
        fprintf(out, "  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}

/* Picks the command that the first words name, and turns its outcome into an exit status. */
#include <errno.h>
#include <string.h>

#include "base/nearest.h"
#include "cli/game_commands.h"
#include "cli/stored.h"
#include "gtp/gtp.h"
#include "http/server/serve.h"
#include "shinpan/life.h"
#include "wire/write/problem.h"

/* clang-format off */
static const sp_command *const COMMANDS[] = {
    &sp_serve_command,
    &sp_validate_command,
    &sp_score_command,
    &sp_adjudicate_command,
    &sp_estimate_command,
    &sp_gtp_command,
    &sp_verify_command,
    &sp_export_command,
    &sp_backup_command,
    &sp_migrate_command,
    &sp_keys_create_command,
    &sp_keys_list_command,
    &sp_keys_revoke_command,
    &sp_keys_rotate_command,
    NULL,
};
/* clang-format on */

static const char EXAMPLES[] = "Examples:\n"
                               "  shinpan score game.sgf\n"
                               "  shinpan adjudicate round-3/\n"
                               "  shinpan serve --port 8080\n"
                               "  shinpan score --help\n";

static bool starts_with_word(const char *name, const char *word)
{
    return sp_text_is((sp_text){name, strcspn(name, " ")}, word);
}

/* Lists every command, or only those whose name starts with the word `family`. */
static void print_overview(FILE *out, const char *family)
{
    fputs("Shinpan, a referee for Go.\n\nUsage: shinpan COMMAND [FLAG...]\n\nCommands:\n", out);
    for (const sp_command *const *command = COMMANDS; *command; command++)
        if (!family || starts_with_word((*command)->name, family))
            fprintf(out, "  %-14s %s\n", (*command)->name, (*command)->summary);
    if (!family)
        fprintf(out,
                "\n%s\nExit status: 0 fine, 1 a negative verdict, 2 bad input or usage, 3 a system fault.\n",
                EXAMPLES);
}

static bool is_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool is_family(const char *word)
{
    for (const sp_command *const *command = COMMANDS; *command; command++)
        if (starts_with_word((*command)->name, word) && strchr((*command)->name, ' '))
            return true;
    return false;
}

static bool find_command(const sp_command **out, const char *name, sp_error *err)
{
    sp_nearest nearest = {.typed = sp_text_of(name + strspn(name, "-"))};
    for (const sp_command *const *command = COMMANDS; *command; command++) {
        *out = *command;
        if (strcmp(name, (*command)->name) == 0)
            return true;
        sp_nearest_offer(&nearest, (*command)->name);
    }
    sp_nearest_offer(&nearest, "help");
    sp_nearest_offer(&nearest, "version");
    if (nearest.name)
        return sp_fail(err, SP_E_UNKNOWN_FIELD, "there is no command \"%s\"; did you mean `shinpan %s`?",
                       name, nearest.name);
    return sp_fail(err, SP_E_UNKNOWN_FIELD, "there is no command \"%s\"; see `shinpan --help`", name);
}

static bool run_command(int *status, char **words, size_t count, bool only_help, sp_error *err)
{
    size_t name_words = is_family(words[0]) ? 2 : 1;
    if (name_words == 2 && (count < 2 || words[1][0] == '-')) {
        bool asked = only_help || (count >= 2 && is_help(words[1]));
        print_overview(asked ? stdout : stderr, words[0]);
        *status = asked ? SP_EXIT_FINE : SP_EXIT_BAD_INPUT;
        return true;
    }
    char name[128];
    snprintf(name, sizeof name, name_words == 2 ? "%s %s" : "%s", words[0], words[1]);
    const sp_command *command;
    sp_arguments arguments;
    if (!find_command(&command, name, err) ||
        !sp_flags_parse(&arguments, command, words + name_words, count - name_words, err))
        return false;
    if (!only_help && !arguments.wants_help)
        return command->run(status, &arguments, err);
    sp_command_print_help(stdout, command);
    return true;
}

static bool dispatch(int *status, char **words, size_t count, sp_error *err)
{
    if (count == 0) {
        print_overview(stderr, NULL);
        *status = SP_EXIT_BAD_INPUT;
    } else if (is_help(words[0]) && (count == 1 || is_help(words[1]))) {
        print_overview(stdout, NULL);
    } else if (is_help(words[0])) {
        return run_command(status, words + 1, count - 1, true, err);
    } else if (strcmp(words[0], "--version") == 0 || strcmp(words[0], "version") == 0) {
        printf("shinpan %s (model %s)\n", SP_VERSION, sp_model_version());
    } else {
        return run_command(status, words, count, false, err);
    }
    return true;
}

static bool flush_output(sp_error *err)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           sp_fail(err, SP_E_SYSTEM, "cannot write to standard output: %s", strerror(errno));
}

int main(int argc, char **argv)
{
    int status = SP_EXIT_FINE;
    sp_error err;
    if (dispatch(&status, argv + 1, argc > 0 ? (size_t)argc - 1 : 0, &err) && flush_output(&err))
        return status;
    fprintf(stderr, "shinpan: %s\n", err.message);
    return sp_problem_of(err.code)->exit_status;
}

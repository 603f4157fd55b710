/* Commands and their flags, declared as data. The parser and the help both read the declaration. */
#ifndef SP_SYSTEM_FLAGS_H
#define SP_SYSTEM_FLAGS_H

#include <stdio.h>

#include "base/codes.h"
#include "base/exit.h"

enum { SP_MAX_FLAGS = 40 };

typedef struct sp_flag {
    const char *name;      /* without the dashes; NULL ends a list */
    const char *value;     /* its value's name in the help, such as `DIR`; NULL for a switch */
    const char *help;      /* a phrase, with no full stop */
    const char *fallback;  /* the value when none is given, or NULL */
    bool from_environment; /* `--tls-key` is then also SHINPAN_TLS_KEY; the flag wins */
} sp_flag;

typedef struct sp_arguments sp_arguments;

typedef struct sp_command {
    const char *name;     /* one word, or two, as in `keys create` */
    const char *operands; /* as in the usage line, such as `[FILE...]`; NULL refuses any */
    const char *summary;  /* one line, with no full stop */
    const char *details;  /* lines that each end in a newline, or NULL */
    const char *examples; /* the same */
    const sp_flag *flags; /* at most SP_MAX_FLAGS, or NULL */
    /* `*status` starts as SP_EXIT_FINE. On failure the program prints `err` and exits as its code says. */
    bool (*run)(int *status, const sp_arguments *arguments, sp_error *err);
} sp_command;

struct sp_arguments {
    const sp_command *command;
    const char *values[SP_MAX_FLAGS]; /* in the order of the command's flags; as for sp_flag_value */
    bool given[SP_MAX_FLAGS];         /* on the command line, even as `--switch=false` */
    char **operands;
    size_t operand_count;
    bool wants_help;
};

/* Reads the `count` words after the command's name, moving the operands to the front of `words`. Takes
 * `--name value`, `--name=value` and `--`. Fails with SP_E_UNKNOWN_FIELD or SP_E_BAD_VALUE. */
SP_MUST_USE bool sp_flags_parse(sp_arguments *out, const sp_command *command, char **words, size_t count,
                                sp_error *err);

/* The value from the command line, else the environment, else the fallback, else NULL.
 * A switch is `true` or NULL. */
const char *sp_flag_value(const sp_arguments *arguments, const char *name);

static inline bool sp_flag_is_set(const sp_arguments *arguments, const char *name)
{
    return sp_flag_value(arguments, name) != NULL;
}

/* A whole number from `least` to `most`. Leaves `*out` alone if the flag has no value.
 * Fails with SP_E_BAD_VALUE. */
SP_MUST_USE bool sp_flag_int(int64_t *out, const sp_arguments *arguments, const char *name, int64_t least,
                             int64_t most, sp_error *err);

void sp_command_print_help(FILE *out, const sp_command *command);

#endif

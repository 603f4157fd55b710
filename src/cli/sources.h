/* The games in the files and folders that a command line names. */
#ifndef SP_CLI_SOURCES_H
#define SP_CLI_SOURCES_H

#include "wire/read/fields.h"

typedef struct sp_file {
    const char *path; /* NULL for standard input */
    size_t size;      /* 0 if unknown */
} sp_file;

typedef struct sp_files {
    sp_file *items;
    size_t count;
    size_t total_size;
    size_t skipped; /* files in folders whose names do not end like a record's */
    bool has_folder;
} sp_files;

/* Lists the operands, and for a folder the records under it, in the order that a person would sort them. A
 * path that cannot be read is listed all the same, and fails in its turn. */
SP_MUST_USE bool sp_files_list(sp_files *out, sp_arena *arena, char **operands, size_t count, sp_error *err);

/* One game, or the reason that a file gives none. Valid only during the call that receives it. */
typedef struct sp_found_game {
    const char *path;
    size_t number; /* in a collection, or its line in JSON Lines; 0 if it is a file's only game */
    sp_input input;
    const sp_error *failure; /* or NULL */
} sp_found_game;

/* Returns false to hear of no more games. */
typedef bool (*sp_game_receiver)(void *context, const sp_found_game *game);

/* Passes each game of `file` to `receive`, with the parameters of `request`. False once `receive` is. */
bool sp_file_each_game(const sp_file *file, bool as_lines, const sp_input *request, sp_game_receiver receive,
                       void *context);

#endif

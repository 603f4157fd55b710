#include "cli/sources.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/utf8.h"
#include "formats/charset.h"
#include "system/input.h"
#include "wire/read/query.h"

/* A collection is held whole while it is split. JSON Lines are not, so they have no limit. */
static const size_t LARGEST_FILE = (size_t)256 << 20;
static const size_t MOST_GAMES_A_FILE = 1000000;

static bool ends_with_any(const char *path, sp_names endings)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (; dot && *endings; endings++)
        if (strcasecmp(dot + 1, *endings) == 0)
            return true;
    return false;
}

static bool holds_lines(const char *path)
{
    return ends_with_any(path, SP_NAMES("jsonl", "ndjson"));
}

static bool add_file(sp_files *files, sp_arena *arena, const char *path, off_t size, sp_error *err)
{
    sp_file *items = sp_arena_grow(arena, files->items, files->count, sizeof *items);
    const char *copy = path ? sp_arena_copy(arena, sp_text_of(path)) : NULL;
    if (!items || (path && !copy))
        return sp_fail_memory(err);
    items[files->count++] = (sp_file){copy, (size_t)size};
    files->items = items;
    files->total_size += (size_t)size;
    return true;
}

/* So that board-2 comes before board-10. */
static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool add_entry(sp_files *files, sp_arena *arena, FTS *walk, FTSENT *entry, sp_error *err)
{
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return true;
    }
    if (entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC)
        return true;
    bool is_named_as_record =
        holds_lines(entry->fts_name) ||
        ends_with_any(entry->fts_name, SP_NAMES("sgf", "sgfs", "gib", "ngf", "ugf", "ugi", "json"));
    if (entry->fts_info == FTS_DNR || (is_named_as_record && entry->fts_info != FTS_DEFAULT))
        return add_file(files, arena, entry->fts_path,
                        entry->fts_info == FTS_F ? entry->fts_statp->st_size : 0, err);
    files->skipped++;
    return true;
}

static bool add_folder(sp_files *files, sp_arena *arena, char *path, sp_error *err)
{
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (!walk)
        return sp_fail(err, SP_E_SYSTEM, "%s cannot be listed: %s", path, strerror(errno));
    size_t before = files->count;
    bool listed = true;
    for (FTSENT *entry; listed && (entry = fts_read(walk));)
        listed = add_entry(files, arena, walk, entry, err);
    fts_close(walk);
    files->has_folder = true;
    return listed &&
           (files->count > before ||
            sp_fail(err, SP_E_BAD_RECORD,
                    "%s holds no records: no name ends in .sgf, .gib, .ngf, .ugf, .ugi, .json or .jsonl",
                    path));
}

bool sp_files_list(sp_files *out, sp_arena *arena, char **operands, size_t count, sp_error *err)
{
    *out = (sp_files){0};
    for (size_t i = 0; i < count; i++) {
        char *path = strcmp(operands[i], "-") == 0 ? NULL : operands[i];
        struct stat facts;
        bool exists = path && stat(path, &facts) == 0;
        if (exists && S_ISDIR(facts.st_mode) ? !add_folder(out, arena, path, err)
                                             : !add_file(out, arena, path, exists ? facts.st_size : 0, err))
            return false;
    }
    return true;
}

typedef struct delivery {
    sp_found_game game;
    sp_game_receiver receive;
    void *context;
    bool is_wanted;
} delivery;

/* PowerShell redirects output as UTF-16, whose lines can be told only once the whole has been converted. */
static bool narrow_if_wide(sp_reader *reader, sp_error *err)
{
    sp_text text;
    if (!sp_reader_line(&text, reader, err))
        return false;
    reader->taken = 0;
    if (!sp_charset_has_wide_mark(text))
        return true;
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT + 4 * LARGEST_FILE);
    if (!arena)
        return sp_fail_memory(err);
    bool is_read = sp_reader_all(&text, reader, err) && sp_charset_prepare(&text, arena, NULL, err);
    if (is_read) {
        sp_buf_truncate(&reader->held, 0);
        sp_buf_add(&reader->held, text.data, text.length);
    }
    sp_arena_free(arena);
    return is_read && (!reader->held.failed || sp_fail_memory(err));
}

static bool deliver_lines(delivery *to, sp_reader *reader, sp_error *err)
{
    sp_found_game *game = &to->game;
    bool has_game = false;
    while (to->is_wanted) {
        game->input.first_line = (int)++game->number;
        if (!sp_reader_line(&game->input.body, reader, err))
            return false;
        if (!game->input.body.data)
            break;
        if (sp_text_trim(sp_utf8_skip_mark(game->input.body)).length) {
            has_game = true;
            to->is_wanted = to->receive(to->context, game);
        }
    }
    game->number = 0;
    return has_game || sp_fail(err, SP_E_BAD_RECORD, "there is no game: the input is empty");
}

static bool deliver_whole(delivery *to, sp_reader *reader, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT + 4 * LARGEST_FILE);
    if (!arena)
        return sp_fail_memory(err);
    sp_input *games = NULL;
    size_t count = 0;
    bool is_split = sp_reader_all(&to->game.input.body, reader, err) &&
                    sp_batch_split(&games, &count, arena, &to->game.input, MOST_GAMES_A_FILE, err);
    for (size_t i = 0; is_split && to->is_wanted && i < count; i++) {
        to->game.input = games[i];
        to->game.number = count > 1 ? i + 1 : 0;
        to->is_wanted = to->receive(to->context, &to->game);
    }
    sp_arena_free(arena);
    return is_split && (count || sp_fail(err, SP_E_BAD_RECORD, "there is no game: the list is empty"));
}

bool sp_file_each_game(const sp_file *file, bool as_lines, const sp_input *request, sp_game_receiver receive,
                       void *context)
{
    delivery to = {{.path = file->path ? file->path : "-", .input = *request}, receive, context, true};
    sp_error err;
    sp_reader reader;
    bool is_read = sp_reader_open(&reader, file->path, LARGEST_FILE, &err);
    if (is_read) {
        is_read = as_lines || holds_lines(file->path)
                      ? narrow_if_wide(&reader, &err) && deliver_lines(&to, &reader, &err)
                      : deliver_whole(&to, &reader, &err);
        sp_reader_close(&reader);
    }
    if (is_read)
        return to.is_wanted;
    to.game.input = *request;
    to.game.failure = &err;
    return receive(context, &to.game);
}

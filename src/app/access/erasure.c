/* Where free text names a player. What is found is removed for good, so a chance match must not count. */
#include <string.h>

#include "app/parts.h"
#include "shinpan/formats.h"
#include "store/words.h"

enum { SHORTEST_NAME = 3 }; /* bytes; a record is full of words of two letters */

typedef struct inquest {
    sp_arena *arena;
    const char *name; /* as words */
    bool is_unmistakable;
    bool is_out_of_memory;
} inquest;

static const char *words_of(inquest *search, sp_text text)
{
    const char *words = sp_words_of(search->arena, text);
    search->is_out_of_memory |= !words;
    return words ? words : "";
}

static bool is_in(inquest *search, sp_text text)
{
    return search->is_unmistakable && sp_words_contain(words_of(search, text), search->name);
}

/* Where Lee Sedol plays, `Lee` is that player and not the one to erase. */
static void meet_player(inquest *search, const char *name)
{
    const char *words = words_of(search, sp_text_of(name));
    search->is_unmistakable &= !sp_words_contain(words, search->name);
}

static bool is_plain_ascii(sp_text file)
{
    for (size_t i = 0; i < file.length; i++)
        if (file.data[i] <= 0 || file.data[i] == '\\' || file.data[i] == '\x1b')
            return false;
    return true;
}

/* The file's own players may have been overridden, and its bytes may be in any character set. */
static bool is_in_file(inquest *search, sp_text file)
{
    if (!file.length || (is_plain_ascii(file) && !sp_words_contain(words_of(search, file), search->name)))
        return false;
    sp_record record;
    sp_error unread;
    if (!sp_record_read(&record, search->arena, (sp_source){.bytes = file, .first_line = 1}, NULL, &unread))
        return is_in(search, file);
    SP_EACH_COLOR (color) {
        if (strcmp(words_of(search, sp_text_of(record.players[color].name)), search->name) == 0)
            return true;
    }
    SP_EACH_COLOR (color)
        meet_player(search, record.players[color].name);
    for (size_t i = 0; i < record.warnings.count; i++) {
        const sp_warning *warning = &record.warnings.items[i];
        if (is_in(search, sp_text_of(warning->message)) && warning->unquoted &&
            !is_in(search, sp_text_of(warning->unquoted)))
            return true;
    }
    return is_in(search, file);
}

static bool find_mentions(sp_mentions *out, sp_arena *arena, const sp_personal *personal, const char *player,
                          sp_error *err)
{
    if (!personal->grounds && !personal->original.length)
        return true;
    inquest search = {.arena = arena};
    search.name = words_of(&search, sp_text_of(player));
    search.is_unmistakable =
        strlen(search.name) >= SHORTEST_NAME && search.name[strspn(search.name, "0123456789 ")];
    meet_player(&search, personal->black.name);
    meet_player(&search, personal->white.name);
    out->in_grounds = is_in(&search, sp_text_of(personal->grounds));
    out->in_original = *search.name && is_in_file(&search, personal->original);
    return !search.is_out_of_memory || sp_fail_memory(err);
}

bool sp_app_erase(sp_erased *out, sp_app *app, const sp_caller *caller, const char *player, sp_error *err)
{
    return sp_caller_require(caller, SP_ROLE_ADMIN, "erase a player", err) &&
           (*player || sp_fail(err, SP_E_BAD_VALUE, "`player` must be the player's exact name or id")) &&
           sp_store_erase(out, app->store, &(sp_erasing){player, find_mentions}, err);
}

/* A GTP conversation. `loadsgf` reads its argument as the file's content, so no file is opened. */
#include <string.h>

#include "formats/spelling.h"
#include "fuzz/fuzz.h"
#include "gtp/commands.h"

static bool load_path_itself(sp_buf *out, const char *path, sp_error *err)
{
    sp_buf_add_string(out, path);
    return !out->failed || sp_fail_memory(err);
}

static void try_input(sp_text input, sp_arena *arena)
{
    /* Counting runs the model, which would use up the time that the protocol is meant to get. */
    enum { LARGEST_COUNTED_BOARD = 25 };
    (void)arena;
    sp_gtp *session = sp_gtp_new(NULL, load_path_itself);
    bool may_count = input.length % 8 == 0;
    while (input.length && !session->has_quit) {
        sp_text line = sp_take_field(&input, '\n');
        const sp_board *board = &session->record.board;
        if (sp_find_word(line, "final_") &&
            (board->width * board->height > LARGEST_COUNTED_BOARD || !may_count))
            continue;
        sp_buf out = {0};
        sp_gtp_respond(&out, session, line);
        if (!out.length)
            continue;
        require(strchr("=?", out.data[0]) && strstr(out.data, "\n\n") == out.data + out.length - 2,
                "a response has one blank line, at its end");
        require_text(&out);
    }
    sp_gtp_free(session);
}

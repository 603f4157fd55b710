#include "gtp/gtp.h"

#include "gtp/commands.h"
#include "system/input.h"
#include "wire/values.h"

static bool load_file(sp_buf *out, const char *path, sp_error *err)
{
    sp_reader reader;
    if (!sp_reader_open(&reader, path, SP_MAX_BODY, err))
        return false;
    sp_text bytes;
    bool is_read = sp_reader_all(&bytes, &reader, err);
    if (is_read)
        sp_buf_add(out, bytes.data, bytes.length);
    sp_reader_close(&reader);
    return is_read && (!out->failed || sp_fail_memory(err));
}

static bool read_rules(sp_rules *out, const char *flag, sp_error *err)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    if (!arena)
        return sp_fail_memory(err);
    sp_json value;
    bool is_read = sp_json_of_parameter(&value, arena, "rules", flag, err) &&
                   sp_json_expand_parameter(&value, arena, err) && sp_json_rules(out, value, err);
    sp_arena_free(arena);
    return is_read;
}

static bool converse(sp_gtp *session, sp_reader *input, sp_error *err)
{
    sp_buf response = {0};
    sp_text line;
    bool is_well = true;
    while (is_well && !session->has_quit && !ferror(stdout) &&
           (is_well = sp_reader_line(&line, input, err)) && line.data) {
        sp_buf_truncate(&response, 0);
        sp_gtp_respond(&response, session, line);
        is_well = !response.failed || sp_fail_memory(err);
        fwrite(sp_buf_text(&response).data, 1, response.length, stdout);
        fflush(stdout);
    }
    sp_buf_free(&response);
    return is_well;
}

static bool run(int *status, const sp_arguments *arguments, sp_error *err)
{
    (void)status;
    const char *flag = sp_flag_value(arguments, "rules");
    sp_rules rules = *sp_rules_default();
    sp_reader input;
    if ((flag && !read_rules(&rules, flag, err)) || !sp_reader_open(&input, NULL, SP_MAX_BODY, err))
        return false;
    sp_gtp *session = sp_gtp_new(flag ? &rules : NULL, load_file);
    bool ended_well = session ? converse(session, &input, err) : sp_fail_memory(err);
    sp_gtp_free(session);
    sp_reader_close(&input);
    return ended_well;
}

const sp_command sp_gtp_command = {
    .name = "gtp",
    .summary = "Referee a game over the Go Text Protocol",
    .details = "It checks each move, finds the dead stones and counts. It does not play.\n"
               "The command list_commands names all that it knows.\n",
    .examples = "gogui-twogtp -black \"gnugo --mode gtp\" -white \"pachi\" -referee \"shinpan gtp --rules "
                "aga\" -auto\n"
                "printf 'loadsgf game.sgf\\nfinal_score\\n' | shinpan gtp\n",
    .flags =
        (const sp_flag[]){
            {"rules", "NAME",
             "a preset, or JSON with a preset and options (default: chinese, or a loaded file's)", NULL,
             false},
            {0},
        },
    .run = run,
};

#include "formats/refusals.h"

#include <string.h>

#include "formats/import.h"
#include "formats/spelling.h"

static const char UNPACK[] = "unpack it, and send the records that it holds";
static const char TYPE_IN[] = "send the game's record, or type the position as rows of X, O and .";

static const struct {
    size_t at;
    const char *magic, *what, *advice;
} KINDS[] = {
    {0, "PK\3\4", "a zip archive", UNPACK},
    {0, "PK\5\6", "a zip archive", UNPACK},
    {0, "\x1f\x8b", "a gzip file", UNPACK},
    {4, "1AY&SY", "a bzip2 file", UNPACK},
    {0, "\3757zXZ", "an xz file", UNPACK},
    {0, "\x28\xb5\x2f\xfd", "a zstd file", UNPACK},
    {0, "7z\xbc\xaf", "a 7z archive", UNPACK},
    {0, "Rar!\x1a", "a RAR archive", UNPACK},
    {0, "\x89PNG", "a PNG picture", TYPE_IN},
    {0, "\xff\xd8\xff", "a JPEG picture", TYPE_IN},
    {0, "GIF87a", "a GIF picture", TYPE_IN},
    {0, "GIF89a", "a GIF picture", TYPE_IN},
    {8, "WEBPVP8", "a WebP picture", TYPE_IN},
    {4, "ftyp", "a picture or film", TYPE_IN},
    {0, "<svg ", "an SVG picture", TYPE_IN},
    {0, "%PDF-", "a PDF document", TYPE_IN},
    {0, "{\\rtf", "rich text", "save it as plain text"},
};

bool sp_check_is_text(sp_text file, sp_error *err)
{
    for (size_t i = 0; i < SP_COUNT(KINDS); i++) {
        const char *magic = KINDS[i].magic;
        size_t at = KINDS[i].at;
        if (file.length > at && file.data[at] == magic[0] && file.length - at >= strlen(magic) &&
            memcmp(file.data + at, magic, strlen(magic)) == 0)
            return sp_fail(err, SP_E_BAD_RECORD, "this is %s, not a game record; %s", KINDS[i].what,
                           KINDS[i].advice);
    }
    return true;
}

bool sp_holds_json(sp_text file)
{
    while (file.length) {
        sp_take_field(&file, '{');
        file = sp_text_trim(file);
        if (sp_take_prefix(&file, "\""))
            return true;
    }
    return false;
}

static bool is_file_name(sp_text line)
{
    static const char *const ENDINGS[] = {".sgf", ".gib", ".ngf", ".ugf", ".ugi", ".json", ".jsonl", ".txt"};
    const char *dot = memrchr(line.data, '.', line.length);
    for (size_t i = 0; dot && i < SP_COUNT(ENDINGS); i++)
        if (sp_text_is_any_case((sp_text){dot, (size_t)(line.data + line.length - dot)}, ENDINGS[i]))
            return true;
    return false;
}

/* What the input is and what to do, where that can be told; or NULL. */
static const char *recognise(sp_text text, bool is_one_line)
{
    if (memchr(text.data, '\0', text.length))
        return "binary data, not a game record; if it is UTF-16 with no byte order mark, pass "
               "`charset=UTF-16LE`";
    sp_text rest = text;
    if (is_one_line && (sp_take_prefix(&rest, "http://") || sp_take_prefix(&rest, "https://")))
        return "a link, and links are not followed; download the record, and send that";
    if (is_one_line && is_file_name(text))
        return "the name of a file, not its content; with curl, write --data-binary @FILE";
    if (sp_take_prefix(&rest, "<!doctype html") || sp_take_prefix(&rest, "<html"))
        return "a web page with no game record in it; download the SGF itself";
    if (sp_holds_json(text))
        return "JSON, but a game in JSON is one object with nothing before its `{`: no comment, code fence "
               "or `[`. Several go to a batch, as {\"games\": [...]}";
    return NULL;
}

bool sp_refuse_unknown(sp_text file, sp_error *err)
{
    enum { LONGEST_USUAL_LINE = 60 };
    sp_text start = sp_text_trim(file), rest = start;
    if (!start.length)
        return sp_fail(err, SP_E_BAD_RECORD, "there is no game: the input is empty");
    bool is_long = sp_take_line(&rest).length > LONGEST_USUAL_LINE;
    const char *what = recognise(start, !rest.length);
    if (what)
        return sp_fail(err, SP_E_BAD_RECORD, "this is %s", what);
    sp_error_set(
        err, SP_E_BAD_RECORD,
        "this is not a game in SGF, GIB, NGF, UGF or a JSON object, nor a diagram; it starts with \"%s\"%s",
        sp_excerpt_of(start).text,
        is_long && !rest.length ? " and has no line breaks, which curl keeps only with --data-binary" : "");
    err->line = 1;
    return false;
}

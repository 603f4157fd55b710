#include "formats/charset.h"

#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "formats/import.h"
#include "formats/spelling.h"

enum { LONGEST_TEXT = 256, MOST_GROWTH = 4 };

/* Windows writes more characters than the standards that its files name, so its supersets stand in for them.
 * UTF-16 is here because such a file has been converted as a whole before its values are read. */
static const char *const STAND_INS[][2] = {
    {"gb2312", "GB18030"},  {"gbk", "GB18030"},    {"shift_jis", "CP932"}, {"shift-jis", "CP932"},
    {"sjis", "CP932"},      {"ms_kanji", "CP932"}, {"jp", "CP932"},        {"euc-kr", "CP949"},
    {"ks_c_5601", "CP949"}, {"latin-1", "CP1252"}, {"utf-16", "UTF-8"},    {"utf16", "UTF-8"},
};

static bool open_decoder(iconv_t *out, sp_text name)
{
    char known[48];
    if (!name.length || name.length >= sizeof known || memchr(name.data, '/', name.length))
        return false;
    snprintf(known, sizeof known, "%.*s", (int)name.length, name.data);
    *out = iconv_open("UTF-8", known);
    return (intptr_t)*out != -1;
}

static sp_text stand_in_for(sp_text name)
{
    for (size_t i = 0; i < SP_COUNT(STAND_INS); i++)
        if (sp_take_prefix(&name, STAND_INS[i][0]))
            return sp_text_of(STAND_INS[i][1]);
    return name;
}

/* Converts up to the first byte that is not text in this charset, and leaves the rest in `*bytes`. */
static size_t decode(char *out, sp_text *bytes, sp_text charset)
{
    iconv_t decoder;
    if (!open_decoder(&decoder, charset))
        return 0;
    char *in = (char *)bytes->data, *end = out;
    size_t room = MOST_GROWTH * bytes->length;
    iconv(decoder, &in, &bytes->length, &end, &room);
    iconv_close(decoder);
    bytes->data = in;
    return (size_t)(end - out);
}

bool sp_charset_has_wide_mark(sp_text file)
{
    return sp_take_prefix(&file, "\xff\xfe") || sp_take_prefix(&file, "\xfe\xff");
}

static bool is_wide(sp_text file, const char *charset)
{
    bool has_nul = file.length && memchr(file.data, '\0', file.length < 8 ? file.length : 8);
    return sp_charset_has_wide_mark(file) || (has_nul && sp_find_word(sp_text_of(charset), "16"));
}

bool sp_charset_is_unicode(sp_text file, const char *charset)
{
    return is_wide(file, charset) || sp_utf8_skip_mark(file).length < file.length;
}

bool sp_charset_prepare(sp_text *file, sp_arena *arena, const char *charset, sp_error *err)
{
    sp_text name = sp_text_of(charset);
    iconv_t decoder;
    if (charset && !open_decoder(&decoder, stand_in_for(name)))
        return sp_fail(
            err, SP_E_BAD_CHARSET,
            "the charset \"%s\" is not known; try UTF-8, GB18030, Big5, Shift_JIS, EUC-KR or Latin1",
            sp_excerpt_of(name).text);
    if (charset)
        iconv_close(decoder);
    if (is_wide(*file, charset)) {
        name = sp_charset_has_wide_mark(*file) ? sp_text_of("UTF-16") : name;
        char *narrow = sp_arena_reserve(arena, file->length, MOST_GROWTH);
        if (!narrow)
            return sp_fail_memory(err);
        sp_text rest = *file;
        *file = (sp_text){narrow, decode(narrow, &rest, name)};
        if (rest.length)
            return sp_fail(err, SP_E_BAD_CHARSET, "the file is not all %s", sp_excerpt_of(name).text);
    }
    *file = sp_utf8_skip_mark(*file);
    return true;
}

static bool is_ascii(sp_text text)
{
    for (size_t i = 0; i < text.length; i++)
        if ((unsigned char)text.data[i] >= 0x80)
            return false;
    return true;
}

/* A copy with each run of white space or control characters as one space, cut short between characters. */
static bool keep_as_line(const char **out, const sp_import *import, sp_text text)
{
    char line[LONGEST_TEXT];
    size_t length = 0;
    for (size_t i = 0; i < text.length && length < sizeof line; i++) {
        /* Escapes go only now, when no `\` can be half of a character. */
        if (import->has_escapes && text.data[i] == '\\') {
            sp_text rest = {text.data + i + 1, text.length - i - 1};
            bool is_hidden = !rest.length || sp_take_prefix(&rest, "\r\n") || sp_take_prefix(&rest, "\n");
            i = (size_t)(rest.data - text.data) - is_hidden;
            if (is_hidden)
                continue;
        }
        if ((unsigned char)text.data[i] > ' ')
            line[length++] = text.data[i];
        else if (length && line[length - 1] != ' ')
            line[length++] = ' ';
    }
    sp_text kept = sp_text_trim((sp_text){line, sp_utf8_span((sp_text){line, length})});
    *out = kept.length ? sp_arena_copy(import->arena, kept) : NULL;
    return !kept.length || *out || sp_fail_memory(import->err);
}

bool sp_import_text(const char **out, const sp_import *import, sp_text bytes)
{
    bytes = sp_text_trim(bytes);
    if (is_ascii(bytes))
        return keep_as_line(out, import, bytes);
    sp_text charset = import->charset ? sp_text_of(import->charset) : sp_text_trim(import->declared_charset);
    charset = charset.length ? charset : sp_text_of("UTF-8");

    /* No more is decoded than could be kept, so a character that this cuts in two is no fault. */
    enum { LONGEST_INPUT = 2 * LONGEST_TEXT };
    char decoded[MOST_GROWTH * LONGEST_INPUT + sizeof SP_REPLACEMENT_CHARACTER];
    sp_text rest = {bytes.data, bytes.length < LONGEST_INPUT ? bytes.length : LONGEST_INPUT};
    size_t length = decode(decoded, &rest, stand_in_for(charset));
    if (rest.length && length < LONGEST_TEXT) {
        length += (size_t)sprintf(decoded + length, SP_REPLACEMENT_CHARACTER);
        sp_notice notice = {"text_undecoded", bytes.data, .before = "some text is not ", charset};
        if (!sp_import_notice(import, notice,
                              "; pass `charset`, such as GB18030, Shift_JIS or EUC-KR, to read it"))
            return false;
    }
    return keep_as_line(out, import, (sp_text){decoded, length});
}

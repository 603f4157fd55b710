/* Makes wasi-libc's iconv, which is musl's, read record files as glibc's does. npm.mk sends the readers'
 * calls here. JavaScript's TextDecoder cannot serve for all: Node's lacks half of CP949 and some of CP1252.
 */
#include <iconv.h>
#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "wasm/linkage.h"

iconv_t sp_wasm_iconv_open(const char *to, const char *from);
size_t sp_wasm_iconv(iconv_t opened, char **in, size_t *left, char **out, size_t *room);
int sp_wasm_iconv_close(iconv_t opened);

enum { NO_CHARACTER = 0xfffd, LONGEST_CHARACTER = 4 };

/* The first character that TextDecoder makes of these bytes. */
SP_IMPORT(decode)
int sp_wasm_decode(const char *label, size_t label_length, const char *bytes, size_t length);

typedef struct decoder {
    size_t (*convert)(const char *charset, char **in, size_t *left, char **out, size_t *room);
    char charset[48];
} decoder;

/* musl lacks the characters that Windows added to Shift_JIS, some of which are common in names, and misreads
 * those of GB18030 that take four bytes. */
static size_t convert_by_host(const char *label, char **in, size_t *left, char **out, size_t *room)
{
    while (*left) {
        unsigned char first = (unsigned char)**in;
        int character = first < 0x80 ? first : NO_CHARACTER;
        size_t length = first < 0x80;
        while (character == NO_CHARACTER) {
            if (first == 0x80 || ++length > *left || length > LONGEST_CHARACTER)
                return SIZE_MAX;
            character = sp_wasm_decode(label, strlen(label), *in, length);
        }
        char encoded[MB_LEN_MAX];
        size_t size = (size_t)wctomb(encoded, (wchar_t)character);
        if (size > *room)
            return SIZE_MAX;
        *out = mempcpy(*out, encoded, size);
        *room -= size;
        *in += length;
        *left -= length;
    }
    return 0;
}

static size_t convert_by_musl(const char *charset, char **in, size_t *left, char **out, size_t *room)
{
    iconv_t own = iconv_open("UTF-8", charset);
    size_t outcome = iconv(own, in, left, out, room);
    iconv_close(own);
    return outcome;
}

/* musl takes UTF-16 with no byte order mark for big-endian. */
static size_t convert_utf16(const char *charset, char **in, size_t *left, char **out, size_t *room)
{
    (void)charset;
    bool is_big_endian = *left >= 2 && memcmp(*in, "\xfe\xff", 2) == 0;
    return convert_by_musl(is_big_endian ? "UTF-16BE" : "UTF-16LE", in, left, out, room);
}

/* The Hangul that CP949 adds end at C6 52. musl reads on past them, and then writes out of bounds
 * (CVE-2025-26519), so it is given only what comes before such a pair. */
static size_t convert_cp949(const char *charset, char **in, size_t *left, char **out, size_t *room)
{
    const unsigned char *bytes = (const unsigned char *)*in;
    size_t safe = 0;
    while (safe < *left) {
        bool is_pair = bytes[safe] >= 0x80 && safe + 1 < *left;
        unsigned pair = is_pair ? bytes[safe] << 8U | bytes[safe + 1] : 0;
        if (pair > 0xc652 && ((pair & 0xffU) < 0xa1 || (pair & 0xffU) == 0xff || pair >= 0xfe00))
            break;
        safe += 1 + is_pair;
    }
    size_t rest = *left - safe, outcome = convert_by_musl(charset, in, &safe, out, room);
    *left = safe + rest;
    return rest ? SIZE_MAX : outcome;
}

/* setlocale would ask an operating system for the environment, and the module has neither. */
char *getenv(const char *name)
{
    (void)name;
    return NULL;
}

static decoder choose(const char *charset)
{
    if (strcasecmp(charset, "CP932") == 0 || strcasecmp(charset, "Windows-31J") == 0)
        return (decoder){convert_by_host, "shift_jis"};
    if (strcasecmp(charset, "GB18030") == 0)
        return (decoder){convert_by_host, "gb18030"};
    if (strcasecmp(charset, "UTF-16") == 0)
        return (decoder){convert_utf16, ""};
    iconv_t own = iconv_open("UTF-8", charset);
    if ((intptr_t)own == -1)
        return (decoder){0};
    /* That decoder is a number, which needs no closing and is the same under each of its aliases. */
    decoder chosen = {own == iconv_open("UTF-8", "CP949") ? convert_cp949 : convert_by_musl, ""};
    iconv_close(own);
    snprintf(chosen.charset, sizeof chosen.charset, "%s", charset);
    return chosen;
}

/* `to` is always UTF-8, and a decoder is used once. */
iconv_t sp_wasm_iconv_open(const char *to, const char *from)
{
    (void)to;
    setlocale(LC_CTYPE, "C.UTF-8"); /* without this musl writes nothing but ASCII */
    decoder chosen = choose(from), *kept = chosen.convert ? malloc(sizeof chosen) : NULL;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): POSIX spells failure so. */
    return kept ? memcpy(kept, &chosen, sizeof chosen) : (iconv_t)-1;
}

size_t sp_wasm_iconv(iconv_t opened, char **in, size_t *left, char **out, size_t *room)
{
    const decoder *chosen = opened;
    return chosen->convert(chosen->charset, in, left, out, room);
}

int sp_wasm_iconv_close(iconv_t opened)
{
    free(opened);
    return 0;
}

/* A deflated report is its plain length in four bytes, big-endian, and then a zlib stream. So it starts with
 * a zero, which no JSON does. */
#include <zlib.h>

#include "store/games.h"

enum { LENGTH_SIZE = 4, LONGEST = (1 << 24) - 1 };

bool sp_report_deflate(sp_text *report, sp_arena *arena, sp_error *err)
{
    if (report->length > LONGEST)
        return true;
    uLongf length = compressBound(report->length);
    uint8_t *bytes = sp_arena_reserve(arena, LENGTH_SIZE + length, 1);
    if (!bytes || compress2(bytes + LENGTH_SIZE, &length, (const Bytef *)report->data, report->length,
                            Z_BEST_SPEED) != Z_OK)
        return sp_fail_memory(err);
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        bytes[i] = (uint8_t)(report->length >> (8 * (LENGTH_SIZE - 1 - i)));
    *report = (sp_text){(const char *)bytes, LENGTH_SIZE + length};
    return true;
}

bool sp_report_inflate(sp_text *report, sp_arena *arena, sp_error *err)
{
    const uint8_t *bytes = (const uint8_t *)report->data;
    if (report->length < LENGTH_SIZE || bytes[0] != 0)
        return true;
    uLongf length = 0;
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        length = length * 256 + bytes[i];
    char *plain = sp_arena_alloc(arena, length + 1, 1);
    int status = plain
                     ? uncompress((Bytef *)plain, &length, bytes + LENGTH_SIZE, report->length - LENGTH_SIZE)
                     : Z_MEM_ERROR;
    if (status == Z_OK)
        *report = (sp_text){plain, length};
    return status != Z_MEM_ERROR || sp_fail_memory(err);
}

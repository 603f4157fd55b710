/* The receipt and report of a game's ruling would be half of its size, so they are stored deflated: as the
 * plain length in four bytes, big-endian, and then a zlib stream. That starts with a zero, as no plain one
 * does. */
#include <zlib.h>

#include "store/parts.h"

enum { LENGTH_SIZE = 4, LONGEST = (1 << 24) - 1 };

bool sp_deflate(sp_text *text, sp_arena *arena, sp_error *err)
{
    if (text->length > LONGEST)
        return true;
    uLongf length = compressBound(text->length);
    uint8_t *bytes = sp_arena_reserve(arena, LENGTH_SIZE + length, 1);
    if (!bytes || compress2(bytes + LENGTH_SIZE, &length, (const Bytef *)text->data, text->length,
                            Z_BEST_SPEED) != Z_OK)
        return sp_fail_memory(err);
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        bytes[i] = (uint8_t)(text->length >> (8 * (LENGTH_SIZE - 1 - i)));
    *text = (sp_text){(const char *)bytes, LENGTH_SIZE + length};
    return true;
}

bool sp_inflate(sp_text *text, sp_arena *arena, sp_error *err)
{
    const uint8_t *bytes = (const uint8_t *)text->data;
    if (text->length < LENGTH_SIZE || bytes[0] != 0)
        return true;
    uLongf length = 0;
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        length = length * 256 + bytes[i];
    char *plain = sp_arena_alloc(arena, length + 1, 1);
    int status = plain ? uncompress((Bytef *)plain, &length, bytes + LENGTH_SIZE, text->length - LENGTH_SIZE)
                       : Z_MEM_ERROR;
    if (status == Z_OK)
        *text = (sp_text){plain, length};
    return status != Z_MEM_ERROR || sp_fail_memory(err);
}

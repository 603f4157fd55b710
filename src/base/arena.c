#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shinpan/base.h"

/* Under AddressSanitizer each piece is its own allocation, so that an overrun is seen. */
#ifdef SP_ARENA_PIECEWISE
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 64 * 1024 };
#endif
enum { ALIGNMENT = 16, FIRST_CAPACITY = 4 };

typedef struct block {
    struct block *older;
    alignas(ALIGNMENT) char bytes[];
} block;

struct sp_arena {
    block *blocks;
    char *next;
    size_t room, used, limit;
    alignas(ALIGNMENT) char first[];
};

sp_arena *sp_arena_new(size_t limit)
{
    sp_arena *arena = malloc(sizeof *arena + BLOCK_SIZE);
    if (arena) {
        arena->blocks = NULL;
        arena->limit = limit;
        sp_arena_reset(arena);
    }
    return arena;
}

void sp_arena_reset(sp_arena *arena)
{
    while (arena->blocks) {
        block *older = arena->blocks->older;
        free(arena->blocks);
        arena->blocks = older;
    }
    arena->next = arena->first;
    arena->room = BLOCK_SIZE;
    arena->used = 0;
}

void sp_arena_free(sp_arena *arena)
{
    if (arena)
        sp_arena_reset(arena);
    free(arena);
}

static char *add_block(sp_arena *arena, size_t size)
{
    block *added = malloc(sizeof *added + size);
    if (!added)
        return NULL;
    added->older = arena->blocks;
    arena->blocks = added;
    return added->bytes;
}

void *sp_arena_reserve(sp_arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > arena->limit - arena->used)
        return NULL;
    arena->used += bytes;
    size_t rounded = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (rounded > arena->room) {
        if (bytes > BLOCK_SIZE / 4)
            return add_block(arena, bytes);
        char *fresh = add_block(arena, BLOCK_SIZE);
        if (!fresh)
            return NULL;
        arena->next = fresh;
        arena->room = BLOCK_SIZE;
    }
    char *piece = arena->next;
    arena->next += rounded;
    arena->room -= rounded;
    return piece;
}

void *sp_arena_alloc(sp_arena *arena, size_t count, size_t size)
{
    void *piece = sp_arena_reserve(arena, count, size);
    return piece ? memset(piece, 0, count * size) : NULL;
}

void *sp_arena_grow(sp_arena *arena, void *items, size_t count, size_t size)
{
    /* The capacity need not be stored: it is the next power of two. */
    bool full = count == 0 || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0);
    if (!full)
        return items;
    void *larger = sp_arena_reserve(arena, count ? 2 * count : FIRST_CAPACITY, size);
    return larger && count ? memcpy(larger, items, count * size) : larger;
}

char *sp_arena_copy(sp_arena *arena, sp_text text)
{
    char *copy = sp_arena_reserve(arena, text.length + 1, 1);
    if (!copy)
        return NULL;
    if (text.length)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return copy;
}

char *sp_arena_vformat(sp_arena *arena, const char *format, va_list arguments)
{
    char first_try[512];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(first_try, sizeof first_try, format, arguments);
    char *string = length < 0 ? NULL : sp_arena_reserve(arena, (size_t)length + 1, 1);
    if (string && (size_t)length < sizeof first_try)
        memcpy(string, first_try, (size_t)length + 1);
    else if (string)
        vsnprintf(string, (size_t)length + 1, format, again);
    va_end(again);
    return string;
}

char *sp_arena_format(sp_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = sp_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return string;
}

size_t sp_arena_used(const sp_arena *arena)
{
    return arena->used;
}

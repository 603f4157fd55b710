/* shinpan/base.h: what every other header needs: version, limits, text slices and arenas. */
#ifndef SHINPAN_BASE_H
#define SHINPAN_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SP_VERSION "1.1.0"

#ifdef __cplusplus
#define SP_API extern "C" __attribute__((visibility("default")))
#else
#define SP_API __attribute__((visibility("default")))
#endif
#define SP_MUST_USE __attribute__((warn_unused_result))
#define SP_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#define SP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum {
    SP_MAX_BODY = 8 * 1024 * 1024, /* bytes in one request or record */
    SP_MAX_MOVES = 10000,          /* moves in one game */
    SP_MAX_BATCH = 1000,           /* games in one HTTP batch */
};

/* The stack that a thread needs for any call, with room to spare (docs/library.md). */
enum { SP_STACK_NEEDED = 128 * 1024 };

/* The version of the library that is loaded, which may be later than SP_VERSION. */
SP_API const char *sp_version(void);

/* Room in a struct for the fields of later versions. It must be zero, as any initialiser or library call
 * leaves it; so a struct that a caller fills in starts as `{0}`, and never as bare memory. */
typedef uint64_t sp_spare;

/* Bytes that belong to someone else. Not NUL-terminated. */
typedef struct sp_text {
    const char *data;
    size_t length;
} sp_text;

/* A NULL string gives the empty text. */
SP_API sp_text sp_text_of(const char *string);
/* Without the ASCII white space at either end. */
SP_API sp_text sp_text_trim(sp_text text);
SP_API bool sp_text_is(sp_text text, const char *string);
/* Ignores ASCII letter case. */
SP_API bool sp_text_is_any_case(sp_text text, const char *string);
/* Reads an optionally signed decimal integer that fills `text`. */
SP_API SP_MUST_USE bool sp_text_to_int(int64_t *out, sp_text text);

/* The memory of one call, freed in one place. Not safe for two threads at once. */
typedef struct sp_arena sp_arena;

/* Enough for any one game within the limits above. */
#define SP_ARENA_LIMIT ((size_t)256 * 1024 * 1024)

/* An arena that hands out at most `limit` bytes. NULL when out of memory. */
SP_API sp_arena *sp_arena_new(size_t limit);
/* Frees the arena and all that it handed out. NULL is harmless. */
SP_API void sp_arena_free(sp_arena *arena);
/* Takes back all that was handed out, keeping the arena for another call. */
SP_API void sp_arena_reset(sp_arena *arena);
/* How many bytes it has handed out. */
SP_API size_t sp_arena_used(const sp_arena *arena);
/* `count` zeroed items, 16-byte aligned. NULL when the limit or the memory has run out. */
SP_API void *sp_arena_alloc(sp_arena *arena, size_t count, size_t size);
/* The same, not zeroed. */
SP_API void *sp_arena_reserve(sp_arena *arena, size_t count, size_t size);
/* For an array that grows one item at a time from NULL: returns `items`, or a larger copy, with room for
 * item number `count`. NULL as above. */
SP_API void *sp_arena_grow(sp_arena *arena, void *items, size_t count, size_t size);
/* NUL-terminated strings in the arena. NULL as above. */
SP_API char *sp_arena_copy(sp_arena *arena, sp_text text);
SP_API char *sp_arena_format(sp_arena *arena, const char *format, ...) SP_PRINTF(2, 3);
SP_API char *sp_arena_vformat(sp_arena *arena, const char *format, va_list arguments) SP_PRINTF(2, 0);

#define SP_NEW(arena, type, count) ((type *)sp_arena_alloc((arena), (count), sizeof(type)))

#endif

/* What the libFuzzer targets share. Each defines `try_input`, and this header calls it. */
#ifndef SP_TESTS_FUZZ_H
#define SP_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "base/codes.h"
#include "base/utf8.h"

static void try_input(sp_text input, sp_arena *arena);

static inline void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "does not hold: %s\n", what);
        abort();
    }
}

/* No input may pass for a fault of the system, or be refused without a reason. */
static inline void require_clear_refusal(const sp_error *err)
{
    require(err->code != SP_OK && err->code != SP_E_NO_MEMORY && err->code < SP_E_BUSY && err->message[0],
            "a refusal blames the input");
}

/* Frees `out`. */
static inline void require_text(sp_buf *out)
{
    require(!out->failed && out->length && sp_utf8_is_valid(sp_buf_text(out)), "output is UTF-8");
    sp_buf_free(out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sp_arena *arena = sp_arena_new(SP_ARENA_LIMIT);
    try_input((sp_text){(const char *)data, size}, arena);
    sp_arena_free(arena);
    return 0;
}

#endif

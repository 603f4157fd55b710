/* The words of a name, so that it is found however it was typed. */
#ifndef SP_STORE_WORDS_H
#define SP_STORE_WORDS_H

#include "shinpan/base.h"

/* The runs of letters and digits in `text`, case-folded and normalised, with one space between them: `LEE,
 * Se-dol` gives `lee se dol`. NULL for lack of memory. Hashes of this are stored, so it can never change. */
const char *sp_words_of(sp_arena *arena, sp_text text);

/* Whether `part` stands in `words` as whole words or, in a script that has no spaces, anywhere. */
bool sp_words_contain(const char *words, const char *part);

#endif

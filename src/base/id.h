/* The names and hashes of stored things. */
#ifndef SP_BASE_ID_H
#define SP_BASE_ID_H

#include <stdint.h>

/* The id of a game, ruling or key. Empty means none. */
typedef struct sp_id {
    char text[40];
} sp_id;

typedef struct sp_digest {
    uint8_t bytes[32];
} sp_digest;

#endif

#include "base/nearest.h"

#include <string.h>

#include "base/numbers.h"
#include "base/text.h"

enum { LONGEST = 48, SHORTEST_PREFIX = 3 };

static char folded(char c)
{
    return sp_lower(c == '_' ? '-' : c);
}

static bool same(char a, char b)
{
    return folded(a) == folded(b);
}

/* How many letters must be added, dropped, replaced or swapped with their neighbour. */
static int edits_between(const char *a, int a_length, const char *b, int b_length)
{
    uint8_t edits[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int fewest = sp_max(i, j);
            if (i && j)
                fewest = sp_min(sp_min(edits[i - 1][j], edits[i][j - 1]) + 1,
                                edits[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                fewest = sp_min(fewest, edits[i - 2][j - 2] + 1);
            edits[i][j] = (uint8_t)fewest;
        }
    }
    return edits[a_length][b_length];
}

void sp_nearest_offer(sp_nearest *nearest, const char *name)
{
    if (nearest->typed.length > LONGEST || strlen(name) > LONGEST)
        return;
    int typed_length = (int)nearest->typed.length;
    int length = (int)strlen(name);
    int shared = sp_min(typed_length, length);
    int allowed = sp_max(1, sp_max(typed_length, length) / 3);
    int distance = edits_between(nearest->typed.data, typed_length, name, length);
    if (shared >= SHORTEST_PREFIX && edits_between(nearest->typed.data, shared, name, shared) == 0)
        distance = sp_min(distance, allowed);
    if (distance <= allowed && (!nearest->name || distance < nearest->distance)) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

/* What the two readers of positions drawn as text share. */
#ifndef SP_FORMATS_GRID_H
#define SP_FORMATS_GRID_H

#include "formats/import.h"

/* A diagram's points as they are drawn, one ASCII character each. Zeroed is empty. */
typedef struct sp_grid {
    char cells[SP_MAX_SIZE][SP_MAX_SIZE];
    int width, height;
    int column; /* of the next cell */
} sp_grid;

/* Each fails, with the line of `where`, if the board grows too large or its rows differ in length. */
SP_MUST_USE bool sp_grid_add_cell(sp_grid *grid, const sp_import *import, const char *where, char cell);
SP_MUST_USE bool sp_grid_end_row(sp_grid *grid, const sp_import *import, const char *where);

bool sp_grid_has_any(const sp_grid *grid, const char *cells);

/* Makes the grid the record's position, with stones on the cells named, and reads the komi, rules, handicap
 * and prisoners that the words around it give. */
SP_MUST_USE bool sp_grid_apply(const sp_grid *grid, const sp_import *import, const char *black,
                               const char *white);

/* Whether `line` is only a drawn edge, such as `+-----+`. */
bool sp_grid_is_edge(sp_text line);

#endif

/* Players as a record has them and as the store has them. */
#ifndef SP_APP_PLAYERS_H
#define SP_APP_PLAYERS_H

#include "shinpan/record.h"
#include "store/store.h"

static inline sp_personal sp_personal_of(const sp_player players[SP_COLORS])
{
    const sp_player *black = &players[SP_BLACK], *white = &players[SP_WHITE];
    return (sp_personal){.black = {black->name, black->id, black->rank},
                         .white = {white->name, white->id, white->rank}};
}

static inline void sp_players_of(sp_player out[SP_COLORS], const sp_personal *personal)
{
    const sp_person *black = &personal->black, *white = &personal->white;
    out[SP_BLACK] = (sp_player){black->name, black->id, black->rank};
    out[SP_WHITE] = (sp_player){white->name, white->id, white->rank};
}

#endif

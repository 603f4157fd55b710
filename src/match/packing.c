/* Numbers are big-endian, and fields within a byte are listed from the top.
 *
 *     head    1 byte: a one, then authority (2 bits), colour (2), waiting (2), clocks are kept (1)
 *             6 bytes: the time;  8 bytes: the key's id, if a key acted
 *     clocks  1 byte: system (5 bits), running (2), has a deadline (1)
 *             LEB128 each: uptime; Black's and then White's main, period and count; and what is left, less
 *             what the running clock plainly shows. A length of time is twice its seconds if those are
 *             whole, and else twice its milliseconds and one
 *     move    3 bytes: number (14 bits), column (5), row (5); a pass is column 31
 */
#include "match/packing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PACKED = 0x80, TIME_SIZE = 6, KEY_SIZE = 8, PASS_COLUMN = 31, LONGEST_LEB128 = 8 };

bool sp_is_packed(sp_text bytes)
{
    return bytes.length && (uint8_t)bytes.data[0] >= PACKED;
}

static bool is_key(sp_authority authority)
{
    return authority == SP_AS_HOST || authority == SP_AS_REFEREE;
}

static void pack(sp_buf *out, uint64_t number, unsigned size)
{
    while (size--)
        sp_buf_add_char(out, (char)(number >> (8 * size)));
}

static void pack_leb128(sp_buf *out, int64_t number)
{
    for (; number >= 128; number /= 128)
        pack(out, (uint64_t)(128 + number % 128), 1);
    pack(out, (uint64_t)number, 1);
}

static void pack_time(sp_buf *out, int64_t ms)
{
    pack_leb128(out, ms % 1000 ? 2 * ms + 1 : ms / 500);
}

/* All of a turn's time, unless a byo-yomi period is partly used. */
static int64_t plainly_left(const sp_clocks *clocks)
{
    sp_clock running = clocks->of[clocks->running];
    return running.main + running.period * (clocks->system == SP_TIME_BYOYOMI ? running.count : 1);
}

static void pack_clocks(sp_buf *out, const sp_clocks *clocks)
{
    pack(out, clocks->system * 8U + clocks->running * 2U + clocks->has_deadline, 1);
    pack_leb128(out, clocks->uptime);
    SP_EACH_COLOR (color) {
        pack_time(out, clocks->of[color].main);
        pack_time(out, clocks->of[color].period);
        pack_leb128(out, clocks->of[color].count);
    }
    pack_time(out, clocks->left - plainly_left(clocks));
}

void sp_pack_head(sp_buf *out, const sp_event *event)
{
    const sp_actor *actor = &event->actor;
    pack(out,
         PACKED + actor->authority * 32U + actor->color * 8U + event->waiting * 2U + event->clocks.are_kept,
         1);
    pack(out, (uint64_t)event->at, TIME_SIZE);
    if (is_key(actor->authority))
        pack(out, strtoull(actor->key, NULL, 16), KEY_SIZE);
    if (event->clocks.are_kept)
        pack_clocks(out, &event->clocks);
}

void sp_pack_move(sp_buf *out, const sp_event *event)
{
    sp_point point = event->point;
    int place = point == SP_PASS ? PASS_COLUMN * 32 : sp_point_x(point) * 32 + sp_point_y(point);
    pack(out, (uint64_t)event->move_number * 1024 + (uint64_t)place, SP_PACKED_MOVE_SIZE);
}

/* Past the end it gives zeros and leaves `rest` NULL, so that the caller checks once. */
static uint64_t unpack(sp_text *rest, size_t size)
{
    uint64_t number = 0;
    if (rest->length < size) {
        *rest = (sp_text){0};
        return 0;
    }
    for (size_t i = 0; i < size; i++)
        number = number * 256 + (uint8_t)rest->data[i];
    *rest = (sp_text){rest->data + size, rest->length - size};
    return number;
}

static int64_t unpack_leb128(sp_text *rest, int64_t most)
{
    uint64_t number = 0, byte = 128;
    for (unsigned i = 0; i < LONGEST_LEB128 && byte >= 128; i++) {
        byte = unpack(rest, 1);
        number |= byte % 128 << (7 * i);
    }
    if (byte < 128 && (int64_t)number <= most)
        return (int64_t)number;
    *rest = (sp_text){0};
    return 0;
}

static int64_t unpack_time(sp_text *rest, int64_t most)
{
    int64_t number = unpack_leb128(rest, 2 * most + 1);
    return number % 2 ? number / 2 : number * 500;
}

static bool unpack_clocks(sp_clocks *out, sp_text *rest)
{
    uint64_t flags = unpack(rest, 1);
    *out =
        (sp_clocks){true, (sp_time_system)(flags / 8), (sp_color)(flags / 2 % 4), .has_deadline = flags % 2};
    out->uptime = unpack_leb128(rest, INT64_MAX);
    SP_EACH_COLOR (color) {
        out->of[color].main = unpack_time(rest, SP_MAX_MOVES * SP_LONGEST_TIME);
        out->of[color].period = unpack_time(rest, SP_LONGEST_TIME);
        out->of[color].count = (int)unpack_leb128(rest, SP_MOST_PERIODS);
    }
    if (out->system > SP_TIME_CANADIAN || out->running > SP_WHITE)
        return false;
    out->left = plainly_left(out) + unpack_time(rest, SP_MOST_PERIODS * SP_LONGEST_TIME);
    return true;
}

bool sp_unpack_head(sp_event *out, sp_text *rest)
{
    uint64_t flags = unpack(rest, 1);
    out->actor.authority = (sp_authority)(flags / 32 % 4);
    out->actor.color = (sp_color)(flags / 8 % 4);
    out->waiting = (unsigned)(flags / 2 % 4);
    out->at = (int64_t)unpack(rest, TIME_SIZE);
    if (is_key(out->actor.authority))
        snprintf(out->actor.key, sizeof out->actor.key, "%016" PRIx64, unpack(rest, KEY_SIZE));
    return (flags % 2 == 0 || unpack_clocks(&out->clocks, rest)) && rest->data &&
           out->actor.color <= SP_WHITE;
}

bool sp_unpack_move(sp_event *out, sp_text *rest)
{
    int packed = (int)unpack(rest, SP_PACKED_MOVE_SIZE), x = packed / 32 % 32, y = packed % 32;
    bool is_on_board = x < SP_MAX_SIZE && y < SP_MAX_SIZE;
    out->type = SP_EVENT_MOVED;
    out->move_number = packed / 1024;
    out->point = is_on_board ? sp_point_at(x, y) : SP_PASS;
    return (is_on_board || (x == PASS_COLUMN && y == 0)) && out->move_number <= SP_MAX_MOVES;
}

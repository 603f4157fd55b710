/* Fields within a byte are listed from the top, and numbers of a fixed size are big-endian.
 *
 *     head    1 byte: a one, then authority (2 bits), colour (2), waiting (2), clocks are kept (1)
 *             the time, as a difference;  8 bytes: the key's id, if a key acted
 *     clocks  LEB128: a bit for each reading, the first lowest, that differs; running (2), has a deadline (1)
 *             those readings, as differences
 *     move    3 bytes: number (14 bits), column (5), row (5); a pass is column 31
 *
 * A move's differences are from the game's origin, and another event's from zero. Each is the LEB128 of twice
 * its size, plus one if it is negative.
 */
#include "match/packing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PACKED = 0x80, KEY_SIZE = 8, MOVE_SIZE = 3, PASS_COLUMN = 31, LONGEST_LEB128 = 8 };

/* Those that change most come first, so that their bits fit one byte. */
enum {
    BLACK_MAIN,
    WHITE_MAIN,
    UPTIME_LESS_TIME,
    HIDDEN_LEFT, /* what is left, less what the running clock plainly shows. An origin's counts as 0 */
    BLACK_PERIOD,
    WHITE_PERIOD,
    BLACK_COUNT,
    WHITE_COUNT,
    SYSTEM,
    READING_COUNT,
};

typedef struct readings {
    int64_t of[READING_COUNT];
} readings;

static const sp_game_origin ZERO = {0};

bool sp_is_packed(sp_text bytes)
{
    return bytes.length && (uint8_t)bytes.data[0] >= PACKED;
}

static bool is_key(sp_authority authority)
{
    return authority == SP_AS_HOST || authority == SP_AS_REFEREE;
}

/* All of a turn's time, unless a byo-yomi period is partly used. */
static int64_t plainly_left(const sp_clocks *clocks)
{
    sp_clock running = clocks->of[clocks->running];
    return running.main + running.period * (clocks->system == SP_TIME_BYOYOMI ? running.count : 1);
}

static readings readings_of(const sp_clocks *clocks, int64_t at)
{
    sp_clock black = clocks->of[SP_BLACK], white = clocks->of[SP_WHITE];
    return (readings){{black.main, white.main, clocks->uptime - at, 0, black.period, white.period,
                       black.count, white.count, clocks->system}};
}

static void pack(sp_buf *out, uint64_t number, unsigned size)
{
    while (size--)
        sp_buf_add_char(out, (char)(number >> (8 * size)));
}

static void pack_leb128(sp_buf *out, uint64_t number)
{
    for (; number >= 128; number /= 128)
        pack(out, 128 + number % 128, 1);
    pack(out, number, 1);
}

static void pack_difference(sp_buf *out, int64_t difference)
{
    pack_leb128(out, 2 * (uint64_t)llabs(difference) + (difference < 0));
}

static void pack_clocks(sp_buf *out, const sp_event *event, const sp_game_origin *origin)
{
    const sp_clocks *clocks = &event->clocks;
    readings now = readings_of(clocks, event->at), then = readings_of(&origin->clocks, origin->at);
    now.of[HIDDEN_LEFT] = clocks->left - plainly_left(clocks);
    unsigned flags = clocks->running * 2U + clocks->has_deadline;
    for (unsigned i = 0; i < READING_COUNT; i++)
        flags += now.of[i] != then.of[i] ? 8U << i : 0;
    pack_leb128(out, flags);
    for (unsigned i = 0; i < READING_COUNT; i++)
        if (now.of[i] != then.of[i])
            pack_difference(out, now.of[i] - then.of[i]);
}

static void pack_move(sp_buf *out, const sp_event *event)
{
    sp_point point = event->point;
    int place = point == SP_PASS ? PASS_COLUMN * 32 : sp_point_x(point) * 32 + sp_point_y(point);
    pack(out, (uint64_t)event->move_number * 1024 + (uint64_t)place, MOVE_SIZE);
}

void sp_pack(sp_buf *out, const sp_event *event, const sp_game_origin *origin)
{
    const sp_actor *actor = &event->actor;
    origin = event->type == SP_EVENT_MOVED ? origin : &ZERO;
    pack(out,
         PACKED + actor->authority * 32U + actor->color * 8U + event->waiting * 2U + event->clocks.are_kept,
         1);
    pack_difference(out, event->at - origin->at);
    if (is_key(actor->authority))
        pack(out, strtoull(actor->key, NULL, 16), KEY_SIZE);
    if (event->clocks.are_kept)
        pack_clocks(out, event, origin);
    if (event->type == SP_EVENT_MOVED)
        pack_move(out, event);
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

static uint64_t unpack_leb128(sp_text *rest)
{
    uint64_t number = 0, byte = 128;
    for (unsigned i = 0; i < LONGEST_LEB128 && byte >= 128; i++) {
        byte = unpack(rest, 1);
        number |= byte % 128 << (7 * i);
    }
    if (byte >= 128)
        *rest = (sp_text){0};
    return number;
}

static int64_t unpack_difference(sp_text *rest)
{
    uint64_t number = unpack_leb128(rest);
    return number % 2 ? -(int64_t)(number / 2) : (int64_t)(number / 2);
}

static bool is_within(int64_t number, int64_t most)
{
    return number >= 0 && number <= most;
}

static bool set_clock(sp_clock *out, int64_t main, int64_t period, int64_t count)
{
    *out = (sp_clock){main, period, (int)count};
    return is_within(main, SP_MAX_MOVES * SP_LONGEST_TIME) && is_within(period, SP_LONGEST_TIME) &&
           is_within(count, SP_MOST_PERIODS);
}

static bool set_clocks(sp_event *out, uint64_t flags, const readings *differences,
                       const sp_game_origin *origin)
{
    readings now = readings_of(&origin->clocks, origin->at);
    for (size_t i = 0; i < READING_COUNT; i++)
        now.of[i] += differences->of[i];
    sp_clocks *clocks = &out->clocks;
    *clocks = (sp_clocks){true, (sp_time_system)now.of[SYSTEM], (sp_color)(flags / 2 % 4),
                          .has_deadline = flags % 2, .uptime = out->at + now.of[UPTIME_LESS_TIME]};
    if (flags >= 8U << READING_COUNT || !is_within(now.of[SYSTEM], SP_TIME_CANADIAN) ||
        clocks->running > SP_WHITE || clocks->uptime < 0 ||
        !set_clock(&clocks->of[SP_BLACK], now.of[BLACK_MAIN], now.of[BLACK_PERIOD], now.of[BLACK_COUNT]) ||
        !set_clock(&clocks->of[SP_WHITE], now.of[WHITE_MAIN], now.of[WHITE_PERIOD], now.of[WHITE_COUNT]))
        return false;
    clocks->left = plainly_left(clocks) + now.of[HIDDEN_LEFT];
    return clocks->left >= 0;
}

static bool unpack_move(sp_event *out, sp_text *rest)
{
    int packed = (int)unpack(rest, MOVE_SIZE), x = packed / 32 % 32, y = packed % 32;
    bool is_on_board = x < SP_MAX_SIZE && y < SP_MAX_SIZE;
    out->type = SP_EVENT_MOVED;
    out->move_number = packed / 1024;
    out->point = is_on_board ? sp_point_at(x, y) : SP_PASS;
    return (is_on_board || (x == PASS_COLUMN && y == 0)) && out->move_number <= SP_MAX_MOVES;
}

bool sp_unpack(sp_event *out, sp_text *rest, const sp_game_origin *origin)
{
    uint64_t flags = unpack(rest, 1);
    bool has_clocks = flags % 2;
    out->actor.authority = (sp_authority)(flags / 32 % 4);
    out->actor.color = (sp_color)(flags / 8 % 4);
    out->waiting = (unsigned)(flags / 2 % 4);
    out->at = unpack_difference(rest);
    if (is_key(out->actor.authority))
        snprintf(out->actor.key, sizeof out->actor.key, "%016" PRIx64, unpack(rest, KEY_SIZE));
    uint64_t clock_flags = has_clocks ? unpack_leb128(rest) : 0;
    readings differences;
    for (unsigned i = 0; i < READING_COUNT; i++)
        differences.of[i] = clock_flags & 8U << i ? unpack_difference(rest) : 0;
    bool is_move = rest->length == MOVE_SIZE; /* no type's name is so short */
    origin = is_move ? origin : &ZERO;
    if (!origin || !rest->data || out->actor.color > SP_WHITE)
        return false;
    out->at += origin->at;
    return out->at >= 0 && (!has_clocks || set_clocks(out, clock_flags, &differences, origin)) &&
           (!is_move || unpack_move(out, rest));
}

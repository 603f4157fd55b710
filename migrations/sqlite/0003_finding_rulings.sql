-- All that is here follows from the rulings. Names need the secret key, so it is the next server to start that
-- enters the rulings which are already stored.

-- What a CSV needs, apart from the wide rows of `ruling`. `players` repeats that of ruling_personal, and is
-- erased with it. Times never fall within a stretch; a clock that is put back starts the next.
CREATE TABLE ruling_summary (
    number        INTEGER PRIMARY KEY,
    id            TEXT NOT NULL,
    stretch       INTEGER NOT NULL,
    issued_at     INTEGER NOT NULL,
    cells         BLOB NOT NULL,
    players       BLOB,
    superseded_by TEXT
) STRICT;
CREATE INDEX summary_by_time ON ruling_summary (stretch, issued_at, number);

-- Which rulings have a tag, such as an owner or a word of a name, so that any filters can be combined without
-- reading a ruling that fails one. A row is of one block of 4,096 rulings. It has a bit for each, lowest first,
-- from `start` (a multiple of 64) to the last that has had the tag, so a rare tag takes a few bytes. An era is
-- 8,192 rulings; it comes first so that writes stay within a few pages.
--
-- with_bit(bits, index, value) sets one, and first adds zeros if `bits` is too short. SQLite has it from
-- src/store/sqlite.c.
CREATE TABLE ruling_tag (
    era   INTEGER NOT NULL,
    tag   BLOB NOT NULL,
    block INTEGER NOT NULL,
    start INTEGER NOT NULL,
    bits  BLOB NOT NULL,
    PRIMARY KEY (era, tag, block)
) STRICT, WITHOUT ROWID;

-- The rulings that stand, by a keyed hash of their reference and both players.
CREATE TABLE ruling_pairing (
    label  BLOB NOT NULL,
    number INTEGER NOT NULL,
    owner  TEXT NOT NULL,
    winner TEXT NOT NULL,
    result TEXT, -- NULL if only the winner is known
    PRIMARY KEY (label, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX pairing_by_number ON ruling_pairing (number);

-- Two of those that contradict each other.
CREATE TABLE ruling_conflict (
    later         INTEGER NOT NULL,
    earlier       INTEGER NOT NULL,
    later_owner   TEXT NOT NULL,
    earlier_owner TEXT NOT NULL,
    PRIMARY KEY (later, earlier)
) STRICT, WITHOUT ROWID;
CREATE INDEX conflict_by_earlier ON ruling_conflict (earlier, later_owner);

DROP TABLE ruling_player;
DROP INDEX ruling_by_owner;
DROP INDEX ruling_by_reference;
DROP INDEX ruling_by_time;

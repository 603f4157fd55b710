-- All that is here follows from the rulings. Names need the secret key, so it is the next server to start that
-- enters the rulings which are already stored.

-- What a CSV needs, apart from the wide rows of `ruling`. `players` repeats that of ruling_personal, and is
-- erased with it. Times never fall within a stretch; a clock that is put back starts the next.
CREATE TABLE ruling_summary (
    number    INTEGER PRIMARY KEY,
    id        TEXT NOT NULL,
    stretch   INTEGER NOT NULL,
    issued_at INTEGER NOT NULL,
    cells     BLOB NOT NULL,
    players   BLOB
) STRICT;
CREATE INDEX summary_by_time ON ruling_summary (stretch, issued_at, number);

-- Which rulings have a tag, such as an owner or a word of a name: a bit for each of the 256 of a block. So
-- any filters can be combined without reading a ruling that fails one. An era is 8,192 rulings; it comes
-- first so that writes stay within a few pages.
CREATE TABLE ruling_tag (
    era   INTEGER NOT NULL,
    tag   BLOB NOT NULL,
    block INTEGER NOT NULL,
    bits0 INTEGER NOT NULL,
    bits1 INTEGER NOT NULL,
    bits2 INTEGER NOT NULL,
    bits3 INTEGER NOT NULL,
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

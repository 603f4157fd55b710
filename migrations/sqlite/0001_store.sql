-- Times are milliseconds since 1970. The runner supplies the transaction, and every connection sets
-- recursive_triggers, without which REPLACE would get past the delete triggers.

CREATE TABLE setting (
    name  TEXT PRIMARY KEY,
    value BLOB NOT NULL
) STRICT;

CREATE TABLE api_key (
    id         TEXT PRIMARY KEY,
    hash       BLOB NOT NULL CHECK (length(hash) = 32),
    role       TEXT NOT NULL CHECK (role IN ('admin', 'referee', 'client', 'auditor')),
    name       TEXT,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE signing_key (
    number         INTEGER PRIMARY KEY,
    kid            TEXT NOT NULL UNIQUE,
    public_key     BLOB NOT NULL CHECK (length(public_key) = 32),
    first_sequence INTEGER NOT NULL CHECK (first_sequence >= 1)
) STRICT;

CREATE TABLE game (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    owner      TEXT NOT NULL,
    reference  TEXT,
    phase      TEXT NOT NULL,
    version    INTEGER NOT NULL CHECK (version >= 0),
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX game_by_owner ON game (owner, number);
CREATE INDEX game_by_reference ON game (reference, number) WHERE reference IS NOT NULL;
CREATE INDEX game_by_phase ON game (phase, number);
CREATE INDEX game_by_owner_and_phase ON game (owner, phase, number);

CREATE TABLE game_event (
    game     INTEGER NOT NULL REFERENCES game (number),
    sequence INTEGER NOT NULL CHECK (sequence >= 1),
    body     BLOB NOT NULL,
    PRIMARY KEY (game, sequence)
) STRICT, WITHOUT ROWID;

CREATE TABLE ruling (
    sequence   INTEGER PRIMARY KEY CHECK (sequence >= 1),
    id         TEXT NOT NULL UNIQUE,
    owner      TEXT NOT NULL,
    issued_at  INTEGER NOT NULL,
    reference  TEXT,
    game       TEXT REFERENCES game (id),
    supersedes TEXT REFERENCES ruling (id),
    origin     TEXT,    -- of a correction: the ruling that the first appeal was against
    revision   INTEGER, -- of a correction: which it is, from 1
    receipt    BLOB NOT NULL,
    report     BLOB NOT NULL
) STRICT;
CREATE UNIQUE INDEX ruling_superseded_once ON ruling (supersedes) WHERE supersedes IS NOT NULL;
CREATE INDEX ruling_by_origin ON ruling (origin, revision) WHERE origin IS NOT NULL;
CREATE INDEX ruling_by_owner ON ruling (owner, sequence);
CREATE INDEX ruling_by_time ON ruling (issued_at, sequence);
CREATE INDEX ruling_by_reference ON ruling (reference, sequence) WHERE reference IS NOT NULL;
CREATE INDEX ruling_by_game ON ruling (game, sequence) WHERE game IS NOT NULL;

-- Personal data, encrypted. Rows are only appended, and erasure overwrites them at the same length. So SQLite
-- never moves one between pages, which can leave a copy behind even with secure_delete.
CREATE TABLE game_personal (
    number   INTEGER PRIMARY KEY REFERENCES game (number),
    players  BLOB NOT NULL,
    original BLOB NOT NULL
) STRICT;

CREATE TABLE ruling_personal (
    number   INTEGER PRIMARY KEY REFERENCES ruling (sequence),
    players  BLOB NOT NULL,
    original BLOB NOT NULL
) STRICT;

-- A label is a keyed hash of a player's name or id.
CREATE TABLE game_player (
    label  BLOB NOT NULL,
    number INTEGER NOT NULL REFERENCES game (number),
    PRIMARY KEY (label, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE ruling_player (
    label  BLOB NOT NULL,
    number INTEGER NOT NULL REFERENCES ruling (sequence),
    PRIMARY KEY (label, number)
) STRICT, WITHOUT ROWID;

-- Keyed hashes of a caller's Idempotency-Key and of its request, and what that request made.
CREATE TABLE retry (
    key     BLOB PRIMARY KEY,
    request BLOB NOT NULL,
    made    TEXT NOT NULL,
    version INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER ruling_no_update BEFORE UPDATE ON ruling
BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER ruling_no_delete BEFORE DELETE ON ruling
BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER game_event_no_update BEFORE UPDATE ON game_event
BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER game_event_no_delete BEFORE DELETE ON game_event
BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER signing_key_no_update BEFORE UPDATE ON signing_key
BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER signing_key_no_delete BEFORE DELETE ON signing_key
BEGIN SELECT RAISE(ABORT, 'append-only'); END;

-- The sqlite3 shell does not set recursive_triggers, so REPLACE is stopped here as well.
CREATE TRIGGER ruling_no_replace BEFORE INSERT ON ruling
WHEN EXISTS (SELECT 1 FROM ruling WHERE sequence = NEW.sequence)
  OR EXISTS (SELECT 1 FROM ruling WHERE id = NEW.id)
  OR EXISTS (SELECT 1 FROM ruling WHERE supersedes = NEW.supersedes)
BEGIN SELECT RAISE(ABORT, 'append-only'); END;

-- Uptime is the milliseconds during which some server has been running clocks. Deadlines are in uptime, so
-- that neither an outage nor the wall clock can touch them.
CREATE TABLE heartbeat (
    server  TEXT PRIMARY KEY,
    uptime  INTEGER NOT NULL,
    settled INTEGER NOT NULL, -- it is done with every move that arrived before this,
    held    TEXT NOT NULL     -- but for these
) STRICT, WITHOUT ROWID;

-- A server of release 1.0.0 that is still running knows nothing of clocks, the feed or replaced tokens. Without
-- these columns it can neither read nor write a game or a ruling, and is not ready.
ALTER TABLE game RENAME updated_at TO changed_at;
ALTER TABLE ruling RENAME receipt TO stored_receipt; -- that of a game is deflated from now on, as is its report
ALTER TABLE signing_key RENAME public_key TO verifying_key;

-- `waiting` and `seats` are sets: 1 for Black and 2 for White.
ALTER TABLE game ADD waiting INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game ADD needs_referee INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game ADD deadline INTEGER;

-- Only its events can tell whom an older game waits for, and only its rulings which result stands. The next
-- server that starts works through these.
CREATE TABLE game_incomplete (number INTEGER PRIMARY KEY) STRICT;
INSERT INTO game_incomplete SELECT number FROM game
WHERE phase <> 'finished' OR id IN (SELECT game FROM ruling WHERE supersedes IS NOT NULL);
CREATE INDEX game_by_referee ON game (needs_referee, number) WHERE needs_referee = 1;
CREATE INDEX game_by_deadline ON game (deadline) WHERE deadline IS NOT NULL;

-- NULL once the game is finished, so that these indexes hold only the games in progress.
ALTER TABLE game_player ADD seats INTEGER;
CREATE INDEX seat_by_label ON game_player (label, number, seats) WHERE seats IS NOT NULL;
CREATE INDEX seat_by_game ON game_player (number) WHERE seats IS NOT NULL;

-- The retry of a command, on its last event. It has only one game's commands to differ from, so 43 bits of
-- the key's hash and then 20 of the request's will do.
ALTER TABLE game_event ADD retry INTEGER;

-- `owner` is the first key of a line of replacements.
ALTER TABLE api_key ADD replaces TEXT;
ALTER TABLE api_key ADD owner TEXT;
CREATE INDEX api_key_revoked ON api_key (revoked_at) WHERE revoked_at IS NOT NULL;

-- Only the seats whose token has been replaced.
CREATE TABLE seat_token (
    game   TEXT NOT NULL REFERENCES game (id),
    seat   INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;

-- Every event and ruling, in the order of commits. `number` is a game's; or, with no `version`, a ruling's.
CREATE TABLE feed (
    place   INTEGER PRIMARY KEY,
    number  INTEGER NOT NULL,
    version INTEGER
) STRICT;

-- The blocks of 64 places in which an owner has entries. An index of each entry would double the feed's size.
CREATE TABLE feed_block (
    owner TEXT NOT NULL,
    block INTEGER NOT NULL,
    PRIMARY KEY (owner, block)
) STRICT, WITHOUT ROWID;

-- What is already stored enters the feed a game at a time, by its last change. The LIMIT keeps the order.
INSERT INTO feed (number, version)
SELECT s.number, e.sequence
FROM (SELECT changed_at, 0 AS is_ruling, number FROM game
      UNION ALL SELECT issued_at, 1, sequence FROM ruling ORDER BY 1, 2, 3 LIMIT -1) s
LEFT JOIN game_event e ON s.is_ruling = 0 AND e.game = s.number;

INSERT OR IGNORE INTO feed_block
SELECT CASE WHEN f.version IS NULL THEN (SELECT owner FROM ruling WHERE sequence = f.number)
            ELSE (SELECT owner FROM game WHERE number = f.number) END, f.place / 64
FROM feed f;

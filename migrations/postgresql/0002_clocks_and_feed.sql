-- The changes of ../sqlite/0002_clocks_and_feed.sql, which explains them.

SET LOCAL enable_seqscan = on;
SET LOCAL enable_sort = on;
SET LOCAL enable_hashjoin = on;

CREATE TABLE heartbeat (
    server  text COLLATE "C" PRIMARY KEY,
    uptime  bigint NOT NULL,
    settled bigint NOT NULL,
    held    text NOT NULL
);

ALTER TABLE game RENAME updated_at TO changed_at;
ALTER TABLE ruling RENAME receipt TO stored_receipt;
ALTER TABLE signing_key RENAME public_key TO verifying_key;

ALTER TABLE game ADD waiting bigint NOT NULL DEFAULT 0, ADD needs_referee bigint NOT NULL DEFAULT 0,
    ADD deadline bigint;
CREATE TABLE game_incomplete (number bigint PRIMARY KEY);
INSERT INTO game_incomplete SELECT number FROM game
WHERE phase <> 'finished' OR id IN (SELECT game FROM ruling WHERE supersedes IS NOT NULL);
CREATE INDEX game_by_referee ON game (needs_referee, number) WHERE needs_referee = 1;
CREATE INDEX game_by_deadline ON game (deadline) WHERE deadline IS NOT NULL;

ALTER TABLE game_player ADD seats bigint;
CREATE INDEX seat_by_label ON game_player (label, number, seats) WHERE seats IS NOT NULL;
CREATE INDEX seat_by_game ON game_player (number) WHERE seats IS NOT NULL;

ALTER TABLE game_event ADD retry bigint;

ALTER TABLE api_key ADD replaces text COLLATE "C", ADD owner text COLLATE "C";
CREATE INDEX api_key_revoked ON api_key (revoked_at) WHERE revoked_at IS NOT NULL;

CREATE TABLE seat_token (
    game   text COLLATE "C" NOT NULL REFERENCES game (id),
    seat   bigint NOT NULL,
    serial bigint NOT NULL,
    PRIMARY KEY (game, seat)
);

CREATE TABLE feed (
    place   bigint PRIMARY KEY,
    number  bigint NOT NULL,
    version bigint
);

CREATE TABLE feed_block (
    owner text COLLATE "C" NOT NULL,
    block bigint NOT NULL,
    PRIMARY KEY (owner, block)
);

INSERT INTO feed
SELECT row_number() OVER (ORDER BY s.changed_at, s.is_ruling, s.number, e.sequence), s.number, e.sequence
FROM (SELECT changed_at, 0 AS is_ruling, number FROM game
      UNION ALL SELECT issued_at, 1, sequence FROM ruling) s
LEFT JOIN game_event e ON s.is_ruling = 0 AND e.game = s.number;

INSERT INTO feed_block
SELECT g.owner, f.place / 64 FROM feed f JOIN game g ON g.number = f.number WHERE f.version IS NOT NULL
UNION SELECT r.owner, f.place / 64 FROM feed f JOIN ruling r ON r.sequence = f.number WHERE f.version IS NULL;

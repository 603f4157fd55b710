-- The tables of ../sqlite/0001_store.sql, which explains them. Text is compared byte by byte, as it is there.

CREATE TABLE setting (
    name  text PRIMARY KEY,
    value bytea NOT NULL
);

CREATE TABLE api_key (
    id         text COLLATE "C" PRIMARY KEY,
    hash       bytea NOT NULL CHECK (length(hash) = 32),
    role       text NOT NULL CHECK (role IN ('admin', 'referee', 'client', 'auditor')),
    name       text,
    created_at bigint NOT NULL,
    revoked_at bigint
);

CREATE TABLE signing_key (
    number         bigint PRIMARY KEY,
    kid            text NOT NULL UNIQUE,
    public_key     bytea NOT NULL CHECK (length(public_key) = 32),
    first_sequence bigint NOT NULL CHECK (first_sequence >= 1)
);

-- Room in each page lets a move update its game without touching the indexes.
CREATE TABLE game (
    number     bigint PRIMARY KEY,
    id         text COLLATE "C" NOT NULL UNIQUE,
    owner      text COLLATE "C" NOT NULL,
    reference  text COLLATE "C",
    phase      text COLLATE "C" NOT NULL,
    version    bigint NOT NULL CHECK (version >= 0),
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL
) WITH (fillfactor = 70);
CREATE INDEX game_by_owner ON game (owner, number);
CREATE INDEX game_by_reference ON game (reference, number) WHERE reference IS NOT NULL;
CREATE INDEX game_by_phase ON game (phase, number);
CREATE INDEX game_by_owner_and_phase ON game (owner, phase, number);

CREATE TABLE game_event (
    game     bigint NOT NULL REFERENCES game (number),
    sequence bigint NOT NULL CHECK (sequence >= 1),
    body     bytea NOT NULL,
    PRIMARY KEY (game, sequence)
);

CREATE TABLE ruling (
    sequence   bigint PRIMARY KEY CHECK (sequence >= 1),
    id         text COLLATE "C" NOT NULL UNIQUE,
    owner      text COLLATE "C" NOT NULL,
    issued_at  bigint NOT NULL,
    reference  text COLLATE "C",
    game       text COLLATE "C" REFERENCES game (id),
    supersedes text COLLATE "C" REFERENCES ruling (id),
    origin     text COLLATE "C",
    revision   bigint,
    receipt    bytea NOT NULL,
    report     bytea NOT NULL
);
-- Compressing would cost more than the rest of an insert, and it would happen under the one write lock.
ALTER TABLE ruling ALTER receipt SET STORAGE EXTERNAL, ALTER report SET STORAGE EXTERNAL,
    SET (toast_tuple_target = 8160);
CREATE UNIQUE INDEX ruling_superseded_once ON ruling (supersedes) WHERE supersedes IS NOT NULL;
CREATE INDEX ruling_by_origin ON ruling (origin, revision) WHERE origin IS NOT NULL;
CREATE INDEX ruling_by_owner ON ruling (owner, sequence);
CREATE INDEX ruling_by_time ON ruling (issued_at, sequence);
CREATE INDEX ruling_by_reference ON ruling (reference, sequence) WHERE reference IS NOT NULL;
CREATE INDEX ruling_by_game ON ruling (game, sequence) WHERE game IS NOT NULL;

CREATE TABLE game_personal (
    number   bigint PRIMARY KEY REFERENCES game (number),
    players  bytea NOT NULL,
    original bytea NOT NULL
);
ALTER TABLE game_personal ALTER original SET STORAGE EXTERNAL;

CREATE TABLE ruling_personal (
    number   bigint PRIMARY KEY REFERENCES ruling (sequence),
    players  bytea NOT NULL,
    original bytea NOT NULL
);
ALTER TABLE ruling_personal ALTER original SET STORAGE EXTERNAL;

CREATE TABLE game_player (
    label  bytea NOT NULL,
    number bigint NOT NULL REFERENCES game (number),
    PRIMARY KEY (label, number)
);

CREATE TABLE ruling_player (
    label  bytea NOT NULL,
    number bigint NOT NULL REFERENCES ruling (sequence),
    PRIMARY KEY (label, number)
);

CREATE TABLE retry (
    key     bytea PRIMARY KEY,
    request bytea NOT NULL,
    made    text NOT NULL,
    version bigint NOT NULL
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'append-only';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ruling
    EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON game_event
    EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON signing_key
    EXECUTE FUNCTION refuse_change();

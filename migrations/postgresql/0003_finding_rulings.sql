-- The changes of ../sqlite/0003_finding_rulings.sql, which explains them.

CREATE TABLE ruling_summary (
    number        bigint PRIMARY KEY,
    id            text COLLATE "C" NOT NULL,
    stretch       bigint NOT NULL,
    issued_at     bigint NOT NULL,
    cells         bytea NOT NULL,
    players       bytea,
    superseded_by text COLLATE "C"
);
CREATE INDEX summary_by_time ON ruling_summary (stretch, issued_at, number);

-- Room in each page lets a ruling set its bit without touching the index.
CREATE TABLE ruling_tag (
    era   bigint NOT NULL,
    tag   bytea NOT NULL,
    block bigint NOT NULL,
    start bigint NOT NULL,
    bits  bytea NOT NULL,
    PRIMARY KEY (era, tag, block)
) WITH (fillfactor = 80);

CREATE FUNCTION with_bit(bytea, bigint, bigint) RETURNS bytea LANGUAGE sql IMMUTABLE AS $$
    SELECT set_bit($1 || decode(repeat('00', CAST($2 / 8 AS integer) + 1 - length($1)), 'hex'),
                   CAST($2 AS integer), CAST($3 AS integer))
$$;

CREATE TABLE ruling_pairing (
    label  bytea NOT NULL,
    number bigint NOT NULL,
    owner  text COLLATE "C" NOT NULL,
    winner text COLLATE "C" NOT NULL,
    result text COLLATE "C",
    PRIMARY KEY (label, number)
);
CREATE INDEX pairing_by_number ON ruling_pairing (number);

CREATE TABLE ruling_conflict (
    later         bigint NOT NULL,
    earlier       bigint NOT NULL,
    later_owner   text COLLATE "C" NOT NULL,
    earlier_owner text COLLATE "C" NOT NULL,
    PRIMARY KEY (later, earlier)
);
CREATE INDEX conflict_by_earlier ON ruling_conflict (earlier, later_owner);

DROP TABLE ruling_player;
DROP INDEX ruling_by_owner, ruling_by_reference, ruling_by_time;

-- One file serves SQLite and PostgreSQL. So a truth is 0 or 1, a time is Unix seconds, and
-- ids are counted by hand. A row's revision is the club's when it last changed.

-- +goose Up
CREATE TABLE club (
    id           INTEGER PRIMARY KEY,
    revision     BIGINT NOT NULL,
    restored     BIGINT NOT NULL, -- the revision at which all was last replaced
    name         TEXT NOT NULL,
    members_only INTEGER NOT NULL
);
INSERT INTO club VALUES (1, 1, 0, '', 0);

CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    public_key TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    former     TEXT NOT NULL,
    locked     INTEGER NOT NULL,
    bot        INTEGER NOT NULL,
    banned     INTEGER NOT NULL,
    member     INTEGER NOT NULL,
    admin      INTEGER NOT NULL,
    aborts     INTEGER NOT NULL,
    aborted    BIGINT NOT NULL,
    joined     BIGINT NOT NULL,
    revision   BIGINT NOT NULL
);
CREATE INDEX players_by_revision ON players (revision);

CREATE TABLE names (
    form   TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players
);
CREATE INDEX names_by_player ON names (player);

CREATE TABLE rulings (
    match_id TEXT PRIMARY KEY,
    proof    INTEGER NOT NULL,
    expires  BIGINT, -- null for one that has a result
    why      TEXT NOT NULL, -- it has none
    ruling   BYTEA NOT NULL, -- its file
    record   BYTEA NOT NULL -- gzipped
);
CREATE INDEX rulings_by_expiry ON rulings (expires) WHERE expires IS NOT NULL;

CREATE TABLE results (
    id        INTEGER PRIMARY KEY,
    match_id  TEXT NOT NULL UNIQUE,
    pairing   TEXT NOT NULL,
    rematch   INTEGER NOT NULL,
    format    INTEGER NOT NULL CHECK (format IN (0, 1)), -- sets, z
    player0   INTEGER NOT NULL REFERENCES players,
    player1   INTEGER NOT NULL REFERENCES players,
    winner    INTEGER NOT NULL CHECK (winner IN (0, 1)),
    reason    TEXT NOT NULL,
    ruled     BIGINT NOT NULL,
    edge      INTEGER NOT NULL,
    accuracy0 INTEGER,
    accuracy1 INTEGER,
    rating0   INTEGER,
    rating1   INTEGER,
    change0   INTEGER,
    change1   INTEGER,
    voided    INTEGER NOT NULL,
    revision  BIGINT NOT NULL,
    UNIQUE (pairing, rematch)
);
CREATE INDEX results_by_revision ON results (revision);
CREATE INDEX results_by_time ON results (format, ruled, id);
CREATE INDEX results_by_player0 ON results (player0, format, ruled, id);
CREATE INDEX results_by_player1 ON results (player1, format, ruled, id);
CREATE INDEX results_by_pair ON results (player0, player1, format);

CREATE TABLE invitations (
    hash    TEXT PRIMARY KEY,
    uses    INTEGER NOT NULL, -- that are left
    expires BIGINT NOT NULL
);

CREATE TABLE log (
    id      INTEGER PRIMARY KEY,
    done    BIGINT NOT NULL,
    admin   TEXT NOT NULL, -- a key, or '' for a command
    action  TEXT NOT NULL,
    subject TEXT NOT NULL,
    detail  TEXT NOT NULL
);

-- The rest is of the moment, and in no backup.

CREATE TABLE challenges (
    sender   INTEGER PRIMARY KEY,
    target   INTEGER NOT NULL,
    room     TEXT NOT NULL,
    format   INTEGER NOT NULL,
    declined INTEGER NOT NULL,
    expires  BIGINT NOT NULL,
    revision BIGINT NOT NULL
);

CREATE TABLE presence (
    player  INTEGER PRIMARY KEY,
    expires BIGINT NOT NULL
);

CREATE TABLE logins (
    challenge TEXT PRIMARY KEY, -- that has been answered
    expires   BIGINT NOT NULL
);

CREATE TABLE probes (
    id     INTEGER PRIMARY KEY,
    filler BYTEA NOT NULL
);

-- +goose Up
CREATE TABLE tournaments (
    id        TEXT PRIMARY KEY,
    number    INTEGER NOT NULL UNIQUE, -- in the order of their making
    organiser INTEGER NOT NULL REFERENCES players,
    name      TEXT NOT NULL,
    plan      TEXT NOT NULL, -- JSON
    settings  TEXT NOT NULL, -- likewise
    events    INTEGER NOT NULL, -- how many it has
    archived  INTEGER NOT NULL, -- it is finished, so no node need follow it
    entrants  INTEGER NOT NULL, -- once it is archived
    revision  BIGINT NOT NULL
);
CREATE INDEX tournaments_by_revision ON tournaments (revision);
CREATE INDEX tournaments_by_age ON tournaments (archived, number);

CREATE TABLE tournament_events (
    tournament TEXT NOT NULL REFERENCES tournaments,
    number     INTEGER NOT NULL, -- from 1
    event      TEXT NOT NULL, -- JSON
    revision   BIGINT NOT NULL,
    PRIMARY KEY (tournament, number)
);
CREATE INDEX tournament_events_by_revision ON tournament_events (tournament, revision);

-- Of the moment, and in no backup.
CREATE TABLE live (
    node    TEXT PRIMARY KEY,
    matches TEXT NOT NULL, -- JSON
    expires BIGINT NOT NULL
);

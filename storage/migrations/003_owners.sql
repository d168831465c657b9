-- Pupils, mysteries and house games. Their brains are rows of `brains` like any other.

ALTER TABLE brains ADD COLUMN owner  INTEGER NOT NULL DEFAULT 0;  -- a pupil's person; -1 once it is discarded
ALTER TABLE brains ADD COLUMN season INTEGER NOT NULL DEFAULT 0;  -- the number of the mystery that it plays
ALTER TABLE brains ADD COLUMN house  INTEGER NOT NULL DEFAULT 0;  -- the house game that it plays
ALTER TABLE brains ADD COLUMN title  TEXT NOT NULL DEFAULT '';    -- that game's name
ALTER TABLE brains ADD COLUMN name   TEXT NOT NULL DEFAULT '';    -- a pupil's

DROP INDEX brains_current;
DROP INDEX brains_by_server;
CREATE UNIQUE INDEX brains_current ON brains (server, owner, season, house, rules, method) WHERE state = 'current';
CREATE INDEX brains_by_server ON brains (server, owner, season, house, rules, method);
CREATE INDEX pupils_by_owner ON brains (owner) WHERE owner > 0;
CREATE INDEX pupils_by_game ON brains (server, house, rules, active_at) WHERE owner > 0;
-- So that no chore walks through every pupil.
CREATE INDEX pupils_by_activity ON brains (active_at) WHERE owner > 0;
CREATE INDEX brains_that_practise ON brains (state) WHERE owner = 0;
CREATE INDEX brains_behind ON brains (id) WHERE logged > absorbed;
CREATE INDEX brains_discarded ON brains (id) WHERE state = 'discarded';

-- A pupil's grades at the ages that are ranked.
CREATE TABLE grades (
    brain   INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    games   INTEGER NOT NULL,
    grade   INTEGER NOT NULL,
    earlier INTEGER NOT NULL,             -- the sum of its earlier grades, which breaks ties
    PRIMARY KEY (brain, games)
) WITHOUT ROWID;

-- House games, and the mysteries that members have queued.
CREATE TABLE inventions (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   INTEGER NOT NULL,
    inventor INTEGER,
    title    TEXT NOT NULL,
    rules    TEXT NOT NULL,
    queued   INTEGER NOT NULL
);
CREATE INDEX inventions_by_server ON inventions (server);

CREATE TABLE seasons (
    server     INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    rules      TEXT NOT NULL,
    title      TEXT NOT NULL,             -- empty unless a member invented it
    inventor   INTEGER,
    started_at REAL NOT NULL,
    ends_at    REAL NOT NULL,
    over       INTEGER NOT NULL DEFAULT 0,
    rationed   INTEGER NOT NULL DEFAULT 0,  -- the practice games that its brain has been granted
    solved_in  INTEGER,                     -- its brain's age when it had every shape
    news       INTEGER NOT NULL DEFAULT 0,  -- whether that, or its end, is still to be announced
    PRIMARY KEY (server, number)
) WITHOUT ROWID;
CREATE INDEX seasons_running ON seasons (ends_at) WHERE NOT over;
CREATE INDEX seasons_with_news ON seasons (server) WHERE news;

-- The people who have guessed in a season, or looked at the brain's guesses.
CREATE TABLE sleuths (
    server    INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    person    INTEGER NOT NULL,
    tried     TEXT NOT NULL,              -- a JSON list of drawings
    peeked    INTEGER NOT NULL,
    matches   INTEGER,                    -- how many they needed; NULL until they have solved it
    solved_at REAL,
    first     INTEGER NOT NULL,           -- whether that was before the brain did
    place     INTEGER,                    -- on the podium, once the season is over
    PRIMARY KEY (server, season, person),
    FOREIGN KEY (server, season) REFERENCES seasons ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX sleuths_by_person ON sleuths (person);
CREATE INDEX sleuths_who_won ON sleuths (server) WHERE place = 1;

-- Younger selves as rungs and the members who climb them, the game that each last played, and what practice costs.

-- A younger self is named by its milestone, or by its age in digits.
ALTER TABLE younger_selves RENAME COLUMN milestone TO name;
ALTER TABLE unconverted RENAME COLUMN milestone TO name;
ALTER TABLE younger_selves ADD COLUMN tried INTEGER NOT NULL DEFAULT 0;  -- whether it has played for a rung
CREATE INDEX selves_untried ON younger_selves (brain, name) WHERE NOT tried;

-- The selves that have each beaten the one before, the first of which beat a newborn. A row never changes.
CREATE TABLE rungs (
    brain      INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    name       TEXT NOT NULL,
    games      INTEGER NOT NULL,
    feat       TEXT,                      -- the foremost that it had just learned
    score      REAL,                      -- against the one before, from 0 to 1
    unbeatable INTEGER NOT NULL,
    PRIMARY KEY (brain, games)
) WITHOUT ROWID;

CREATE TABLE climbers (
    brain   INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    person  INTEGER NOT NULL,
    rung    INTEGER NOT NULL,             -- the one that they play next, from 1
    best    INTEGER NOT NULL,
    drew    INTEGER NOT NULL,             -- whether their latest climb was a draw that left them there
    won     INTEGER NOT NULL,
    drawn   INTEGER NOT NULL,
    lost    INTEGER NOT NULL,
    best_on INTEGER,                      -- the server's day on which they reached their best
    PRIMARY KEY (brain, person)
) WITHOUT ROWID;
CREATE INDEX climbers_by_person ON climbers (person);

-- The levels that played at random are gone. A board that is open at one goes on against the newborn.
UPDATE matches SET level = 'newborn' WHERE status = 'open' AND level IN ('easy', 'medium', 'hard');

DROP TABLE suggestions;

CREATE TABLE last_games (
    person INTEGER NOT NULL,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    rules  TEXT NOT NULL,
    house  INTEGER NOT NULL,
    PRIMARY KEY (person, server)
) WITHOUT ROWID;
CREATE INDEX last_games_by_server ON last_games (server);
INSERT INTO last_games SELECT person, server, rules, house FROM (
    SELECT person, server, rules, house, max(latest) FROM (
        SELECT host AS person, brain, max(id) AS latest FROM matches WHERE host IS NOT NULL GROUP BY host, brain
        UNION ALL SELECT guest, brain, max(id) FROM matches WHERE guest IS NOT NULL AND length(moves) GROUP BY guest, brain
    ) JOIN brains ON id = brain
    WHERE owner = 0 AND season = 0 AND state != 'discarded' AND server IN (SELECT id FROM servers)
    GROUP BY person, server
);

ALTER TABLE servers ADD COLUMN practised    REAL NOT NULL DEFAULT 0;     -- seconds of CPU, in quiet spells
ALTER TABLE servers ADD COLUMN practised_on INTEGER NOT NULL DEFAULT 0;  -- on this day, counted in UTC from 1970

-- One ladder for each game: the members' duel ratings, which ranked matches now move too, and a rating for the brain.

ALTER TABLE duellists ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;  -- the games that have counted for the rating
UPDATE duellists SET rated = won + drawn + lost;

ALTER TABLE brains ADD COLUMN rating INTEGER NOT NULL DEFAULT 1000;
ALTER TABLE brains ADD COLUMN rated  INTEGER NOT NULL DEFAULT 0;

-- A brain's rating after so many rated games, thinned as they grow.
CREATE TABLE climbs (
    brain  INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    rated  INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    PRIMARY KEY (brain, rated)
) WITHOUT ROWID;

-- The recent changes to a member's rating, by which their gains are limited.
CREATE TABLE gains (
    person INTEGER NOT NULL,
    server INTEGER NOT NULL,
    rules  TEXT NOT NULL,
    rival  INTEGER,                       -- 0 for the brain; NULL once they have asked to be forgotten
    at     REAL NOT NULL,
    points INTEGER NOT NULL
);
CREATE INDEX gains_by_person ON gains (person, server, rules, at);
CREATE INDEX gains_by_rival ON gains (rival) WHERE rival > 0;

-- The latest time that a brain passed each member.
CREATE TABLE passings (
    brain     INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    person    INTEGER NOT NULL,
    match     INTEGER NOT NULL,
    at        REAL NOT NULL,
    told      INTEGER NOT NULL,           -- whether one of their own boards has said so
    announced INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (brain, person)
) WITHOUT ROWID;
CREATE INDEX passings_by_person ON passings (person);
CREATE INDEX passings_unannounced ON passings (brain) WHERE NOT announced;

-- Duels, and boards of more than 9 squares, wait longer for each move. A rules key starts with the rows and columns.
ALTER TABLE matches ADD COLUMN slow INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET slow = 1 WHERE status IN ('invited', 'open')
    AND (kind = 'duel' OR (SELECT substr(rules, 1, 1) * substr(rules, 3, 1) > 9 FROM brains WHERE id = brain));

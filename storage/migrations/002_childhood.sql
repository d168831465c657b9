-- Events and who they are credited to, this month's points, and duel ratings. A month is UTC, as in 202612.

ALTER TABLE brains ADD COLUMN born_at REAL NOT NULL DEFAULT 0;  -- 0 for one from schema 1, which counts as grown
ALTER TABLE brains ADD COLUMN beaten_by INTEGER;                -- the last person to win a ranked match
ALTER TABLE brains ADD COLUMN beaten_at REAL;
ALTER TABLE brains ADD COLUMN spell TEXT;                       -- its latest news, kept after it has been told
ALTER TABLE brains ADD COLUMN spell_at REAL;

UPDATE brains SET (beaten_by, beaten_at) = (
    SELECT host, moved_at FROM matches WHERE brain = brains.id AND kind = 'ranked' AND winner = host_side
    ORDER BY moved_at DESC, id DESC LIMIT 1
);

-- Milestones and skills, as they happen.
CREATE TABLE events (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    brain     INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    feat      TEXT NOT NULL,
    game      INTEGER NOT NULL,
    in_match  INTEGER NOT NULL,           -- or else in practice
    person    INTEGER,                    -- whose match it was
    announced INTEGER NOT NULL DEFAULT 0, -- set before it is posted, and also if there is nowhere to post it
    UNIQUE (brain, feat)
);
CREATE INDEX events_unannounced ON events (brain) WHERE NOT announced;

CREATE TABLE readers (
    person INTEGER NOT NULL,
    brain  INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    event  INTEGER NOT NULL,              -- the latest that this person has been told of
    PRIMARY KEY (person, brain)
) WITHOUT ROWID;
CREATE INDEX readers_by_brain ON readers (brain);

-- The shapes that people have shown it.
CREATE TABLE finds (
    brain  INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    shape  INTEGER NOT NULL,
    game   INTEGER NOT NULL,
    person INTEGER,
    PRIMARY KEY (brain, shape)
) WITHOUT ROWID;

-- Each record also holds the totals of the latest month in which that person played.
ALTER TABLE records ADD COLUMN month INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN month_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN month_drawn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN month_lost INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN month_points INTEGER NOT NULL DEFAULT 0;

INSERT INTO records (brain, person, month, month_won, month_drawn, month_lost, month_points)
SELECT brain, host, CAST(strftime('%Y%m', moved_at, 'unixepoch') AS INTEGER) AS played_in,
    total(winner = host_side), total(winner IS NULL), total(winner != host_side),
    total(iif(json_valid(notes), json_extract(notes, '$.points'), 0))
FROM matches WHERE kind = 'ranked' AND host IS NOT NULL AND (status = 'finished' OR winner IS NOT NULL)
GROUP BY brain, host, played_in
ON CONFLICT (brain, person) DO UPDATE SET
    month = excluded.month, month_won = excluded.month_won, month_drawn = excluded.month_drawn,
    month_lost = excluded.month_lost, month_points = excluded.month_points
WHERE excluded.month > month;
CREATE INDEX records_by_month ON records (brain, month, month_points DESC, month_lost);

-- Duels belong to a server and a game, so they outlast a reset or a change of method.
CREATE TABLE rivalries (
    person INTEGER NOT NULL,              -- each pair has a row for both of them
    server INTEGER NOT NULL,
    rules  TEXT NOT NULL,
    rival  INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    drawn  INTEGER NOT NULL,
    lost   INTEGER NOT NULL,
    PRIMARY KEY (person, server, rules, rival)
) WITHOUT ROWID;
CREATE INDEX rivalries_by_rival ON rivalries (rival);

CREATE TABLE duellists (
    person INTEGER NOT NULL,
    server INTEGER NOT NULL,
    rules  TEXT NOT NULL,
    rating INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    drawn  INTEGER NOT NULL,
    lost   INTEGER NOT NULL,
    PRIMARY KEY (person, server, rules)
) WITHOUT ROWID;
CREATE INDEX duellists_by_rating ON duellists (server, rules, rating DESC, won DESC);

-- Earlier duels count in the records. Ratings start level.
WITH duels AS (
    SELECT server, rules, host, guest, iif(winner IS NULL, 0, iif(winner = host_side, 1, -1)) AS score
    FROM matches JOIN brains ON brains.id = brain
    WHERE kind = 'duel' AND host IS NOT NULL AND guest IS NOT NULL AND state != 'discarded'
        AND (status = 'finished' OR (winner IS NOT NULL AND length(moves) >= 2))
), sides AS (
    SELECT host AS person, server, rules, guest AS rival, score FROM duels
    UNION ALL SELECT guest, server, rules, host, -score FROM duels
)
INSERT INTO rivalries SELECT person, server, rules, rival, sum(score = 1), sum(score = 0), sum(score = -1)
FROM sides GROUP BY person, server, rules, rival;

INSERT INTO duellists SELECT person, server, rules, 1000, sum(won), sum(drawn), sum(lost)
FROM rivalries GROUP BY person, server, rules;

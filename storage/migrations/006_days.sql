-- Each server's days, with their puzzles and posts; a mystery's posted cards; and what has been suggested to whom.

ALTER TABLE servers ADD COLUMN played_at REAL;  -- when a board last ended there, or a puzzle was tried
UPDATE servers SET played_at = (SELECT nullif(max(active_at), 0) FROM brains WHERE server = servers.id);

-- A server's latest 30. Each begins at its hour.
CREATE TABLE days (
    server    INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    began_at  REAL NOT NULL,
    ends_at   REAL NOT NULL,
    weekday   INTEGER NOT NULL,           -- 0 for Monday
    event     INTEGER NOT NULL,           -- the latest of all events when it began
    since     INTEGER NOT NULL,           -- the earliest day whose solvers still have their streaks
    down      REAL NOT NULL,              -- how much of it the bot has missed
    back_at   REAL NOT NULL,              -- when the bot last came back, on this day or after; else 0
    awaited   INTEGER NOT NULL,           -- whether it is still to be posted
    brain     INTEGER,                    -- the one that had the most rated games on the day before
    climbed   INTEGER NOT NULL,           -- the change in its rating
    streak    INTEGER NOT NULL,           -- days in a row on which a member solved the puzzle; 0 until one has
    PRIMARY KEY (server, number)
) WITHOUT ROWID;
CREATE INDEX days_awaited ON days (server) WHERE awaited;

CREATE TABLE puzzles (
    server    INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    moves     BLOB NOT NULL,              -- those that lead to its position
    length    INTEGER NOT NULL,           -- the mover's moves in the shortest forced win
    source    TEXT NOT NULL,
    played_at REAL,                       -- when the game that it comes from ended
    solved    INTEGER,                    -- by the brain; NULL if that could not sit it
    PRIMARY KEY (server, number),
    FOREIGN KEY (server, number) REFERENCES days ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE attempts (
    server    INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    person    INTEGER NOT NULL,
    failed    INTEGER NOT NULL,           -- tries
    line      BLOB NOT NULL,              -- both sides' moves in the latest try
    streak    INTEGER NOT NULL,           -- 0 until it is solved
    shared    INTEGER NOT NULL,
    wrong     BLOB NOT NULL,              -- the moves of a try that has just failed
    PRIMARY KEY (server, number, person),
    FOREIGN KEY (server, number) REFERENCES puzzles ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX attempts_by_person ON attempts (person, server, number);

-- A shared brain's rating, and its rated games, when its server's day began.
ALTER TABLE brains ADD COLUMN dawn_rating INTEGER NOT NULL DEFAULT 1000;
ALTER TABLE brains ADD COLUMN dawn_rated  INTEGER NOT NULL DEFAULT 0;
UPDATE brains SET dawn_rating = rating, dawn_rated = rated WHERE rated;

-- The month in which they played before their latest, so that its champion can still be named.
ALTER TABLE records ADD COLUMN former_month  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN former_points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN former_lost   INTEGER NOT NULL DEFAULT 0;

-- A day's post tells the events since the last, so none is looked for by this mark.
DROP INDEX events_unannounced;
DROP INDEX passings_unannounced;

-- The latest card of a mystery in each channel. It is redrawn when its season has news.
CREATE TABLE cards (
    server  INTEGER NOT NULL,
    season  INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (server, season, channel),
    FOREIGN KEY (server, season) REFERENCES seasons ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE suggestions (
    person  INTEGER NOT NULL,
    server  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    known   TEXT NOT NULL,                -- those that they have had or have tried, with commas between
    resting INTEGER NOT NULL,             -- whether their latest finished board made one
    PRIMARY KEY (person, server)
) WITHOUT ROWID;
CREATE INDEX suggestions_by_server ON suggestions (server);
INSERT INTO suggestions
SELECT person, server, group_concat(DISTINCT tried), 0 FROM (
    SELECT person, server, CASE
        WHEN owner > 0 THEN 'pupil' WHEN season THEN 'mystery' WHEN kind = 'unranked' THEN 'easier' ELSE kind
    END || iif(rules LIKE '%:falls', ',four', iif(house = 0 AND season = 0 AND rules >= '4', ',larger', '')) AS tried
    FROM (
        SELECT host AS person, kind, brain FROM matches WHERE host IS NOT NULL
        UNION SELECT guest, kind, brain FROM matches WHERE guest IS NOT NULL AND status = 'finished'
    ) JOIN brains ON id = brain WHERE state != 'discarded' AND server IN (SELECT id FROM servers)
) GROUP BY person, server;

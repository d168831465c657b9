-- Times are Unix seconds. Sides are 0 for X and 1 for O. People are stored by Discord ID alone.

CREATE TABLE servers (
    id       INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',
    joined   INTEGER NOT NULL DEFAULT 0,  -- whether the bot was a member when it last looked
    left_at  REAL
);

CREATE TABLE brains (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    server       INTEGER NOT NULL,
    rules        TEXT NOT NULL,           -- the rules' whole content
    method       TEXT NOT NULL,
    generation   INTEGER NOT NULL,
    state        TEXT NOT NULL DEFAULT 'current' CHECK (state IN ('current', 'previous', 'discarded')),
    won          INTEGER NOT NULL DEFAULT 0,
    drawn        INTEGER NOT NULL DEFAULT 0,
    lost         INTEGER NOT NULL DEFAULT 0,
    logged       INTEGER NOT NULL DEFAULT 0,  -- the highest matches.learned
    absorbed     INTEGER NOT NULL DEFAULT 0,  -- the highest matches.learned that its snapshot holds
    active_at    REAL NOT NULL,               -- when a match or lesson last ended
    played_at    REAL,                        -- the same, without lessons
    daily_at     REAL NOT NULL,               -- when it last got its daily practice
    unpractised  INTEGER NOT NULL DEFAULT 0,  -- matches that have not yet earned their practice
    practice_due INTEGER NOT NULL DEFAULT 0,  -- practice games earned and not yet played
    news         TEXT                         -- what it has learned in quiet spells and not yet told
);
CREATE UNIQUE INDEX brains_current ON brains (server, rules, method) WHERE state = 'current';
CREATE INDEX brains_by_server ON brains (server);

CREATE TABLE snapshots (
    brain INTEGER PRIMARY KEY REFERENCES brains ON DELETE CASCADE,
    data  BLOB NOT NULL
);

CREATE TABLE younger_selves (
    brain     INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    milestone TEXT NOT NULL,
    data      BLOB NOT NULL,
    PRIMARY KEY (brain, milestone)
);

CREATE TABLE checkups (
    brain INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    games INTEGER NOT NULL,
    data  TEXT NOT NULL,
    PRIMARY KEY (brain, games)
) WITHOUT ROWID;

-- The log. AUTOINCREMENT keeps an old button from ever naming a new match.
CREATE TABLE matches (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    brain     INTEGER NOT NULL REFERENCES brains,
    kind      TEXT NOT NULL,
    host      INTEGER,                    -- NULL once the person has asked to be forgotten
    guest     INTEGER,                    -- duels only
    host_side INTEGER NOT NULL,
    level     TEXT,                       -- the younger self that plays, in an unranked match
    status    TEXT NOT NULL,
    moves     BLOB NOT NULL,              -- one byte a square
    revision  INTEGER NOT NULL,           -- counts changes, so that a stale click shows
    moved_at  REAL NOT NULL,
    winner    INTEGER,
    learned   INTEGER,                    -- its place in the brain's log; NULL if it taught nothing
    sequel    INTEGER,                    -- its rematch or repeat
    notes     TEXT NOT NULL
);
CREATE INDEX matches_by_brain ON matches (brain, kind);
CREATE UNIQUE INDEX matches_log ON matches (brain, learned) WHERE learned IS NOT NULL;
CREATE INDEX matches_live ON matches (host) WHERE status IN ('invited', 'open');
CREATE INDEX matches_by_host ON matches (host, kind);
CREATE INDEX matches_by_guest ON matches (guest) WHERE guest IS NOT NULL;

-- Running totals, so that no screen has to count the log.
CREATE TABLE records (
    brain    INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    person   INTEGER NOT NULL,
    won      INTEGER NOT NULL DEFAULT 0,
    drawn    INTEGER NOT NULL DEFAULT 0,
    lost     INTEGER NOT NULL DEFAULT 0,
    points   INTEGER NOT NULL DEFAULT 0,
    ambushes INTEGER NOT NULL DEFAULT 0,  -- games that this person's habits cost the brain
    PRIMARY KEY (brain, person)
) WITHOUT ROWID;
CREATE INDEX records_by_points ON records (brain, points DESC, lost);
CREATE INDEX records_by_ambushes ON records (brain, ambushes DESC) WHERE ambushes > 0;
CREATE INDEX records_by_person ON records (person);

CREATE TABLE scored_lines (
    person INTEGER NOT NULL,
    brain  INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    line   BLOB NOT NULL,                 -- the person's side, then the moves
    PRIMARY KEY (person, brain, line)
) WITHOUT ROWID;
CREATE INDEX scored_lines_by_brain ON scored_lines (brain);

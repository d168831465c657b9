-- Forgetting that holds, boards that the bot can find again, and one set of limits for ratings and points.

-- The requests to be forgotten that have been carried out here. The file beside the database has them too.
CREATE TABLE forgettings (
    token  TEXT PRIMARY KEY,              -- random, so that a second request by one person is another row
    salt   TEXT NOT NULL,
    digest TEXT NOT NULL                  -- of the salt and the person's ID
) WITHOUT ROWID;

-- A limit outlasts forgetting under a tag, which is a negative number. So `person` in `gains`, `attempts` and
-- `scored_lines` may hold one, as may `inventions.inventor`. These are a forgotten person's lessons of the last day.
CREATE TABLE spent_lessons (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    tag    INTEGER NOT NULL,
    at     REAL NOT NULL
);
CREATE INDEX spent_lessons_by_tag ON spent_lessons (server, tag, at);

-- Where a public match was last shown, until its message shows how it ended.
CREATE TABLE boards (
    match   INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL
);

-- The one message that tells a duellist that the duel is waiting.
CREATE TABLE pings (
    match   INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    side    INTEGER NOT NULL              -- whom it is for
);

ALTER TABLE gains ADD COLUMN scored INTEGER NOT NULL DEFAULT 0;  -- the points that came with this change of rating

ALTER TABLE duellists ADD COLUMN played_at REAL NOT NULL DEFAULT 0;    -- when their latest duel or ranked match ended
ALTER TABLE duellists ADD COLUMN away      INTEGER NOT NULL DEFAULT 0; -- whether that is too long ago for a place
UPDATE duellists SET played_at = coalesce((
    SELECT max(moved_at) FROM matches JOIN brains ON brains.id = brain
    WHERE matches.id IN (SELECT id FROM matches WHERE host = person UNION SELECT id FROM matches WHERE guest = person)
        AND brains.server = duellists.server AND brains.rules = duellists.rules
        AND kind IN ('ranked', 'duel') AND (status = 'finished' OR winner IS NOT NULL)
), (SELECT seen_at FROM upkeep), 0);
CREATE INDEX duellists_at_hand ON duellists (played_at) WHERE NOT away;

DROP INDEX pupils_by_activity;

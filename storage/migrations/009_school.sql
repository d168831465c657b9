-- The school's queue, besides the log and `brains.practice_due`. A row goes when its work is done.

-- Practice that an admin has asked for.
CREATE TABLE runs (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    brain    INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    games    INTEGER NOT NULL,
    opponent TEXT NOT NULL,
    played   INTEGER NOT NULL DEFAULT 0,
    first    TEXT                         -- the checkup from before its first game
);

-- Matches that a brain is to forget.
CREATE TABLE undoings (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    brain   INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    matches TEXT NOT NULL,                -- a JSON list
    relived INTEGER NOT NULL DEFAULT 0,   -- how many of its other games the draft has learned
    draft   BLOB                          -- the snapshot of a newborn that is learning those again
);

-- The latest moves that lost a brain a match, and whether it would now do better there.
CREATE TABLE catches (
    id         INTEGER PRIMARY KEY,
    brain      INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    moves      BLOB NOT NULL,             -- those before the one that lost
    better     BLOB NOT NULL,             -- the squares that would have held out
    is_right   INTEGER NOT NULL,
    match      INTEGER NOT NULL,          -- the first in which it was caught there
    person     INTEGER,
    righted_on INTEGER,                   -- the server's day on which it first had it right; 0 if at once
    UNIQUE (brain, moves)
);
CREATE INDEX catches_by_person ON catches (person);

-- The matches that people have won, for the daily post.
CREATE INDEX defeats_by_time ON matches (brain, moved_at) WHERE kind = 'ranked' AND winner = host_side;

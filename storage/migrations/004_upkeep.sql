-- What the bot needs to look after itself, and indexes that keep one person's long history out of every click.

CREATE TABLE upkeep (
    id           INTEGER PRIMARY KEY CHECK (id = 1),
    seen_at      REAL,                    -- when a bot was last known to be running
    backed_up_at REAL,
    forgot_at    REAL,                    -- when someone was first forgotten since the file was last rebuilt
    rebuilding   INTEGER NOT NULL DEFAULT 0  -- whether a rebuild has begun since anyone was
);
INSERT INTO upkeep (id, seen_at, forgot_at) VALUES (
    1, (SELECT max(moved_at) FROM matches), (SELECT 0 FROM matches WHERE host IS NULL LIMIT 1)
);

-- Every server that has data has a row, so that it expires even if the bot was never a member.
INSERT OR IGNORE INTO servers (id) SELECT server FROM brains UNION SELECT server FROM inventions;
CREATE TRIGGER brains_have_a_server AFTER INSERT ON brains BEGIN
    INSERT OR IGNORE INTO servers (id) VALUES (new.server);
END;
CREATE TRIGGER inventions_have_a_server AFTER INSERT ON inventions BEGIN
    INSERT OR IGNORE INTO servers (id) VALUES (new.server);
END;

DROP INDEX matches_by_host;
CREATE INDEX matches_by_host ON matches (host, kind, brain);
CREATE INDEX lessons_by_time ON matches (host, moved_at) WHERE kind = 'lesson' AND learned IS NOT NULL;
CREATE INDEX lessons_that_it_won ON matches (host, brain, host_side, moves)
    WHERE kind = 'lesson' AND learned IS NOT NULL AND winner = 1 - host_side;

-- Who sits out the rest of a season, having been forgotten part way. A tag is one of 65,536, so it names nobody.
CREATE TABLE benched (
    server INTEGER NOT NULL,
    season INTEGER NOT NULL,
    tag    INTEGER NOT NULL,
    PRIMARY KEY (server, season, tag),
    FOREIGN KEY (server, season) REFERENCES seasons ON DELETE CASCADE
) WITHOUT ROWID;

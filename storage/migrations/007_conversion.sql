-- The snapshots that may be of format 1 or 2. Each row goes in the transaction that stores its converted snapshot.
CREATE TABLE unconverted (
    brain     INTEGER NOT NULL REFERENCES brains ON DELETE CASCADE,
    milestone TEXT NOT NULL,              -- of a younger self; empty for the brain itself
    PRIMARY KEY (brain, milestone)
) WITHOUT ROWID;

-- A snapshot is a zip, which has its members' names in the clear. `discovery` has had this one since format 3.
-- Only release 1.0 logged a match before it had stored a snapshot.
INSERT INTO unconverted
SELECT id, milestone FROM brains JOIN (
    SELECT brain, '' AS milestone FROM snapshots WHERE NOT instr(data, CAST('replay.npy' AS BLOB))
    UNION ALL SELECT brain, milestone FROM younger_selves WHERE NOT instr(data, CAST('replay.npy' AS BLOB))
    UNION ALL SELECT id, '' FROM brains WHERE logged AND id NOT IN (SELECT brain FROM snapshots)
) ON brain = id WHERE method NOT IN ('table', 'linear') AND state != 'discarded';

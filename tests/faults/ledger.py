"""The database as an outsider sees it, through a connection of its own."""

import functools
import sqlite3
from contextlib import closing, contextmanager
from typing import NamedTuple

from learner.games.rules import from_key
from learner.training.brain import Brain


class Ledger:
    def __init__(self, path):
        self.path = path

    @contextmanager
    def _connected(self):
        with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            yield connection

    def run(self, sql, *values):
        with self._connected() as connection:
            return [dict(row) for row in connection.execute(sql, values)]

    @contextmanager
    def stalled(self):
        """Hold the write lock, so that every write of the bot's has to wait."""
        with self._connected() as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    def match(self, number):
        [match] = self.run("SELECT * FROM matches WHERE id = ?", number)
        return match

    def matches(self, guild):
        return self.run("SELECT matches.* FROM matches JOIN brains ON brains.id = brain WHERE server = ?", guild.id)

    def brain(self, guild, state="current"):
        """A server's first brain in that state, with its snapshot as `data`."""
        sql = "SELECT * FROM brains LEFT JOIN snapshots ON brain = id WHERE server = ? AND state = ? ORDER BY id"
        return next(iter(self.run(sql, guild.id, state)), None)

    def practised(self, guild, state="current"):
        brain = self.brain(guild, state)
        return _age(brain).practice_games if brain else 0

    def audit(self):
        """The file is sound, and every match that was played out has been learned and counted exactly once."""
        with self._connected() as connection:
            connection.execute("BEGIN")
            assert [tuple(row) for row in connection.execute("PRAGMA integrity_check")] == [("ok",)]
            assert not connection.execute("PRAGMA foreign_key_check").fetchall()
            sql = "SELECT * FROM brains LEFT JOIN snapshots ON brain = id WHERE state != 'discarded'"
            for brain in connection.execute(sql).fetchall():
                matches = connection.execute("SELECT * FROM matches WHERE brain = ?", [brain["id"]]).fetchall()
                _audit_brain(brain, matches)


class Age(NamedTuple):
    people_games: int
    practice_games: int


def _age(brain):
    return _age_in(brain["rules"], brain["method"], brain["data"])


@functools.lru_cache(64)
def _age_in(rules, method, snapshot):
    brain = Brain.restore(from_key(rules), method, snapshot)
    return Age(brain.people_games, brain.practice_games)


def _audit_brain(brain, matches):
    for match in matches:
        assert len(set(match["moves"])) == len(match["moves"]), f"match {match['id']} has a square twice"
        teaches = match["status"] == "finished" and match["kind"] != "unranked"
        assert teaches == (match["learned"] is not None), f"match {match['id']} is half ended"
    places = sorted(match["learned"] for match in matches if match["learned"])
    assert places == list(range(1, brain["logged"] + 1)), f"the log of brain {brain['id']} has a gap"
    assert _age(brain).people_games == brain["absorbed"] <= brain["logged"], f"brain {brain['id']} is out of step"
    results = [m for m in matches if m["kind"] == "ranked" and (m["status"] == "finished" or m["winner"] is not None)]
    assert brain["won"] + brain["drawn"] + brain["lost"] == len(results), f"brain {brain['id']} has a wrong record"

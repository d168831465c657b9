import tracemalloc
from random import Random

import pytest

from learner import exam
from learner.games.board import EMPTY, Grid, Side, after, trace
from learner.games.opponents import OPPONENTS, opponent, random_player
from learner.games.rules import Rules, built_in, play
from learner.methods.base import Basis, Belief, ChangeKind, Proof
from learner.methods.discovery import gnn
from learner.methods.discovery.choice import Choice
from learner.methods.discovery.memory import Memory
from learner.training.brain import Brain, Milestone
from learner.training.practice import practice_game
from tests.learner.training import (
    CLASSIC,
    finished,
    play_match,
    position_after,
    practise,
    raised,
    schooled,
    teach,
    three_move_wins,
)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_self_play_makes_it_flawless_in_hundreds_of_games(seed: int) -> None:
    brain = practise(raised(Milestone.FLAWLESS, 900, seed), 50)
    assert brain.milestones[Milestone.ALL_SHAPES] <= 100
    assert brain.milestones[Milestone.UNBEATABLE] <= 300
    assert {belief.shape for belief in brain.learner.beliefs()} == set(CLASSIC.shapes)


def test_a_finished_brain_rests_and_wins_all_that_can_be_won_without_risk() -> None:
    learner = finished().learner
    report = exam.examine(CLASSIC, learner.options)
    assert (learner.wants_practice(), learner.claims_unbeatable(), report.flawless) == (False, True, True)
    assert [round(rates.win, 4) for rates in report.against_random] == [0.9948, 0.9164]
    assert learner.options(EMPTY) == [0, 2, 6, 8]
    assert sorted(learner.beliefs()) == [Belief(shape, True, True) for shape in CLASSIC.shapes]


@pytest.mark.slow
def test_no_practice_makes_it_beatable_once_its_proof_has_closed() -> None:
    brain, rng = raised(Milestone.OWN_PROOF, 1200), Random(0)
    for player in None, *(opponent(name, CLASSIC) for name in OPPONENTS):
        for game in range(100):
            brain.practise(rng, player, explore=0.3 * (game % 3))
        assert brain.meets("unbeatable")
        assert brain.learner.claims_unbeatable()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_matches_leave_a_brain_flawless_from_its_first_flawless_game(seed: int) -> None:
    brain, rng = raised(Milestone.FLAWLESS, 1200, seed), Random(seed)
    for name in OPPONENTS:
        for _ in range(60):
            play_match(brain, name, rng)
        assert brain.meets("flawless")


@pytest.mark.slow
def test_thirty_matches_against_casual_make_it_hard_to_beat() -> None:
    lost = [0] * 30
    for seed in range(20):
        brain, rng = Brain(CLASSIC, "discovery"), Random(seed)
        for number in range(30):
            game, _ = play_match(brain, "casual", rng)
            lost[number] += game.outcome.score(number % 2) < 0
    assert sum(lost[:10]) > 0.5 * 200
    assert sum(lost[20:]) < 0.3 * 200


@pytest.mark.parametrize(("against", "explore"), [*((name, None) for name in OPPONENTS), (None, 0.5)])
@pytest.mark.slow
def test_any_kind_of_practice_teaches_it(against: str | None, explore: float | None) -> None:
    brain, rng = Brain(CLASSIC, "discovery"), Random(0)
    for _ in range(300):
        brain.practise(rng, opponent(against, CLASSIC) if against else None, explore)
    assert all(rates.loss < 0.05 for rates in exam.examine(CLASSIC, brain.learner.options).against_random)


@pytest.mark.parametrize("name", ["4x4", "5x5"])
@pytest.mark.slow
def test_on_a_large_board_it_finds_every_shape_and_outplays_casual(name: str) -> None:
    brain = practise(raised(Milestone.ALL_SHAPES, 1000, rules=built_in(name)), 200)
    report = exam.examine(brain.rules, brain.learner.options)
    assert report.against_casual is not None
    assert all(rates.win > 0.5 and rates.loss < 0.1 for rates in report.against_casual)
    assert brain.learner.wants_practice()
    assert not brain.learner.claims_unbeatable()


def test_a_full_memory_makes_room_and_goes_on_learning() -> None:
    rules, rng, memory, most = built_in("5x5"), Random(0), Memory(Grid(5, 5)), 0
    while len(memory.facts) >= most:
        most = len(memory.facts)
        assert most <= memory.capacity
        game = play(rules, random_player(rules), random_player(rules), rng)
        memory.learn(game, trace(game.moves))
    assert memory.of(trace(game.moves)[-1]).finished


@pytest.mark.parametrize(("grown", "matches"), [(finished, 300), (schooled, 30)])
def test_the_footprint_is_an_upper_estimate(grown, matches: int) -> None:
    brain, rng = grown(), Random(0)
    for _ in range(matches):
        play_match(brain, "random", rng)
    snapshot = brain.snapshot()
    tracemalloc.start()
    restored = Brain.restore(brain.rules, "discovery", snapshot)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < restored.learner.footprint() < 1.5 * held + 20_000
    assert len(snapshot) < 400_000


def test_masters_share_one_memory_and_none_can_change_anothers() -> None:
    master = finished()
    other = Brain.restore(master.rules, "discovery", master.snapshot())
    other.learner.memory.facts = dict(reversed(other.learner.memory.facts.items()))  # as if met in another order
    first, second = (Brain.restore(master.rules, "discovery", brain.snapshot()).learner for brain in (master, other))
    assert first.memory.facts is second.memory.facts
    assert second.memory.footprint() == 0
    second.memory.forget([after(EMPTY, 4)])
    assert first.memory.facts == master.learner.memory.facts != second.memory.facts
    assert second.memory.footprint() > 500_000


@pytest.mark.parametrize("line", [(0, 1, 2), (8, 4, 0), (3, 5, 4), (7, 1, 4)])
@pytest.mark.slow
def test_the_same_three_moves_soon_stop_winning(line: tuple[int, ...]) -> None:
    assert sum(three_move_wins(line, seed) for seed in range(4)) <= 2 * 4


@pytest.mark.slow
def test_a_brain_that_claims_to_be_unbeatable_takes_a_proved_draw_over_a_hunch() -> None:
    learner = raised(Milestone.UNBEATABLE, 300).learner
    rng = Random(0)
    while not learner.memory.proof_closed:
        learner.learn(practice_game(CLASSIC, learner, rng))
    # The worst instinct there is: it knows the best move, and prefers any other.
    learner.instinct.target[gnn.OUTPUT] *= -1

    def options(cautious: bool):
        return lambda position: Choice(learner.memory, learner.history, learner.instinct, cautious).weigh(position)[0]

    assert exam.refutation(CLASSIC, options(cautious=True), "unbeatable") is None
    assert exam.refutation(CLASSIC, options(cautious=False), "unbeatable") is not None


def test_one_defeat_proves_a_move_to_lose_by_whatever_route() -> None:
    brain, position = Brain(CLASSIC, "discovery"), position_after(0, 3, 1)
    assert brain.learner.think(position).basis is Basis.GUESS
    teach(brain, Side.O, (0, 3, 1, 4, 2))
    for route in position, position_after(1, 4, 0):
        thought = brain.learner.think(route)
        (losing,) = [rating for rating in thought.ratings if rating.proof]
        assert (losing.proof, losing.value) == (Proof.LOSES, -1)
        assert losing.square not in thought.options


def test_it_reports_a_change_exactly_when_a_match_made_one() -> None:
    brain, rng, seen = Brain(CLASSIC, "discovery"), Random(0), set()
    learner = brain.learner
    for _ in range(150):
        beliefs, weights = learner.beliefs(), learner.weights()
        _, changes = play_match(brain, "casual", rng)
        kinds = [change.kind for change in changes]
        assert kinds == sorted(kinds, key=list(ChangeKind).index)
        old, new = ({belief.shape for belief in held} for held in (beliefs, learner.beliefs()))
        named = {kind: {change.shape for change in changes if change.kind is kind} for kind in ChangeKind}
        assert named[ChangeKind.SHAPE_SUSPECTED] == new - old - named[ChangeKind.SHAPE_CONFIRMED]
        confirmed = {belief.shape for belief in learner.beliefs() if belief.confirmed and belief not in beliefs}
        assert named[ChangeKind.SHAPE_CONFIRMED] == confirmed
        assert named[ChangeKind.SHAPE_DROPPED] == {shape for shape in old - new if not CLASSIC.shapes_in(shape)}
        assert (ChangeKind.VALUES_MOVED in kinds) == (learner.weights() != weights)
        seen.update(kinds)
    assert seen >= {
        ChangeKind.HABIT_FORMED,
        ChangeKind.SHAPE_SUSPECTED,
        ChangeKind.SHAPE_CONFIRMED,
        ChangeKind.VALUES_MOVED,
    }
    assert teach(finished(), Side.X, (0, 3, 1, 4, 2)) == []


def test_the_worked_proof_in_the_manual():
    rules, memory, bounds = Rules(1, 3, (0b011,), True), Memory(Grid(1, 3)), []
    for moves in (0, 2, 1), (0, 1, 2), (1, 0, 2), (2, 0, 1):
        memory.learn(rules.game(moves), trace(moves))
        bounds.append((-memory.of(EMPTY).high, -memory.of(EMPTY).low))
    assert bounds == [(-1, 1), (0, 1), (0, 1), (0, 0)]

"""Random matches and lessons, on brains of all ages, games and methods. Each claim on a card is put to the brain."""

import math
import re
from collections import Counter
from random import Random

import pytest
from discord import ui

from bot.base.games import pooled, unborn
from bot.base.match import Kind, Match, Status
from bot.base.notes import Notes
from bot.base.servers import Person, ServerSettings
from bot.chat.cards import Look
from bot.features.admin.logic import Admin
from bot.features.play.lobby import Lobby
from bot.features.play.matches import Matches
from bot.features.play.screens import ended, review, why
from bot.features.play.screens.match import draw
from bot.school.saving import Checkpoint
from bot.school.study import _study
from bot.words import names
from bot.words.learning import SKILL_BOASTS
from learner import exam
from learner.exam import judges, strength
from learner.exam.ambush import fatal_turn
from learner.exam.skills import LEARNED
from learner.games.board import EMPTY, SIDES, after, legal_moves
from learner.games.opponents import casual, foresee
from learner.games.rules import built_in, play
from learner.training.brain import Brain
from storage.brains import Snapshot
from storage.matches import MatchRow
from tests import cores

ADA = Person(100, 7)
SQUARE = r"(the (?:centre|\w+ (?:left|middle|right))|row \d column \d)"
CLAIMS = {}
SIGHT = 3
OFFERS = {
    "board": r"now I'd play (.+?)\.",
    "show me": r"\*\*Playing (.+?) (?:saves|holds)",
    "review": r"Playing ([^*]+?) would have",
}
TRUSTING = "a newborn that trusts its suspects, as one from release 1.0 does"
SKIPPED_WIN = (0, 4, 1, 2, 3, 5, 7, 6)
LIVES = [
    *(("classic", "discovery", age) for age in (0, 5, 40, 200, 3000)),
    ("classic", "discovery", TRUSTING),
    ("misere", "discovery", 0),
    ("misere", "discovery", 100),
    ("4x4", "discovery", 0),
    ("5x5", "discovery", 200),
    *(
        (game, method, age)
        for game, age in (("classic", 100), ("misere", 0), ("4x4", 5))
        for method in ("table", "linear")
    ),
]


def claim(pattern):
    return lambda check: CLAIMS.setdefault(re.compile(pattern, re.MULTILINE), check)


class Scene:
    """A card, with the brain before and after its game."""

    def __init__(self, match, before, now):
        self.match, self.rules, self.before, self.now = match, match.rules, before, now
        look = Look(ADA, ServerSettings())
        self.text = text_of(draw(look, match, 0)) + "\n" + text_of(ended.details(look, match))

    def square(self, name):
        [number] = [n for n in range(self.rules.size) if names.square(self.rules, n) == name.lower()]
        return number

    def played(self, name, move):
        """The position in which the brain made that move."""
        turn = int(move) - 1
        assert (self.match.row.moves[turn], turn % 2) == (self.square(name), self.match.brain_side)
        return self.match.positions[turn]

    def options(self, position):
        return list(self.now.learner.options(position))

    def named(self, brain, name):
        return {
            belief
            for belief in brain.learner.beliefs()
            if name in (names.shape(self.rules, belief.shape), "this shape")
        }


def text_of(screen):
    return screen.text or "\n".join(part.content for part in screen.card.children if isinstance(part, ui.TextDisplay))


@claim(r"I(?: (suspect)|'m now sure) that (.+?) (wins|loses)\.")
def _(scene, suspected, shape, ending):
    new = scene.named(scene.now, shape) - scene.named(scene.before, shape)
    assert any(belief.confirmed != bool(suspected) and belief.wins == (ending == "wins") for belief in new)


@claim(r"I used to think that (.+?) (?:wins|loses)\.")
def _(scene, shape):
    assert scene.named(scene.before, shape) - scene.named(scene.now, shape)


@claim(r"the only shape I have|I now have (\d+) shapes")
def _(scene, count):
    assert len(pooled(scene.rules, scene.now.learner.beliefs())) == int(count or 1)


@claim(rf"cures my habit of playing {SQUARE} on move (\d+)")
def _(scene, square, move):
    position = scene.played(square, move)
    assert scene.before.learner.habit(position, scene.square(square)).strength >= 1
    assert scene.square(square) not in scene.options(position)


@claim(rf"Playing {SQUARE} on move (\d+) keeps paying off")
def _(scene, square, move):
    assert scene.options(scene.played(square, move)) == [scene.square(square)]


@claim(r"You caught me on move (\d+)(?:\. I played (.+?); now I'd play (.+?)\.|, and (now I see|I still don't see) it)")
def _(scene, move, played, others, sight):
    position, square = scene.match.positions[int(move) - 1], scene.match.moves[int(move) - 1]
    options, better = scene.options(position), scene.match.notes.slip.better
    assert (int(move) - 1) % 2 == scene.match.brain_side != scene.match.winner
    assert (set(options) <= set(better)) == (sight != "I still don't see")
    check_outlasts(scene.rules, position, square, better)
    if played:
        assert played == names.move(scene.rules, square)
        assert set(re.split(",? or |, ", others)) == {names.move(scene.rules, option) for option in options}


@claim(r"I have become (unbeatable|flawless)|(I have learned to .+?\.)")
def _(scene, standard, boast):
    report = exam.examine(scene.rules, scene.now.candidate())
    passed = [SKILL_BOASTS[skill] for skill, score in report.skills.items() if score >= LEARNED]
    assert boast in passed if boast else getattr(report, standard)


@claim(r"could have (saved the game|held out|forced a win) on move (\d+)")
def _(scene, claimed, move):
    position, played = scene.match.positions[int(move) - 1], scene.match.row.moves[int(move) - 1]
    assert (int(move) - 1) % 2 != scene.match.winner
    if scene.rules.solvable:
        before, then = exam.verdict(scene.rules, position, played)
        assert then < before
        assert (then < 0) == (claimed == "saved the game")
    elif scene.match.winner is not None:
        check_outlasts(scene.rules, position, played, scene.match.notes.slip.better)


@claim(r"That cures the habit")
def _(scene):
    turn = fatal_turn(scene.rules, scene.match.moves, scene.match.brain_side)
    assert scene.match.moves[turn] not in scene.options(scene.match.positions[turn])


def lost_within(rules, position, square):
    """In how many of the other's moves that move loses, by plain alpha-beta. It looks no further than `SIGHT`."""
    then = after(position, square)
    return next((moves for moves in range(1, SIGHT + 1) if foresee(rules, then, 2 * moves - 1) > 0), math.inf)


def check_outlasts(rules, position, played, offered):
    lasted = min(lost_within(rules, position, played), SIGHT)
    assert offered
    assert played not in offered
    assert all(lost_within(rules, position, square) > lasted for square in offered)


@claim(r"I took the bait")
def _(scene):
    moves = zip(scene.match.positions, scene.match.row.moves, strict=False)
    assert any((habit := scene.before.learner.habit(*move)) and habit.strength >= 1 for move in moves)


@claim(r"(Once more|Repeat it \d times), and my blunder is a habit")
def _(scene, repeats):
    game = scene.rules.game(scene.match.row.moves)._replace(side=scene.match.brain_side, match=10**9)
    learner, turn = copy(scene.now).learner, scene.match.notes.prospect.turn
    for _ in range(1 if repeats == "Once more" else int(repeats.split()[2])):
        learner.learn(game)
    assert list(learner.options(scene.match.positions[turn])) == [game.moves[turn]]


@claim(rf"on move (\d+) I know that {SQUARE} wins on the spot")
def _(scene, move, square):
    position = scene.match.positions[int(move) - 1]
    assert scene.square(square) in scene.options(position)
    assert scene.rules.outcome(after(position, scene.square(square))).winner is scene.match.brain_side


@claim(r"Those were all sound moves")
def _(scene):
    assert not [turn for turn in scene.match.mistakes if turn % 2 == scene.match.brain_side]


@claim(r"(I'm hooked|My ratings now lead me into it)")
def _(scene, words):
    """The listed moves win, or leave a forced win, whichever of its options it takes."""
    rules, person = scene.rules, scene.match.host_side
    assert bool(scene.now.learner.habits()) == (words == "I'm hooked")
    unfinished = "Then take the win" in scene.text or "my replies vary" in scene.text

    def follow(position, steps):
        if outcome := rules.outcome(position):
            assert outcome.winner is person
        elif position.bit_count() % 2 != person:
            for reply in scene.options(position):
                follow(after(position, reply), steps)
        elif steps:
            assert steps[0] in legal_moves(position, rules.size)
            follow(after(position, steps[0]), steps[1:])
        else:
            assert unfinished
            assert foresee(rules, position, 1 if "Then take" in scene.text else 9 if rules.solvable else 3) > 0

    follow(EMPTY, [scene.square(step) for step in re.findall(r"^\d+\. (.+)$", scene.text, re.MULTILINE)])


def check_why(match):
    decision = match.notes.decision
    said, thought, chosen = text_of(why.why(match, decision)), decision.thought, match.row.moves[decision.turn]
    figures = {rating.square: names.rating(rating.value) for rating in thought.ratings}
    values = {rating.square: rating.value for rating in thought.ratings if rating.value is not None}
    assert not re.search(r"[ >]0\b", said.split("```")[1])
    assert ("**guess**" not in said) or figures[chosen] == "?"
    assert ("it looked best" not in said) or list(figures.values()).count(figures[chosen]) == 1
    assert ("looked alike" not in said) or len(set(figures.values())) == 1
    if "**habit**" not in said and "**Chance**" not in said and chosen in values:
        assert all(value <= values[chosen] for square, value in values.items() if square not in thought.options)
    if match.rules.solvable and (proved := re.search("proved that (this move wins|I need not lose|every move)", said)):
        result = exam.verdict(match.rules, match.positions[decision.turn], chosen)[1]
        assert result in {"this move wins": [1], "I need not lose": [0, 1], "every move": [-1]}[proved[1]]


def copy(brain):
    return Brain.restore(brain.rules, brain.learner.name, brain.snapshot())


async def live(core, game, method, age, seed):
    """Yields each finished card. People repeat themselves, so lessons are repeated and then tried in a match."""
    rules, rng = built_in(game), Random(seed)
    person = casual(rules)
    await core[Admin].configure(ADA.server, method=method, lesson_cap=0)
    if age == TRUSTING:
        (brain := Brain(rules, method, tuning={"trusts_suspects": True})).learn(rules.game((0, 3, 1, 4, 2)))
        ref = await core.brains.find_or_create(ADA.server, rules, method)
        await core.school.save(ref, Checkpoint(Snapshot(brain.snapshot(), 0), [], {}, {}))
    else:
        await cores.practise(core, ADA.server, age, rules, method)

    async def scene(match, next_move):
        before = copy(await core.brains.get(match.row.brain))
        while match.live:
            match = await core[Matches].move(ADA, match.row.id, match.row.revision, next_move(match))
            if match.notes.decision:
                check_why(match)
        return Scene(await core.school.studied(match), before, await core.brains.get(match.row.brain))

    if age == 3000:
        yield await scene(await core[Lobby].start_lesson(ADA, rules, SIDES[1]), lambda m: SKIPPED_WIN[len(m.row.moves)])
    for _ in range(40 if (game, method) == ("classic", "discovery") and age in (5, 40) else 0):
        match = await core[Lobby].challenge(ADA, rules, rng.choice(SIDES))
        yield await scene(match, lambda m: cores.best_move(m.position) if m.row.moves[1:] else person(m.position, rng))

    for _ in range(6 if rules.solvable else 2):
        lesson = play(rules, *(lambda position, rng: rng.choice(legal_moves(position, rules.size)),) * 2, rng)
        side = lesson.outcome.winner if lesson.outcome.winner is not None and rng.random() < 0.8 else rng.choice(SIDES)

        def as_taught(match, moves=lesson.moves):
            on_script = tuple(match.row.moves) == moves[: len(match.row.moves)]
            scripted = match.row.kind == "lesson" or (on_script and len(match.row.moves) < len(moves) - 3)
            return moves[len(match.row.moves)] if scripted else person(match.position, rng)

        for _ in range(rng.choice([1, 3, 3])):
            yield await scene(await core[Lobby].start_lesson(ADA, rules, side), as_taught)
        for _ in range(2):
            yield await scene(await core[Lobby].challenge(ADA, rules, side.other), as_taught)


async def test_every_claim_on_every_card_holds(tmp_path):
    heard = set()
    for seed, life in enumerate(LIVES):
        async with cores.running_core(tmp_path / f"{seed}.db", cores.Clock(), seed) as core:
            async for scene in live(core, *life, seed):
                for pattern, check in CLAIMS.items():
                    for found in pattern.finditer(scene.text):
                        try:
                            check(scene, *found.groups())
                        except AssertionError as error:
                            pytest.fail(f"{life}, {list(scene.match.row.moves)}: {found[0]!r} is false: {error}")
                        heard.add(pattern)
    assert not [pattern.pattern for pattern in CLAIMS.keys() - heard]


def games_between_searchers(rules, count):
    rng = Random(0)

    def searcher(depth):
        survey = strength.search(rules, depth)
        return lambda at, rng: rng.choice(survey([at])[0] if at.bit_count() > 3 else rules.legal_moves(at))

    players = [searcher(depth) for depth in (1, 2, 3, 4)]
    return [play(rules, *rng.sample(players, 2), rng) for _ in range(count)]


@pytest.mark.slow
def test_no_card_offers_a_move_that_loses_as_soon_as_the_one_that_it_replaces(monkeypatch):
    """The brain is seated as the loser of every other game, and studies them all."""
    monkeypatch.setattr(judges, "BUDGET", 10_000)
    rules, look, heard = built_in("7x6"), Look(ADA, ServerSettings()), Counter()
    brain, ref = Brain(rules), unborn(ADA.server, rules, "discovery")
    for number, game in enumerate(games_between_searchers(rules, 300), 1):
        winner, moves = game.outcome.winner, bytes(game.moves)
        side = SIDES[((winner or 0) + number) % 2]
        row = MatchRow(number, ref, Kind.RANKED, ADA.id, None, side, None, Status.FINISHED, moves, 9, 0, winner, number)
        match = _study(brain, Match(row, Notes(studying=True))).match
        if winner is None or not (slip := match.notes.slip):
            continue
        position, played = match.positions[slip.turn], moves[slip.turn]
        assert slip.side is not winner
        check_outlasts(rules, position, played, slip.better)
        screens = draw(look, match, 0), review.opening(look, match), review.step(look, match, slip.turn + 1)
        for sentence, pattern in OFFERS.items():
            for offer in re.findall(pattern, "\n".join(map(text_of, screens))):
                offered = [square for square in rules.legal_moves(position) if str(rules.grid.column(square)) in offer]
                assert offered
                assert set(offered) <= set(slip.better)
                heard[sentence] += 1
    assert min(heard[sentence] for sentence in OFFERS) >= 20


@pytest.mark.parametrize(
    ("game", "squares", "name"),
    [
        ("classic", (3, 7), "the pair of the middle left and the bottom middle"),
        ("classic", (2, 4, 6), "three on the rising diagonal"),
        ("5x5", (1, 7, 13, 19), "four down to the right from row 1 column 2"),
        ("4x4", (5, 6, 9, 10), "the 2×2 block from row 2 column 2"),
    ],
)
def test_a_shapes_name_gives_its_squares(game, squares, name):
    assert names.shape(built_in(game), sum(1 << square for square in squares)) == name


async def test_no_cure_is_claimed_while_it_would_play_the_same_move(tmp_path):
    async with cores.running_core(tmp_path / "noughty.db", cores.Clock()) as core:
        await cores.practise(core, ADA.server, 3000)
        await cores.teach(core, ADA, (0, 4, 1, 2, 3, 6), times=3)  # only sound moves, and forced ones
        lost = await cores.teach(core, ADA, (0, 4, 1, 2, 6, 5, 3))
        brain = await core.brains.get(lost.row.brain)
    assert brain.learner.habit(lost.positions[1], 4).strength < 1
    assert list(brain.learner.options(lost.positions[1])) == [4]
    assert lost.notes.change is None

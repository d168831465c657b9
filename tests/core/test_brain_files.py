"""The reader of exported brains, whose files are a stranger's."""

import io
import json
import zipfile
from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.admin.brain_files import BrainFileError, Parcel, read, write
from bot.school.checkups import check_up
from learner import EMPTY, METHODS, Brain, Side
from learner.registry import NotInstalledError
from learner.training import archive
from tests.learner.training import play_match, practise, rules_of, teach

# A board of six squares keeps each exam short.
TINY = rules_of(2, 3, [(0, 1, 2), (3, 4, 5), (0, 4), (2, 4)])
LIGHT = {"layers": 1, "gradient_steps": 1, "batch_size": 8, "sparring": 0}
fuzz = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@pytest.fixture(autouse=True)
def light_study(monkeypatch):
    monkeypatch.setattr("learner.methods.discovery.agent.HARD", 1)


@cache
def exported(method="discovery"):
    brain = practise(Brain(TINY, method, tuning=LIGHT if method == "discovery" else None), 6)
    teach(brain, Side.X, (0, 1, 4), times=3)
    return write(Parcel(brain, {}, [check_up(brain)]))


def altered(name, array, method="discovery"):
    return archive.pack(archive.unpack(exported(method)) | {name: array})


def relabelled(**changes):
    label = json.loads(archive.unpack(exported())["label"].tobytes())
    return altered("label", np.array(json.dumps(label | changes).encode()))


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return file.getvalue()


def header(shape, kind="<i8"):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": kind, "fortran_order": False, "shape": shape})
    return file.getvalue()


HOSTILE = {
    "larger than 32 MB": lambda: bytes(archive.MAX_BYTES + 1),
    "unpacks to more than": lambda: zipped({"a.npy": bytes(archive.MAX_UNPACKED_BYTES + 1)}),
    "more than 1,000 arrays": lambda: zipped({f"{n}.npy": b"" for n in range(1001)}),
    "which is not an array": lambda: zipped({"a.npy": header((0,))}, zipfile.ZIP_BZIP2),
    "Python objects": lambda: zipped({"a.npy": header((1,), "|O") + b"cos\nabort\n(tR."}),
    "'huge.npy' is not of the size": lambda: zipped({"huge.npy": header((10**12,))}),
    "'hollow.npy' is not of the size": lambda: zipped({"hollow.npy": header((10**12, 0))}),
    "not written by `ttt export FILE`": lambda: archive.pack({"a": np.zeros(1)}),
    "newer release": lambda: relabelled(format=3),
    "label is damaged": lambda: relabelled(method="tests/methods.py:Dies"),
    "`rows` must be": lambda: relabelled(rules="9:9:wins:7"),
    "'network' is of the wrong size": lambda: altered("brain/network", np.zeros(3, np.float32)),
    "'weights' holds a number": lambda: altered("brain/weights", np.full(7, np.nan), "linear"),
    "'edges' holds an illegal move": lambda: altered("brain/edges", np.array([[1 << 25, 0, 0]]), "table"),
    "'harmless' is too long": lambda: altered("brain/harmless", np.zeros(20_001, np.int32)),
    "'extra' is not one of": lambda: altered("brain/extra", np.zeros(1)),
    "has not reached": lambda: altered("flawful/about", np.zeros(1)),
}


@pytest.mark.parametrize("cause", HOSTILE)
def test_a_hostile_file_is_refused_with_the_cause(cause):
    with pytest.raises(BrainFileError, match=cause):
        read(HOSTILE[cause]())


def test_a_boast_is_examined_again():
    [checkup] = json.loads(archive.unpack(exported())["label"].tobytes())["curve"]
    honest, checkup["report"]["weak_spots"] = checkup["report"]["weak_spots"], 1234
    assert read(relabelled(curve=[checkup])).curve[-1].report.weak_spots == honest
    checkup["report"]["against_random"][0][0] = 7
    with pytest.raises(BrainFileError, match="impossible figures"):
        read(relabelled(curve=[checkup]))


@pytest.mark.parametrize("method", METHODS)
def test_every_array_is_checked(method):
    for name, array in archive.unpack(exported(method)).items():
        with pytest.raises(BrainFileError):
            read(altered(name, np.zeros(array.shape, np.float16), method))


def is_refused_or_plays(data):
    """Only the reader may refuse. A brain that it lets in must play, learn, forget and be stored."""
    try:
        brain = read(data).brain
    except (BrainFileError, NotInstalledError):
        return "refused"
    age = brain.games
    game, _ = play_match(practise(brain, 3, seed=1), "random", Random(1))
    brain.learner.forget({game.match})
    assert brain.rules.game(game.moves).outcome is game.outcome
    restored = Brain.restore(brain.rules, brain.method, brain.snapshot())
    assert (restored.games, restored.learner.think(EMPTY)) == (age + 4, brain.learner.think(EMPTY))
    return "plays"


@pytest.mark.parametrize("method", METHODS)
def test_a_whole_file_plays_and_one_cut_short_is_refused(method):
    assert [is_refused_or_plays(data) for data in (exported(method), exported(method)[:-1])] == ["plays", "refused"]


@fuzz
@given(st.sampled_from(METHODS), st.data())
def test_fuzzed_bytes(method, data):
    """Of the file, or of one member under a checksum that is still right."""
    with zipfile.ZipFile(io.BytesIO(exported(method))) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    name = data.draw(st.sampled_from([None, *members]))
    content = bytearray(members.get(name, exported(method)))
    start = data.draw(st.integers(0, len(content)))
    content[start : start + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    is_refused_or_plays(zipped(members | {name: bytes(content)}) if name else bytes(content))


@fuzz
@given(st.sampled_from(["discovery", *METHODS]), st.data())
def test_fuzzed_numbers(method, data):
    arrays = archive.unpack(exported(method))
    name = data.draw(
        st.sampled_from([name for name, array in arrays.items() if array.size and array.dtype.kind in "biuf"])
    )
    array = arrays[name].copy()
    number = data.draw(st.sampled_from([-(2**63), -2, -1, 0, 1, 2, 5, 6, 63, 999, 2**25, 2**49, 10**12]))
    array.flat[data.draw(st.integers(0, array.size - 1))] = np.array(number).astype(array.dtype)
    is_refused_or_plays(altered(name, array, method))

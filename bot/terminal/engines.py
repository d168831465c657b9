"""Both ends of the engine protocol: a position on one line in, the squares to choose among on one line out."""

import asyncio
import io
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, Full, Queue
from random import Random
from typing import IO

from bot.app import for_command
from bot.base.inputs import InputError
from bot.base.signals import Stop
from bot.features.reports.logic import Reports
from bot.terminal.options import Target
from learner.games.board import Player, Position, to_text
from learner.games.rules import Rules, RulesError
from learner.methods.base import Learner

MAX_LINE_BYTES = 1000


class Interrupted(Exception):
    """Training was told to stop while it waited for the engine."""


def serve(target: Target) -> None:
    """`ttt engine`. The database is closed before the first answer, so a long session holds nothing up."""

    async def load() -> Learner:
        async with for_command(target.settings, writes=False) as core:
            return (
                await core.brains.get(await core[Reports].brain(target.server, target.rules, target.method))
            ).learner

    learner = asyncio.run(load())
    while line := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1):
        if len(line) <= MAX_LINE_BYTES:
            print(_answer(target.rules, learner, line.decode(errors="replace")), flush=True)
            continue
        print(f"error: a line may have up to {MAX_LINE_BYTES:,} bytes", flush=True)
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(io.DEFAULT_BUFFER_SIZE)


def _answer(rules: Rules, learner: Learner, line: str) -> str:
    try:
        position = rules.position(line)
    except RulesError as error:
        return f"error: {error}"
    outcome = rules.outcome(position)
    return outcome.value if outcome else " ".join(map(str, sorted(learner.options(position))))


@contextmanager
def outside_engine(command: str, rules: Rules, timeout: float, stop: Stop) -> Iterator[Player]:
    """Another program as a player. Whatever it does wrong is an `InputError`."""
    if not timeout > 0:
        raise InputError(f"--engine-timeout must be above 0, not {timeout}")
    process = _start(command)
    # One each way, so that neither a program that never reads nor one that never stops writing can block us.
    questions: Queue[bytes] = Queue(1)
    answers: Queue[bytes] = Queue(1)
    threading.Thread(target=_converse, args=(process.stdin, process.stdout, questions, answers), daemon=True).start()

    def play(position: Position, rng: Random) -> int:
        asked, deadline = to_text(position, rules.size), time.monotonic() + timeout
        questions.put(f"{asked}\n".encode())
        while not stop.requested:
            with suppress(Empty):
                return rng.choice(_squares(answers.get(timeout=0.1), asked, rules.legal_moves(position)))
            if time.monotonic() > deadline:
                raise InputError(f"the engine did not answer {asked} within {timeout:g} s")
        raise Interrupted

    try:
        yield play
    finally:
        with suppress(Full):
            questions.put_nowait(b"")
        _end(process)


def _start(command: str) -> "subprocess.Popen[bytes]":
    try:
        # On Windows a program is handed its command line whole, and splits it itself.
        words = command.strip() if os.name == "nt" else shlex.split(command)
        if not words:
            raise ValueError("the command is empty")
        # In a session of its own, so that whatever it starts can be ended with it.
        return subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot start the engine {command!r}: {getattr(error, 'strerror', error)}") from None


def _converse(stdin: IO[bytes], stdout: IO[bytes], questions: Queue[bytes], answers: Queue[bytes]) -> None:
    with suppress(OSError), stdout, stdin:
        while question := questions.get():
            stdin.write(question)
            stdin.flush()
            answers.put(stdout.readline(MAX_LINE_BYTES))
    answers.put(b"")


def _squares(answer: bytes, asked: str, free: tuple[int, ...]) -> list[int]:
    if not answer:
        raise InputError(f"the engine exited instead of answering {asked}")
    text = answer.decode("utf-8-sig", errors="replace").strip()
    words = text.replace(",", " ").split()
    if not words or not set(words) <= set(map(str, free)):
        raise InputError(f"the engine answered {asked} with {text[:60]!r}, which is not a list of free squares")
    return [int(word) for word in words]


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(timeout=1)
    with suppress(ProcessLookupError, PermissionError):
        process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)
    process.wait()

"""A bot in a process of its own, pointed at the stand-in."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from .waiting import TIMEOUT, until

ROOT = Path(__file__).resolve().parents[2]
TTT = "bot.terminal.entry:main"
BARE_BOT = "benchmarks.bare_bot:main"


class BotProcess:
    """An async context manager that runs `ttt ARGUMENTS` (by default `ttt bot`) in `folder`.

    DISCORD_TOKEN and TTT_DB are set unless `env` overrides them; a value of None unsets a variable. Leaving
    the context kills whatever is left of the process and its workers.
    """

    def __init__(self, discord, folder, arguments=("bot",), *, entry=TTT, env=None):
        self.folder = Path(folder)
        self.database = self.folder / "ttt.db"
        self._discord = discord
        self._command = [sys.executable, "-m", "tests.loopback.launch", str(discord.port), entry, *arguments]
        self._env = env or {}
        self._process = None
        self._descendants = []

    async def __aenter__(self):
        # A file, since a pipe would block the bot when full, and stay open while an orphan holds it.
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = (Path(self._scratch.name) / "log").open("ab")
        self.start()
        return self

    async def __aexit__(self, _, error, __):
        self._kill_all()
        self._final_log = self.log
        self._log.close()
        self._scratch.cleanup()
        if error:
            error.add_note(f"The bot's log ends:\n{self.log[-4000:]}")

    def start(self):
        """Start it again, with the same database and log, after clearing away what is left of the last."""
        self._kill_all()
        self._since = self._discord.gateway.identifies
        self._process = subprocess.Popen(
            self._command,
            cwd=self.folder,
            env=self._environment(),
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    async def ready(self, shards=None, within=TIMEOUT):
        """Wait until it is listening on these shards, or on all."""

        def listening():
            if self.returncode is not None:
                raise RuntimeError(f"the bot exited with {self.returncode} before it was ready")
            return self._discord.gateway.is_ready(shards, self._since)

        await until(listening, "the bot to be ready", within)
        return self

    async def restart(self, shards=None):
        """SIGKILL it if it is running, start it again, and wait until it is ready."""
        self.start()
        return await self.ready(shards)

    @property
    def pid(self):
        return self._process.pid

    @property
    def returncode(self):
        return self._process.poll()

    @property
    def log(self):
        """Standard output and standard error so far."""
        if self._log.closed:
            return self._final_log
        return Path(self._log.name).read_text("utf-8", errors="replace")

    @property
    def memory(self):
        """Resident bytes, without the workers'."""
        return psutil.Process(self.pid).memory_info().rss

    async def logged(self, text, within=TIMEOUT):
        await until(lambda: text in self.log, f"{text!r} in the log", within)

    def signal(self, number):
        self._process.send_signal(number)

    def interrupt(self):
        """Ctrl-C, which a terminal sends to the workers too."""
        os.killpg(self.pid, signal.SIGINT)

    async def wait(self, within=TIMEOUT):
        """Wait for the exit code."""
        await until(lambda: self.returncode is not None, "the bot to exit", within)
        return self.returncode

    async def stop(self, within=5):
        self.signal(signal.SIGTERM)
        return await self.wait(within)

    async def kill(self):
        """Kill the bot alone, so that `orphans` shows whether its workers follow."""
        self.children()
        self._process.kill()
        return await self.wait()

    def children(self):
        """Its live descendants as psutil processes, also after it has died."""
        if os.name != "posix":  # There are no sessions to find them by, so they are remembered.
            with contextlib.suppress(psutil.Error):
                self._descendants += psutil.Process(self.pid).children(recursive=True)
            return [child for child in dict.fromkeys(self._descendants) if child.is_running()]
        found = []
        for pid in psutil.pids():
            with contextlib.suppress(OSError, psutil.Error):
                if pid != self.pid and os.getsid(pid) == self.pid:
                    process = psutil.Process(pid)
                    if process.status() != psutil.STATUS_ZOMBIE:
                        found.append(process)
        return found

    def workers(self):
        """The children that multiprocessing spawned to do work."""
        found = []
        for child in self.children():
            with contextlib.suppress(psutil.Error, OSError):  # It may be dying.
                if "--multiprocessing-fork" in child.cmdline():
                    found.append(child)
        return found

    async def orphans(self, grace=2):
        """The children that are still there after a moment to follow the bot out."""
        with contextlib.suppress(TimeoutError):
            await until(lambda: not self.children(), within=grace)
        return self.children()

    def _kill_all(self):
        if self._process is None:
            return
        self.children()
        self._process.kill()
        self._process.wait()
        for child in self.children():
            with contextlib.suppress(psutil.Error):
                child.kill()

    def _environment(self):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith(("TTT_", "DISCORD_")) and not name.upper().endswith("_PROXY")
        }
        ours = {
            "DISCORD_TOKEN": self._discord.token,
            "TTT_DB": self.database,
            "XDG_DATA_HOME": self.folder,
            "PYTHONPATH": os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])),
            "PYTHONUNBUFFERED": "1",
            "PYTHONIOENCODING": "utf-8",
        }
        return {name: str(value) for name, value in (inherited | ours | self._env).items() if value is not None}

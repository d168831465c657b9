"""The demo as a process of its own, driven through the HTTP calls that its page makes."""

import asyncio
import json
import os
import signal
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

import aiohttp

from bot.demo import PAGE_MENDS
from tests.faults.ledger import Ledger
from tests.faults.stage import THRIFTY
from tests.loopback.components import BUTTON, walk


class Page:
    def __init__(self, http):
        self._http, self._sequence = http, count(1)

    async def open(self):
        self.state = await self._call("POST", "/api/pages", json={})
        self._http.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def last_message(self):
        self.state = await self._call("GET", "/api/state")
        return self.state["messages"][self.state["timeline"][-1]]

    async def shows(self, text, within=1):
        """In one of so many latest messages."""
        while True:
            await self.last_message()
            if text in json.dumps([self.state["messages"][id] for id in self.state["timeline"][-within:]]):
                return
            await asyncio.sleep(0.1)

    async def decline_a_home(self):
        await self.command("ttt help")
        await self.shows("\\ud83c\\udfe0")  # a house, as JSON has it
        await self.click((await self.buttons())[1])

    async def buttons(self):
        return [part for part in walk((await self.last_message())["components"]) if part["type"] == BUTTON]

    async def click(self, button):
        key = button["control_key"]
        await self._act("click", control_key=key, target_id=key.split(":")[1])

    async def command(self, name, **options):
        entries = (await self._call("GET", "/api/commands"))["entries"]
        entry = next(entry for entry in entries if entry["invocation"] == name)
        fields = {"command_id": entry["commandId"], "schema_fingerprint": entry["schemaFingerprint"]}
        await self._act("run_command", path=entry["path"], options=options, **fields)

    async def file(self, path):
        async with self._http.get(path, raise_for_status=True) as response:
            return await response.text()

    async def _act(self, kind, **fields):
        number = next(self._sequence)
        envelope = {
            "protocol_version": 3,
            "sequence": number,
            "request_id": f"request-{number}",
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        receipt = await self._call("POST", "/api/action", json={"kind": kind, **envelope, **fields})
        assert not receipt["rejected"], json.dumps(receipt)

    async def _call(self, method, path, **body):
        async with self._http.request(method, path, raise_for_status=True, **body) as response:
            return await response.json()


@asynccontextmanager
async def demo(*arguments):
    """Yields a function that opens a tab. Its `address` is for a real browser."""
    program = (sys.executable, "-c", "from bot.terminal.app import main; main()", *arguments)
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(*program, env=os.environ | THRIFTY, **pipes)
    try:
        async with asyncio.timeout(90):
            origin, capability = (await process.stdout.readline()).decode().strip().split("/#")
            assert origin.startswith("http://127.0.0.1:")
            headers = {"X-Simcord-Capability": capability, "Origin": origin}
            async with AsyncExitStack() as tabs:

                async def open_tab():
                    page = Page(await tabs.enter_async_context(aiohttp.ClientSession(origin, headers=headers)))
                    await page.open()
                    return page

                open_tab.address = f"{origin}/#{capability}"
                yield open_tab
            process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)  # Windows can only kill it.
            said = (await process.communicate())[1].decode()
    finally:
        if process.returncode is None:
            process.kill()
    assert ("To go live" in said, "Traceback" in said) == (True, False)
    assert process.returncode == 0 or os.name == "nt"


async def test_with_no_token_ttt_serves_a_demo_that_shares_the_local_brain(ttt):
    async with demo() as open_tab:
        await play_and_practise(await open_tab())
    stats = await asyncio.to_thread(ttt.stats)
    assert (stats["people_games"], stats["practice_games"]) == (1, 2 + 20)


async def test_tabs_follow_new_replies_and_open_boards_outlast_a_long_stop(ttt):
    async with demo() as open_tab:
        page, other = await open_tab(), await open_tab()
        await page.click((await page.buttons())[0])
        await page.click((await page.buttons())[4])
        await other.shows("I played")
        assert other.state["targetId"] == other.state["timeline"][-1]
    Ledger(ttt.db).run("UPDATE matches SET moved_at = moved_at - 7 * 86400")
    async with demo() as open_tab:
        page = await open_tab()
        await page.shows("I played")
        await page.click(next(button for button in await page.buttons() if is_free(button)))
    [match] = Ledger(ttt.db).run("SELECT * FROM matches")
    assert (match["status"], len(match["moves"])) == ("open", 4)


async def test_after_a_restart_only_public_boards_are_posted_again(ttt):
    async with demo() as open_tab:
        page = await open_tab()
        await page.decline_a_home()
        await page.command("ttt challenge", side="O")
        await page.shows("I played")
        await page.command("ttt teach")
        await page.shows("A lesson")
        await page.command("ttt pupil")
        await page.click(next(button for button in await page.buttons() if "Play" in button["label"]))
    boards = Ledger(ttt.db).run("SELECT * FROM matches WHERE status = 'open' ORDER BY id")
    assert [board["kind"] for board in boards] == ["ranked", "lesson", "private"]
    async with demo() as open_tab:
        page = await open_tab()
        assert len(page.state["timeline"]) == 2
        assert "I played" in json.dumps(await page.last_message())


async def test_each_mend_finds_its_one_place_in_the_page(ttt):
    async with demo() as open_tab:
        page = await open_tab()
        for path in "/preview.css", "/commands.js":
            text = await page.file(path)
            assert {text.count(piece + addition) for piece, addition in PAGE_MENDS[path].items()} == {1}


def is_free(button):
    return "▫" in json.dumps(button, ensure_ascii=False)


async def play_and_practise(page):
    assert [viewer["name"] for viewer in page.state["viewers"]] == ["Admin", "Member"]
    play = (await page.buttons())[0]
    assert play["label"] == "Play"
    await page.click(play)
    while (buttons := await page.buttons())[-1]["label"] == "Resign":
        await page.click(next(filter(is_free, buttons)))

    await page.command("ttt help")
    await page.shows("Make this channel my home?")
    await page.click((await page.buttons())[0])
    await page.command("ttt skip-a-day")
    await page.shows("I practised 2 games of Classic", within=2)
    await page.shows("Puzzle 2", within=2)
    await page.command("ttt selfplay", games="20")
    await page.shows("I practised 20 games")


async def test_the_demo_in_another_language(ttt):
    async with demo("demo", "--language", "DE") as open_tab:
        page = await open_tab()
        assert "Spielen" in [button["label"] for button in await page.buttons()]
        assert "Play me" not in json.dumps(await page._call("GET", "/api/commands"))
        await page.decline_a_home()
        await page.command("ttt challenge")
        await page.shows("Aufgeben")


def test_the_demo_lists_its_languages(ttt):
    assert "--language must be one of en, de, es" in ttt("demo --language klingon", code=2).err

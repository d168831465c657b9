"""The demo as a process of its own, driven through the HTTP calls that its page makes."""

import asyncio
import json
import os
import signal
import sys
from itertools import count

import aiohttp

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


async def test_with_no_token_ttt_serves_a_demo_that_shares_the_local_brain(ttt):
    program = (sys.executable, "-c", "from bot.terminal.app import main; main()")
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    demo = await asyncio.create_subprocess_exec(*program, env=os.environ, **pipes)
    try:
        async with asyncio.timeout(90):
            origin, capability = (await demo.stdout.readline()).decode().strip().split("/#")
            assert origin.startswith("http://127.0.0.1:")
            headers = {"X-Simcord-Capability": capability, "Origin": origin}
            async with aiohttp.ClientSession(origin, headers=headers) as http:
                await play_and_practise(Page(http))
            demo.send_signal(signal.SIGINT)
            said = (await demo.communicate())[1].decode()
    finally:
        if demo.returncode is None:
            demo.kill()
    assert (demo.returncode, "To go live" in said, "Traceback" in said) == (0, True, False)
    stats = await asyncio.to_thread(ttt.stats)
    assert (stats["people_games"], stats["practice_games"]) == (1, 20)


async def play_and_practise(page):
    await page.open()
    assert [viewer["name"] for viewer in page.state["viewers"]] == ["Admin", "Member"]
    play = (await page.buttons())[0]
    assert play["label"] == "Play"
    await page.click(play)
    while (buttons := await page.buttons())[-1]["label"] == "Resign":
        await page.click(next(button for button in buttons if "▫" in json.dumps(button, ensure_ascii=False)))

    await page.command("ttt selfplay", games="20")
    while "I practised 20 games" not in json.dumps(await page.last_message()):  # noqa: ASYNC110
        await asyncio.sleep(0.1)

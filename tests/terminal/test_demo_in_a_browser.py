"""The demo's page, at a phone's width."""

import pytest
from playwright.async_api import async_playwright, expect

from bot.chat.cards import BLANK, DEFAULT_MARKS
from tests import browser
from tests.faults.ledger import Ledger
from tests.terminal.test_demo import demo


@pytest.mark.skipif(not browser.PATH, reason="neither Chromium nor Chrome is on the PATH")
async def test_a_match_is_played_to_its_end(ttt):
    async with demo() as served, async_playwright() as driver:
        chromium = await driver.chromium.launch(executable_path=browser.PATH)
        page = await chromium.new_page(viewport={"width": 360, "height": 900})
        await page.goto(served.address)
        await page.get_by_role("button", name="Play", exact=True).click()
        free, own, over = (page.get_by_role("button", name=name) for name in (BLANK, DEFAULT_MARKS[0], "Rematch"))
        while not await over.count():
            played = await own.count()
            await free.first.click()
            await expect(own).to_have_count(played + 1, timeout=30_000)
        await chromium.close()
    [match] = Ledger(ttt.db).run("SELECT * FROM matches")
    assert (match["status"], len(match["moves"]) >= 5) == ("finished", True)

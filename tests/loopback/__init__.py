"""A stand-in Discord on 127.0.0.1, for running a real bot process against.

    async with Loopback() as discord, BotProcess(discord, tmp_path) as bot:
        await bot.ready()
        board = await discord.slash(discord.add_user("Ada"), "ttt challenge").reply()
        click = await discord.click(board, board.buttons[4].custom_id)
        assert click.latency < 3 and not discord.violations

Start with `server.Loopback`, `driver.Driver` and `process.BotProcess`. Nothing is imported here, because the
bot and each of its workers import this package on the way to `launch`.
"""

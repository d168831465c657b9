"""For hosts that run one Python file. It is `ttt`: with DISCORD_TOKEN set, it starts the bot."""

from bot.terminal.entry import main

if __name__ == "__main__":
    main()

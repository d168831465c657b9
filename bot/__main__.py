"""`python -m bot` is `ttt`."""

from bot.terminal.entry import main

main()

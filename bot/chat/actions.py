"""What a component does is written in its ID, such as `ttt:move:12:3:4`.

So nothing is kept in memory for a message, and every board survives a restart. Boards that people still have on
screen carry these IDs: add to them, but do not change them.
"""

import re
from enum import StrEnum

_ID = re.compile(r"ttt:([a-z_]+)((?::[0-9]{1,19})*)")


class Action(StrEnum):
    PLAY = "play"  # game, side
    LEVEL = "level"  # game, side, level
    DUEL = "duel"  # game, side
    MOVE = "move"  # match, revision, square
    RESIGN = "resign"  # match, revision
    ACCEPT = "accept"  # match, revision
    DECLINE = "decline"  # match, revision
    REMATCH = "rematch"  # match
    WHY = "why"  # match
    REVIEW = "review"  # match
    STEP = "step"  # match, move, slot
    TEACH = "teach"  # game, side
    UNDO = "undo"  # match, revision
    SUGGEST = "suggest"  # match, revision
    REPEAT = "repeat"  # match
    STOP = "stop"  # run
    REFRESH = "refresh"  # run
    SKIP = "skip"
    HELP = "help"
    SET_METHOD = "method"
    SET_PACE = "pace"
    SET_TEACHERS = "teachers"
    SET_ROLE = "role"
    SET_CHANNELS = "channels"
    SET_ANNOUNCEMENTS = "announcements"
    FREEZE = "freeze"  # on
    OPEN_FORM = "form"  # slot
    SUBMIT_FORM = "submit"
    RESET = "reset"  # brain; from release 1.0
    RESET_OVER = "reset_over"  # brain, the brain that it deletes, that one's games
    FORGET = "forget"  # person
    CANCEL = "cancel"
    NOTHING = "nothing"  # slot

    def id(self, *numbers: int) -> str:
        """A `slot` only keeps two IDs in one message apart."""
        return ":".join(["ttt", self, *(str(int(number)) for number in numbers)])


def parse(custom_id: str) -> tuple[Action, list[int]] | None:
    found = _ID.fullmatch(custom_id)
    if not found or found[1] not in tuple(Action):
        return None
    numbers = [int(number) for number in found[2].split(":")[1:]]
    return (Action(found[1]), numbers) if all(number < 2**63 for number in numbers) else None

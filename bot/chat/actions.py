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
    POINTS = "points"  # game
    SET_LANGUAGE = "language"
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
    TAKE_BACK = "take_back"  # person
    FORGET = "forget"  # person
    CANCEL = "cancel"
    NOTHING = "nothing"  # slot
    BRING_BACK = "bring_back"
    GIVE_UP = "give_up"

    PUPIL = "pupil"  # game
    PUPIL_OF_GAME = "pupil_of"
    PUPIL_LESSON = "pupil_lesson"  # game
    PUPIL_MATCH = "pupil_match"  # game
    PUPIL_BELIEFS = "pupil_beliefs"  # game
    PUPIL_CURVE = "pupil_curve"  # game
    PUPIL_RANKING = "pupil_ranking"  # game
    PUPIL_ASK_NAME = "pupil_ask_name"  # game
    PUPIL_NAME = "pupil_name"  # game
    PUPIL_ASK_RESTART = "pupil_ask_restart"  # game
    PUPIL_RESTART = "pupil_restart"  # game, brain
    BOUT_RIVALS = "bout_rivals"  # game
    BOUT = "bout"  # game, slot

    MYSTERY = "mystery"
    MYSTERY_MATCH = "mystery_match"  # season
    NOTEBOOK = "notebook"  # season, drawing, page
    SKETCH = "sketch"  # season, drawing
    GUESS = "guess"  # season, drawing
    PEEK = "peek"  # season, agreed
    FAME = "fame"
    OLDER_FAME = "older_fame"  # the season before which it starts

    # A design is four numbers: edge, drawing, turns, wins. An edge of 7 is the board where marks fall.
    DESIGN = "design"  # design
    PLAYTEST = "playtest"  # design
    SHAPES = "shapes"  # design
    ASK_TITLE = "ask_title"  # queued, design
    INVENT = "invent"  # queued, design

    SET_SEASON_DAYS = "season_days"
    SET_INVENTORS = "inventors"
    SET_INVENTOR_ROLE = "inventor_role"
    END_SEASON = "end_season"  # season, confirmed
    ASK_REMOVE_GAME = "ask_remove_game"
    REMOVE_GAME = "remove_game"  # invention

    def id(self, *numbers: int) -> str:
        """A `slot` only keeps two IDs in one message apart."""
        return ":".join(["ttt", self, *(str(int(number)) for number in numbers)])


def parse(custom_id: str) -> tuple[Action, list[int]] | None:
    found = _ID.fullmatch(custom_id)
    if not found or found[1] not in tuple(Action):
        return None
    numbers = [int(number) for number in found[2].split(":")[1:]]
    return (Action(found[1]), numbers) if all(number < 2**63 for number in numbers) else None

"""Each released name that is no longer where it was, with where to find it."""

GROUPED = {
    "bot.chat.connection": ("client", "connect"),
    "bot.chat.incoming": ("clicks", "commands", "funnel"),
    "bot.chat.handlers": ("ask",),
    "bot.chat.outgoing": ("announcer", "live", "people", "reply"),
    "bot.core.growth": ("batches", "brains", "checkups", "practice", "trainer"),
    "bot.core.play": ("allowances", "endings", "lobby", "matches", "scores", "state", "story", "tutor"),
    "bot.core.upkeep": ("admin",),
    "bot.runtime": ("exits", "inputs", "logs", "memory", "settings", "signals"),
    "learner.exam": ("ambush", "candidate", "skills", "strength"),
    "learner.games": ("board", "mysteries", "opponents", "patterns", "playtest", "printing", "rules"),
    "learner.training": ("archive", "brain", "curve", "levels", "practice", "race", "syllabus", "vetting"),
}
"""The modules of each folder that were released one level up."""
_LEGACY = "adam book graph instinct layout method network replay sparring stand_in symmetry tuning"

MOVED = {
    **{f"{group.rpartition('.')[0]}.{name}": f"{group}.{name}" for group, names in GROUPED.items() for name in names},
    **{f"learner.methods.discovery.{name}": f"learner.legacy.{name}" for name in _LEGACY.split()},
    "bot.chat.connection.steady": "bot.chat.outgoing.steady",
    "bot.chat.connection.translator": "bot.chat.incoming.translator",
    "bot.chat.incoming.ask": "bot.chat.handlers.ask",
    "bot.chat.incoming.place": "bot.chat.handlers.place",
    "bot.core.growth.brain_files": "bot.core.upkeep.brain_files",
    "bot.core.growth.reports": "bot.core.reports",
    "bot.core.growth.transfers": "bot.core.upkeep.transfers",
    "bot.core.play.takeaways": "bot.core.play.study",
    "bot.core.takeaways": "bot.core.play.study",
    "bot.core.upkeep.local": "bot.core.local",
    "bot.demo": "bot.chat.demo",
    "bot.former_paths": "noughty_compat",
    "learner.methods.discovery.features": "learner.legacy.stand_in",
}
"""Modules."""

_BOT, _LEARNER, _NEWS = (f"noughty_compat.retired_{part}" for part in ("bot", "learner", "news"))
_LEFT = (
    ("bot.charts.curve", "bot.charts.timeline", "LINEAR_UP_TO"),
    ("bot.charts.mind", "bot.charts.shapes", "WIDTH"),
    ("bot.chat.actions", _BOT, "Action parse"),
    ("bot.chat.connection.connect", _BOT, "check_token"),
    ("bot.chat.handlers.invent", "bot.chat.screens.invent", "BLANK"),
    ("bot.chat.handlers.reports", "bot.chat.handlers.home", "help_page"),
    ("bot.chat.handlers.reports", _BOT, "Subject drawn"),
    ("bot.chat.incoming.commands", _BOT, "GAMES"),
    ("bot.chat.outgoing.people", "bot.core.newborns.naming", "LONGEST_NAME"),
    ("bot.chat.screens.match", "bot.chat.screens.results", "name_on"),
    ("bot.chat.screens.next_steps", "bot.core.play.suggesting", "LARGER"),
    ("bot.chat.screens.parts", "bot.words.markup", "moment"),
    ("bot.chat.screens.reports", "bot.chat.screens.parts", "MEDALS"),
    ("bot.chat.screens.reports", "bot.chat.screens.standings", "leaderboard personal"),
    ("bot.chat.screens.reports", "bot.chat.screens.stats", "stats"),
    ("bot.chat.screens.reports", _NEWS, "announcement"),
    ("bot.core.games", "bot.core.traits", "role_of"),
    ("bot.core.growth.checkups", "learner.training.curve", "is_due"),
    ("bot.core.play.endings", "bot.core.play.scores", "POINTS"),
    ("bot.core.play.scores", "bot.core.play.ratings", "ELO_SCALE ELO_STEP"),
    ("bot.core.play.state", "bot.core.games", "game_of"),
    ("bot.core.play.state", "bot.core.notes", "NEWS Decision Feat Graded News Rated Stage Trained Unscored"),
    ("bot.core.play.story", _NEWS, "TEACHERS_THANKED Bulletin Bulletins"),
    ("bot.words.learning", _BOT, "report_card_key"),
    ("bot.words.catalogue", "bot.words.formats", "blanks_in"),
    ("bot.words.names", _BOT, "METHODS plural"),
    ("learner.methods.base", "learner.games.board", "best"),
    ("learner.methods.discovery.curiosity", "learner.legacy.sparring", "wanderer"),
    ("learner.methods.discovery.diary", "learner.legacy.diary", "ORIGIN"),
    ("learner.methods.discovery.habits", _LEARNER, "REWARDS"),
    ("learner.methods.discovery.memory", _LEARNER, "MARKS shared"),
    ("learner.training.brain", _LEARNER, "discovers"),
    ("storage.brains", _BOT, "create find find_or_create"),
    ("storage.duels", "storage.ladder", "FIRST_RATING"),
    ("storage.events", _NEWS, "teachers with_unannounced"),
    ("storage.seasons", _BOT, "solved"),
)
"""The module that they left, the one that has them now, and the names."""

NAMES = {
    **{f"{old}:{name}": f"{new}:{name}" for old, new, names in _LEFT for name in names.split()},
    "bot.core.growth.batches:Drill": "bot.core.growth.batches:PracticeJob",
    "bot.core.growth.batches:Harvest": "bot.core.growth.batches:Checkpoint",
    "bot.core.growth.batches:Workout": "bot.core.growth.batches:TrainingLoop",
    "bot.core.growth.brains:save_harvest": "bot.core.growth.brains:save_checkpoint",
    "bot.core.play.study:Takeaway": "bot.core.play.study:StudyResult",
    "bot.core.upkeep.admin:Admin.undo": f"{_BOT}:undo",
    "bot.core.wiring:Core.bulletins": f"{_NEWS}:bulletins",
    "bot.terminal.training:drill_for": "bot.terminal.training:job_for",
    "bot.words.language:Message.format": f"{_BOT}:format",
    "learner.legacy.sparring:Grudge": "learner.legacy.sparring:LostGame",
    "learner.methods.discovery.agent:Discovery.stand_in": f"{_LEARNER}:stand_in",
    "learner.methods.discovery.curiosity:Prover.tuning": f"{_LEARNER}:tuning",
    "learner.methods.discovery.diary:Diary.origin": f"{_LEARNER}:origin",
    "learner.methods.discovery.memory:Memory.board": f"{_LEARNER}:board",
    "learner.training.brain:Brain.become": f"{_LEARNER}:become",
    "storage.brains:BrainRef.shared": f"{_BOT}:shared",
}
"""Names in a module, and members of a class."""


RENAMED = {
    "bot.core.growth.batches:Batch.drill": "job",
    "bot.core.growth.batches:Batch.harvest": "checkpoint",
    "bot.core.growth.batches:TrainingLoop.drill": "job",
    "bot.core.growth.batches:TrainingLoop.harvest": "checkpoint",
    "bot.core.growth.batches:Unlearned.harvest": "checkpoint",
    "bot.core.growth.trainer:Run.drill": "job",
    "bot.core.wiring:Core.desk": "foreground",
    "learner.legacy.sparring:Sparring.grudges": "lost_games",
}
"""Members of a class that have another name now."""

WORDS = {"drill": "job", "harvest": "checkpoint", "takeaway": "studied", "gym": "background", "desk": "foreground"}
REWORDED = {
    "bot.core.growth.batches": "Batch.__new__ TrainingLoop.__init__ Unlearned.__new__ run_batch",
    "bot.core.growth.brains": "Brains.save save_checkpoint",
    "bot.core.growth.practice": "Practice.prepare",
    "bot.core.growth.trainer": "Run.__init__ Trainer.submit",
    "bot.core.play.scores": "score_ranked",
    "bot.core.play.story": "note_match",
    "bot.core.wiring": "Core.__init__",
    "bot.terminal.training": "train",
}
"""These functions still take the former `WORDS` as keywords."""

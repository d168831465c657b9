"""The operator's settings, from the environment and from `.env`. The environment wins."""

import difflib
import io
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.base.inputs import InputError, read_text

ENV_FILE = "TTT_ENV_FILE"
MAX_SHARDS = 16_384
LONGEST_LINK = 512
"""Discord's limit for a button."""

Minutes = Annotated[float, Field(gt=0, le=525_600)]
Count = Annotated[int, Field(ge=1, le=10**9)]


def _variable(field: str) -> str:
    return "DISCORD_TOKEN" if field == "token" else f"TTT_{field.upper()}"


class Settings(BaseModel):
    """.env.example describes each of these."""

    model_config = ConfigDict(frozen=True, alias_generator=_variable, populate_by_name=True, hide_input_in_errors=True)

    token: SecretStr | None = None
    db: Path = Field(default_factory=lambda: platformdirs.user_data_path("noughty", appauthor=False) / "noughty.db")
    quiet_minutes: Minutes = 5
    match_minutes: Minutes = 60
    slow_match_minutes: Minutes = 1440
    commands_per_minute: Count = 30
    clicks_per_minute: Count = 300
    cache_mb: Count = 60
    backups: Annotated[int, Field(ge=0, le=365)] = 7
    workers: Annotated[int, Field(ge=1, le=32)] | None = None
    test_server: Annotated[int, Field(gt=0, lt=2**63)] | None = None
    shard_count: Annotated[int, Field(ge=1, le=MAX_SHARDS)] | None = None
    shards: tuple[int, ...] | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    privacy_url: str | None = None
    support_url: str | None = None

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, token: str) -> str:
        token = re.sub(r"(?i)^bot\s+", "", token).strip("\"'")
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("it has a space or an odd character in it; paste the token again")
        return token

    @field_validator("privacy_url", "support_url")
    @classmethod
    def _public_link(cls, typed: str | None) -> str | None:
        if typed is None:
            return None
        if not re.fullmatch(r"(?i)https?://\S+", typed):
            raise ValueError("it must be one link that starts with https:// or http://, with no spaces")
        link = TypeAdapter(HttpUrl).validate_python(typed)
        if link.username or link.password:
            raise ValueError("it has a login in it, which every member would see")
        if "." not in (link.host or ""):
            raise ValueError("it must name a host that members can reach, such as example.org")
        if len(str(link)) > LONGEST_LINK:
            raise ValueError(f"Discord allows a link {LONGEST_LINK} characters")
        return str(link)

    @field_validator("db", mode="before")
    @classmethod
    def _expanded(cls, path: str | Path) -> Path:
        return database_path(path) if isinstance(path, str) else path

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, level: str) -> str:
        return level.upper()

    @field_validator("shards", mode="before")
    @classmethod
    def _shard_range(cls, text: str) -> tuple[int, ...]:
        found = re.fullmatch(r"(\d{1,5})(?:\s*[-–]\s*(\d{1,5}))?", text)
        if not found or int(found[1]) > int(found[2] or found[1]):
            raise ValueError("give one shard or a range, such as 0-3")
        return tuple(range(int(found[1]), int(found[2] or found[1]) + 1))

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shards and self.shards[-1] >= (self.shard_count or 0):
            raise ValueError("TTT_SHARDS counts from 0, and needs a TTT_SHARD_COUNT above its last shard")
        return self


NOT_A_PATH = {
    r"(?i)^(sqlite\S*|file):|^\w{2,}(\+\w+)?:/": "it is a URL; give a file's path, such as data/noughty.db",
    r"(?i)^:memory:": "a brain must outlive the bot; give a file's path",
    r"\$\{?\w|%\w+%": "it names a variable that is not set",
    r"^~": "it names a user who does not exist",
    r"[/\\]$": "it names a folder; add a file's name, such as noughty.db",
    r"\s#|^#": "it has a comment in it; put that on a line of its own",
    r"^<.*>$": "it is a placeholder; give a file's path",
    r"(?i)^TTT_DB=": "it repeats the setting's name",
}
WINDOWS_PATH = {r"^[A-Za-z]:[/\\]|\\": "it is a Windows path, and this is not Windows"}
OTHER_TOKENS = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN")
"""What other bots call it."""


def database_path(typed: str) -> Path:
    """Refuses what was hardly meant as a file's name, unless a database was made under that name already."""
    if not typed.isprintable():
        raise ValueError("it has a control character in it; put a path with backslashes in single quotes")
    text = os.path.expanduser(os.path.expandvars(typed))  # noqa: PTH111 - Path's raises on ~nobody
    for pattern, problem in (NOT_A_PATH | ({} if os.name == "nt" else WINDOWS_PATH)).items():
        if re.search(pattern, text) and not os.path.isfile(text):  # noqa: PTH113 - Path's raises on a long name
            raise ValueError(problem)
    return Path(text)


VARIABLES = [*map(_variable, Settings.model_fields), ENV_FILE]


def load_settings(environment: Mapping[str, str], warn: Callable[[str], None]) -> Settings:
    given = _tidy(environment)
    file = Path(given.get(ENV_FILE, ".env"))
    # A folder named .env is someone's virtual environment.
    if ENV_FILE in given or file.is_file():
        given = parse_env(read_text(file), str(file)) | given
    for name in OTHER_TOKENS:
        if name in given and "DISCORD_TOKEN" not in given:
            warn(f"{name} is ignored; if it holds the bot's token, rename it to DISCORD_TOKEN")
    for name in sorted(given.keys() - {*VARIABLES, *OTHER_TOKENS}):
        close = difflib.get_close_matches(name, VARIABLES, n=1, cutoff=0.7 if name.startswith("TTT_") else 0.85)
        if close or name.startswith("TTT_"):
            warn(f"{name[:40]} is not a setting and is ignored" + (f"; did you mean {close[0]}?" if close else ""))
    try:
        return Settings.model_validate({name: given[name] for name in VARIABLES if name in given})
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ")
        raise InputError(": ".join([*map(str, problem["loc"][:1]), message])) from None


def parse_env(text: str, file: str) -> dict[str, str]:
    """The settings in a `.env` file. No error quotes a line, since it may hold the token."""
    values = {}
    for binding in parse_stream(io.StringIO(re.sub(r"(?im)^[ \t]*(export|set)[ \t]+", "", text))):
        if binding.key and binding.value is not None:
            values[binding.key] = binding.value
        elif (binding.error or binding.key) and re.search(r"(?i)ttt_|discord_token", binding.original.string):
            written = binding.original.string
            line = binding.original.line + written[: -len(written.lstrip())].count("\n")
            raise InputError(f"{file}, line {line}: write it as NAME=value, with any quote closed")
    return _tidy(values)


def _tidy(values: Mapping[str, str]) -> dict[str, str]:
    """Names in upper case, and values without the quotes that Docker's env files leave on. Blank means unset."""
    bare = {name.upper(): re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()).strip() for name, value in values.items()}
    return {name: value for name, value in bare.items() if value}

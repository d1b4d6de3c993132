"""Reading a game's file, with every mistake at its line (G1 to G8, G10)."""

import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.own import roll_reading
from rules.own.definition import Definition, Meter, Stat
from rules.own.formula import key_of
from rules.own.parts import Fault, Part
from rules.own.toml_lines import Place, lines_of
from rules.refusal import Refusal
from rules.words import MAX_NUMBER, counted, shortened

MAX_BYTES, MAX_STATS, MAX_METERS, MAX_ROLLS = 200_000, 50, 20, 200
TOO_LARGE = f"A game's file can have at most {MAX_BYTES // 1000} kB."
_ANYONES_KEYS = {"name", "who", "dice", "stat", "bonus", "note", "notes", "player", "player_notes", "money"}
_ANYONES_KEYS |= {"text", "tags", "side"}
_FOES_KEYS = {"health", "max_health", "count", "hidden", "ally", "entry", "copy", "remove", "new", "zone"}
"""Typed lines have these keys already."""


class Mistake(Struct, frozen=True):
    line: int
    key: str
    cause: str

    @property
    def sentence(self) -> str:
        return f"Line {self.line}, {self.key}: {self.cause}" if self.key else f"Line {self.line}: {self.cause}"


class Mistakes(Refusal):
    def __init__(self, mistakes: list[Mistake]) -> None:
        more = f" After it, {counted(len(mistakes) - 1, 'more mistake')}." if mistakes[1:] else ""
        super().__init__(mistakes[0].sentence + more)
        self.mistakes = mistakes


@lru_cache(maxsize=4)
def read(text: str) -> Definition:
    """Raises Mistakes."""
    faults: list[Fault] = []
    text = text.replace("\r\n", "\n")
    definition = _definition(Part(_document(text), (), faults))
    if faults:
        lines = lines_of(text)
        mistakes = (Mistake(_line(one.place, lines), _key(one.place), one.cause) for one in faults)
        raise Mistakes(sorted(dict.fromkeys(mistakes), key=lambda mistake: mistake.line))
    return definition


def _document(text: str) -> object:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise Mistakes([Mistake(1, "", TOO_LARGE)])
    too_deep = Mistakes([Mistake(1, "", "It has a number too long, or keys or lists too deep, to be read.")])
    # tomllib's time and memory grow with the square of a key's depth.
    if re.search(r"""(?m)^[\[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){50}""", text):
        raise too_deep
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Mistakes([_not_toml(text, str(error))]) from error
    except (RecursionError, ValueError) as error:
        raise too_deep from error


def _not_toml(text: str, message: str) -> Mistake:
    cause, _, where = message.rpartition(" (at ")
    rows = text.rstrip().split("\n")
    line = min(int(found[1]), len(rows)) if (found := re.match(r"line (\d+)", where)) else len(rows)
    key = re.match(r"\s*([\w-]+)\s*=", rows[line - 1])
    if re.search("[“”„‘]", rows[line - 1]):
        cause += '. Quotes must be straight ones: "like these"'
    elif "\N{NO-BREAK SPACE}" in rows[line - 1]:
        cause += ". The line has a no-break space, which must be a plain one"
    elif rows[line - 1].startswith("```"):
        cause += ". Leave out the lines of backticks"
    elif cause == "Invalid value" or (key and cause.startswith("Expected newline")):
        cause += '. Words and dice go in quotes: "2d6"'
    elif cause.startswith(("Expected '='", "Invalid statement")):
        cause += '. A name with a space or an accent goes in quotes: "Hit points" = 6'
    elif cause.startswith("Cannot"):
        cause += ". Each key is given once"
    return Mistake(line, key[1] if key else "", f"This is not TOML: {cause[:1].lower()}{cause[1:]}.")


def _line(place: Place, lines: Mapping[Place, int]) -> int:
    """A missing key is told of where its table begins."""
    return next((lines[place[:end]] for end in range(len(place), 0, -1) if place[:end] in lines), 1)


def _key(place: Place) -> str:
    return ".".join(shortened(step, 40) for step in place if isinstance(step, str))


def _definition(document: Part) -> Definition:
    top = document.fields("name", "text", "stats", "meters", "foes", "rolls")
    stats = {key: _stat(name, part) for key, name, part in roll_reading.keyed(top["stats"], MAX_STATS, _ANYONES_KEYS)}
    listed = roll_reading.keyed(top["meters"], MAX_METERS, _ANYONES_KEYS, taken=stats)
    meters = {key: _meter(name, part, stats) for key, name, part in listed}
    if not meters:
        top["meters"].fault('There must be at least one, which is health: Health = "10" under [meters].')
    foes = top["foes"].fields("health", "stats")
    listed = roll_reading.keyed(foes["stats"], MAX_STATS, _ANYONES_KEYS | _FOES_KEYS)
    sheets = Definition(
        name=top["name"].name(),
        text=top["text"].text(),
        stats=stats,
        meters=meters,
        foe_health=foes["health"].whole(1) if top["foes"] else 1,
        foe_stats={key: _foes_stat(name, part) for key, name, part in listed},
    )
    return replace(sheets, rolls=roll_reading.rolls(top["rolls"].listed(MAX_ROLLS, needed=True), sheets))


def _stat(name: str, part: Part) -> Stat:
    if not isinstance(part.value, dict):
        part.fault("It must be a table, such as { start = 0, least = -1, most = 3 }.")
        return Stat(name, 0, 0, 0)
    given = part.fields("start", "least", "most", "was")
    least = given["least"].whole()
    most = given["most"].whole(least)
    start = given["start"].whole(least, most) if given["least"] and given["most"] else given["start"].whole()
    return Stat(name, start, least, most, key_of(given["was"].text()))


def _foes_stat(name: str, part: Part) -> Stat:
    if not isinstance(part.value, dict):
        return Stat(name, part.whole(), -MAX_NUMBER, MAX_NUMBER)
    given = part.fields("start", "was")
    return Stat(name, given["start"].whole(), -MAX_NUMBER, MAX_NUMBER, key_of(given["was"].text()))


def _meter(name: str, part: Part, stats: dict[str, Stat]) -> Meter:
    if not isinstance(part.value, dict):
        return Meter(name, roll_reading.formula(part, stats))
    given = part.fields("most", "was")
    return Meter(name, roll_reading.formula(given["most"], stats), key_of(given["was"].text()))

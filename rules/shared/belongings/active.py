"""Abilities and items that are kept active. Each is a condition that carries its text."""

import re
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec import Struct
from msgspec.structs import replace

from rules.core.action import Action, Anyone, Pc
from rules.core.effects import Effect, Standing
from rules.core.form import Choice, Form
from rules.core.play import Play
from rules.core.summary import SheetEntry
from rules.core.table import Character, Combatant, Condition, Item, Table
from rules.refusal import Refusal, within
from rules.shared import clock, conditions, turns
from rules.shared.belongings import ability_uses, standing
from rules.words import MAX_NUMBER, counted, dotted, folded, mark, pick, slug

UNTIL_ENDED = "until ended"
USUAL_SPANS = ("1 round", "1 minute", "10 minutes", "1 hour", "10 hours", "1 day", UNTIL_ENDED)
_MINUTES = {"minute": 1, "hour": clock.HOUR, "day": clock.DAY}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TYPED = r"([0-9]{1,9})[ -]?([a-z]+)"
_IN_PROSE = (
    rf"\b(?:for|lasts?) (?:up to |about |the next )?(an?|[0-9]{{1,3}}|{'|'.join(_COUNTS)}) (round|minute|hour|day)s?\b"
)


class Source(Protocol):
    """An ability or an item."""

    @property
    def name(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def standing(self) -> Standing | None: ...


@runtime_checkable
class Catalogued(Protocol):
    """An ability whose effects the game's catalogue may know."""

    def while_active(self) -> tuple[tuple[Effect, ...], bool]:
        """Its effects, and whether the first roll that they change uses them up."""


class Span(Struct, frozen=True):
    """With neither, it lasts until it is ended."""

    rounds: int | None = None
    minutes: int | None = None

    @property
    def in_words(self) -> str:
        if self.rounds:
            return f"lasts {counted(self.rounds, 'round')}"
        return f"lasts {clock.duration(self.minutes) if self.minutes else UNTIL_ENDED}"


def read_span(typed: str) -> Span:
    """'3 rounds', '10 min', '1h', '2 days' or 'until ended'."""
    if slug(typed) in ("until-ended", "ended"):
        return Span()
    if found := re.fullmatch(_TYPED, folded(typed.strip())):
        number, unit = int(found[1]), found[2].removesuffix("s").replace("hr", "h")
        if unit and "round".startswith(unit):
            return Span(rounds=within(number, 1, conditions.MAX_ROUNDS, "The number of rounds"))
        for name, minutes in _MINUTES.items():
            if unit and name.startswith(unit):
                return Span(minutes=minutes * within(number, 1, MAX_NUMBER // minutes, f"The number of {name}s"))
    raise Refusal(f"“{typed}” is no length of time: write one such as 3 rounds, 10 minutes, 1 hour or until ended.")


def suggested_span(source: Source) -> str:
    """The first length of time in its text, as a form's default."""
    if found := re.search(_IN_PROSE, source.text.lower()):
        number = _COUNTS.index(found[1]) + 1 if found[1] in _COUNTS else int(found[1]) if found[1].isdecimal() else 1
        return counted(max(number, 1), found[2])
    return UNTIL_ENDED if source.standing and source.standing.while_active else ""


def ask_span(form: Form, source: Source, *, optional: bool) -> str:
    """An `optional` one may be empty, for a use that leaves nothing."""
    usual = suggested_span(source) or ("" if optional else UNTIL_ENDED)
    spans = dict.fromkeys(filter(None, (usual if usual not in USUAL_SPANS else "", *USUAL_SPANS)))
    choices = [Choice(span, "Active until ended" if span == UNTIL_ENDED else f"Active for {span}") for span in spans]
    if optional:
        choices.insert(0, Choice("", "Over at once"))
    # Keyed by its source, so that one ability's time is not kept for the next that is picked.
    return form.choose(f"lasts {source.name}", "", choices, usual, menu=True)


def timed(table: Table, condition: Condition, span: Span) -> Condition:
    if span.minutes == 1 and table.fight:
        # Ten rounds move the clock once, so the later time only matters if the party waits.
        return replace(condition, rounds=turns.ROUNDS_A_MINUTE, ends_at=table.clock + 2)
    return replace(condition, rounds=span.rounds, ends_at=None if span.minutes is None else table.clock + span.minutes)


def condition_of(source: Source) -> Condition:
    """An unidentified item is active in secret."""
    effects, once = source.while_active() if isinstance(source, Catalogued) else ((), False)
    return Condition(
        label=source.name,
        effects=effects,
        once=once,
        ability=True,
        text=source.text,
        standing=source.standing if source.standing and source.standing.while_active else None,
        hidden=isinstance(source, Item) and source.unidentified,
    )


def keep(play: Play, bearer: int, source: Source, span: Span) -> None:
    condition = timed(play.table, condition_of(source), span)
    if not isinstance(play.table.combatants[bearer], Character):
        # A stat block has no sums for it to join.
        condition = replace(condition, effects=(), standing=None)
    conditions.impose(play, bearer, condition, by_gm=True)


def keep_after_use(play: Play, bearer: int, source: Source, lasts: str) -> None:
    """The line that has just told of the use also says how long it lasts."""
    if not lasts:
        return
    span = read_span(lasts)
    keep(play, bearer, source, span)
    if play.lines:
        line = play.lines[-1]
        is_secret = condition_of(source).hidden or play.table.combatants[bearer].hidden or not line.public
        told = line.public_detail if is_secret else dotted(line.public_detail, span.in_words)
        play.amend_last_line(detail=dotted(line.detail, span.in_words), public_detail=told)


def on(combatant: Combatant) -> list[Condition]:
    return [condition for condition in combatant.conditions if condition.ability]


def at_hand(table: Table, combatant: Combatant) -> tuple[SheetEntry, ...]:
    """What to read when the bearer rolls or is hit."""
    entries = []
    for one in on(combatant):
        figures = standing.in_words(one.standing and replace(one.standing, while_active=False))
        entries.append(SheetEntry(one.label, dotted(conditions.time_left(one, table.clock), figures), one.text))
    return tuple(entries)


class Activate(Action, frozen=True, kw_only=True):
    """Keep an ability or an item active at no cost: for lasts="10 minutes" or else until ended, and on= someone."""

    verb = "activate"
    words = ("who", "ability")
    prose = True

    who: Pc
    ability: str
    lasts: str = UNTIL_ENDED
    on: Anyone | None = None

    def apply(self, play: Play) -> None:
        character, span = play.table.get(self.who, Character), read_span(self.lasts)
        sources = [*ability_uses.abilities_of(character), *character.items]
        exact = next((one for one in sources if folded(one.name) == folded(self.ability)), None)
        source = exact or pick(self.ability, ((one.name, one) for one in sources), "ability or item called")
        bearer = play.table.get(self.on or self.who, Combatant)
        keep(play, bearer.id, source, span)
        where = "" if bearer.id == self.who else f" on {bearer.mention}"
        text = f"{character.mention} keeps {mark(source.name, 'accent')} active{where}."
        play.log(text, span.in_words, secret=condition_of(source).hidden)

    @property
    def label(self) -> str:
        return "active ability"


class Deactivate(Action, frozen=True, kw_only=True):
    """What `clear` does, but only to an active ability that is in plain sight, so that a player may."""

    verb = "clear"

    who: Anyone
    ability: str

    def apply(self, play: Play) -> None:
        bearer = play.table.get(self.who, Combatant)
        condition = conditions.bearing(bearer, self.ability, hidden=False)
        if not (condition and condition.ability):
            raise Refusal(f"{self.ability} is not active on {bearer.name}.")
        conditions.end(play, self.who, condition)

    def caption(self, table: Table) -> str:
        return f"End {self.ability}"

    @property
    def label(self) -> str:
        return "end of ability"


class Endings(NamedTuple):
    offered: list[Choice]
    actions: dict[str, Action]
    """By the value of the choice."""


def endings(character: Character) -> Endings:
    """For the form in which abilities are used."""
    shown = {f"end {one.label}": one for one in on(character) if not one.hidden}
    return Endings(
        [Choice(value, f"End {one.label}", one.text) for value, one in shown.items()],
        {value: Deactivate(who=character.id, ability=one.label) for value, one in shown.items()},
    )

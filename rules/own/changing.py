"""Changing the rules in mid-campaign (G10)."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from rules.core.action import Action
from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Table
from rules.own import reading, records
from rules.own.definition import Definition, Meter, Stat
from rules.own.game import OwnGame
from rules.own.records import Character, Foe, definition_of
from rules.own.resolving import AttemptCard
from rules.refusal import Refusal
from rules.shared.cards import waiting
from rules.words import counted, first_few

T = TypeVar("T")


def _sources(old: Mapping[str, Stat | Meter], new: Mapping[str, Stat | Meter]) -> dict[str, str]:
    """For each new key, the old one whose number it takes. A `was` that is still in the file counts only once."""
    found = {}
    for key, one in new.items():
        if one.was in old and not (key in old and old[key].was == one.was):
            found[key] = one.was
        elif key in old:
            found[key] = key
    return found


def _carried(values: Mapping[str, T], sources: Mapping[str, str]) -> dict[str, T]:
    return {key: values[source] for key, source in sources.items() if source in values}


def _stale_cards(table: Table, old: Definition, new: Definition) -> list[int]:
    changed = {rule.name for rule in old.rolls if rule not in new.rolls}
    return [card.id for card in waiting(table) if isinstance(card, AttemptCard) and card.attempt.roll in changed]


def losses(table: Table, old: Definition, new: Definition) -> list[str]:
    """A sentence for each number that someone has, and that the new rules would drop."""
    party = [one.name for one in table.every(Character)]
    foes = list(dict.fromkeys(one.name for one in (*table.every(Foe), *table.bestiary.values())))
    groups: list[tuple[Mapping[str, Stat | Meter], Mapping[str, Stat | Meter], list[str]]]
    groups = [(old.stats, new.stats, party), (old.meters, new.meters, party), (old.foe_stats, new.foe_stats, foes)]
    found = [
        f"{one.name} is dropped from {first_few(holders, 4)}."
        for before, after, holders in groups
        for key, one in before.items()
        if holders and key not in _sources(before, after).values()
    ]
    if stale := _stale_cards(table, old, new):
        found.append(f"{counted(len(stale), 'waiting card')} of a changed roll will be withdrawn.")
    return found


class ChangeRules(Action, frozen=True, kw_only=True):
    """Play by another version of the game's file."""

    verb = "rules"

    text: str

    def check_limits(self) -> None:
        """The reader has the file's own."""

    def apply(self, play: Play) -> None:
        old, new = definition_of(play.game), reading.read(self.text)
        if self.text == play.table.game_file:
            raise Refusal("The campaign already plays by this file.")
        lost = losses(play.table, old, new)
        play.withdraw(*_stale_cards(play.table, old, new))
        play.game = OwnGame(new)
        stats, meters = _sources(old.stats, new.stats), _sources(old.meters, new.meters)
        for one in play.table.every(Character):
            moved = {name: _carried(getattr(one, name), meters) for name in ("meters", "maxima", "rolled")}
            records.recount(play, new, replace(one, stats=_carried(one.stats, stats), **moved))

        def converted(foe: Foe) -> Foe:
            kept = replace(foe, stats=_carried(records.stats_of(old, foe), _sources(old.foe_stats, new.foe_stats)))
            return replace(kept, stats=records.stats_of(new, kept))

        for foe in play.table.every(Foe):
            play.put(converted(foe))
        bestiary = {who: converted(foe) for who, foe in play.table.bestiary.items() if isinstance(foe, Foe)}
        play.change(game_file=self.text, bestiary=bestiary)
        text = f"The rules of {new.name} have changed."
        play.announce(text, " ".join(lost), public=Wording(text))

    @property
    def label(self) -> str:
        return "change of rules"

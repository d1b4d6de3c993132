"""What a line of the log means, apart from its wording. A recap is told from these."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rules.core.table import Card, Combatant, Side, Table

FactKind = Literal[
    "arrives", "becomes", "fight", "end", "rest", "page", "found", "xp", "reroll", "advances", "level", "tier", "learns"
]


class Person(Struct, frozen=True, omit_defaults=True):
    """Someone as they were at the time, since they may be gone when the night is retold."""

    id: int
    name: str
    side: Side
    hidden: bool = False


class Fact(Struct, frozen=True, omit_defaults=True):
    kind: FactKind
    who: tuple[Person, ...] = ()
    """For a fight, those who stand in it; for its end, the foes left standing. What nobody finds goes to the stash."""
    number: int = 0
    """The rounds that players saw, a page's id, money, XP, a level or a tier."""
    words: tuple[str, ...] = ()
    """What was found or gained, as players may read it."""
    state: str = ""
    by: Person | None = None
    """Whose doing the new state is."""


def people(*combatants: Combatant) -> tuple[Person, ...]:
    return tuple(Person(one.id, one.name, one.side, one.hidden) for one in combatants)


def changes(
    before: Table, after: Table, touched: set[int], named: Sequence[int], cards: Sequence[Card]
) -> Iterator[Fact]:
    """Which of those `touched` have come into view or into another state, so that no rule has to report it.

    `named` are the line's ids, and `cards` those that waited when the action began.
    """
    for who in sorted(touched):
        was, now = before.combatants.get(who), after.combatants.get(who)
        if now is None:
            continue
        if not now.hidden and (was is None or was.hidden):
            yield Fact("arrives", people(now))
        if was and was.state != now.state:
            yield Fact(
                "becomes", people(now), state=now.state, by=_opponent((*before.cards, *cards), after, now, named)
            )


def _opponent(cards: Sequence[Card], after: Table, victim: Combatant, named: Sequence[int]) -> Person | None:
    """The one of the other side whom the line names, or else the card that has just been answered."""
    waiting = {card.id for card in after.cards}
    groups = [named, *((card.who, card.target) for card in cards if card.id not in waiting)]
    for group in groups:
        if victim.id not in group:
            continue
        for other in (after.combatants.get(who or 0) for who in group):
            if other and (other.side == "foe") != (victim.side == "foe"):
                return people(other)[0]
    return None

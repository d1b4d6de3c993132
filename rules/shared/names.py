"""Unique names, numbered foes, and letters for hidden ones (T8)."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import count, islice, product
from string import ascii_uppercase

from rules.core.log import Wording
from rules.core.play import Play
from rules.core.table import Combatant, Foe, Table
from rules.refusal import Refusal
from rules.words import folded

MAX_NAME = 200
_NUMBERED = r"(.+) ([0-9]{1,9})"


def tidy(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can have at most {MAX_NAME} characters, and this one has {len(name):,}.")
    return name


def numberings(name: str) -> Iterator[str]:
    """'Wolf', 'Wolf (2)', and so on without end."""
    return (f"{name[: MAX_NAME - 8]} ({number})" if number > 1 else name for number in count(1))


def untaken(name: str, taken: Container[str]) -> str:
    """The first of its numberings that is not among the folded names `taken`."""
    return next(one for one in numberings(name) if folded(one) not in taken)


def unnumbered(name: str) -> str:
    numbered = re.fullmatch(_NUMBERED, name)
    return numbered[1] if numbered else name


def fitted(name: str) -> str:
    """Cut short before its number, if the number has taken it past the limit."""
    base = unnumbered(name)
    if len(base) > MAX_NAME or len(name) <= MAX_NAME:
        return name
    number = name.removeprefix(base)
    return base[: MAX_NAME - len(number)] + number


class TakenNames:
    """Names in use. A name is taken if anyone has it, with or without a number; a bare name is number 1."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._exact: set[str] = set()
        self._series: dict[str, tuple[str, int]] = {}
        """For each folded name, the first spelling seen and the highest number."""
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._exact.add(folded(name))
        self._count(name, 1)
        if numbered := re.fullmatch(_NUMBERED, name):
            self._count(numbered[1], int(numbered[2]))

    def _count(self, name: str, number: int) -> None:
        spelling, highest = self._series.get(folded(name), (name, number))
        self._series[folded(name)] = (spelling, max(highest, number))

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._series

    def has_exactly(self, name: str) -> bool:
        return folded(name) in self._exact

    def numbered(self, name: str, how_many: int) -> list[str]:
        """Names for foes who come into view."""
        if how_many == 1 and name not in self:
            return [name]
        if self.has_exactly(name):
            name = unnumbered(name)
        spelling, highest = self._series.get(folded(name), (name, 0))
        return [f"{spelling} {highest + step}" for step in range(1, how_many + 1)]

    def lettered(self, name: str) -> Iterator[str]:
        """'Goblin A', 'Goblin B' and so on without end, but for those that someone has."""
        spelling, _ = self._series.get(folded(name), (name, 0))
        for length in count(1):
            for letters in product(ascii_uppercase, repeat=length):
                candidate = f"{spelling} {''.join(letters)}"
                if not self.has_exactly(candidate):
                    yield candidate


def visible_names(table: Table, but: int = 0) -> TakenNames:
    return TakenNames(other.name for other in table.every(Combatant) if not other.hidden and other.id != but)


def _all_names(table: Table) -> TakenNames:
    """With the names that lettered foes will have when they are revealed."""
    taken = TakenNames(other.name for other in table.combatants.values())
    for foe in table.every(Foe):
        if foe.true_name:
            taken.add(foe.true_name)
    return taken


def free_name(taken: TakenNames, name: str) -> str:
    name = tidy(name)
    if name in taken:
        raise Refusal(f"The name {name} is taken.")
    return name


def how_named(wanted: str, given: str) -> str:
    """For the log, if a name's own number had to change: 'Unit 8' would read as another unit than 'Unit 7'."""
    if folded(wanted) in (folded(given), folded(unnumbered(given))):
        return ""
    return f"added as {wanted}, which is taken, so it has the next number"


def hidden_names(table: Table, name: str, how_many: int) -> list[str]:
    """Names for hidden foes, which use up no name or number."""
    taken = _all_names(table)
    if how_many == 1 and name not in taken:
        return [name]
    return list(islice(taken.lettered(name), how_many))


def make_way(play: Play) -> None:
    """Give a letter to each hidden foe whose name someone visible has taken."""
    hidden = [foe for foe in play.table.every(Foe) if foe.hidden]
    if not hidden:
        return
    visible, taken = visible_names(play.table), _all_names(play.table)
    letters: dict[str, Iterator[str]] = {}
    for foe in hidden:
        if foe.name in visible:
            true_name = foe.true_name or unnumbered(foe.name)
            unused = letters.setdefault(folded(true_name), taken.lettered(true_name))
            play.put(foe, name=next(unused), true_name=true_name)


def reveal(play: Play, *foes: Foe) -> None:
    """Bring those that are hidden into view, under the names that T8 gives them now."""
    hidden = [foe for foe in foes if foe.hidden]
    if not hidden:
        return
    visible, just_revealed = visible_names(play.table), TakenNames()
    for foe in hidden:
        name = foe.name
        if foe.true_name or visible.has_exactly(name) or name in just_revealed:
            (name,) = visible.numbered(foe.true_name or name, 1)
        visible.add(name)
        just_revealed.add(name)
        shown = play.put(foe, name=name, true_name="", hidden=False, reveal_on_turn=False)
        was = f"was {foe.name}" if name != foe.name else ""
        play.announce(f"{shown.mention} is revealed.", was, public=Wording(f"{shown.mention} appears."))
    make_way(play)

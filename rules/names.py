"""Unique names, numbered foes, and letters for hidden ones (T8)."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from rules.play import Play
from rules.refusal import Refusal
from rules.table import Combatant, Foe, Table
from rules.words import folded

MAX_NAME = 200
_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")


def tidy(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refusal("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can have at most {MAX_NAME} characters, and this one has {len(name):,}.")
    return name


def unnumbered(name: str) -> str:
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def visible_names(table: Table, but: int = 0) -> list[str]:
    return [other.name for other in table.every(Combatant) if not other.hidden and other.id != but]


def bearers(name: str, names: list[str]) -> list[tuple[str, int]]:
    """The spelling and number of each who has `name`, with or without a number. A bare name is number 1."""
    wanted = folded(name)
    found = []
    for other in names:
        if folded(other) == wanted:
            found.append((other, 1))
        elif (numbered := _NUMBERED.fullmatch(other)) and folded(numbered[1]) == wanted:
            found.append((numbered[1], int(numbered[2])))
    return found


def free_name(table: Table, name: str, but: int = 0) -> str:
    name = tidy(name)
    if bearers(name, visible_names(table, but)):
        raise Refusal(f"The name {name} is taken.")
    return name


def numbered_names(table: Table, name: str, how_many: int) -> list[str]:
    """Names for foes who come into view."""
    names = visible_names(table)
    if how_many == 1 and not bearers(name, names):
        return [name]
    if (numbered := _NUMBERED.fullmatch(name)) and folded(name) in map(folded, names):
        name = numbered[1]
    taken = bearers(name, names)
    spelling = taken[0][0] if taken else name
    highest = max((number for _, number in taken), default=0)
    return [f"{spelling} {highest + step}" for step in range(1, how_many + 1)]


def hidden_names(table: Table, name: str, how_many: int) -> list[str]:
    """Names for hidden foes, which use up no name or number."""
    names = [other.name for other in table.combatants.values()]
    kin = [foe.true_name for foe in table.every(Foe) if foe.true_name]
    taken = bearers(name, names + kin)
    if how_many == 1 and not taken:
        return [name]
    spelling, used = taken[0][0] if taken else name, set(map(folded, names))
    free = (lettered for letters in _letters() if folded(lettered := f"{spelling} {letters}") not in used)
    return [next(free) for _ in range(how_many)]


def make_way(play: Play) -> None:
    """Give a letter to each hidden foe whose name someone visible has taken."""
    for foe in play.table.every(Foe):
        if foe.hidden and bearers(foe.name, visible_names(play.table)):
            true_name = foe.true_name or unnumbered(foe.name)
            play.put(foe, name=hidden_names(play.table, true_name, 2)[0], true_name=true_name)


def reveal(play: Play, foe: Foe) -> Foe:
    """Bring a foe into view, under the name that T8 gives it now."""
    if not foe.hidden:
        return foe
    clash = folded(foe.name) in map(folded, visible_names(play.table))
    name = numbered_names(play.table, foe.true_name or foe.name, 1)[0] if foe.true_name or clash else foe.name
    shown = play.put(foe, name=name, true_name="", hidden=False, reveal_on_turn=False, seen_as="")
    make_way(play)
    was = f"was {foe.name}" if name != foe.name else ""
    play.announce(f"{shown.mention} is revealed.", was, public=(f"{shown.mention} appears.", ""))
    return shown


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))

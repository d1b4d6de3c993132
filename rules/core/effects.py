"""What a trait, ability or condition does to the numbers, as data."""

from collections.abc import Set

from msgspec import Struct


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Each game says which kinds it knows."""

    kind: str
    amount: int = 0
    of: tuple[str, ...] = ()
    """What it acts on: pools, skills or weapon sizes."""
    name: str = ""
    when: tuple[str, ...] = ()
    """Circumstances that must all hold. 'a|b' is met by either."""

    def holds(self, circumstances: Set[str]) -> bool:
        return not self.when or all(not circumstances.isdisjoint(need.split("|")) for need in self.when)


class Standing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the GM says that a character, an ability or an item adds, in any game."""

    name: str = ""
    """What a character's own comes from. Any other goes by the name of its ability or item."""
    armor: int = 0
    recovery: int = 0
    damage: int = 0
    bonus: int = 0
    on: str = ""
    """The kind of roll that has the bonus. Empty for every roll."""
    while_active: bool = False

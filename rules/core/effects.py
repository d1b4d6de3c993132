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

"""How a game's foes are listed and described, in the bestiary and on paper. The defaults go by health alone."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from gmdesk.model.sections import Entry
from rules.core.action import Action
from rules.core.form import Form
from rules.core.table import Foe

F = TypeVar("F", bound=Foe)


def _health(foe: Foe) -> int:
    return foe.max_health


def _health_in_words(foe: Foe) -> str:
    return f"health {foe.max_health}"


def _no_threats(foe: Foe) -> tuple[Entry, ...]:
    return ()


class FoeListing(Struct, Generic[F], frozen=True, kw_only=True):
    scale_name: str = "Health"
    scale: Callable[[F], int] = _health
    """The figure by which the bestiary is filtered."""
    figures: Callable[[F], str] = _health_in_words
    threats: Callable[[F], tuple[Entry, ...]] = _no_threats
    threats_are_stats: bool = False
    """Then a stat block shows them all, though a move may have the same name."""
    attacks_form: Callable[[Form, F], Action] | None = None
    """For a game whose foes have attacks of their own."""

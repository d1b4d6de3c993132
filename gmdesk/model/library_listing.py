"""The entries of the Library page, on its three shelves."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from gmdesk.model.listed import Listed
from gmdesk.model.reference import Rule, Topic
from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.table import Foe

Shelf = Literal["foes", "rules", "book"]


class FoeEntry(Listed, frozen=True, kw_only=True):
    foe: Foe


class RuleEntry(Listed, frozen=True, kw_only=True):
    rule: Rule
    topic: Topic

    @property
    def text(self) -> str:
        return self.rule.text


class BookEntry(Listed, frozen=True, kw_only=True):
    """An ability, an item or the like, of the game's own or from the GM's import."""

    kind: str
    figure: str = ""
    facts: str = ""
    text: str = ""
    warning: str = ""
    form: Callable[[Form, Scene], Action] | None = None
    """How it is copied into the campaign."""
    button: str = "Give"


LibraryEntry = FoeEntry | RuleEntry | BookEntry


class Book(Struct, frozen=True):
    entries: Sequence[BookEntry] = ()
    notice: str = ""
    """What the GM could import, or why an import cannot be read."""

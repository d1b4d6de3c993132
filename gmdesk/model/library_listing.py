"""A game's library of rules text as its page shows it, and the search through it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from rules.core.action import Action
from rules.core.form import Form
from rules.core.scene import Scene
from rules.words import folded


class LibraryEntry(Struct, frozen=True, kw_only=True):
    kind: str
    name: str
    figure: str = ""
    """A few words beside its name in the list."""
    facts: str = ""
    text: str = ""
    warning: str = ""
    form: Callable[[Form, Scene], Action] | None = None
    """How it is copied into the campaign."""
    button: str = "Give"


class LibraryListing:
    def __init__(self, entries: Sequence[LibraryEntry], problem: str = "") -> None:
        """`problem` says why a stored library could not be read."""
        self.entries, self.problem = sorted(entries, key=lambda entry: folded(entry.name)), problem
        self.kinds = list(dict.fromkeys(entry.kind for entry in entries))
        self._index = [
            (folded(one.name), folded(f"{one.name} {one.kind} {one.figure} {one.facts} {one.text}"), one)
            for one in self.entries
        ]

    def search(self, typed: str, kind: str = "") -> list[LibraryEntry]:
        """Those whose name starts with the search come first, then other names, then the descriptions."""
        typed = folded(typed.strip())
        words, found = typed.split(), [one for one in self._index if kind in ("", one[2].kind)]
        for word in words:
            found = [(name, text, entry) for name, text, entry in found if word in text]
        found.sort(key=lambda one: (not one[0].startswith(typed), any(word not in one[0] for word in words)))
        return [entry for _, _, entry in found]

"""Sheets and panels as plain values, which the window, the printer and plain text all draw from."""

from collections.abc import Callable

from msgspec import Struct

from rules.core.action import Action, Offer
from rules.core.form import Form
from rules.core.scene import Scene
from rules.core.summary import Tag


class FormButton(Struct, frozen=True):
    """A button that opens a form."""

    label: str
    form: Callable[[Form, Scene], Action]
    verb: str = "Apply"


Button = Offer | FormButton


class Entry(Struct, frozen=True):
    name: str
    figure: str = ""
    text: str = ""
    buttons: tuple[Button, ...] = ()
    """The usual one first."""
    tags: tuple[Tag, ...] = ()


class Section(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...] = ()
    buttons: tuple[Button, ...] = ()
    empty: str = ""
    """What to do next, while there are no entries."""
    in_builder: bool = True
    """Whether the builder shows it beside the form."""


Columns = tuple[tuple[Section, ...], ...]


class Figure(Struct, frozen=True):
    """A large number, with its explanation."""

    label: str
    value: str
    why: str = ""
    keys: tuple[str, ...] = ()
    """The fields of `set` behind it."""
    aside: str = ""
    """A smaller figure that stands beside the label."""


class Sheet(Struct, frozen=True, kw_only=True):
    subtitle: str
    figures: tuple[Figure, ...]
    builder_figures: tuple[tuple[Figure, ...], ...]
    """Those of them that the builder shows, in rows."""
    columns: Columns
    warnings: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()


def roll_button(label: str, action: Action) -> FormButton:
    """An action that needs no choices, but may be given real dice."""
    return FormButton(label, lambda form, scene: action, "Roll")

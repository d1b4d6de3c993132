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
    tags: tuple[Tag, ...] = ()
    more: tuple[Button, ...] = ()
    """The rarer buttons, which go into a menu."""
    handovers: dict[int, Button] = {}
    """For a thing that can be given away, by the holder who would take it."""


class Section(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...] = ()
    buttons: tuple[Button, ...] = ()
    empty: str = ""
    """What to do next, while there are no entries."""
    in_builder: bool = True
    """Whether the builder shows it beside the form."""
    more: tuple[Button, ...] = ()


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
    figures: tuple[tuple[Figure, ...], ...]
    """In rows."""
    columns: Columns
    warnings: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    more: tuple[Button, ...] = ()


class Camp(Struct, frozen=True, kw_only=True):
    """What the Party page shows of the whole party."""

    sections: tuple[Section, ...]
    buttons: tuple[Button, ...] = ()
    remarks: dict[int, str] = {}
    """A few words beside each character's name, by id."""


def roll_button(label: str, action: Action) -> FormButton:
    """An action that needs no choices, but may be given real dice."""
    return FormButton(label, lambda form, scene: action, "Roll")

"""What a seat remembers. It holds only what was picked: everything else follows the table."""

from msgspec import Struct

from rules.core.table import Told
from rules.views.players import SeenCard


class Subject(Struct, frozen=True):
    """What picks are for: one of someone's pages, or a card. All of the card counts, as an undo frees its id."""

    who: int
    page: str = ""
    card: SeenCard | None = None


class Picked(Struct, frozen=True):
    value: str
    name: str = ""
    """Of the one whom the value stands for, as an undo frees their id for somebody else."""


class Done(Struct, frozen=True):
    """The seat's last act, whose picks come back if the GM undoes it."""

    label: str
    subject: Subject
    picks: dict[str, Picked]
    news: tuple[Told, ...]
    """The actor's, as it was before the act, and is again after an undo."""


class SeatState(Struct, frozen=True, kw_only=True):
    """Its dicts are never changed in place."""

    owner: int | None = None
    """A phone's character. The shared screen has none, and acts for anyone."""
    actor: int | None = None
    pages: dict[int, str] = {}
    """The page that was opened for each actor."""
    card: SeenCard | None = None
    put_aside: tuple[SeenCard, ...] = ()
    picks: dict[Subject, dict[str, Picked]] = {}
    last_actor: int | None = None
    """Who last did something from this seat, since the turn began."""
    asking: int | None = None
    """The place of a button that was pressed, and is being asked about."""
    faces: str = ""
    """The real dice that came with that press."""
    refusal: str = ""
    done: Done | None = None
    undone: str = ""
    """The label of that act, while its undoing is the latest news."""

    # What the seat was last shown, by which it tells what has changed.
    turn: tuple[int, int | None] = (0, None)
    cards: tuple[SeenCard, ...] = ()
    meaning: str = ""
    holds: int = 0
    """How often the buttons have been held."""
    held_until: float = 0.0
    pressed: str = ""
    """The terms of the last press that was taken."""

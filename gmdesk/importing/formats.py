"""What a game supplies to have its characters and foes read from files, and written to them."""

from collections.abc import Callable, Container, Mapping
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.importing.findings import EntryWarnings, Reading
from rules.core.table import Character, Foe
from rules.game import Game
from rules.refusal import Refusal

C = TypeVar("C", bound=Character)
F = TypeVar("F", bound=Foe)


def _accept(record: Character | Foe) -> None:
    """Whatever has fields of the right types will do."""


class ImportFormat(Struct, Generic[C, F], frozen=True, kw_only=True):
    foe: Callable[[str, Mapping[str, object], EntryWarnings], F]
    """A foe from its name and the cells of its row."""
    check_columns: Callable[[Container[str]], list[str]]
    """Refuses a spreadsheet that is not for this game, and returns remarks on one that is."""
    headings: tuple[str, ...]
    cells: Callable[[F], list[object]]
    """What an exported foe has under those headings."""
    figures: tuple[str, ...] = ("health",)
    """The keys in gmdesk's own JSON that `foe` reads."""
    spellings: Mapping[str, str] = {}
    """The game's own fields, each with the headings that mean it, between spaces."""
    foreign: tuple[str, ...] = ("level", "damage", "armor")
    """Common columns for which the game has no field."""
    check: Callable[[C | F], None] = _accept
    """Refuses what the types of the fields allow, but the rules do not."""
    main_figure: str = "health"
    """The one by which a list of foes is known."""
    lists: tuple[str, ...] = ()
    """The fields of a stat block that are lists, such as moves."""
    from_prose: Callable[[F, EntryWarnings], F] | None = None
    """Adds the figures that a foe's text gives."""


AnyFormat = ImportFormat[Any, Any]


class JsonReader(Struct, frozen=True):
    """For the JSON of other tools."""

    kind_of: Callable[[object], str]
    """What a document is, in words; nothing if this reader does not know it."""
    read: Callable[[object, Reading], None]


class Readers(Struct, frozen=True):
    """All that an import is handed."""

    format: AnyFormat
    json_readers: Callable[[], Mapping[str, JsonReader]]
    """Every game's, by its id, so that a file for another game is refused by name."""
    load_game: Callable[[str], Game]
    """To open another campaign."""


def health_only(game: Game) -> AnyFormat:
    """For a game whose foes need no figure but their health."""

    def foe(name: str, given: Mapping[str, object], warnings: EntryWarnings) -> Foe:
        usual = game.new_foe(name, {})
        health = warnings.health(given, usual.max_health)
        return replace(usual, health=health, max_health=health)

    def check_columns(columns: Container[str]) -> list[str]:
        if "health" not in columns:
            raise Refusal("it has no Health or HP column, so it does not look like a list of foes")
        return []

    return ImportFormat(foe=foe, check_columns=check_columns, headings=("Health",), cells=lambda one: [one.max_health])

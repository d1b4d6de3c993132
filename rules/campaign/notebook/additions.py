"""Taking pages, pictures, tables and clocks into the notebook, as one action."""

from msgspec import Struct

from rules.campaign.notebook import gallery, pages, progress, random_tables
from rules.core.action import Action
from rules.core.maps import PortableMap
from rules.core.notebook import Page, Picture, ProgressClock, RandomTable
from rules.core.play import Play
from rules.words import counted, listed


class Additions(Struct, frozen=True, kw_only=True):
    """Those with an id replace what has it. Every other name must be free, and each record checked already."""

    pages: tuple[Page, ...] = ()
    pictures: tuple[Picture, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    clocks: tuple[ProgressClock, ...] = ()
    maps: tuple[PortableMap, ...] = ()
    """A whole import stores these last, as their pins lead to the rest."""

    @property
    def counts(self) -> list[str]:
        kinds = {
            "page": self.pages,
            "picture": self.pictures,
            "table": self.tables,
            "progress clock": self.clocks,
            "map": self.maps,
        }
        return [counted(len(records), kind) for kind, records in kinds.items() if records]

    def __add__(self, other: "Additions") -> "Additions":
        return Additions(
            pages=self.pages + other.pages,
            pictures=self.pictures + other.pictures,
            tables=self.tables + other.tables,
            clocks=self.clocks + other.clocks,
            maps=self.maps + other.maps,
        )

    def store(self, play: Play) -> None:
        if self.pages:
            pages.store(play, *self.pages)
        if self.pictures:
            gallery.store(play, *self.pictures)
        if self.tables:
            random_tables.store(play, *self.tables)
        if self.clocks:
            progress.store(play, *self.clocks)


class AddToNotebook(Action, frozen=True, kw_only=True):
    verb = "import"

    additions: Additions

    def check_limits(self) -> None:
        """A file may hold more than can be typed."""

    def apply(self, play: Play) -> None:
        self.additions.store(play)
        play.confide(f"The notebook gains {listed(self.additions.counts) or 'nothing'}.")


class ShowNewPicture(Action, frozen=True, kw_only=True):
    """Put a picture into the gallery and show it, as one step."""

    verb = "picture"

    picture: Picture

    def apply(self, play: Play) -> None:
        gallery.store(play, self.picture)
        gallery.ChangePicture(picture=self.picture.name, shown=True).apply(play)

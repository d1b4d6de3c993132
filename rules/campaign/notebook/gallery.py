"""The gallery: pictures that are stored in the campaign, for pages and as handouts."""

from msgspec.structs import replace

from rules.campaign import bestiary
from rules.campaign.notebook import pages, shelves
from rules.core.action import Action, Anyone
from rules.core.notebook import Page, Picture
from rules.core.play import Play
from rules.core.table import Table
from rules.refusal import Refusal
from rules.shared.editing import Portray
from rules.words import mark

MAX_PICTURES = 2000
MAX_BYTES = 50_000_000
MAX_PIXELS = 150_000_000
"""These two hold for every picture that a campaign takes in."""
PORTRAIT, FOE, HANDOUT = 512, 1024, 2560
"""The most pixels along a side that each is shown with."""
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")


def every(table: Table) -> list[Picture]:
    """The newest first."""
    return sorted(table.pictures.values(), key=lambda picture: -picture.id)


def store(play: Play, *kept: Picture) -> None:
    play.change(pictures=shelves.with_stored(play, play.table.pictures, kept, "picture", MAX_PICTURES))


def embed(picture: Picture) -> str:
    """What puts it in a page."""
    return f"![[{picture.name}]]"


def handout_of(table: Table, picture: Picture) -> Page | None:
    """The page that holds it and nothing else."""
    return pages.holding(table, embed(picture))


def split_suffix(name: str) -> tuple[str, str]:
    stem, dot, suffix = name.rpartition(".")
    return (stem, dot + suffix) if stem and f".{suffix.lower()}" in SUFFIXES else (name, "")


class ChangePicture(Action, frozen=True, kw_only=True):
    """Rename or remove a picture of the gallery, or show it to the players on a page of its own."""

    verb = "picture"
    words = ("picture",)

    picture: str
    shown: bool | None = None
    name: str | None = None
    remove: bool = False

    def apply(self, play: Play) -> None:
        picture = shelves.named(every(play.table), self.picture, "picture")
        if self.remove:
            play.change(pictures=shelves.without(play.table.pictures, picture))
            play.confide(f"The picture {mark(picture.name, 'name')} is removed.")
        elif self.name is not None and self.shown is not None:
            raise Refusal("Rename the picture first, and then show it.")
        elif self.name is not None:
            _rename(play, picture, self.name)
        elif self.shown is not None:
            name = split_suffix(picture.name)[0]
            pages.show_alone(play, embed(picture), name, pages.WritePage(page=name, shown=self.shown))
        else:
            raise Refusal(f"Say what to do with {picture.name}: shown=, name= or remove=yes.")


class PortrayFromGallery(Action, frozen=True, kw_only=True):
    """Give someone, or an entry= of the bestiary, a picture of the gallery as their portrait; or remove=yes."""

    verb = "portrait"
    words = ("who", "picture")
    prose = True

    who: Anyone | None = None
    picture: str = ""
    entry: str = ""
    remove: bool = False

    def apply(self, play: Play) -> None:
        if bool(self.who) == bool(self.entry):
            raise Refusal("Name someone on the table, or write entry=NAME picture=NAME for the bestiary.")
        if bool(self.picture) == self.remove:
            raise Refusal("Name a picture of the gallery, or write remove=yes.")
        key = "" if self.remove else shelves.named(every(play.table), self.picture, "picture").key
        if self.who:
            Portray(who=self.who, key=key).apply(play)
        else:
            entry = bestiary.named(play.game, play.table, self.entry)
            bestiary.Write(entry=entry.name, change=Portray(who=bestiary.ALONE, key=key)).apply(play)


def _rename(play: Play, picture: Picture, typed: str) -> None:
    """It keeps its suffix, which says what kind of file it is."""
    name = split_suffix(shelves.linkable_name(typed))[0] + split_suffix(picture.name)[1]
    store(play, replace(picture, name=name, file=""))
    play.confide(f"The picture {picture.name} is now called {mark(name, 'name')}.")

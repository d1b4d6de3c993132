"""What a game supplies to the program. Only its rules and its builder have no default.

Each method imports its part when it is first called, so that a launch loads no more than it shows.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from rules.core.table import Character, Foe

if TYPE_CHECKING:
    from collections.abc import Callable

    from gmdesk.games.builder_form import BuilderForm
    from gmdesk.games.resource_files import Sample
    from gmdesk.importing.formats import ImportFormat, JsonReader
    from gmdesk.model.foe_listing import FoeListing
    from gmdesk.model.library_listing import Book
    from gmdesk.model.reference import Topic
    from gmdesk.model.sections import Camp, Sheet
    from gmdesk.printing.layout import PaperLayout
    from rules.core.action import Action
    from rules.core.form import Form
    from rules.core.log import Opening
    from rules.core.scene import Scene
    from rules.game import Game

C = TypeVar("C", bound=Character)
F = TypeVar("F", bound=Foe)


class GmForms(Struct, frozen=True):
    """Forms that only the GM's window has, and only in some games."""

    move: Callable[[Form, Scene], Action] | None = None
    """How the scene's actor, who may be anyone, changes zone."""
    intrude: Callable[[Form, Scene], Action] | None = None
    effect: Callable[[Form, Opening], Action] | None = None
    """How the GM gives the effect that a line's `opening` has earned."""


class GamePlugin(ABC, Generic[C, F]):
    """`C` and `F` are the game's own records for a character and for a foe."""

    id: ClassVar[str]
    """The same as that of its rules."""
    has_homebrew: ClassVar[bool] = False
    """Whether it reads the GM's homebrew folder."""

    @abstractmethod
    def rules(self) -> Game:
        """Called when a campaign opens, and again to read the homebrew afresh."""

    @abstractmethod
    def builder(self) -> BuilderForm:
        """The form that makes a character."""

    def warnings(self, game: Game) -> tuple[str, ...]:
        """What was wrong with the GM's homebrew files."""
        return ()

    def gm_forms(self) -> GmForms:
        return GmForms()

    def sample(self) -> Sample | None:
        return None

    def rules_text(self) -> tuple[Topic, ...]:
        """Its rules in words, under every switch."""
        return ()

    def appendix(self, game: Game) -> list[Topic]:
        """Further topics of the manual's page of its rules."""
        return []

    def book(self, game: Game) -> Book:
        """Its abilities, items and the like, for the Library page."""
        from gmdesk.model.library_listing import Book

        return Book()

    def sheet(self, scene: Scene, character: C) -> Sheet:
        from gmdesk.games import default_pages

        return default_pages.sheet(scene, character)

    def camp(self, scene: Scene) -> Camp:
        from gmdesk.games import default_pages

        return default_pages.camp(scene)

    def foe_listing(self) -> FoeListing[F]:
        from gmdesk.model.foe_listing import FoeListing

        return FoeListing()

    def paper(self) -> PaperLayout[C]:
        from gmdesk.games import default_paper

        return default_paper.layout(self.sheet)

    def import_format(self, game: Game) -> ImportFormat[C, F]:
        from gmdesk.importing.formats import health_only

        return health_only(game)

    def json_reader(self) -> JsonReader | None:
        """For other tools' JSON. Every game reads gmdesk's own."""
        return None


AnyPlugin = GamePlugin[Any, Any]

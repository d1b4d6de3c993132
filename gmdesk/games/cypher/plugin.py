"""The Cypher System as a plug-in."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gmdesk.games import resource_files
from gmdesk.games.plugin import GamePlugin, GmForms

if TYPE_CHECKING:
    from gmdesk.games.builder_form import BuilderForm
    from gmdesk.importing.formats import ImportFormat, JsonReader
    from gmdesk.model.foe_listing import FoeListing
    from gmdesk.model.library_listing import Book
    from gmdesk.model.reference import Topic
    from gmdesk.model.sections import Camp, Sheet
    from gmdesk.printing.layout import PaperLayout
    from rules.core.scene import Scene
    from rules.cypher.catalogue import Catalogue
    from rules.cypher.library import Library
    from rules.cypher.records import Character, Foe
    from rules.game import Game


def _read_catalogue() -> tuple[Catalogue, tuple[str, ...]]:
    from gmdesk.games.cypher.catalogue import load_catalogue

    return load_catalogue()


def _read_library() -> Library:
    from gmdesk.games.cypher import library_file

    return library_file.load()[0]


class CypherPlugin(GamePlugin["Character", "Foe"]):
    id = "cypher"
    has_homebrew = True

    def rules(self) -> Game:
        from rules.cypher.game import Cypher

        game = Cypher(_read_catalogue)
        game.stock = partial(resource_files.stock_foes, self.id, game.foe)
        game.stock_tables = partial(resource_files.stock_tables, self.id)
        game.library = _read_library
        game.more_cyphers = lambda: game.library().cyphers()
        game.stock_cyphers = partial(resource_files.stock_cyphers, self.id)
        return game

    def warnings(self, game: Game) -> tuple[str, ...]:
        from rules.cypher.game import Cypher

        assert isinstance(game, Cypher)
        return game.warnings

    def gm_forms(self) -> GmForms:
        from rules.cypher.rolls import high_faces
        from rules.cypher.views import quick_forms

        return GmForms(quick_forms.move, quick_forms.intrude, high_faces.effect_form)

    def book(self, game: Game) -> Book:
        from gmdesk.games.cypher.library_entries import book

        return book(game)

    def builder(self) -> BuilderForm:
        from gmdesk.games.cypher.builder import FORM

        return FORM

    def sample(self) -> resource_files.Sample:
        return resource_files.sample(self.id)

    def rules_text(self) -> tuple[Topic, ...]:
        from gmdesk.model.reference import read_topics

        return read_topics(self.id, "rules.toml")

    def sheet(self, scene: Scene, character: Character) -> Sheet:
        from gmdesk.games.cypher.sheet import sheet

        return sheet(scene, character)

    def camp(self, scene: Scene) -> Camp:
        from gmdesk.games.cypher.camp import camp

        return camp(scene)

    def foe_listing(self) -> FoeListing[Foe]:
        from gmdesk.games.cypher.bestiary import LISTING

        return LISTING

    def paper(self) -> PaperLayout[Character]:
        from gmdesk.games.cypher.printing import LAYOUT

        return LAYOUT

    def import_format(self, game: Game) -> ImportFormat[Character, Foe]:
        from gmdesk.games.cypher.readers.foe_rows import FORMAT

        return FORMAT

    def json_reader(self) -> JsonReader:
        from gmdesk.games.cypher.readers.sources import READER

        return READER

    def appendix(self, game: Game) -> list[Topic]:
        from gmdesk.games.cypher.reference import appendix

        return appendix(game)

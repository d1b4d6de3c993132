"""The d4 game as a plug-in."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gmdesk.games import resource_files
from gmdesk.games.plugin import GamePlugin

if TYPE_CHECKING:
    from gmdesk.games.builder_form import BuilderForm
    from gmdesk.importing.formats import ImportFormat
    from gmdesk.model.foe_listing import FoeListing
    from gmdesk.model.reference import Topic
    from gmdesk.model.sections import Camp, Sheet
    from gmdesk.printing.layout import PaperLayout
    from rules.core.scene import Scene
    from rules.d4.records import Character, Foe
    from rules.game import Game


class D4Plugin(GamePlugin["Character", "Foe"]):
    id = "d4"

    def rules(self) -> Game:
        from rules.d4.game import D4

        game = D4()
        game.stock = partial(resource_files.stock_foes, self.id, game.foe)
        game.stock_tables = partial(resource_files.stock_tables, self.id)
        return game

    def builder(self) -> BuilderForm:
        from gmdesk.games.d4.builder import FORM

        return FORM

    def sample(self) -> resource_files.Sample:
        return resource_files.sample(self.id)

    def rules_text(self) -> tuple[Topic, ...]:
        from gmdesk.model.reference import read_topics

        return read_topics(self.id, "rules.toml")

    def sheet(self, scene: Scene, character: Character) -> Sheet:
        from gmdesk.games.d4.sheet import sheet

        return sheet(scene, character)

    def camp(self, scene: Scene) -> Camp:
        from gmdesk.games.d4.camp import camp

        return camp(scene)

    def foe_listing(self) -> FoeListing[Foe]:
        from gmdesk.games.d4.bestiary import LISTING

        return LISTING

    def paper(self) -> PaperLayout[Character]:
        from gmdesk.games.d4.printing import LAYOUT

        return LAYOUT

    def import_format(self, game: Game) -> ImportFormat[Character, Foe]:
        from gmdesk.games.d4.foe_rows import FORMAT

        return FORMAT

"""A game from a file as a plug-in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmdesk.games.plugin import GamePlugin
from rules.own.definition import Definition
from rules.own.game import OwnGame
from rules.own.records import Character, Foe

if TYPE_CHECKING:
    from gmdesk.games.builder_form import BuilderForm
    from gmdesk.importing.formats import ImportFormat
    from gmdesk.model.foe_listing import FoeListing
    from gmdesk.model.reference import Topic
    from gmdesk.model.sections import Camp, Sheet
    from gmdesk.printing.layout import PaperLayout
    from rules.core.scene import Scene
    from rules.game import Game


class OwnPlugin(GamePlugin[Character, Foe]):
    id = "own"

    def __init__(self, game: object = None) -> None:
        """With no game, its rules serve only to read a campaign's records, one of which is the game's file."""
        self._definition = game.definition if isinstance(game, OwnGame) else Definition(name="Your own game")

    def rules(self) -> Game:
        return OwnGame(self._definition)

    def builder(self) -> BuilderForm:
        from gmdesk.games.own import pages

        return pages.BUILDER

    def rules_text(self) -> tuple[Topic, ...]:
        from gmdesk.games.own import reference

        return reference.topics(self._definition)

    def sheet(self, scene: Scene, character: Character) -> Sheet:
        from gmdesk.games.own import pages

        return pages.sheet(scene, character)

    def camp(self, scene: Scene) -> Camp:
        from gmdesk.games.own import pages

        return pages.camp(scene)

    def foe_listing(self) -> FoeListing[Foe]:
        from gmdesk.games.own import pages

        return pages.foe_listing(self._definition)

    def paper(self) -> PaperLayout[Character]:
        from gmdesk.games.own import printing

        return printing.layout(self._definition)

    def import_format(self, game: Game) -> ImportFormat[Character, Foe]:
        from gmdesk.games.own import foe_rows

        return foe_rows.import_format(self._definition)

"""The games that gmdesk runs. This is the only place that lists them, and it hands them to the layers below."""

from pathlib import Path
from typing import TYPE_CHECKING

from gmdesk.games.cypher.plugin import CypherPlugin
from gmdesk.games.d4.plugin import D4Plugin
from gmdesk.games.plugin import AnyPlugin
from gmdesk.games.resource_files import Sample
from gmdesk.model.campaign import Campaign, create
from gmdesk.storage import folders
from rules.core.play import GameRules
from rules.game import Game
from rules.refusal import Refusal

if TYPE_CHECKING:
    from gmdesk.importing.formats import JsonReader, Readers

PLUGINS: dict[str, AnyPlugin] = {D4Plugin.id: D4Plugin(), CypherPlugin.id: CypherPlugin()}
OWN = "own"
"""Any game from a file. Its plug-in is made for one such game, and imported only then."""


def plugin_named(game_id: str, game: GameRules | None = None) -> AnyPlugin:
    if game_id == OWN:
        from gmdesk.games.own.plugin import OwnPlugin

        return OwnPlugin(game)
    if game_id not in PLUGINS:
        raise Refusal(f"This gmdesk does not know the game “{game_id}”; a newer one may.")
    return PLUGINS[game_id]


def plugin_of(game: GameRules) -> AnyPlugin:
    return plugin_named(game.id, game)


def load_game(game_id: str) -> Game:
    return plugin_named(game_id).rules()


def title_of(game_id: str) -> str:
    return "Your own game" if game_id == OWN else load_game(game_id).title


def open_campaign(path: Path, *, write: bool = True) -> Campaign:
    return Campaign(path, load_game, write=write)


def is_a_game_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def create_campaign(path: Path, game_id: str, *, sample: bool = False) -> None:
    """In place of an id there may be the path of a game's file."""
    if is_a_game_file(game_id):
        from gmdesk.games.own import files

        if sample:
            raise Refusal("A game from a file has no sample.")
        files.create_campaign(path, files.checked_text_of(Path(game_id)))
    elif sample:
        adventure = _sample(game_id)
        create(path, load_game(game_id), (*adventure.lines, *adventure.ready), *adventure.preparation())
    else:
        create(path, load_game(game_id))


def new_campaign(title: str, game_id: str) -> Path:
    """In the data folder."""
    path = folders.titled(title)
    create_campaign(path, game_id)
    return path


def new_sample(game_id: str) -> Path:
    """In the data folder, under a title that is free. It opens at its first scene."""
    adventure = _sample(game_id)
    path = folders.unused(adventure.title)
    create(path, load_game(game_id), adventure.lines, *adventure.preparation())
    return path


def _sample(game_id: str) -> Sample:
    if sample := plugin_named(game_id).sample():
        return sample
    raise Refusal(f"The {game_id} game has no sample.")


def readers(game: Game) -> "Readers":
    """All that an import into a campaign of this game needs."""
    from gmdesk.importing.formats import Readers

    return Readers(plugin_of(game).import_format(game), _json_readers, load_game)


def _json_readers() -> "dict[str, JsonReader]":
    return {game_id: reader for game_id, plugin in PLUGINS.items() if (reader := plugin.json_reader())}

"""The games that gmdesk runs. This is the only place that lists them."""

from functools import cache, partial

import msgspec

from gmdesk.bundled import resource
from rules.core.table import Foe
from rules.game import Game
from rules.refusal import Refusal

GAME_IDS = ("d4", "cypher")


def load_game(game: str) -> Game:
    loaded = _rules_of(game)
    loaded.stock = partial(_stock, game, loaded.foe)
    return loaded


@cache
def _stock(game: str, kind: type[Foe]) -> tuple[Foe, ...]:
    entries = msgspec.toml.decode(resource(game, "foes.toml").read_bytes())["foes"]
    return tuple(msgspec.convert({**fields, "max_health": fields["health"]}, kind) for fields in entries)


def _rules_of(game: str) -> Game:
    """Each is imported only when needed."""
    if game == "d4":
        from rules.d4.game import D4

        return D4()
    if game == "cypher":
        from gmdesk.model.catalogue import load_catalogue
        from rules.cypher.game import Cypher

        return Cypher(*load_catalogue())
    raise Refusal(f"This gmdesk does not know the game “{game}”; a newer one may.")


class Sample(msgspec.Struct, frozen=True):
    title: str
    lines: tuple[str, ...]


def sample(game: str) -> Sample:
    return msgspec.toml.decode(resource("samples", f"{game}.toml").read_bytes(), type=Sample)

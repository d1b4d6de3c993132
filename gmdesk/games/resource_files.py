"""Reading the stock foes, tables and cyphers, and the sample of a game that comes with gmdesk."""

from functools import cache

import msgspec

from gmdesk.bundled import resource
from rules.core.action import Action
from rules.core.notebook import RandomTable
from rules.core.table import Foe, Item


class SamplePage(msgspec.Struct, frozen=True):
    name: str
    folder: str
    text: str


class Sample(msgspec.Struct, frozen=True):
    """A short adventure. All but its pages are typed lines."""

    title: str
    lines: tuple[str, ...]
    """They bring in the party and the first foes, and are in the log."""
    prepared: tuple[str, ...] = ()
    pages: tuple[SamplePage, ...] = ()
    """The first is the opening scene."""
    map: str = ""
    """A file beside it. It is in play while the `mapped` lines run, and is then put away until its scene."""
    mapped: tuple[str, ...] = ()
    ready: tuple[str, ...] = ()
    """What `gmdesk new --sample` adds, which promises a fight that is ready."""

    def preparation(self) -> tuple[list[str | Action], list[bytes]]:
        """What follows its `lines`, and the pictures that this needs."""
        from rules.campaign.notebook.pages import WritePage

        written = (WritePage(page=one.name, folder=one.folder, text=one.text) for one in self.pages)
        steps: list[str | Action] = [*self.prepared, *written]
        steps += (WritePage(page=one.name, pinned=True) for one in self.pages[:1])
        if not self.map:
            return steps, []
        from gmdesk.importing import maps
        from rules.campaign.maps import portable, shelf

        drawn, picture = maps.read_file(resource("samples", self.map))
        return [*steps, portable.AddMap(map=drawn), *self.mapped, shelf.ChangeMap(map=drawn.name, play=False)], [
            picture
        ]


def sample(game_id: str) -> Sample:
    return msgspec.toml.decode(resource("samples", f"{game_id}.toml").read_bytes(), type=Sample)


@cache
def stock_foes(game_id: str, kind: type[Foe]) -> tuple[Foe, ...]:
    entries = msgspec.toml.decode(resource(game_id, "foes.toml").read_bytes())["foes"]
    return tuple(msgspec.convert({**fields, "max_health": fields["health"]}, kind) for fields in entries)


@cache
def stock_cyphers(game_id: str) -> tuple[Item, ...]:
    entries = msgspec.toml.decode(resource(game_id, "cyphers.toml").read_bytes())["cyphers"]
    return tuple(Item(kind="cypher", **fields) for fields in entries)


@cache
def stock_tables(game_id: str) -> tuple[RandomTable, ...]:
    from rules.campaign.notebook import random_tables

    entries = msgspec.toml.decode(resource(game_id, "tables.toml").read_bytes())["tables"]
    return tuple(random_tables.made(**fields) for fields in entries)

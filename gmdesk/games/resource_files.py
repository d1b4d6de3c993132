"""Reading the stock foes, tables and cyphers, and the sample of a game that comes with gmdesk."""

from functools import cache

import msgspec

from gmdesk.bundled import resource
from rules.campaign.notebook import random_tables
from rules.campaign.notebook.pages import WritePage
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
    ready: tuple[str, ...] = ()
    """What `gmdesk new --sample` adds, which promises a fight that is ready."""

    def preparation(self) -> list[str | Action]:
        written = (WritePage(page=one.name, folder=one.folder, text=one.text) for one in self.pages)
        return [*self.prepared, *written, *(WritePage(page=one.name, pinned=True) for one in self.pages[:1])]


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
    entries = msgspec.toml.decode(resource(game_id, "tables.toml").read_bytes())["tables"]
    return tuple(random_tables.made(**fields) for fields in entries)

"""A table as stored records, so that a change writes only what it touched."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import asdict, replace

from gmdesk.storage.savefile import GONE, Images
from rules.core.maps import Area, Map, Point
from rules.core.notebook import Page, Picture, RandomTable
from rules.core.table import Encounter, Table, Told
from rules.game import Game
from rules.shared.foes import RevealCard

_HEAD, _GAME_FILE = "table", "game_file"


def page_key(page: Page) -> str:
    return f"pages/{page.id}"


class Records:
    """Each item of a shelf is a record of its own, keyed 'shelf/id'; a game's file is one, and the rest one more."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._shelves: dict[str, Any] = {
            "combatants": game.character | game.foe,
            "bestiary": game.foe,
            "encounters": Encounter,
            "pages": Page,
            "pictures": Picture,
            "random_tables": RandomTable,
            "maps": Map,
            "uncovered": Area,
            "tokens": dict[int, Point],
            "own_news": tuple[Told, ...],
        }
        self._bare: dict[str, Any] = {_GAME_FILE: ""} | {shelf: {} for shelf in self._shelves}
        # The head's shelves are empty, and preparing to read them would slow every launch.
        unread: list[Any] = [("cards", tuple[Raw, ...], ()), *((shelf, dict, {}) for shelf in self._shelves)]
        self._head_type: Any = msgspec.defstruct("Head", unread, bases=(Table,), kw_only=True)

    def _head(self, image: Raw) -> Table:
        """Its cards are read as this game's kinds of card, which are loaded only if one is waiting."""
        head = msgspec.json.decode(image, type=self._head_type)
        fields = asdict(head)
        if head.cards:
            kinds: Any = reduce(or_, (*self._game.cards, RevealCard))
            fields["cards"] = tuple(msgspec.json.decode(card, type=kinds) for card in fields["cards"])
        return Table(**fields)

    def changes(self, old: Table, new: Table) -> tuple[Images, Images]:
        """The before and after images."""
        pairs: dict[str, tuple[object, object]] = {_HEAD: (replace(old, **self._bare), replace(new, **self._bare))}
        pairs[_GAME_FILE] = old.game_file, new.game_file
        for shelf in self._shelves:
            was, now = getattr(old, shelf), getattr(new, shelf)
            if was is not now:
                changed = (key for key in was.keys() | now.keys() if was.get(key) is not now.get(key))
                pairs |= {f"{shelf}/{key}": (was.get(key), now.get(key)) for key in changed}
        before, after = (
            {key: Raw(msgspec.json.encode(pair[side])) for key, pair in pairs.items() if pair[0] != pair[1]}
            for side in (0, 1)
        )
        return before, after

    def applied(self, table: Table, images: Images) -> Table:
        """The table with stored values put in. No rule is consulted. Raises msgspec.DecodeError or LookupError."""
        shelves = {shelf: getattr(table, shelf) for shelf in self._shelves}
        for key, image in images.items():
            if key in (_HEAD, _GAME_FILE):
                continue
            shelf, _, number = key.partition("/")
            if shelves[shelf] is getattr(table, shelf):
                shelves[shelf] = dict(shelves[shelf])
            if image == GONE:
                del shelves[shelf][int(number)]
            else:
                shelves[shelf][int(number)] = msgspec.json.decode(image, type=self._shelves[shelf])
        head = self._head(images[_HEAD]) if _HEAD in images else table
        if set(head.roster) != shelves["combatants"].keys():
            raise LookupError("the roster and the combatants differ")
        game_file = msgspec.json.decode(images[_GAME_FILE], type=str) if _GAME_FILE in images else table.game_file
        return replace(head, game_file=game_file, **shelves)

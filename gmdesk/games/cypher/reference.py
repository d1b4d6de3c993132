"""The catalogue, as further topics of the rules reference."""

from typing import Literal

from gmdesk.games.cypher.catalogue import SHELVES, stock
from gmdesk.games.cypher.choices import gifts
from gmdesk.model.reference import Rule, Topic
from rules.cypher.catalogue import Ability, CharacterType, Focus, Trait
from rules.cypher.character.creation import catalogue_of
from rules.game import Game
from rules.words import dotted, listed


def facts(entry: Trait) -> str:
    if isinstance(entry, Ability):
        return dotted(entry.price or "Always on", listed(entry.types))
    if isinstance(entry, CharacterType):
        edges = f"edge in {listed(map(str.capitalize, entry.edges), 'or')}" if entry.edges else ""
        return dotted(f"Pools {gifts(entry)}", edges)
    sizes = {"minor": entry.minor, "major": entry.major} if isinstance(entry, Focus) else {}
    return dotted(gifts(entry), *(f"{size} effect: {one.label.lower()}" for size, one in sizes.items() if one))


def _origin(entry: Trait, ours: tuple[Trait, ...]) -> Literal["homebrew", "parent", "written"]:
    if entry not in ours:
        return "homebrew"
    if isinstance(entry, CharacterType) or (isinstance(entry, Ability) and entry.types):
        return "parent"
    return "written"


_IDS = {"types": "C18", "descriptors": "C19", "foci": "C20", "abilities": "C22"}


def appendix(game: Game) -> list[Topic]:
    topics = []
    for shelf in SHELVES:
        ours = getattr(stock(), shelf)
        rules = tuple(
            Rule(id=_IDS[shelf], title=entry.name, text=f"{entry.text} ({facts(entry)})", origin=_origin(entry, ours))
            for entry in getattr(catalogue_of(game), shelf)
        )
        topics.append(Topic(shelf.capitalize(), rules))
    return topics

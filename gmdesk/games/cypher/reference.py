"""The catalogue, as further topics of the rules reference."""

from gmdesk.games.cypher.catalogue import stock
from gmdesk.games.cypher.choices import gifts
from gmdesk.model.reference import Rule, Topic
from rules.cypher.catalogue import Ability, CharacterType, Focus, Trait
from rules.cypher.character.creation import catalogue_of
from rules.game import Game
from rules.words import dotted, listed


def _facts(entry: Trait) -> str:
    if isinstance(entry, Ability):
        return dotted(entry.price or "Always on", listed(entry.types))
    if isinstance(entry, CharacterType):
        return dotted(
            f"Pools {gifts(entry)}", f"edge in {listed(map(str.capitalize, entry.edges), 'or')}" * bool(entry.edges)
        )
    sizes = {"minor": entry.minor, "major": entry.major} if isinstance(entry, Focus) else {}
    grants = f"gives {listed(entry.grants)}" if isinstance(entry, Focus) and entry.grants else ""
    return dotted(gifts(entry), grants, *(f"{size} effect: {one.label.lower()}" for size, one in sizes.items() if one))


def appendix(game: Game) -> list[Topic]:
    topics = []
    for shelf in ("types", "descriptors", "foci", "abilities"):
        ours, rules = getattr(stock(), shelf), []
        for entry in getattr(catalogue_of(game), shelf):
            borrowed = shelf == "types" or (isinstance(entry, Ability) and entry.types)
            text = f"{entry.text} ({_facts(entry)})"
            rules.append(
                Rule(
                    title=entry.name,
                    text=text,
                    origin="homebrew" if entry not in ours else "parent" if borrowed else "written",
                )
            )
        topics.append(Topic(shelf.capitalize(), tuple(rules)))
    return topics

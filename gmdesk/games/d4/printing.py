"""A d4 character on paper."""

from fractions import Fraction

from msgspec.structs import replace

from gmdesk.games.d4.sheet import abilities, attacks, check_odds, item_figure, subtitle
from gmdesk.model.reference import read_topics
from gmdesk.printing import parts
from gmdesk.printing.blocks import Band, Document, Grid, Heading, Line, Masthead, Ruled, Tick, Tile, Tiles, boxes
from gmdesk.printing.layout import PaperLayout
from rules.core.scene import Scene
from rules.d4.records import MAX_STAT, STATS, Character, Stat
from rules.views.preview import percent
from rules.words import signed, spaced

PARTY_COLUMNS = ("Level", "Health", *(stat.capitalize() for stat in STATS), "Armor")

_USES: dict[Stat, str] = {
    "forceful": "strength, melee",
    "agile": "quickness, shooting",
    "insightful": "thinking, watching",
    "charming": "the delicate word",
}
_FALLEN = ("last_stand", "down", "unconscious")
_SUPPLIES = {"gear": "Adventuring Gear", "potions": "Potions", "bandages": "Bandages"}


def _strip(scene: Scene, rolls: dict[str, tuple[Character, Stat]]) -> tuple[Band, ...]:
    header: tuple[str, ...] = ()
    rows = []
    for name, (character, stat) in rolls.items():
        seen = check_odds(scene, character, stat)
        shares = seen.shares[::-1]
        header = ("Roll", *(f"{4 - at}: {share.meaning.lower()}" for at, share in enumerate(shares)), "Succeeds")
        chances = (*(share.chance for share in shares), seen.chance or Fraction())
        rows.append((f"{name}, {len(seen.dice)}d4", *map(percent, chances)))
    odds = Band((Heading("Odds and rules"), Grid((header, *rows), 0.15)), size=parts.STRIP_SIZE + 0.6)
    return odds, replace(parts.rules_strip(scene, read_topics(scene.game.id, "rules.toml")), size=odds.size)


def _fallen(state: str) -> Tile:
    return Tile("At 0 health", ticks=tuple(Tick(spaced(one), one == state) for one in _FALLEN), share=2)


def _supply(label: str, held: int, current: bool) -> Line:
    if current:
        return Line(label, figure=str(held), ticks=boxes(held))
    return Line(label, ticks=boxes(max(held, 3)))


def summary(scene: Scene, character: Character, masthead: Masthead, current: bool) -> Document:
    stats = (Tile(stat.capitalize(), str(character.stat(stat)), _USES[stat], die=True) for stat in STATS)
    lost = max(character.max_hp - character.hp, 0) if current else 0
    now = str(character.hp) if current else ""
    modifier = signed(character.next_roll) if current and character.next_roll else ""
    health = (
        Tile("Health", str(character.max_hp), "", now, boxes(character.max_hp, lost), share=3),
        _fallen(character.state if current else ""),
        Tile("Next roll", now=modifier, share=2),
    )
    supplies = [_supply(label, getattr(character, key), current) for key, label in _SUPPLIES.items()]
    body = (
        *parts.section("Attacks", parts.lines(attacks(scene, character).entries)),
        *(parts.section("Abilities", parts.lines(abilities(character).entries)) or parts.empty("Abilities", 3)),
        *parts.items(character, item_figure, current),
        *parts.section("Supplies", supplies),
        *parts.remarks(character),
    )
    top = (replace(masthead, subtitle=subtitle(character)), Tiles(tuple(stats)), Tiles(health, 20, 13))
    strip = _strip(scene, {stat.capitalize(): (character, stat) for stat in STATS})
    return Document(character.name, (Band(top, size=10), Band(body, 2, 10)), strip, notes=True)


def blank(scene: Scene) -> Document:
    health = (Tile("Health", now="", ticks=boxes(10), share=3), _fallen(""), Tile("Next roll", now="", share=2))
    top = (
        Masthead(scene.game.title),
        Ruled(("Name", "Player", "Concept and level")),
        Tiles(tuple(Tile(stat.capitalize(), "", _USES[stat], die=True) for stat in STATS)),
        Tiles(health, 20, 13),
    )
    supplies = parts.section("Supplies", (Line(label, ticks=boxes(5)) for label in _SUPPLIES.values()))
    body = (*parts.empty("Attacks", 3), *parts.empty("Abilities", 5), *parts.empty("Items", 5), *supplies)
    rolls: dict[str, tuple[Character, Stat]] = {
        f"Stat {value}": (Character(id=1, name="Anyone", agile=value), "agile") for value in range(1, MAX_STAT + 1)
    }
    return Document("A blank sheet", (Band(top, size=10), Band(body, 2, 10)), _strip(scene, rolls), notes=True)


def party_row(scene: Scene, character: Character) -> tuple[str, ...]:
    worn = dict.fromkeys(item.kind for item in character.items if item.kind in ("armor", "shield") and item.in_use)
    stats = (str(character.stat(stat)) for stat in STATS)
    return str(character.level), f"{character.hp}/{character.max_hp}", *stats, ", ".join(worn) or "none"


def party_lines(scene: Scene, character: Character) -> tuple[Line, ...]:
    return (
        Line("Items", ", ".join(parts.item_name(item.told, item) for item in character.items)),
        Line("Abilities", ", ".join(ability.name for ability in character.abilities)),
    )


LAYOUT = PaperLayout(
    summary=summary, blank=blank, party_columns=PARTY_COLUMNS, party_row=party_row, party_lines=party_lines
)

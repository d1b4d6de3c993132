"""A d4 character on paper."""

from fractions import Fraction

from msgspec.structs import replace

from gmdesk.games.d4.ornaments import Woodcut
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
STRIP_SIZE = 7.6

_RULES = read_topics("d4", "rules.toml")
_USES: dict[Stat, str] = {
    "forceful": "strength, melee",
    "agile": "quickness, shooting",
    "insightful": "thinking, watching",
    "charming": "the delicate word",
}
_FALLEN = ("last_stand", "down", "unconscious")
_SUPPLIES = {
    "gear": ("Adventuring Gear", "any basic equipment"),
    "potions": ("Potions", "heal 1d4"),
    "bandages": ("Bandages", "+1 die at a rest"),
}
_ABILITY_LINES = 4
_LEAST_BOXES = 3
"""The uses of Adventuring Gear in the starting kit (D6)."""


def _odds(scene: Scene, title: str, rolls: dict[str, tuple[Character, Stat]]) -> Band:
    header: tuple[str, ...] = ()
    rows = []
    for name, (character, stat) in rolls.items():
        seen = check_odds(scene, character, stat)
        shares = seen.shares[::-1]
        header = ("Roll", *(f"{4 - at}: {share.meaning.lower()}" for at, share in enumerate(shares)), "Succeeds")
        chances = (*(share.chance for share in shares), seen.chance or Fraction())
        rows.append((f"{name}, {len(seen.dice)}d4", *map(percent, chances)))
    return Band((Heading(title), Grid((header, *rows), 0.14)), size=STRIP_SIZE)


def _odds_of_stats(scene: Scene, title: str = "The odds") -> Band:
    values = range(1, MAX_STAT + 1)
    return _odds(scene, title, {f"Stat {at}": (Character(id=1, name="Anyone", agile=at), "agile") for at in values})


def _rules_strip(scene: Scene) -> Band:
    return replace(parts.rules_strip(scene, _RULES), size=STRIP_SIZE)


def _condition(scene: Scene, health: Tile, state: str = "", next_roll: str = "", money: int | None = None) -> Tiles:
    fallen = Tile("At 0 health", ticks=tuple(Tick(spaced(one), one == state) for one in _FALLEN), share=8)
    tiles = (
        replace(health, share=11),
        fallen,
        Tile("Next roll", now=next_roll, share=5),
        parts.money(scene, money, share=5),
    )
    return Tiles(tiles, 17, 13)


def _supply(label: str, use: str, held: int, current: bool) -> Line:
    if current:
        return Line(label, use, str(held), boxes(held))
    return Line(label, use, ticks=boxes(max(held, _LEAST_BOXES)))


def summary(scene: Scene, character: Character, masthead: Masthead, current: bool) -> Document:
    stats = (Tile(stat.capitalize(), str(character.stat(stat)), _USES[stat], form="badge") for stat in STATS)
    health = Tile("Health", str(character.max_hp), "at most", now="", ticks=boxes(character.max_hp))
    condition = _condition(scene, health)
    if current:
        lost = max(character.max_hp - character.hp, 0)
        health = replace(health, now=str(character.hp), ticks=boxes(character.max_hp, lost))
        modifier = signed(character.next_roll) if character.next_roll else ""
        condition = _condition(scene, health, character.state, modifier, character.money)
    supplies = [_supply(*words, getattr(character, key), current) for key, words in _SUPPLIES.items()]
    known = parts.abilities(abilities(scene, character).entries, character.abilities, current)
    body = (
        *parts.section("Attacks", parts.lines(attacks(scene, character).entries), "dice and odds"),
        *parts.section("Abilities", [*known, Ruled(("",) * max(_ABILITY_LINES - len(known), 1))]),
        *parts.items(character, item_figure, current),
        *parts.section("Supplies", supplies, "cross off what is spent"),
        *parts.remarks(character),
    )
    top = (replace(masthead, subtitle=subtitle(character)), Tiles(tuple(stats)), condition)
    odds = _odds(scene, "Odds and rules", {stat.capitalize(): (character, stat) for stat in STATS})
    return Document(
        character.name, (Band(top, size=10), Band(body, 2, 10, whole=150)), (odds, _rules_strip(scene)), notes=True
    )


def blank(scene: Scene) -> Document:
    top = (
        Masthead(scene.game.title, blanks=("Name", "Player", "Concept and level")),
        Tiles(tuple(Tile(stat.capitalize(), "", _USES[stat], form="badge") for stat in STATS)),
        _condition(scene, Tile("Health", caption="____ at most", now="", ticks=boxes(8))),
    )
    supplies = (Line(*words, ticks=boxes(_LEAST_BOXES)) for words in _SUPPLIES.values())
    body = (
        *parts.empty("Attacks", 3, "Weapon", "Stat", "Dice"),
        *parts.empty("Abilities", 6, "Name and effect", "Uses"),
        *parts.empty("Items", 6, "Item", "Uses", "Broken"),
        *parts.section("Supplies", supplies, "cross off what is spent"),
    )
    strip = (_odds_of_stats(scene, "Odds and rules"), _rules_strip(scene))
    return Document("A blank sheet", (Band(top, size=10), Band(body, 2, 10, whole=200)), strip, notes=True)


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
    summary=summary,
    blank=blank,
    party_columns=PARTY_COLUMNS,
    party_row=party_row,
    party_lines=party_lines,
    item_figure=item_figure,
    odds=_odds_of_stats,
    look=Woodcut(),
)

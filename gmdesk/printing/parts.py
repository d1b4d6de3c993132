"""The parts of a printed summary that every game has."""

from collections.abc import Callable, Iterable

from gmdesk.model import reference
from gmdesk.model.sections import Entry
from gmdesk.printing.blocks import Band, Blanks, Block, Heading, Ladder, Line, Paragraph, Ruled, Tick, Tile, boxes
from rules.core.scene import Scene
from rules.core.table import Character, Item
from rules.shared.belongings import standing
from rules.shared.belongings.ability_uses import Ability
from rules.words import counted, dotted, shortened

STRIP_SIZE = 7
SPARE_LINES = 3
MOST_USES = 20
"""More get no boxes."""


def section(title: str, lines: Iterable[Block], aside: str = "") -> list[Block]:
    """Nothing, if there are no lines."""
    listed = list(lines)
    return [Heading(title, aside), *listed] if listed else []


def lines(entries: Iterable[Entry]) -> list[Block]:
    return [Line(entry.name, entry.text, entry.figure) for entry in entries]


def abilities(entries: Iterable[Entry], known: Iterable[Ability], current: bool) -> list[Line]:
    """Each entry is that of the ability in the same place. Limited uses get a box each (T26)."""
    made = []
    for entry, ability in zip(entries, known, strict=True):
        line = Line(entry.name, entry.text, entry.figure)
        if ability.uses:
            ticks = boxes(ability.uses, ability.used if current else 0) if ability.uses <= MOST_USES else ()
            limit = f"{counted(ability.uses, 'use')} a {ability.per}"
            line = Line(entry.name, entry.text, dotted(entry.figure, limit), ticks)
        made.append(line)
    return made


def empty(title: str, rows: int, *columns: str) -> list[Block]:
    return [Heading(title), Blanks(columns, rows)]


def money(scene: Scene, amount: int | None, share: int) -> Tile:
    """With no amount, it is left for the pencil."""
    currency = shortened(scene.table.currency, 20)
    return Tile(currency[:1].upper() + currency[1:], now="" if amount is None else f"{amount:,}", share=share)


def item_name(name: str, item: Item) -> str:
    return f"{name} (broken)" if item.broken else name


def item_facts(item: Item, figure: str) -> str:
    uses = "" if item.uses is None else counted(item.uses, "use")
    return dotted(figure, uses, "not worn" if item.stowed else "", "unbreakable" if item.unbreakable else "")


def item_boxes(item: Item, current: bool) -> tuple[Tick, ...]:
    """One for each use that is left, and for each thing that can befall it."""
    ticks = list(boxes(item.uses) if item.uses and item.uses <= MOST_USES else ())
    if item.ranged and item.kind == "weapon":
        ticks.append(Tick("no ammunition", current and item.out_of_ammo))
    if item.kind == "cypher":
        ticks.append(Tick("used"))
    elif item.broken or (item.kind != "gear" and not item.unbreakable):
        ticks.append(Tick("broken", item.broken))
    return tuple(ticks)


def items(character: Character, about: Callable[[Item], str], current: bool, limit: str = "") -> list[Block]:
    carried = [
        Line(
            item_name(item.name, item),
            dotted(item_facts(item, about(item)), item.text),
            ticks=item_boxes(item, current),
        )
        for item in character.items
    ]
    return section("Items", [*carried, Ruled(("",) * SPARE_LINES)], limit)


def remarks(character: Character) -> list[Block]:
    conditions = [Line(condition.label) for condition in character.conditions]
    notes = [Paragraph(((paragraph, "plain"),)) for paragraph in character.notes.splitlines() if paragraph]
    effects = [(one.name, one) for one in character.standing]
    effects += [(item.name, item.standing) for item in character.items if item.standing and not item.unidentified]
    lasting = section("Standing effects", (Line(source, standing.in_words(one)) for source, one in effects))
    return [*lasting, *section("Conditions", conditions), *section("About", notes)]


def rule_block(rule: reference.Rule) -> Block:
    """Each line of its text after the first is a row of a table, written 'label: meaning'."""
    text, *rows = rule.text.split("\n")
    if not rows:
        return Line(rule.title, text)
    parted = (row.partition(": ") for row in rows)
    return Ladder(rule.title, text, tuple((label, meaning) for label, _, meaning in parted))


def rules_strip(scene: Scene, game_topics: tuple[reference.Topic, ...]) -> Band:
    """A rule that is only a switch is worth its room once the switch is changed."""
    written = {rule.title for topic in game_topics for rule in topic.rules if rule.text}
    shown = (
        rule_block(rule)
        for topic in reference.in_force(scene, game_topics)
        for rule in topic.rules
        if rule.strip
        and (rule.title in written or scene.switches[rule.switch] != scene.game.switches[rule.switch].default)
    )
    return Band(tuple(shown), 3, STRIP_SIZE)

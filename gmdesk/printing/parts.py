"""The parts of a printed summary that every game has."""

from collections.abc import Callable, Iterable

from gmdesk.model import reference
from gmdesk.model.sections import Entry
from gmdesk.printing.blocks import Band, Block, Heading, Line, Paragraph, Ruled, Tick, boxes
from rules.core.scene import Scene
from rules.core.table import Character, Item
from rules.words import counted, dotted

STRIP_SIZE = 7


def section(title: str, lines: Iterable[Block], aside: str = "") -> list[Block]:
    """Nothing, if there are no lines."""
    listed = list(lines)
    return [Heading(title, aside), *listed] if listed else []


def lines(entries: Iterable[Entry]) -> list[Block]:
    return [Line(entry.name, entry.text, entry.figure) for entry in entries]


def empty(title: str, rows: int) -> list[Block]:
    return [Heading(title), Ruled(("",) * rows)]


def item_name(name: str, item: Item) -> str:
    return f"{name} (broken)" if item.broken else name


def items(character: Character, about: Callable[[Item], str], current: bool, limit: str = "") -> list[Block]:
    carried: list[Block] = []
    for item in character.items:
        ticks = boxes(item.uses or 0) if (item.uses or 0) <= 20 else ()
        if item.ranged and item.kind == "weapon":
            ticks += (Tick("out of ammunition", current and item.out_of_ammo),)
        if item.kind == "cypher":
            ticks += (Tick("used"),)
        elif item.kind != "gear" and not item.unbreakable:
            ticks += (Tick(on=item.broken),)
        uses = "" if item.uses is None else counted(item.uses, "use")
        facts = dotted(
            about(item), uses, "not worn" if item.stowed else "", "unbreakable" if item.unbreakable else "", item.text
        )
        carried.append(Line(item_name(item.name, item), facts, ticks=ticks))
    return section("Items", carried or [Ruled(("",))], dotted("cross off what breaks or is spent", limit))


def remarks(character: Character) -> list[Block]:
    conditions = [Line(condition.label) for condition in character.conditions]
    notes = [Paragraph(((paragraph, "plain"),)) for paragraph in character.notes.splitlines() if paragraph]
    return [*section("Conditions", conditions), *section("About", notes)]


def rules_strip(scene: Scene, game_topics: tuple[reference.Topic, ...]) -> Band:
    """A rule that is only a switch is worth its room once the switch is changed."""
    written = {rule.title for topic in game_topics for rule in topic.rules if rule.text}
    shown = (
        Line(rule.title, rule.text)
        for topic in reference.in_force(scene, game_topics)
        for rule in topic.rules
        if rule.strip
        and (rule.title in written or scene.switches[rule.switch] != scene.game.switches[rule.switch].default)
    )
    return Band(tuple(shown), 3, STRIP_SIZE)

"""A character of a game from a file, on paper."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gmdesk.games import default_paper
from gmdesk.games.default_pages import item_figure
from gmdesk.games.own import pages
from gmdesk.printing import parts
from gmdesk.printing.blocks import Band, Block, Document, Ladder, Line, Masthead, Tile, Tiles, boxes
from gmdesk.printing.layout import PaperLayout
from rules.core.scene import Scene
from rules.own import wording
from rules.own.definition import Definition
from rules.own.records import Character, definition_of
from rules.own.sheet import meters_of

METERS_A_ROW, STATS_A_ROW, MOST_COLUMNS = 4, 6, 8


def _rows(tiles: Sequence[Tile], most: int, size: float = 24) -> Iterator[Tiles]:
    """Of nearly equal length."""
    rows = -(-len(tiles) // most)
    for row in range(rows):
        yield Tiles(tuple(tiles[row * len(tiles) // rows : (row + 1) * len(tiles) // rows]), size)


def _rolls(definition: Definition, character: Character | None) -> list[Block]:
    blocks: list[Block] = []
    for rule in definition.rolls:
        if rule.is_made_by(foe=False):
            opening = wording.whole_rule(definition, rule, for_players=True).partition("\n")[0]
            chances = wording.chance_of_success(definition, rule, character) if character else ""
            text = f"{opening} ({chances})" if chances else opening
            rows = tuple(wording.outcomes(definition, rule, for_players=True))
            blocks.append(Line(rule.name, text) if rule.role == "initiative" else Ladder(rule.name, text, rows))
    return parts.section("Rolls", blocks)


def _summary(scene: Scene, character: Character, masthead: Masthead, current: bool) -> Document:
    definition, meters = definition_of(scene.game), []
    for meter in meters_of(definition, character):
        now, lost = (str(meter.value), max(meter.most - meter.value, 0)) if current else ("", 0)
        meters.append(Tile(meter.label, str(meter.most), "at most", now, boxes(meter.most, lost), share=2))
    meters.append(parts.money(scene, character.money if current else None, share=1))
    stats = [Tile(stat.name, str(character.stats[key])) for key, stat in definition.stats.items()]
    top: tuple[Block, ...] = (
        replace(masthead, subtitle="" if masthead.aside.endswith(definition.name) else definition.name),
        *_rows(stats, STATS_A_ROW),
        *_rows(meters, METERS_A_ROW, 17),
    )
    body = (*_rolls(definition, character), *parts.items(character, item_figure, current), *parts.remarks(character))
    return Document(character.name, (Band(top, size=10), Band(body, 2, 10)), notes=True)


def _blank(scene: Scene) -> Document:
    definition = definition_of(scene.game)
    stats = [Tile(one.name, "", f"{one.least} to {one.most}") for one in definition.stats.values()]
    meters = [Tile(one.name, caption=one.most.in_words(), now="", share=2) for one in definition.meters.values()]
    meters.append(parts.money(scene, None, share=1))
    masthead = Masthead(definition.name, blanks=("Name", "Player"))
    top: tuple[Block, ...] = (masthead, *_rows(stats, STATS_A_ROW), *_rows(meters, METERS_A_ROW, 17))
    body = (*_rolls(definition, None), *parts.empty("Items", 6, "Item", "Uses"))
    return Document("A blank sheet", (Band(top, size=10), Band(body, 2, 10)), notes=True)


def _party_row(scene: Scene, character: Character) -> tuple[str, ...]:
    meters = meters_of(definition_of(scene.game), character)
    return tuple(f"{meter.value}/{meter.most}" for meter in meters[:MOST_COLUMNS])


def layout(definition: Definition) -> PaperLayout[Character]:
    """The party's page has each one's stats under their name."""
    return replace(
        default_paper.layout(pages.sheet),
        summary=_summary,
        blank=_blank,
        party_columns=tuple(meter.name for meter in definition.meters.values())[:MOST_COLUMNS],
        party_row=_party_row,
    )

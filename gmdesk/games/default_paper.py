"""A plain printed page, for a game that lays out none of its own."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from msgspec.structs import replace

from gmdesk.games.default_pages import item_figure
from gmdesk.model.sections import Sheet
from gmdesk.printing import parts
from gmdesk.printing.blocks import Band, Document, Line, Masthead, Ruled, Tile, Tiles, boxes
from gmdesk.printing.layout import C, PaperLayout
from rules.core.scene import Scene
from rules.core.table import Character
from rules.words import dotted

SheetMaker = Callable[[Scene, C], Sheet]


def layout(sheet: SheetMaker[C]) -> PaperLayout[C]:
    return PaperLayout(
        summary=partial(_summary, sheet),
        blank=_blank,
        party_columns=("Figures",),
        party_row=partial(_party_row, sheet),
        party_lines=_party_lines,
        item_figure=item_figure,
    )


def _summary(sheet: SheetMaker[C], scene: Scene, character: C, masthead: Masthead, current: bool) -> Document:
    shown, meters = sheet(scene, character), scene.game.summary(scene.table, character).meters
    tiles = []
    for meter in meters:
        now, lost = "", 0
        if current:
            now, lost = str(meter.value), max(meter.most - meter.value, 0)
        tiles.append(Tile(meter.label, str(meter.most), now=now, ticks=boxes(meter.most, lost), share=2))
    apart = {"money", *(meter.key for meter in meters)}
    tiles += [Tile(one.label, one.value, one.why) for one in chain(*shown.figures) if apart.isdisjoint(one.keys)]
    tiles.append(parts.money(scene, character.money if current else None, share=1))
    top = (replace(masthead, subtitle=shown.subtitle), Tiles(tuple(tiles)))
    body = (*parts.items(character, item_figure, current), *parts.remarks(character))
    return Document(character.name, (Band(top, size=10), Band(body, 2, 10)), notes=True)


def _blank(scene: Scene) -> Document:
    anyone = scene.game.character(name="Anyone")
    figures = (edit.label for edit in scene.game.edits(scene.table, anyone) if not edit.secret)
    blocks = (
        Masthead(scene.game.title),
        Ruled(("Name", "Player", *figures, "Money")),
        *parts.empty("Items", 5, "Item", "Uses"),
    )
    return Document("A blank sheet", (Band(blocks, size=10),), notes=True)


def _party_row(sheet: SheetMaker[C], scene: Scene, character: C) -> tuple[str, ...]:
    return (dotted(*(f"{figure.label} {figure.value}" for figure in chain(*sheet(scene, character).figures))),)


def _party_lines(scene: Scene, character: Character) -> tuple[Line, ...]:
    return (Line("Items", ", ".join(item.told for item in character.items)),)

"""Setting each kind of block as slices of a given width."""

from gmdesk.printing import blocks, cards, lines, pictures, tiles
from gmdesk.printing.ink import Slice, stacked
from gmdesk.printing.look import Look


def slices(look: Look, block: blocks.Block, width: float, size: float) -> list[Slice]:
    match block:
        case blocks.Masthead():
            return pictures.masthead(look, block, width, size)
        case blocks.Illustration():
            return pictures.illustration(block, width)
        case blocks.Plate():
            return [pictures.plate(block, width)]
        case blocks.Divider():
            return [lines.divider(look, width)]
        case blocks.Heading():
            return [lines.heading(look, block, width, size)]
        case blocks.Paragraph():
            return lines.paragraph(look, block, width, size)
        case blocks.Line():
            return lines.line(look, block, width, size)
        case blocks.Ladder():
            return lines.ladder(look, block, width, size)
        case blocks.Grid():
            return lines.grid(look, block, width, size)
        case blocks.Ruled():
            return [stacked(lines.ruled(look, label, width, size) for label in block.labels)]
        case blocks.Blanks():
            return lines.blanks(look, block, width, size)
        case blocks.Tiles():
            return [tiles.row(look, block, width, size)]
        case blocks.Cards():
            return cards.rows(look, block, width, size)

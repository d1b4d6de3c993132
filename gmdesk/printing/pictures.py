"""Setting what holds an image: a page's title with its portrait, and an illustration."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from gmdesk.printing import lines
from gmdesk.printing.blocks import Illustration, Masthead, Plate
from gmdesk.printing.ink import GUTTER, POINT, Mark, Slice, Text, ornament, path_of
from gmdesk.printing.look import Look
from gmdesk.printing.stored_picture import decoded

TALLEST = 330 * POINT
TALLEST_PLATE = 610 * POINT
"""What a title leaves of the shorter paper."""
PIXEL = 0.75 * POINT
"""An illustration is never larger than on a screen."""
MOST_PIXELS, PORTRAIT_PIXELS = 2400, 512
"""Along a side: enough for 300 to the inch."""


def _title_scale(title: str) -> float:
    if len(title) <= 24:
        return 3.1
    return 2.1 if len(title) <= 70 else 1.5


def masthead(look: Look, block: Masthead, width: float, size: float) -> list[Slice]:
    portrait = Slice(0) if block.slim else _portrait(look, block)
    taken = look.portrait_width * POINT + 2 * GUTTER if portrait.height else 0
    room = width - taken
    scale = 2 if block.slim or block.blanks else _title_scale(block.title)
    words = Text(look, [(block.title, "title")], size * scale, room).lines
    if block.subtitle:
        words += Text(look, [(block.subtitle, "plain")], size * 1.3, room).lines
    if block.aside:
        words += Text(look, [(block.aside, "italic")], size, room).lines
    words += [lines.ruled(look, label, room, size) for label in block.blanks]
    if look.portrait_at_left:
        words, left = lines.indented(words, taken), 0.0
    else:
        left = room + 2 * GUTTER
    spare = max(portrait.height - sum(one.height for one in words), 0)
    top = Slice(spare / 2, [partial(portrait.draw, x=left)])
    return [top, *words, Slice(spare / 2), lines.divider(look, width)]


def _portrait(look: Look, block: Masthead) -> Slice:
    """Of no height, if there is neither a portrait nor an emblem."""
    image = decoded(block.portrait, PORTRAIT_PIXELS)
    width, height = look.portrait_width * POINT, look.portrait_height * POINT
    frame = Slice(height, ornament(look.portrait_frame, width, height).marks)
    if not image.isNull():
        frame.marks.insert(0, partial(_trimmed, look, partial(_filling, image, QRectF(0, 0, width, height))))
    elif not look.has_emblem:
        return Slice(0)
    elif not block.blanks:
        frame.marks.insert(0, partial(_trimmed, look, ornament(look.emblem, width, height, name=block.title).draw))
    return frame


def _trimmed(look: Look, mark: Mark, painter: QPainter) -> None:
    (opening,) = look.portrait_opening(look.portrait_width, look.portrait_height)
    painter.save()
    painter.setClipPath(path_of(opening), Qt.ClipOperation.IntersectClip)
    mark(painter)
    painter.restore()


def _filling(image: QImage, box: QRectF, painter: QPainter) -> None:
    """A tall picture loses more at the bottom than at the top, where the face is."""
    kept = box.size().toSize().scaled(image.size(), Qt.AspectRatioMode.KeepAspectRatio)
    left, top = (image.width() - kept.width()) // 2, (image.height() - kept.height()) // 4
    painter.drawImage(box, image.copy(left, top, kept.width(), kept.height()))


def illustration(block: Illustration, width: float) -> list[Slice]:
    image = decoded(block.image, MOST_PIXELS)
    if image.isNull():
        return []
    scale = min(PIXEL, width / image.width(), TALLEST / image.height())
    box = QRectF((width - image.width() * scale) / 2, 0, image.width() * scale, image.height() * scale)
    return [Slice(box.height(), [lambda painter: painter.drawImage(box, image)], gap=GUTTER)]


def plate(block: Plate, width: float) -> Slice:
    image = QImage.fromData(block.image)
    if image.width() > 1.15 * image.height():
        image = image.transformed(QTransform().rotate(-90))
    scale = min(width / image.width(), TALLEST_PLATE / image.height())
    box = QRectF((width - image.width() * scale) / 2, GUTTER, image.width() * scale, image.height() * scale)
    return Slice(box.bottom(), [lambda painter: painter.drawImage(box, image)])

"""Portraits and handouts: reading a picture, and drawing one."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter, QPainterPath
from PySide6.QtWidgets import QFileDialog, QWidget

from gmdesk.widgets.theme import colors, font
from rules.refusal import Refusal

PORTRAIT, FOE, HANDOUT = 512, 1024, 2560
"""The most pixels along a side that are stored."""
MAX_BYTES = 50_000_000
FROM_PHONES = (".heic", ".heif")
"""Qt reads these on macOS alone."""


def ask_for_picture(parent: QWidget, title: str) -> Path | None:
    kinds = " ".join(f"*.{bytes(kind.data()).decode()}" for kind in QImageReader.supportedImageFormats())
    # They are listed so that choosing one can explain what to do.
    kinds += "".join(f" *{suffix}" for suffix in FROM_PHONES)
    chosen, _ = QFileDialog.getOpenFileName(parent, title, str(Path.home()), f"Pictures ({kinds});;All files (*)")
    return Path(chosen) if chosen else None


def read_picture(path: Path, most: int) -> bytes:
    """The picture upright and no larger than needed, as it is stored."""
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise Refusal(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB for a picture.")
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    if max(size.width(), size.height()) > most:
        # A JPEG is then decoded small. At its full size, a phone's photograph can be past Qt's limit on memory.
        reader.setScaledSize(size.scaled(most, most, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull() and path.suffix.lower() in FROM_PHONES:
        raise Refusal(
            f"{path.name} is a HEIC photograph, which cannot be read here. "
            "Export it as a JPEG from your photo program, or take a screenshot of it, and choose that."
        )
    if image.isNull():
        reason = reader.errorString().lower()
        raise Refusal(f"{path.name} cannot be read as a picture: {reason}. Save it as a JPEG or PNG, and choose that.")
    stored = QBuffer()
    image.save(stored, "PNG" if image.hasAlphaChannel() else "JPEG", 90)  # type: ignore[call-overload]
    return bytes(stored.data().data())


def paint_portrait(painter: QPainter, box: QRectF, image: QImage | None, name: str) -> None:
    """The middle of the picture in a rounded square, or else the name's first letter."""
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    outline = QPainterPath()
    outline.addRoundedRect(box, box.width() / 6, box.width() / 6)
    painter.fillPath(outline, QColor(colors().button))
    if image and not image.isNull():
        side = min(image.width(), image.height())
        painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
        painter.drawImage(box, image, QRectF((image.width() - side) / 2, (image.height() - side) / 4, side, side))
    else:
        letter = font(bold=True)
        letter.setPixelSize(max(round(box.height() / 2), 1))
        painter.setFont(letter)
        painter.setPen(QColor(colors().muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, name[:1].upper())
    painter.restore()

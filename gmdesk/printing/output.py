"""Putting typeset pages on paper or into a PDF."""

import re
import unicodedata
from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QFontDatabase, QFontMetrics, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from gmdesk.printing.blocks import Document, as_text
from gmdesk.printing.ink import POINT, Slice, face
from gmdesk.printing.look import PLAIN
from gmdesk.printing.paging import Size, typeset
from rules.refusal import Refusal

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}

_LETTER_LANDS = {"US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "NI", "PA", "PR", "SV", "VE", "BZ"}


def usual_paper() -> str:
    return "letter" if QLocale.territoryToCode(QLocale.system().territory()) in _LETTER_LANDS else "a4"


def size_of(paper: str) -> Size:
    points = QPageSize(PAPERS[paper]).sizePoints()
    return points.width() * POINT, points.height() * POINT


def missing_letters(documents: Sequence[Document]) -> str:
    """A warning, if some letter is in no installed font."""
    metrics = QFontMetrics(face(PLAIN, "plain", 9))
    used = sorted({letter for one in documents for letter in as_text(one) if unicodedata.category(letter)[0] in "LNS"})
    lacking = [letter for letter in used if not metrics.inFontUcs4(ord(letter))]
    if not lacking:
        return ""
    return f"No font on this computer has {' '.join(lacking[:12])}: install one, and print again."


def paint(pages: Sequence[Slice], device: QPagedPaintDevice, shrink: float = 1) -> None:
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer would not take the pages.")
    try:
        painter.scale(shrink * device.logicalDpiX() / (72 * POINT), shrink * device.logicalDpiY() / (72 * POINT))
        for number, page in enumerate(pages):
            if number:
                device.newPage()
            page.draw(painter)
    finally:
        painter.end()


def _searchable(written: bytes) -> bytes:
    """Qt reads a glyph back as the first character that has it: a tab for a space, a radical for 山."""

    def mended(code: re.Match[bytes]) -> bytes:
        letter = chr(int(code[0], 16))
        if letter in "\t\r":
            letter = " "
        elif "⼀" <= letter <= "⿕":
            letter = unicodedata.normalize("NFKC", letter)
        return b"%04X" % ord(letter)

    def in_list(listed: re.Match[bytes]) -> bytes:
        return re.sub(rb"[0-9A-Fa-f]{4}", mended, listed[0])

    # Each code keeps its length, so the file's offsets hold.
    return re.sub(
        rb"beginbfrange\n[<>\[\]0-9A-Fa-f \n]*endbfrange",
        lambda table: re.sub(rb"\[[^\]]*\]", in_list, table[0]),
        written,
    )


def pdf(documents: Sequence[Document], paper: str) -> tuple[bytes, int]:
    """The file's content, and its number of pages."""
    if not QFontDatabase.families():
        raise Refusal("This computer has no fonts to print with: install one, such as DejaVu Sans.")
    pages, buffer = typeset(documents, size_of(paper)), QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(72 * POINT)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF())
    writer.setCreator("gmdesk")
    writer.setTitle(", ".join(document.title for document in documents)[:200])
    paint(pages, writer)
    return _searchable(bytes(buffer.data().data())), len(pages)

"""Decoding a picture of the campaign, for paper and screens alike. The gallery keeps a photograph as it came."""

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from rules.campaign.notebook.gallery import MAX_PIXELS

# Qt decodes a PNG whole before it scales it, at up to 8 bytes a pixel, and draws nothing if that is past its limit.
QImageReader.setAllocationLimit(MAX_PIXELS * 8 // 10**6)


def decoded(image: bytes, most: int) -> QImage:
    """Upright, and at most so many pixels along a side. It is null if the picture is damaged."""
    stored = QBuffer()
    stored.setData(QByteArray(image))
    reader = QImageReader(stored)
    reader.setAutoTransform(True)
    if max(reader.size().width(), reader.size().height()) > most:
        reader.setScaledSize(reader.size().scaled(QSize(most, most), Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()

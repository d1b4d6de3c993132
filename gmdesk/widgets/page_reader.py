"""Reading a page of the notebook, in the GM's window or on the shared screen."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QImage, QKeyEvent, QResizeEvent, QShowEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from gmdesk.printing.stored_picture import decoded
from gmdesk.widgets.page_html import PICTURE
from gmdesk.widgets.theme import colors

MOST_PIXELS = 1600
BAR = 12


class PageReader(QTextBrowser):
    """It loads nothing but the pictures that `fetch` gives by their keys, and follows no link by itself."""

    line_gap = 0
    """Pixels."""

    def __init__(self, name: str, fetch: Callable[[str], bytes]) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self._fetch = fetch
        self._pictures: dict[str, QImage] = {}
        self.room_for_pictures: QSize | None = None
        """If it is set, each picture is made as large as fits in it."""
        self._fitted_for = 0
        self._refit = QTimer(self, singleShot=True, interval=50)
        self._refit.timeout.connect(self._fit_pictures)

    def show_html(self, html: str, points: float) -> None:
        palette = colors()
        self._pictures = {key: image for key, image in self._pictures.items() if key in html}
        self.document().setDefaultStyleSheet(
            f"""
            p, li, td, th, pre, code {{ font-size: {points:.1f}pt; }}
            p, li {{ line-height: {self.line_gap}px; -qt-line-height-type: line-distance; }}
            p {{ margin-top: 0; margin-bottom: {points * 0.8:.0f}px; }}
            li {{ margin-bottom: {points * 0.25:.0f}px; }}
            .heading, .lesser {{ font-weight: bold; margin-top: {points:.0f}px; margin-bottom: {points * 0.4:.0f}px; }}
            .heading {{ font-size: {points * 1.12:.1f}pt; }}
            a {{ color: {palette.accent_text}; }}
            .quotation, .grid {{ margin-top: {points * 0.6:.0f}px; margin-bottom: {points * 0.8:.0f}px; }}
            .quoted {{ padding: {points * 0.7:.0f}px; }}
            .opened {{ border: 1px solid {palette.accent_text}; margin-bottom: {points * 1.2:.0f}px; }}
            .grid {{ border-collapse: collapse; }}
            .cell {{ border: 1px solid {palette.line}; }}
            """
        )
        self.setStyleSheet(f"font-size: {points:.1f}pt;")
        self.document().setIndentWidth(points * 2.2)
        self.setHtml(html)
        if self._pictures:
            self._fit_pictures()

    def showEvent(self, event: QShowEvent) -> None:
        """Qt would scroll to a cursor that a reader does not have."""
        place = self.verticalScrollBar().value()
        super().showEvent(event)
        self.verticalScrollBar().setValue(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt would take Alt and an arrow for a history of its own."""
        if event.modifiers() == Qt.KeyboardModifier.AltModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def loadResource(self, kind: int, address: QUrl | str) -> QImage:
        key = QUrl(address).toString().removeprefix(PICTURE)
        if key not in self._pictures:
            self._pictures[key] = decoded(self._fetch(key), MOST_PIXELS)
        return self._fitted(self._pictures[key])

    def _fitted(self, image: QImage) -> QImage:
        """Qt would scale it coarsely. The scroll bar's room is always left, so that its coming changes nothing."""
        if image.isNull():
            return image
        width = max(self.width() - BAR - 2 * round(self.document().documentMargin()), 1)
        room, ratio = (
            self.room_for_pictures or QSize(min(width, image.width()), image.height()),
            self.devicePixelRatio(),
        )
        fitted = image.scaled(
            room * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        fitted.setDevicePixelRatio(ratio)
        return fitted

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._pictures and self.width() != self._fitted_for:
            self._refit.start()

    def _fit_pictures(self) -> None:
        self._fitted_for, document = self.width(), self.document()
        for key, image in self._pictures.items():
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(PICTURE + key), self._fitted(image))
        document.markContentsDirty(0, document.characterCount())

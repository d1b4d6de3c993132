"""Reading a page of the notebook, in the GM's window or on the shared screen."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QImage, QKeyEvent, QResizeEvent, QShowEvent, QTextDocument
from PySide6.QtWidgets import QTextBrowser

from gmdesk.printing.stored_picture import decoded
from gmdesk.widgets.theme import colors
from rules.shared.links import Link
from rules.views.handouts import PICTURE
from rules.views.page_html import PageHtml

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_PIXELS = 1600
BAR = 12


class QtPageHtml(PageHtml):
    """Qt's text knows little CSS, so quotations and tables are drawn by attributes."""

    def picture(self, link: Link) -> str:
        if not link.target.startswith(PICTURE):
            return ""
        return f'<img src="{escape(link.target)}" style="max-width:100%">'

    def block(self, token: "Token") -> str:
        match token.type:
            case "blockquote_open":
                return (
                    '<table width="100%" cellspacing="0" cellpadding="0" class="quotation"><tr>'
                    f'<td width="3" bgcolor="{colors().accent}"></td><td bgcolor="{colors().card}" class="quoted">'
                )
            case "blockquote_close":
                return "</td></tr></table>"
            case "table_open":
                return '<table cellspacing="0" cellpadding="5" class="grid">'
            case "th_open":
                return f'<th align="left" bgcolor="{colors().card}" class="cell">'
            case "td_open":
                return '<td class="cell">'
        return super().block(token)


class PageReader(QTextBrowser):
    """It loads nothing but the pictures that `fetch` gives by their keys, and follows no link by itself."""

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
            p {{ margin-top: 0; margin-bottom: {points * 0.8:.0f}px; }}
            li {{ margin-bottom: {points * 0.25:.0f}px; }}
            h1, h2, h3, h4, h5, h6 {{ margin-top: {points:.0f}px; margin-bottom: {points * 0.5:.0f}px; }}
            a {{ color: {palette.accent_text}; }}
            .quotation, .grid {{ margin-top: {points * 0.6:.0f}px; margin-bottom: {points * 0.8:.0f}px; }}
            .quoted {{ padding: {points * 0.7:.0f}px; }}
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

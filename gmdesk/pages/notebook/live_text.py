"""The GM's reading view of a page, in the notebook and on the stage."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QTextBlock

from gmdesk.model.library_listing import BookEntry
from gmdesk.pages.notebook.link_cards import Carded
from gmdesk.pages.notebook.live_html import BUTTON, USED_BUTTON, Click, LiveHtml, Opened
from gmdesk.pages.notebook.state import NotebookState
from gmdesk.panels.question import do_or_ask
from gmdesk.widgets.page_reader import PageReader
from gmdesk.widgets.parts import Notice
from gmdesk.widgets.text import tip
from gmdesk.widgets.theme import colors, em, font
from rules.campaign.notebook.pages import WritePage
from rules.core.action import Action
from rules.core.notebook import Page

EMPTY = "This page is empty. Choose Edit to write on it."


class LiveText(PageReader):
    followed = Signal(object)
    """What a link leads to, unless it has opened in place."""
    begun = Signal(Page)
    """A page that a click on a loose link has made."""

    line_gap = 4
    """Room for the outlines of its buttons."""

    def __init__(self, state: NotebookState, notice: Notice, scale: float, *, is_scene: bool = False) -> None:
        """In the scene, links open in place, so that the table stays in view."""
        super().__init__("Page", state.desk.campaign.file.picture)
        self.state, self.notice, self.is_scene, self._scale = state, notice, is_scene, scale
        self._clicks: list[Click] = []
        self._drawn: tuple[object, ...] = ()
        self._page = Page(name="")
        self._opened: Opened | None = None
        self.anchorClicked.connect(self._clicked)
        self.highlighted.connect(self._pointed_at)
        state.button_used.connect(self._show_again)

    def show_page(self, page: Page) -> None:
        """It keeps its place, and does nothing unless something that it shows may have changed."""
        table, is_same_page = self.state.desk.table, page.id == self._page.id
        self._page, self._opened = page, self._still_open() if is_same_page else None
        used = self.state.used_buttons.now()
        drawn = (page, self.state.targets(), self._opened, used, bool(table.fight), table.on_screen, colors(), em())
        if drawn == self._drawn:
            return
        place, self._drawn = self.verticalScrollBar().value() if is_same_page else 0, drawn
        live = LiveHtml(self, page, self._opened)
        html, self._clicks = live.whole(), live.clicks
        self.show_html(html or f'<p style="color:{colors().muted}">{EMPTY}</p>', font(self._scale).pointSizeF())
        self.verticalScrollBar().setValue(place)

    def _show_again(self) -> None:
        if self._drawn:
            self.show_page(self._page)

    def clear(self) -> None:
        self._drawn, self._clicks = (), []
        super().clear()

    def _still_open(self) -> Opened | None:
        if not self._opened or isinstance(self._opened[1], BookEntry):
            return self._opened
        latest = self.state.latest(self._opened[1])
        return (self._opened[0], latest) if isinstance(latest, Carded) else None

    def follow(self, thing: object, place: int) -> None:
        """A second click closes what the first has opened."""
        if isinstance(thing, BookEntry) or (self.is_scene and isinstance(thing, Carded)):
            was = self._opened and (self._opened[0], type(self._opened[1]), self._opened[1].name)
            self._opened = None if was == (place, type(thing), thing.name) else (place, thing)
            self.show_page(self._page)
            self._bring_card_into_view()
        else:
            self.followed.emit(thing)

    def _bring_card_into_view(self) -> None:
        frames = self.document().rootFrame().childFrames()
        card = next((frame for frame in frames if frame.frameFormat().border()), None)
        if card and self._opened:
            box, bar = self.document().documentLayout().frameBoundingRect(card), self.verticalScrollBar()
            bar.setValue(max(bar.value(), round(min(box.bottom() - self.viewport().height(), box.top() - em(3)))))

    def begin(self, name: str) -> None:
        desk = self.state.desk
        if desk.do(WritePage(page=name, folder=self._page.folder), self.notice):
            self.begun.emit(desk.table.pages[max(desk.table.pages)])

    def run(self, page: Page, line: str) -> None:
        # Not at the top, as the grammar loads every verb, and a launch shows the scene.
        from gmdesk.commands import lines

        desk = self.state.desk

        def tick() -> None:
            self.state.used_buttons.add(page, line)
            self.state.button_used.emit()

        def carry_out() -> None:
            command = lines.parse(desk.game, desk.table, line)
            if isinstance(command.action, Action) and command.faces is None:
                do_or_ask(desk, self, command.action, self.notice, tick)
            elif desk.campaign.run(line).how == "do":
                tick()

        desk.attempt(carry_out, self.notice)

    def _clicked(self, address: QUrl) -> None:
        self.notice.say()
        self._clicks[int(address.path())].do()

    def _pointed_at(self, address: QUrl) -> None:
        place = int(address.path() or len(self._clicks))
        hint = self._clicks[place].hint if place < len(self._clicks) else ""
        self.setToolTip(tip(hint() if callable(hint) else hint))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's text has no round corners, so each button is given an outline in its own colour."""
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())
            for box, is_used in self.buttons_in_view():
                painter.setPen(QPen(QColor(colors().button), 3))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(box, 4, 4)
                if is_used:
                    _draw_tick(painter, box.topRight() + QPointF(0, em(0.2)))

    def buttons_in_view(self) -> Iterator[tuple[QRectF, bool]]:
        """Each with whether it has been used."""
        block, layout = self.cursorForPosition(QPoint()).block(), self.document().documentLayout()
        # The top left corner may lie in any cell of a table's row.
        if table := self.cursorForPosition(QPoint()).currentTable():
            block = table.firstCursorPosition().block()
        bottom = self.verticalScrollBar().value() + 2 * self.viewport().height()
        while block.isValid() and (corner := layout.blockBoundingRect(block).topLeft()).y() < bottom:
            yield from ((box.translated(corner), is_used) for box, is_used in _buttons_in(block))
            block = block.next()


def _draw_tick(painter: QPainter, at: QPointF) -> None:
    """It lies over the corner, as a letter more would move the buttons that follow."""
    radius = em(0.42)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors().good))
    painter.drawEllipse(at, radius, radius)
    painter.setPen(QPen(QColor(colors().panel), radius / 4))
    painter.drawPolyline([at + QPointF(x, y) * radius for x, y in ((-0.5, 0), (-0.15, 0.4), (0.5, -0.35))])


def _buttons_in(block: QTextBlock) -> Iterator[tuple[QRectF, bool]]:
    for run in block.textFormats():
        line = block.layout().lineForTextPosition(run.start)
        if run.format.anchorHref().startswith(BUTTON) and line.isValid():
            left, right = (line.cursorToX(place)[0] for place in (run.start, run.start + run.length))  # type: ignore[index]
            height = min(line.height(), em(1.3))
            box = QRectF(left, line.y() + line.height() - height, right - left, height)
            yield box, run.format.anchorHref().startswith(USED_BUTTON)

"""The notebook's shown pages on the player screen: the one that the GM puts up, and finding the others again."""

from collections.abc import Callable
from functools import partial
from urllib.parse import unquote

from PySide6.QtCore import QRectF, Qt, QUrl
from PySide6.QtWidgets import QScroller, QWidget

from gmdesk.players.board import Key
from gmdesk.players.region import LEFT, Brush, Region, scaled
from gmdesk.widgets.page_html import PAGE, PageHtml
from gmdesk.widgets.page_reader import PageReader
from gmdesk.widgets.theme import colors
from rules.campaign.notebook.handouts import Handout
from rules.text.tree import Blocks, Paragraph, Picture
from rules.words import shortened

TITLE, MARGIN = 62, 20
TEXT_SIZES = (34, 28, 23, 20)
"""The largest at which the page fits is used. At the last it scrolls."""
MOST_THAT_FITS = 4000
"""Characters of HTML."""
NAMES_AT_ONCE = 12


class ShownPages(Region):
    def __init__(
        self,
        parent: QWidget,
        read: Callable[[str], Blocks],
        picture: Callable[[str], bytes],
        changed: Callable[[], None],
    ) -> None:
        super().__init__(parent, "The page")
        self._read, self._changed = read, changed
        self._pages: tuple[Handout, ...] = ()
        self._open = ""
        self.is_browsing = False
        """The players have asked for the pages, and the keys are theirs."""
        self._first_listed = 0
        self._drawn: tuple[object, ...] = ()
        self.reader = PageReader("The page's text", picture)
        self.reader.setParent(self)
        self.reader.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.reader.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.reader.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.reader.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.reader.anchorClicked.connect(self._follow_link)
        QScroller.grabGesture(self.reader.viewport(), QScroller.ScrollerGestureType.TouchGesture)

    @property
    def page(self) -> Handout | None:
        return next((page for page in self._pages if page.name == self._open), None)

    def follow(self, pages: tuple[Handout, ...]) -> None:
        """It opens when the GM puts a page up, and closes when that is taken down."""
        was, now = (next((page.name for page in shown if page.on_screen), "") for shown in (self._pages, pages))
        self._pages = pages
        if now != was:
            self._open, self.is_browsing = now, False
        if not self.page:
            self._open, self.is_browsing = "", False
            if self._drawn:
                self._drawn = ()
                self.reader.clear()

    def stop_browsing(self, pages: tuple[Handout, ...]) -> None:
        """Back to the page that the GM has up, if there is one."""
        if self.is_browsing:
            self._open, self.is_browsing = next((page.name for page in pages if page.on_screen), ""), False

    def keys(self, others: list[list[Key]]) -> list[list[Key]]:
        """The board's rows with a key for the pages. While `is_browsing`, the pages have the board to themselves."""
        if not self._pages:
            return others
        if not self.is_browsing:
            opener = Key("Pages…", "plain", self._browse)
            for place, row in enumerate(others):
                if row and row[0].name == "who":
                    return [*others[:place], [*row, opener], *others[place + 1 :]]
            return [*others, [opener]] if self.page or not others else others
        first = self._first_listed
        names = [
            Key(
                shortened(page.name, 30),
                "chosen" if page.name == self._open else "plain",
                partial(self._turn_to, page.name),
                f"page {page.name}",
            )
            for page in self._pages[first : first + NAMES_AT_ONCE]
        ]
        if len(self._pages) > NAMES_AT_ONCE:
            names.append(Key("Other pages", "plain", self._list_others))
        scrolling = [Key("Up", "plain", partial(self._scroll, -1)), Key("Down", "plain", partial(self._scroll, 1))]
        return [names, [Key("Put it away", "primary", self.put_away), *scrolling]]

    def _browse(self) -> None:
        self._first_listed = 0
        self._turn_to(self._open or self._pages[0].name)

    def _turn_to(self, name: str) -> None:
        self._open, self.is_browsing = name, True
        self._changed()

    def _follow_link(self, address: QUrl) -> None:
        self._turn_to(unquote(bytes(address.toEncoded().data()).decode().removeprefix(PAGE)))

    def _list_others(self) -> None:
        following = self._first_listed + NAMES_AT_ONCE
        self._first_listed = following if following < len(self._pages) else 0
        self._changed()

    def _scroll(self, pages: int) -> None:
        bar = self.reader.verticalScrollBar()
        bar.setValue(bar.value() + pages * bar.pageStep() * 4 // 5)

    def put_away(self) -> None:
        self._open, self.is_browsing = "", False
        self._changed()

    def place(self, box: QRectF, scale: float) -> None:
        super().place(box, scale)
        page = self.page
        inner = self.room.adjusted(MARGIN, MARGIN if page and page.untitled else TITLE, -MARGIN / 2, -MARGIN / 2)
        blocks = self._read(page.name) if page else ()
        drawn = (page and page.name, blocks, inner, scale, colors())
        if page is None or box.isEmpty() or drawn == self._drawn:
            return
        is_same_page, self._drawn = drawn[:1] == self._drawn[:1], drawn
        place = self.reader.verticalScrollBar().value() if is_same_page else 0
        self.reader.setGeometry(scaled(inner, scale))
        self._fit(blocks, scale)
        self.reader.verticalScrollBar().setValue(place)
        self.setAccessibleDescription(page.name)
        self.update()

    def _fit(self, blocks: Blocks, scale: float) -> None:
        reader = self.reader
        reader.room_for_pictures = reader.size() * 0.94
        html = PageHtml().blocks(blocks)
        match blocks:
            case (Paragraph((Picture(),)),):
                html = f"<center>{html}</center>"
        # A long page cannot fit at any size, and is not laid out again for each.
        for size in TEXT_SIZES if len(html) < MOST_THAT_FITS else TEXT_SIZES[-1:]:
            reader.show_html(html, size * scale * 72 / self.logicalDpiY())
            reader.document().setTextWidth(reader.width() - MARGIN / 2)
            if reader.document().size().height() <= reader.height():
                return

    def draw(self, brush: Brush) -> None:
        brush.plate(self.room, colors().panel, 14)
        title = QRectF(MARGIN + 4, 10, self.room.width() - 2 * MARGIN, TITLE - 14)
        if self.page and not self.page.untitled:
            brush.text(title, self._open, 34, colors().accent_text, LEFT, bold=True)
